import type { Overlap } from '../matching/matching.ts'
import type { SkillId } from '../skill/skill.ts'
import type { ConfirmedPair } from '../trigger-tests/matrix.ts'

/** By ascending strength: from the matcher, from the text itself, from a model's review, and from a trigger test. */
export const EVIDENCE_LEVELS = ['similar', 'duplicate', 'reviewed', 'confirmed'] as const
export type Evidence = (typeof EVIDENCE_LEVELS)[number]

type MeasuredMisroute = ConfirmedPair['requests'][number]

export const CONFLICT_TEST_OUTCOMES = ['misrouted', 'split', 'consistent', 'unselected'] as const

/**
 * The result of testing a reviewed conflict. If it is `misrouted`, `query` is one skill's own request. Otherwise it is
 * the review's request, which has no right answer, and `expectedSkillId` is the skill that was selected more often.
 */
export interface ConflictTest extends MeasuredMisroute {
  readonly outcome: (typeof CONFLICT_TEST_OUTCOMES)[number]
}

export const isConfirmingTest = ({ outcome }: ConflictTest) => outcome === 'misrouted' || outcome === 'split'

/** Two overlapping skills, with the strongest evidence for the overlap. */
export interface OverlapPair extends Omit<Overlap, 'flagged'> {
  readonly evidence: Evidence
  /** From a review: a request that both skills claim, and how they differ. */
  readonly review?: { readonly request: string; readonly reason: string; readonly test?: ConflictTest }
  /** The request that a real model most often routed to the wrong skill. */
  readonly confirmed?: MeasuredMisroute & Partial<ConflictTest>
}

/** Similarity alone is wrong too often to justify a card in the inbox. */
export const needsAttention = ({ evidence }: OverlapPair) => evidence !== 'similar'

export const isUntestedConflict = ({ review, confirmed }: OverlapPair) => Boolean(review && !review.test && !confirmed)

/** Returns the request that a model misrouted or reported, if any. */
export const getPairRequest = ({ confirmed, review }: OverlapPair) => confirmed?.query ?? review?.request

export const getPairKey = ({ a, b }: Pick<OverlapPair, 'a' | 'b'>) => (a < b ? `${a} ${b}` : `${b} ${a}`)

export const getOtherSkillId = (pair: OverlapPair, id: SkillId) => (pair.a === id ? pair.b : pair.a)

/** Sorts by descending strength of evidence, and then by descending score. */
export const compareBySeverity = (x: OverlapPair, y: OverlapPair) =>
  EVIDENCE_LEVELS.indexOf(y.evidence) - EVIDENCE_LEVELS.indexOf(x.evidence) ||
  y.score - x.score ||
  (getPairKey(x) < getPairKey(y) ? -1 : 1)

/** Maps each skill to its pairs, preserving the order of `pairs`. */
export function groupPairsBySkill(pairs: readonly OverlapPair[]): Map<SkillId, OverlapPair[]> {
  const bySkill = new Map<SkillId, OverlapPair[]>()
  for (const pair of pairs) {
    for (const id of [pair.a, pair.b]) if (!bySkill.get(id)?.push(pair)) bySkill.set(id, [pair])
  }
  return bySkill
}

export function getAllPairs<Item>(items: readonly Item[]): [Item, Item][] {
  return items.flatMap((first, i) => items.slice(i + 1).map((second): [Item, Item] => [first, second]))
}
