import * as z from 'zod'

export const MAX_QUESTION_VALUES = 12

/** A column of a queries file that may state the expectation, but whose meaning is not certain. */
export interface ColumnQuestion {
  readonly column: string
  /** The distinct cell values. An empty cell is ''. */
  readonly values: readonly { readonly value: string; readonly exampleQuery: string }[]
  readonly hasMoreValues: boolean
  /** The single value is the name of a worksheet that has no expectation column. */
  readonly isSheetName?: boolean
}

const valuesSchema = z.array(z.string()).max(MAX_QUESTION_VALUES)

export const columnAnswerSchema = z.union([
  z.strictObject({ column: z.string(), kind: z.literal('ignore') }),
  z.strictObject({ column: z.string(), kind: z.literal('skill') }),
  z.strictObject({ column: z.string(), kind: z.literal('values'), use: valuesSchema, avoid: valuesSchema }),
])
export type ColumnAnswer = z.infer<typeof columnAnswerSchema>
