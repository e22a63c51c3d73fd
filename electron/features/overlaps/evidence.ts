import type { Overlap, SkillMetadata } from '../../../shared/matching/matching.ts'
import { areNearDuplicates } from '../../../shared/overlaps/duplicates.ts'
import { findGeneratedSentences } from '../../../shared/overlaps/generated-sentences.ts'
import { compareBySeverity, getPairKey, isConfirmingTest, type OverlapPair } from '../../../shared/overlaps/pair.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { ConfirmedPair } from '../../../shared/trigger-tests/matrix.ts'
import { findAgentsListingSkills } from '../../library/skill-groups.ts'
import type { LibraryState } from '../../library/state.ts'
import { getSkillMetadata } from '../../matching/skill-metadata.ts'
import type { ReviewedPair } from './reviewed-pairs.ts'

export interface EvidenceSources {
  readonly estimated: readonly Overlap[]
  readonly reviewed: readonly ReviewedPair[]
  readonly confirmed: readonly ConfirmedPair[]
}

/** `flagged` is false only for a pair that the matcher returned because of `top`. */
export type MergedPair = OverlapPair & Pick<Overlap, 'flagged'>

/** Returns true if a sentence decides between `a` and `b`, or if both refer their requests to the same third skill. */
function hasRoutingSentence(a: SkillMetadata, b: SkillMetadata): boolean {
  const [namesInA = [], namesInB = []] = [a, b].map(({ description }) =>
    findGeneratedSentences(description).flatMap(({ name }) => name?.split(':').at(-1) ?? []),
  )
  return namesInB.includes(a.name) || namesInA.some((name) => name === b.name || namesInB.includes(name))
}

/**
 * Returns every pair in `sources` with its strongest evidence, by descending severity. A review or a test can add a pair
 * that the matcher missed.
 */
export function mergeEvidence(state: LibraryState, { estimated, reviewed, confirmed }: EvidenceSources): MergedPair[] {
  const getSkills = (a: SkillId, b: SkillId) => [a, b].flatMap((id) => state.byId.get(id) ?? [])
  function isDuplicate({ a, b, kind, flagged }: Overlap): boolean {
    if (!flagged) return false
    if (kind === 'copies' || kind === 'same-name') return true
    const [first, second] = getSkills(a, b).map(getSkillMetadata)
    return (
      first !== undefined &&
      second !== undefined &&
      areNearDuplicates(first, second) &&
      !hasRoutingSentence(first, second)
    )
  }
  const pairsByKey = new Map<string, MergedPair>(
    estimated.map((pair) => [getPairKey(pair), { ...pair, evidence: isDuplicate(pair) ? 'duplicate' : 'similar' }]),
  )
  function updatePair(a: SkillId, b: SkillId, createPatch: (pair: MergedPair) => Partial<MergedPair>): void {
    const pair = pairsByKey.get(getPairKey({ a, b })) ?? {
      a,
      b,
      score: 0,
      flagged: true,
      kind: 'same-job',
      evidence: 'similar',
      agents: findAgentsListingSkills(state, getSkills(a, b)),
    }
    pairsByKey.set(getPairKey(pair), { ...pair, flagged: true, ...createPatch(pair) })
  }
  // An edit does not show that a conflict is gone, so an outdated pair stays on the map until it is reviewed again.
  for (const { a, b, request, reason, test, isOutdated } of reviewed)
    updatePair(a, b, ({ evidence }) => {
      if (isOutdated) return {}
      const review = { request, reason, ...(test && { test }) }
      if (test && isConfirmingTest(test)) return { review, confirmed: test, evidence: 'confirmed' }
      return { review, evidence: evidence === 'duplicate' ? evidence : 'reviewed' }
    })
  for (const { a, b, requests } of confirmed)
    updatePair(a, b, () => ({ confirmed: requests[0], evidence: 'confirmed' }))
  return [...pairsByKey.values()].sort(compareBySeverity)
}
