import type { AgentId } from '../agents/agent.ts'
import type { SkillId } from '../skill/skill.ts'
import { findBroaderProfile, computeConfusionKeys } from './kinds.ts'
import type { Overlap, PairScore } from './matching.ts'
import { SimilarityIndex, type Neighbor } from './similarity-index.ts'
import { isSameDescription, type SkillProfile } from './profile.ts'

/** A set of skills that are loaded together: an agent's listing, or a directory. */
export interface CandidateGroup {
  /** Stable across searches. */
  readonly key: string
  readonly agent?: AgentId
  readonly namesOnly: boolean
}

export interface OverlapCandidate {
  readonly id: SkillId
  readonly profile: SkillProfile
  readonly body: string
  readonly groups: readonly CandidateGroup[]
}

/**
 * Among skills with the same name or description, each is paired with at most this many, which is enough to connect
 * them all.
 */
const MAX_PAIRS_PER_SKILL = 24

/** One change barely affects the term frequencies of a large library, so unchanged skills are not compared again. */
const INCREMENTAL_SEARCH = { minSkillCount: 400, maxChangedRatio: 0.02 }

function* generatePairs<Item>(items: readonly Item[]): Generator<[Item, Item]> {
  for (const [i, first] of items.entries()) {
    for (const second of items.slice(i + 1, i + 1 + MAX_PAIRS_PER_SKILL)) yield [first, second]
  }
}

const getSharedGroups = (a: OverlapCandidate, b: OverlapCandidate) =>
  a.groups.filter((group) => b.groups.includes(group))

function classifyOverlap(a: OverlapCandidate, b: OverlapCandidate): Pick<Overlap, 'kind' | 'broad'> {
  const hasSameDescription = isSameDescription(a.profile, b.profile)
  if (hasSameDescription && a.body.replaceAll('\r', '').trim() === b.body.replaceAll('\r', '').trim())
    return { kind: 'copies' }
  if (a.profile.nameKeys[0] === b.profile.nameKeys[0]) return { kind: 'same-name' }
  const broad = hasSameDescription ? undefined : findBroaderProfile(a.profile, b.profile)
  return broad ? { kind: 'broad-narrow', broad: broad === a.profile ? a.id : b.id } : { kind: 'same-job' }
}

function createOverlap(
  first: OverlapCandidate,
  second: OverlapCandidate,
  pairScore: PairScore,
  groups = getSharedGroups(first, second),
): Overlap {
  const [a, b] = first.id < second.id ? [first, second] : [second, first]
  const agents = [...new Set(groups.flatMap(({ agent }) => agent ?? []))]
  return { a: a.id, b: b.id, ...pairScore, ...classifyOverlap(a, b), agents }
}

/** An overlap search that yields after each step, so that the caller can interleave other work. */
export class OverlapSearch {
  private readonly candidates: readonly OverlapCandidate[]
  private readonly similarityIndex: SimilarityIndex
  /**
   * Identical skills in several agents' directories are one index member; otherwise all their terms would appear
   * common.
   */
  private readonly members: OverlapCandidate[][]
  /** For each member, a bitmask of the groups that it belongs to. */
  private readonly groupMasks: bigint[]
  private readonly memberIndexByProfile: Map<SkillProfile, number>
  /** The number of skills that have changed since the last full comparison. */
  private changedCount = 0
  private readonly overlapsByKey = new Map<string, Overlap>()

  constructor(candidates: readonly OverlapCandidate[]) {
    this.candidates = candidates
    const byProfile = Map.groupBy(candidates, ({ profile }) => profile)
    this.similarityIndex = new SimilarityIndex([...byProfile.keys()], (member, other) =>
      this.sharesGroup(member, other),
    )
    this.members = [...byProfile.values()]
    const groups = [...new Set(candidates.flatMap((candidate) => candidate.groups))]
    const bitByGroup = new Map(groups.map((group, i) => [group, 1n << BigInt(i)]))
    this.groupMasks = this.members.map((duplicates) =>
      duplicates
        .flatMap((candidate) => candidate.groups)
        .reduce((bits, group) => bits | (bitByGroup.get(group) ?? 0n), 0n),
    )
    this.memberIndexByProfile = new Map(this.similarityIndex.profiles.map((profile, member) => [profile, member]))
  }

  /** Returns the flagged pairs or, if `top` is set, that many highest-scoring pairs, flagged or not. */
  *run({ top, previousSearch }: { top?: number; previousSearch?: OverlapSearch } = {}): Generator<void, Overlap[]> {
    const { neighborLists } = this.similarityIndex
    if (previousSearch) this.reuseNeighborLists(previousSearch)
    for (const member of this.members.keys()) {
      if (neighborLists[member]) continue
      this.similarityIndex.findNearestNeighbors(member)
      yield
    }
    // The neighbor lists are only guaranteed to contain the best few pairs per skill.
    const needsAllPairs = top !== undefined && top > this.members.length * 2
    for (const [member, nearestNeighbors] of neighborLists.entries()) {
      const allNeighbors = needsAllPairs
        ? this.similarityIndex.computeNeighbors(member, [...Array(member).keys()])
        : undefined
      for (const neighbor of allNeighbors ?? nearestNeighbors ?? []) {
        const isAlreadyScored =
          neighbor.member < member &&
          !needsAllPairs &&
          neighborLists[neighbor.member]?.some((reverseNeighbor) => reverseNeighbor.member === member)
        if (!isAlreadyScored) this.addNeighborOverlaps(member, neighbor, top !== undefined)
      }
      yield
    }
    yield* this.addSameKeyOverlaps(({ profile }) => [
      `name ${profile.nameKeys[0]}`,
      `description ${profile.skill.description}`,
    ])
    yield* this.addConfusableNames()
    return [...this.overlapsByKey.values()]
      .sort((x, y) => y.score - x.score || (x.a + x.b < y.a + y.b ? -1 : 1))
      .slice(0, top)
  }

  /** Reuses the neighbor lists of unchanged skills. All pairs of a changed skill come from its own recomputed list. */
  private reuseNeighborLists(previousSearch: OverlapSearch): void {
    if (this.members.length < INCREMENTAL_SEARCH.minSkillCount) return
    const currentIndices = previousSearch.similarityIndex.profiles.map((profile, previousIndex) => {
      const currentIndex = this.memberIndexByProfile.get(profile)
      return currentIndex !== undefined &&
        this.getMemberStateKey(currentIndex) === previousSearch.getMemberStateKey(previousIndex)
        ? currentIndex
        : undefined
    })
    const unchangedCount = currentIndices.filter((currentIndex) => currentIndex !== undefined).length
    const changedCount =
      previousSearch.changedCount + Math.max(this.members.length, previousSearch.members.length) - unchangedCount
    if (changedCount > this.members.length * INCREMENTAL_SEARCH.maxChangedRatio) return
    this.changedCount = changedCount
    for (const [previousIndex, currentIndex] of currentIndices.entries()) {
      if (currentIndex === undefined) continue
      this.similarityIndex.squaredDeviations[currentIndex] = previousSearch.similarityIndex.squaredDeviations[
        previousIndex
      ] as number
      this.similarityIndex.neighborLists[currentIndex] = previousSearch.similarityIndex.neighborLists[previousIndex]
        ?.map((neighbor) => ({ ...neighbor, member: currentIndices[neighbor.member] ?? -1 }))
        .filter(({ member }) => member >= 0)
    }
  }

  /**
   * Encodes the inputs of a neighbor list other than the text: the available vectors and the groups that load the
   * skill.
   */
  private getMemberStateKey(member: number): string {
    const groups = this.members[member]?.flatMap((candidate) => candidate.groups.map(({ key }) => key))
    return `${this.similarityIndex.vectorMasks[member]} ${groups?.join()}`
  }

  private sharesGroup(member: number, other: number): boolean {
    return ((this.groupMasks[member] ?? 0n) & (this.groupMasks[other] ?? 0n)) !== 0n
  }

  private addNeighborOverlaps(member: number, neighbor: Neighbor, includeUnflagged: boolean): void {
    if (!includeUnflagged && !this.similarityIndex.canReachThreshold(neighbor)) return
    let pairScore: PairScore | undefined
    for (const a of this.members[member]?.slice(0, MAX_PAIRS_PER_SKILL) ?? []) {
      for (const b of this.members[neighbor.member]?.slice(0, MAX_PAIRS_PER_SKILL) ?? []) {
        if (!this.isNewPair(a, b)) continue
        pairScore ??= this.similarityIndex.scoreNeighbor(member, neighbor)
        if (pairScore.flagged || includeUnflagged) this.addOverlap(createOverlap(a, b, pairScore))
      }
    }
  }

  private *addSameKeyOverlaps(getKeys: (candidate: OverlapCandidate) => string[]): Generator<void> {
    for (const [a, b] of generateSameKeyPairs(this.candidates, getKeys)) {
      const pairScore = this.isNewPair(a, b) && this.scoreCandidates(a, b)
      if (pairScore && pairScore.flagged) this.addOverlap(createOverlap(a, b, pairScore))
      yield
    }
  }

  private *addConfusableNames(): Generator<void> {
    const isNamesOnly = ({ namesOnly }: CandidateGroup) => namesOnly
    const namesOnlyCandidates = this.candidates.filter(({ groups }) => groups.some(isNamesOnly))
    for (const [a, b] of generateSameKeyPairs(namesOnlyCandidates, ({ profile }) => computeConfusionKeys(profile))) {
      const groups = getSharedGroups(a, b).filter(isNamesOnly)
      if (groups.length === 0 || this.overlapsByKey.get(toPairKey(a.id, b.id))?.flagged) continue
      const overlap = createOverlap(a, b, { ...this.scoreCandidates(a, b), flagged: true }, groups)
      this.addOverlap({ ...overlap, kind: 'confusable-names', broad: undefined })
      yield
    }
  }

  private scoreCandidates(a: OverlapCandidate, b: OverlapCandidate): PairScore {
    return this.similarityIndex.scorePair(
      this.memberIndexByProfile.get(a.profile) ?? 0,
      this.memberIndexByProfile.get(b.profile) ?? 0,
    )
  }

  private isNewPair(a: OverlapCandidate, b: OverlapCandidate): boolean {
    return !this.overlapsByKey.has(toPairKey(a.id, b.id)) && getSharedGroups(a, b).length > 0
  }

  private addOverlap(overlap: Overlap): void {
    this.overlapsByKey.set(toPairKey(overlap.a, overlap.b), overlap)
  }
}

const toPairKey = (a: SkillId, b: SkillId) => (a < b ? a + b : b + a)

function* generateSameKeyPairs(
  candidates: readonly OverlapCandidate[],
  getKeys: (candidate: OverlapCandidate) => string[],
) {
  const keyedCandidates = candidates.flatMap((candidate) => getKeys(candidate).map((key) => ({ key, candidate })))
  for (const bucket of Map.groupBy(keyedCandidates, ({ key }) => key).values()) {
    if (bucket.length > 1) yield* generatePairs(bucket.map(({ candidate }) => candidate))
  }
}
