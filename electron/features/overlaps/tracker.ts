import { isDeepStrictEqual } from 'node:util'
import type { AgentId } from '../../../shared/agents/agent.ts'
import type { OverlapMap, OverlapsView } from '../../../shared/ipc/overlaps.ts'
import { memoize } from '../../../shared/memoize.ts'
import type { OverlapPair } from '../../../shared/overlaps/pair.ts'
import type { Skill, SkillId } from '../../../shared/skill/skill.ts'
import type { Library } from '../../library/library.ts'
import type { Matcher } from '../../matching/matcher.ts'
import type { EventBus } from '../../platform/events.ts'
import type { OverlapService } from './overlap-service.ts'
import { OverlapCardPublisher } from './overlap-cards.ts'
import type { ReviewStore } from './review-store.ts'
import { mergeEvidence, type EvidenceSources } from './evidence.ts'

export interface OverlapTrackerDependencies {
  readonly library: Library
  readonly matcher: Matcher
  readonly overlaps: OverlapService
  readonly reviewStore: ReviewStore
  readonly events: EventBus
}

/** Keeps the renderer's overlaps up to date. Changes that occur during a pass are batched into the next pass. */
export class OverlapTracker {
  private readonly dependencies: OverlapTrackerDependencies
  private readonly unsubscribeFromLibrary: () => void
  private readonly reviewWatcher: Disposable
  private readonly getMapCache = memoize((_view: OverlapsView) => new Map<AgentId | undefined, Promise<OverlapMap>>())
  /** Undefined until the first pass completes. */
  view?: OverlapsView
  readonly cards: OverlapCardPublisher
  private publishedEvidence?: EvidenceSources
  private isStale = false
  private isRefreshing = false

  constructor(dependencies: OverlapTrackerDependencies) {
    this.dependencies = dependencies
    const { library, matcher, reviewStore, events } = dependencies
    this.cards = new OverlapCardPublisher(matcher, events)
    this.unsubscribeFromLibrary = library.onChange(() => this.scheduleRefresh())
    this.reviewWatcher = reviewStore.watchReviews(() => events.emit('reviewSaved', null))
    events.on('testResultsSaved', () => this.scheduleRefresh())
    events.on('reviewSaved', () => this.scheduleRefresh())
    events.on('resolutionsChanged', () => this.scheduleRefresh())
    matcher.onChange((status) => {
      events.emit('matcherStatusChanged', status)
      if (status.kind !== 'indexing') this.scheduleRefresh()
    })
  }

  [Symbol.dispose](): void {
    this.unsubscribeFromLibrary()
    this.reviewWatcher[Symbol.dispose]()
  }

  /** Null until the first pass completes. */
  async getOverlapMap(agent?: AgentId): Promise<OverlapMap | null> {
    if (!this.view) return null
    const maps = this.getMapCache(this.view)
    const map = maps.get(agent) ?? this.dependencies.overlaps.buildOverlapMap(this.view, agent)
    maps.set(agent, map)
    return map
  }

  subscribe(): void {
    this.dependencies.events.emit('matcherStatusChanged', this.dependencies.matcher.status)
    this.publishedEvidence = undefined
    this.scheduleRefresh()
  }

  setOverlapAccepted(skills: readonly Skill[], isAccepted: boolean): void {
    this.dependencies.overlaps.setOverlapAccepted(skills, isAccepted)
    if (this.publishedEvidence) this.publishOverlaps(this.publishedEvidence)
  }

  findWorstPair(ids: readonly SkillId[]): OverlapPair | null {
    const isWithinIds = ({ a, b }: OverlapPair) => ids.includes(a) && ids.includes(b)
    return this.view?.pairs.find(isWithinIds) ?? this.view?.accepted.find(isWithinIds) ?? null
  }

  private scheduleRefresh(): void {
    this.isStale = true
    if (this.isRefreshing) return
    this.isRefreshing = true
    // Defer, so that the request that caused the change, such as a save, gets its response first.
    setImmediate(() => void this.recomputeWhileStale())
  }

  private async recomputeWhileStale(): Promise<void> {
    try {
      while (this.isStale) {
        this.isStale = false
        const evidence = await this.dependencies.overlaps.loadEvidence()
        const { estimated, reviewed, confirmed } = this.publishedEvidence ?? {}
        // Most edits change no overlap, in which case no event is emitted.
        if (
          evidence.estimated !== estimated ||
          !isDeepStrictEqual([evidence.reviewed, evidence.confirmed], [reviewed, confirmed])
        )
          this.publishOverlaps(evidence)
      }
    } catch (error) {
      this.dependencies.events.emit('backgroundErrorOccurred', error)
    } finally {
      this.isRefreshing = false
    }
  }

  private publishOverlaps(evidence: EvidenceSources): void {
    const allPairs = mergeEvidence(this.dependencies.library.state, evidence)
    const { pairs, accepted } = this.dependencies.overlaps.partitionPairs(allPairs)
    const isComplete = pairs.length + accepted.length === allPairs.length
    // A skill that was removed during this pass may reappear with the same evidence, so an incomplete result must be
    // published again.
    this.publishedEvidence = isComplete ? evidence : undefined
    this.view = { pairs, accepted }
    this.cards.publishPairs(pairs)
  }
}
