import type { SkillId } from '../skill/skill.ts'
import { getOtherSkillId, groupPairsBySkill, type OverlapPair } from './pair.ts'

/** Overlaps form chains, so without a limit most of a large library would be one connected component. */
const TARGET_CLUSTER_SKILLS = 8
/** A cluster may grow to this size to absorb skills that would otherwise be singletons. */
export const MAX_CLUSTER_SKILLS = 24

export interface Cluster {
  /** Ordered so that strongly overlapping skills are adjacent. */
  readonly skillIds: readonly SkillId[]
  /** The pairs within the cluster, by descending severity. */
  readonly pairs: readonly OverlapPair[]
}

/**
 * Merges skills along the most severe overlaps first. `pairs` must be sorted by descending severity. Every skill is
 * assigned to exactly one cluster.
 */
export function computeClusters(pairs: readonly OverlapPair[]): Cluster[] {
  const bySkill = groupPairsBySkill(pairs)
  const membersBySkill = new Map([...bySkill.keys()].map((id) => [id, [id]]))
  const getMembers = (id: SkillId) => membersBySkill.get(id) ?? []
  function mergeClusters(a: SkillId[], b: SkillId[], limit: number): boolean {
    if (a === b || a.length + b.length > limit) return false
    for (const id of b) membersBySkill.set(id, a)
    a.push(...b)
    return true
  }
  for (const { a, b } of pairs) mergeClusters(getMembers(a), getMembers(b), TARGET_CLUSTER_SKILLS)

  const overflowByCluster = new Map<SkillId[], SkillId[]>()
  for (const [id, [worstPair]] of bySkill) {
    if (!worstPair || getMembers(id).length > 1) continue
    const targetCluster = getMembers(getOtherSkillId(worstPair, id))
    const tryJoinCluster = (cluster?: SkillId[]) =>
      cluster && mergeClusters(cluster, getMembers(id), MAX_CLUSTER_SKILLS)
    if (!tryJoinCluster(targetCluster) && !tryJoinCluster(overflowByCluster.get(targetCluster)))
      overflowByCluster.set(targetCluster, getMembers(id))
  }

  const pairsByCluster = Map.groupBy(pairs, ({ a, b }) => (getMembers(a) === getMembers(b) ? getMembers(a) : undefined))
  return [...new Set(membersBySkill.values())].map((skillIds) => {
    const clusterPairs = pairsByCluster.get(skillIds) ?? []
    return { skillIds: sortDepthFirst(skillIds, clusterPairs), pairs: clusterPairs }
  })
}

/** Depth-first order from the skill with the highest degree, which avoids most edge crossings in a circular layout. */
function sortDepthFirst(skillIds: readonly SkillId[], pairs: readonly OverlapPair[]): SkillId[] {
  const bySkill = groupPairsBySkill(pairs)
  const getDegree = (id: SkillId) => bySkill.get(id)?.length ?? 0
  const visited = new Set<SkillId>()
  function visitSkill(id: SkillId): void {
    if (visited.has(id)) return
    visited.add(id)
    for (const pair of bySkill.get(id) ?? []) visitSkill(getOtherSkillId(pair, id))
  }
  for (const id of skillIds.toSorted((a, b) => getDegree(b) - getDegree(a))) visitSkill(id)
  return [...visited]
}
