// The CLI equivalents of `ColumnQuestion` and `ColumnAnswer`.
import { UserFacingError } from '../../../../shared/messages/message.ts'
import type { ColumnAnswer } from '../../../../shared/trigger-tests/column-question.ts'
import { AmbiguousColumnError, formatCellValue } from './expectation-columns.ts'

export interface ColumnFlags {
  useWhen?: string[]
  avoidWhen?: string[]
  skillColumn?: string[]
  ignoreColumn?: string[]
}

export function parseColumnFlags(flags: ColumnFlags): ColumnAnswer[] {
  const answers = new Map<string, { column: string; kind: 'values'; use: string[]; avoid: string[] }>()
  for (const answerKind of ['use', 'avoid'] as const) {
    for (const argument of flags[`${answerKind}When`] ?? []) {
      // A header such as "Label (1=yes)" may contain the separator.
      const index = argument.lastIndexOf('=')
      if (index < 1) throw new UserFacingError('queries.badColumnFlag', { flag: `--${answerKind}-when`, argument })
      const column = argument.slice(0, index).trim().toLowerCase()
      const answer = answers.get(column) ?? { column, kind: 'values', use: [], avoid: [] }
      answer[answerKind].push(argument.slice(index + 1).trim())
      answers.set(column, answer)
    }
  }
  return [
    ...answers.values(),
    ...(flags.skillColumn ?? []).map((column) => ({ column, kind: 'skill' as const })),
    ...(flags.ignoreColumn ?? []).map((column) => ({ column, kind: 'ignore' as const })),
  ]
}

/** Rethrows `error`. An `AmbiguousColumnError` becomes a `UserFacingError` that names the flags that resolve it. */
export function rethrowWithFlags(error: unknown): never {
  if (!(error instanceof AmbiguousColumnError)) throw error
  const { column, values, isSheetName } = error.question
  if (isSheetName) throw new UserFacingError('queries.ambiguousSheetFlags', { sheetName: values[0]?.value ?? '' })
  throw new UserFacingError('queries.ambiguousColumnFlags', {
    column,
    values: values.map(({ value }) => formatCellValue(value)),
  })
}
