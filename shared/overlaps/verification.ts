import type { Message } from '../messages/message.ts'
import type { SkillId } from '../skill/skill.ts'
import { countRuns } from '../trigger-tests/matrix.ts'
import type { SelectionCount, TestOutcome } from '../trigger-tests/test-outcome.ts'

/** A real model's results for one request. */
export interface Measurement {
  readonly outcome: TestOutcome
  /** Most frequent first. */
  readonly counts: readonly SelectionCount[]
  /** The reason that it was not measured. */
  readonly cause?: Message
  /** Set for one pasted answer of a chat app, which is an opinion. */
  readonly isPasted?: boolean
}

export interface VerificationRow {
  /**
   * `settled` is the request of the routing decision, `reworded` a paraphrase of it, and `own` a request that one of
   * the skills should still handle.
   */
  readonly kind: 'settled' | 'reworded' | 'own'
  readonly request: string
  /** The skill that should handle the request. Null means no skill. */
  readonly expectedSkillId: SkillId | null
  /** Each is absent until its response arrives. */
  readonly before?: Measurement
  readonly after?: Measurement
}

export type VerificationOutcome = 'not-measured' | 'broke' | 'fixed' | 'already-right' | 'partly' | 'no-better'

export function countOwnerSelections({ counts }: Measurement, owner: VerificationRow['expectedSkillId']) {
  const ownerEntry = counts.find(({ skillId, name }) => (owner === null ? name === null : skillId === owner))
  return { times: ownerEntry?.count ?? 0, runs: countRuns(counts) }
}

const ROW_KINDS = ['settled', 'reworded', 'own'] as const
const isScored = (measurement?: Measurement) => measurement !== undefined && measurement.outcome !== 'not-measured'
const isPassing = (measurement?: Measurement) => measurement?.outcome === 'pass'

/**
 * One measured regression yields `broke`. Any other outcome requires the paraphrases and a `before` and `after` score
 * for every row; otherwise it is `not-measured`.
 */
export function computeVerificationOutcome(
  rows: readonly VerificationRow[],
  paraphraseError?: Message,
): VerificationOutcome {
  const scoredRows = rows.filter(({ before, after }) => isScored(before) && isScored(after))
  if (scoredRows.some(({ before, after }) => isPassing(before) && !isPassing(after))) return 'broke'
  const hasEveryKind = ROW_KINDS.every((kind) => scoredRows.some((row) => row.kind === kind))
  if (paraphraseError || scoredRows.length < rows.length || !hasEveryKind) return 'not-measured'
  const hasImproved = rows.some(({ kind, before, after }) => kind !== 'own' && !isPassing(before) && isPassing(after))
  // The `own` rows must pass too, or a model that always selects the winner would verify any edit.
  if (rows.every(({ after }) => isPassing(after))) return hasImproved ? 'fixed' : 'already-right'
  return hasImproved ? 'partly' : 'no-better'
}

export type ResolutionStatus = 'unverified' | 'verified' | 'failed'

export function toResolutionStatus(outcome: VerificationOutcome | undefined): ResolutionStatus {
  if (outcome === undefined || outcome === 'not-measured') return 'unverified'
  return outcome === 'fixed' || outcome === 'already-right' ? 'verified' : 'failed'
}
