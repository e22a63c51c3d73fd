import type { AgentId } from '../../../shared/agents/agent.ts'
import type { OverlapGroupView, OverlapMap, OverlapsView, OverlapTrend } from '../../../shared/ipc/overlaps.ts'
import type { Overlap, SkillMetadata } from '../../../shared/matching/matching.ts'
import type { Message } from '../../../shared/messages/message.ts'
import { computeClusters } from '../../../shared/overlaps/clusters.ts'
import type { OverlapPair } from '../../../shared/overlaps/pair.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import type { ConfirmedPair } from '../../../shared/trigger-tests/matrix.ts'
import type { Library } from '../../library/library.ts'
import { findAgentsListingSkills, findCoListedSkills, getComparisonSkills } from '../../library/skill-groups.ts'
import type { SkillGroup } from '../../library/state.ts'
import type { Matcher } from '../../matching/matcher.ts'
import { getSkillMetadata } from '../../matching/skill-metadata.ts'
import type { AcceptedOverlapStore } from './accepted-overlap-store.ts'
import { mergeEvidence, type EvidenceSources, type MergedPair } from './evidence.ts'
import type { OverlapCache } from './overlap-cache.ts'
import type { ReviewStore } from './review-store.ts'
import { findReviewedPairs } from './reviewed-pairs.ts'
import type { UnverifiedResolutionStore } from './unverified-resolution-store.ts'

/** Competing pairs score about 0.5, and unrelated pairs well below this threshold. */
const MIN_NEAR_SCORE = 0.3
const MIN_SCORE_INCREASE = 0.05

export interface OverlapServiceDependencies {
  readonly library: Library
  readonly matcher: Matcher
  readonly cache: OverlapCache
  readonly unverifiedResolutions: UnverifiedResolutionStore
  readonly acceptedOverlaps: AcceptedOverlapStore
  readonly reviewStore: ReviewStore
  readonly loadConfirmedPairs: () => Promise<readonly ConfirmedPair[]>
}

export interface FindOverlapsOptions {
  /** Returns this many pairs, whether or not the matcher flags them. */
  readonly top?: number
  /** Compares every skill with every other, instead of only those that an agent loads together. */
  readonly isSingleGroup?: boolean
}

/** Finds and explains the pairs of skills that compete for the same requests. */
export class OverlapService {
  private readonly dependencies: OverlapServiceDependencies

  constructor(dependencies: OverlapServiceDependencies) {
    this.dependencies = dependencies
  }

  listLoadedSkills(): Skill[] {
    return [...new Set(this.dependencies.library.state.groups.flatMap(({ skills }) => skills))]
  }

  getComparisonGroups({ isSingleGroup }: FindOverlapsOptions = {}): readonly SkillGroup[] {
    return isSingleGroup ? [{ skills: this.listLoadedSkills() }] : this.dependencies.library.state.groups
  }

  /** Highest score first, accepted pairs included. Without `top`, unchanged inputs return the same array instance. */
  findOverlaps({ top, isSingleGroup }: FindOverlapsOptions = {}): Promise<readonly Overlap[]> {
    const { matcher, cache } = this.dependencies
    const groups = this.getComparisonGroups({ isSingleGroup })
    if (top !== undefined) return matcher.findOverlaps(groups, { top })
    return cache
      .getOverlaps(groups)
      .then((overlaps) => this.dependencies.unverifiedResolutions.appendToOverlaps(overlaps))
  }

  async loadEvidence(options: FindOverlapsOptions = {}): Promise<EvidenceSources> {
    const { reviewStore, loadConfirmedPairs } = this.dependencies
    const estimated = await this.findOverlaps(options)
    const confirmed = await loadConfirmedPairs()
    const reviewed = findReviewedPairs(reviewStore.readReviews(), this.getComparisonGroups(options))
    return { estimated, reviewed, confirmed }
  }

  /** Returns the pairs from every source of evidence, by descending severity, accepted pairs included. */
  async findPairs(options: FindOverlapsOptions = {}): Promise<MergedPair[]> {
    const evidence = await this.loadEvidence(options)
    return mergeEvidence(this.dependencies.library.state, evidence).slice(0, options.top)
  }

  /** Returns the reviewed and confirmed pairs, without waiting for the matcher. */
  async findEvidencedPairs(options: FindOverlapsOptions = {}): Promise<MergedPair[]> {
    const { library, reviewStore, loadConfirmedPairs } = this.dependencies
    const confirmed = await loadConfirmedPairs()
    const reviewed = findReviewedPairs(reviewStore.readReviews(), this.getComparisonGroups(options))
    return mergeEvidence(library.state, { estimated: [], reviewed, confirmed })
  }

  /** Splits `allPairs` by whether the user has accepted them. A pair with a removed skill is in neither list. */
  partitionPairs<Pair extends OverlapPair>(allPairs: readonly Pair[]): { pairs: Pair[]; accepted: Pair[] } {
    const { byId } = this.dependencies.library.state
    const isAccepted = this.dependencies.acceptedOverlaps.createAcceptedPredicate()
    const { pairs = [], accepted = [] } = Object.groupBy(allPairs, (pair) => {
      const [a, b] = [byId.get(pair.a), byId.get(pair.b)]
      return a && b ? (isAccepted(a, b) ? 'accepted' : 'pairs') : 'removed'
    })
    return { pairs, accepted }
  }

  setOverlapAccepted(skills: readonly Skill[], isAccepted: boolean): void {
    this.dependencies.acceptedOverlaps.setAccepted(skills, isAccepted)
  }

  async explainOverlapGroup(skills: readonly Skill[]): Promise<OverlapGroupView> {
    const { ranges, request } = await this.dependencies.cache.getHighlights(skills)
    const members = skills.map((skill, i) => ({ ...getSkillMetadata(skill), ranges: ranges[i] ?? [] }))
    return { members, request, agents: findAgentsListingSkills(this.dependencies.library.state, skills) }
  }

  async computeOverlapTrends(skill: Skill, draft: SkillMetadata): Promise<OverlapTrend[]> {
    const { state } = this.dependencies.library
    const coListedIds = new Set(findCoListedSkills(state, [skill]).map(({ id }) => id))
    const comparisonSkills = getComparisonSkills(state, [skill]).map(getSkillMetadata)
    const findNeighbors = async (metadata: SkillMetadata) => {
      const neighbors = await this.dependencies.matcher.findNeighbors(metadata, comparisonSkills)
      return new Map(neighbors.map((neighbor) => [neighbor.skill.skillId, neighbor]))
    }
    const [savedNeighbors, draftNeighbors] = [await findNeighbors(getSkillMetadata(skill)), await findNeighbors(draft)]
    return [...new Set([...draftNeighbors.keys(), ...savedNeighbors.keys()])].flatMap((skillId): OverlapTrend | [] => {
      const [before, after] = [savedNeighbors.get(skillId), draftNeighbors.get(skillId)]
      if (!coListedIds.has(skillId)) return []
      if (after?.flagged) return { skillId, trend: before?.flagged ? 'still' : 'new' }
      if (before?.flagged) return { skillId, trend: 'clear' }
      const isCloser = after && after.score >= Math.max(MIN_NEAR_SCORE, (before?.score ?? 0) + MIN_SCORE_INCREASE)
      return isCloser ? { skillId, trend: 'closer' } : []
    })
  }

  /** Returns the map of `view` for `agent`, or for all agents if it is undefined. */
  async buildOverlapMap(view: OverlapsView, agent?: AgentId): Promise<OverlapMap> {
    const { byId } = this.dependencies.library.state
    const isIncluded = ({ a, b, agents }: OverlapPair) =>
      byId.has(a) && byId.has(b) && (!agent || agents.includes(agent))
    const pairs = view.pairs.filter(isIncluded)
    const unlabeledClusters = computeClusters(pairs)
    const topics = await this.dependencies.cache.getTopics(
      unlabeledClusters.map(({ skillIds }) => skillIds.flatMap((id) => byId.get(id) ?? [])),
    )
    const clusters = unlabeledClusters.map((cluster, i) => ({ ...cluster, topic: topics[i] as Message }))
    return { pairs, accepted: view.accepted.filter(isIncluded), clusters }
  }
}
