import type { CauseFinding } from './diagnosis.ts'

export type CureOutcome = 'checked' | 'untested' | 'nextCause' | 'notCured'

/**
 * Compares the diagnoses from before and after a cure. Deriving the listing again is a check only if the derivation found
 * the cause in the first place; otherwise it could not have failed.
 */
export function judgeCure(before: CauseFinding, after: CauseFinding): CureOutcome {
  if (after.evidence !== 'files') return before.evidence === 'files' ? 'checked' : 'untested'
  return after.cause === before.cause ? 'notCured' : 'nextCause'
}
