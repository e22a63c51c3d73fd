import { createMessage, type Message } from '../messages/message.ts'

/** Counts distinct requests: a duplicate within the input counts once. */
export interface CaseCounts {
  /** Requests that were new to their suite. */
  readonly count: number
  readonly existingCount: number
  /** Requests that were in their suite with another expectation. */
  readonly changedCount: number
}

export interface AddCasesResult extends CaseCounts {
  readonly skippedSheets?: readonly string[]
  /** Names in the rows that match no skill. */
  readonly unknownNames: readonly string[]
}

/** One sentence for each non-zero count, and for each kind of input that was skipped. */
export function describeAddedCases(result: CaseCounts & Partial<AddCasesResult>): Message {
  const { count, existingCount, changedCount, unknownNames = [], skippedSheets = [] } = result
  const names = unknownNames.filter(Boolean).slice(0, 5)
  const details = [
    existingCount > 0 && createMessage('tests.alreadyThere', { count: existingCount }),
    changedCount > 0 && createMessage('tests.expectationChanged', { count: changedCount }),
    unknownNames.includes('') && createMessage('tests.skippedUnnamed'),
    names.length > 0 && createMessage('tests.skippedUnknown', { names }),
    skippedSheets.length > 0 && createMessage('queries.skippedSheets', { names: skippedSheets }),
  ].filter((detail) => detail !== false)
  const summary = count > 0 ? createMessage('tests.added', { count }) : createMessage('tests.addedNone')
  return details.reduce((first, second) => createMessage('tests.twoSentences', { first, second }), summary)
}
