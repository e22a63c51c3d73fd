import type { OverlapGroupList, OverlapsSummary, SkillOverlapList } from '../../../shared/ipc/overlaps.ts'
import { computeCardGroups, type OverlapGroup } from '../../../shared/overlaps/overlap-groups.ts'
import { getPairKey, needsAttention, type OverlapPair } from '../../../shared/overlaps/pair.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { Matcher } from '../../matching/matcher.ts'
import type { EventBus } from '../../platform/events.ts'

const MAX_CARDS = 50
const MAX_RELATED_PAIRS = 5

const toCardList = (overlapGroups: readonly OverlapGroup[]): OverlapGroupList => ({
  count: overlapGroups.length,
  topGroups: overlapGroups.slice(0, MAX_CARDS),
})

/** Groups the pairs that need attention and emits the `MAX_CARDS` most severe groups to the renderer. */
export class OverlapCardPublisher {
  private readonly matcher: Matcher
  private readonly events: EventBus
  private overlapGroups: readonly OverlapGroup[] = []
  private pairs: readonly OverlapPair[] = []
  private previousPairKeys?: ReadonlySet<string>
  private newestPair: OverlapsSummary['newestPair']

  constructor(matcher: Matcher, events: EventBus) {
    this.matcher = matcher
    this.events = events
  }

  getSkillCards(skillId: SkillId): SkillOverlapList {
    const relatedPairs = this.pairs.filter((pair) => !needsAttention(pair) && [pair.a, pair.b].includes(skillId))
    return {
      ...toCardList(this.overlapGroups.filter(({ skillIds }) => skillIds.includes(skillId))),
      relatedPairs: relatedPairs.slice(0, MAX_RELATED_PAIRS),
    }
  }

  /** `pairs` must be sorted by descending severity. */
  publishPairs(pairs: readonly OverlapPair[]): void {
    if (this.matcher.status.kind !== 'indexing') this.updateNewestPair(pairs.filter(needsAttention))
    this.pairs = pairs
    this.overlapGroups = computeCardGroups(pairs)
    this.events.emit('overlapsChanged', { ...toCardList(this.overlapGroups), newestPair: this.newestPair })
  }

  private updateNewestPair(pairs: readonly OverlapPair[]): void {
    const { previousPairKeys } = this
    this.previousPairKeys = new Set(pairs.map(getPairKey))
    if (previousPairKeys)
      this.newestPair = pairs.find((pair) => !previousPairKeys.has(getPairKey(pair))) ?? this.newestPair
  }
}
