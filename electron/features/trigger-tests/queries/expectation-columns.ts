// Determines which columns contain the expectation. An ambiguous column throws `AmbiguousColumnError`.
import { UserFacingError } from '../../../../shared/messages/message.ts'
import {
  MAX_QUESTION_VALUES,
  type ColumnAnswer,
  type ColumnQuestion,
} from '../../../../shared/trigger-tests/column-question.ts'
import {
  getColumnRole,
  hasExpectationHint,
  isCrossMark,
  isMetadataHeader,
  isNoSkill,
  isCheckMark,
  normalizeHeader,
  normalizeValue,
  parseExpectationPhrase,
  parseBooleanCell,
} from './vocabulary.ts'

export interface ParseOptions {
  readonly isSkillName?: (name: string) => boolean
  readonly answers?: readonly ColumnAnswer[]
  /** Set by callers that use only the query text, so that ambiguous columns do not throw. */
  readonly ignoresExpectations?: boolean
}

export const formatCellValue = (value: string) => (value ? `“${value.slice(0, 40)}”` : '“”')

export class AmbiguousColumnError extends UserFacingError {
  readonly question: ColumnQuestion

  constructor(question: ColumnQuestion) {
    const values = question.values.slice(0, 4).map(({ value }) => formatCellValue(value))
    super('queries.ambiguousColumn', { column: question.column, values })
    this.question = question
  }
}

export interface ColumnData {
  readonly index: number
  readonly header: string
  /** Maps each distinct cell text to the first row that contains it. An empty cell is ''. */
  readonly values: ReadonlyMap<string, { readonly query: string; readonly line: number }>
}

export interface CellExpectation {
  readonly shouldTrigger?: boolean
  /** Null means no skill. */
  readonly expectedSkill?: string | null
}

export interface ExpectationColumn {
  readonly index: number
  readonly header: string
  readonly parse: (value: string) => CellExpectation
}

interface ColumnContext extends ParseOptions {
  /** Whether an empty cell under `should_trigger` means true. In a workbook it may be part of a merged cell. */
  readonly hasDefaultTrue: boolean
  readonly hasSkillColumn: boolean
}

const listNonEmptyValues = ({ values }: ColumnData) => [...values.keys()].filter(Boolean)
const parseSkillName = (value: string): CellExpectation => ({
  expectedSkill: !value || isNoSkill(value) ? null : value,
})
const isSameValue = (a: string, b: string) =>
  (parseBooleanCell(a) ?? normalizeValue(a)) === (parseBooleanCell(b) ?? normalizeValue(b))

function createQuestionError({ header, values }: ColumnData): AmbiguousColumnError {
  const examples = [...values].slice(0, MAX_QUESTION_VALUES)
  return new AmbiguousColumnError({
    column: header,
    values: examples.map(([value, { query }]) => ({ value, exampleQuery: query.slice(0, 200) })),
    hasMoreValues: values.size > MAX_QUESTION_VALUES,
  })
}

/** Worksheets may share a header but differ in values, so the answers about one header accumulate. */
function findAnswer(header: string, { answers = [] }: ParseOptions): ColumnAnswer | undefined {
  const matches = answers.filter(({ column }) => normalizeValue(column) === normalizeValue(header))
  const latestAnswer = matches.at(-1)
  if (latestAnswer?.kind !== 'values') return latestAnswer
  const earlierAnswers = matches.slice(0, -1).filter((answer) => answer.kind === 'values')
  const isUnanswered = (value: string) =>
    ![...latestAnswer.use, ...latestAnswer.avoid].some((candidate) => isSameValue(candidate, value))
  const mergeValues = (answerKind: 'use' | 'avoid') => [
    ...earlierAnswers.flatMap((answer) => answer[answerKind]).filter(isUnanswered),
    ...latestAnswer[answerKind],
  ]
  return { ...latestAnswer, use: mergeValues('use'), avoid: mergeValues('avoid') }
}

function applyAnswer(column: ColumnData, answer: ColumnAnswer): ExpectationColumn[] {
  if (answer.kind === 'ignore') return []
  if (answer.kind === 'skill') return [{ ...column, parse: parseSkillName }]
  const parse = (value: string) => {
    const [shouldUse, shouldAvoid] = [answer.use, answer.avoid].map((list) => list.includes(value))
    if (shouldUse !== shouldAvoid) return { shouldTrigger: shouldUse }
    const [matchesUse, matchesAvoid] = [answer.use, answer.avoid].map((list) =>
      list.some((candidate) => isSameValue(candidate, value)),
    )
    if (matchesUse === matchesAvoid) throw createQuestionError(column)
    return { shouldTrigger: matchesUse }
  }
  return [{ ...column, parse }]
}

/** Returns undefined unless every cell of `column` is unambiguous. */
function createBooleanParser(column: ColumnData, context: ColumnContext): ExpectationColumn['parse'] | undefined {
  const nonEmptyValues = listNonEmptyValues(column)
  const isPositive = parseExpectationPhrase(column.header) ?? true
  const hasCheckMarks = nonEmptyValues.some(isCheckMark)
  const parseValue = (value: string) => {
    const flag = hasCheckMarks && normalizeValue(value) === 'x' ? false : parseBooleanCell(value)
    return flag === undefined ? (isNoSkill(value) ? false : parseExpectationPhrase(value)) : flag === isPositive
  }
  const invalidValue = nonEmptyValues.find((value) => parseValue(value) === undefined)
  if (invalidValue !== undefined) {
    if (
      getColumnRole(column.header) === 'expected' ||
      !nonEmptyValues.some((value) => parseBooleanCell(value) !== undefined)
    )
      return undefined
    const row = column.values.get(invalidValue)?.line ?? 0
    throw new UserFacingError('queries.notYesOrNo', { row, value: invalidValue.slice(0, 40), column: column.header })
  }
  // In a column without check marks, a cross may mark the rows to which the header applies.
  const hasOnlyCrosses = nonEmptyValues.every(isCrossMark)
  if (hasOnlyCrosses && !isPositive) return undefined
  const hasDefault = context.hasDefaultTrue && normalizeHeader(column.header) === 'shouldtrigger'
  if (column.values.has('') && (!hasDefault || hasCheckMarks || hasOnlyCrosses)) return undefined
  const expectationByValue = new Map(nonEmptyValues.map((value) => [value, { shouldTrigger: parseValue(value) }]))
  return (value) => expectationByValue.get(value) ?? {}
}

function containsSkillNames(column: ColumnData, { isSkillName }: ColumnContext): boolean {
  const names = listNonEmptyValues(column).filter((value) => !isNoSkill(value))
  return names.length > 0 && names.every((name) => isSkillName?.(name))
}

function mayContainExpectation(column: ColumnData, { isSkillName }: ColumnContext): boolean {
  const nonEmptyValues = listNonEmptyValues(column)
  const sample = nonEmptyValues.slice(0, 1000)
  if (sample.some((value) => parseExpectationPhrase(value) !== undefined)) return true
  if (isMetadataHeader(column.header)) {
    return (
      nonEmptyValues.every((value) => parseBooleanCell(value) !== undefined) &&
      !nonEmptyValues.every((value) => value === '1')
    )
  }
  if (getColumnRole(column.header) || hasExpectationHint(column.header)) return true
  if (sample.some((value) => isSkillName?.(value) || (!/\d/.test(value) && parseBooleanCell(value) !== undefined)))
    return true
  // A column with few distinct values may be a label column that uses unrecognized words.
  return (
    column.values.size <= MAX_QUESTION_VALUES &&
    (column.values.size > 1 || parseBooleanCell(nonEmptyValues[0] ?? '') !== undefined)
  )
}

/** Throws `AmbiguousColumnError` for the first column that needs an entry in `context.answers`. */
export function findExpectationColumns(columns: readonly ColumnData[], context: ColumnContext): ExpectationColumn[] {
  const expectationColumns: ExpectationColumn[] = []
  const unresolvedColumns: ColumnData[] = []
  const nameColumns: ColumnData[] = []
  for (const column of columns.filter((candidate) => listNonEmptyValues(candidate).length > 0)) {
    const answer = findAnswer(column.header, context)
    const role = getColumnRole(column.header)
    if (answer) expectationColumns.push(...applyAnswer(column, answer))
    else if (role === 'expectedSkill' || (role && containsSkillNames(column, context))) nameColumns.push(column)
    else {
      const parse = role && createBooleanParser(column, context)
      if (parse) expectationColumns.push({ ...column, parse })
      else unresolvedColumns.push(column)
    }
  }
  const hasBooleans = expectationColumns.length > 0
  for (const column of nameColumns) {
    const isOptional = hasBooleans || context.hasSkillColumn
    const isNegated = parseExpectationPhrase(column.header) === false
    if (isNegated || (column.values.has('') && !isOptional)) unresolvedColumns.unshift(column)
    else expectationColumns.push({ ...column, parse: (value) => (value ? parseSkillName(value) : {}) })
  }
  // If a column already states the expectation, only a column with another expectation header can contradict it.
  const ambiguousColumn =
    unresolvedColumns.find(({ header }) => getColumnRole(header) === 'shouldTrigger') ??
    (hasBooleans ? undefined : unresolvedColumns.find((column) => mayContainExpectation(column, context)))
  if (ambiguousColumn && !context.ignoresExpectations) throw createQuestionError(ambiguousColumn)
  return expectationColumns
}

/** The pseudo-column name in questions and answers about worksheet names. */
const SHEET_COLUMN = 'sheet'

/** Resolves the expectation for a worksheet without an expectation column, in a workbook with several worksheets. */
export function resolveSheetExpectation(sheetName: string, query: string, options: ParseOptions): boolean | undefined {
  if (options.ignoresExpectations) return undefined
  const answer = findAnswer(SHEET_COLUMN, options)
  if (answer?.kind === 'ignore') return undefined
  if (answer?.kind === 'values' && [...answer.use, ...answer.avoid].includes(sheetName))
    return answer.use.includes(sheetName)
  const values = [{ value: sheetName, exampleQuery: query.slice(0, 200) }]
  throw new AmbiguousColumnError({ column: SHEET_COLUMN, values, hasMoreValues: false, isSheetName: true })
}
