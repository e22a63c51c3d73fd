import type { SkillId } from '../skill/skill.ts'
import {
  getAllPairs,
  getOtherSkillId,
  getPairKey,
  groupPairsBySkill,
  needsAttention,
  type OverlapPair,
} from './pair.ts'

/** The number of descriptions that can be read side by side. */
export const MAX_OVERLAP_GROUP_SIZE = 4

/** Skills that compete for the same request, so that one decision resolves all their overlaps. */
export interface OverlapGroup {
  /** The skills of `worstPair` come first. */
  readonly skillIds: readonly SkillId[]
  readonly worstPair: OverlapPair
}

/**
 * Returns true if editing the descriptions can resolve the overlap. Copies and name conflicts need other resolutions.
 */
export const isResolvableByRewording = ({ kind }: Pick<OverlapPair, 'kind'>) =>
  kind === 'same-job' || kind === 'broad-narrow'

/**
 * A skill joins a group if it overlaps with every member, or with one member for an identical request in the same
 * agents. `pairs` must be sorted by descending severity, and so is the result. `requests` is keyed by `getPairKey`.
 */
export function computeOverlapGroups(
  pairs: readonly OverlapPair[],
  requests: ReadonlyMap<string, string> = new Map(),
): OverlapGroup[] {
  // A misrouted pair has its own request, which may be unrelated to a third skill.
  const isJoinable = (pair: OverlapPair) =>
    isResolvableByRewording(pair) && (!pair.confirmed || pair.confirmed.outcome === 'split')
  const ungroupedPairKeys = new Set(pairs.filter(isJoinable).map(getPairKey))
  const bySkill = groupPairsBySkill(pairs)

  function collectGroupMembers(worstPair: OverlapPair): SkillId[] {
    const skillIds = [worstPair.a, worstPair.b]
    const request = requests.get(getPairKey(worstPair))
    const hasSameRequestAndAgents = (pair: OverlapPair) =>
      request && requests.get(getPairKey(pair)) === request && pair.agents.join() === worstPair.agents.join()
    for (const member of [worstPair.a, worstPair.b]) {
      for (const pair of bySkill.get(member) ?? []) {
        const b = getOtherSkillId(pair, member)
        if (
          skillIds.length === MAX_OVERLAP_GROUP_SIZE ||
          skillIds.includes(b) ||
          !ungroupedPairKeys.has(getPairKey(pair))
        )
          continue
        if (hasSameRequestAndAgents(pair) || skillIds.every((a) => ungroupedPairKeys.has(getPairKey({ a, b }))))
          skillIds.push(b)
      }
    }
    for (const [a, b] of getAllPairs(skillIds)) ungroupedPairKeys.delete(getPairKey({ a, b }))
    return skillIds
  }

  return pairs.flatMap((worstPair) => {
    if (!isJoinable(worstPair)) return { skillIds: [worstPair.a, worstPair.b], worstPair }
    return ungroupedPairKeys.has(getPairKey(worstPair)) ? { skillIds: collectGroupMembers(worstPair), worstPair } : []
  })
}

/** Returns true if a health finding reports the pair, so that it needs no overlap card. */
export const isReportedAsFinding = ({ kind }: Pick<OverlapPair, 'kind'>) => kind === 'copies' || kind === 'same-name'

/** Returns one group for each overlap card. The inbox, its badge and the map all count these. */
export function computeCardGroups(pairs: readonly OverlapPair[]): OverlapGroup[] {
  const cardPairs = pairs.filter((pair) => needsAttention(pair) && !isReportedAsFinding(pair))
  const requests = new Map(cardPairs.map((pair) => [getPairKey(pair), pair.review?.request ?? '']))
  return computeOverlapGroups(cardPairs, requests)
}
