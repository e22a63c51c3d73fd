// Converts a table from any file format into query rows.
import { UserFacingError } from '../../../../shared/messages/message.ts'
import type { QueryRow } from '../../../../shared/trigger-tests/row-expectation.ts'
import { MAX_QUERY_CHARACTERS } from '../../../../shared/trigger-tests/suite.ts'
import {
  findExpectationColumns,
  resolveSheetExpectation,
  type ColumnData,
  type ExpectationColumn,
  type ParseOptions,
} from './expectation-columns.ts'
import { getColumnRole, parseExpectationPhrase } from './vocabulary.ts'

export const MAX_POPULATED_COLUMNS = 256

export interface QueryTable {
  readonly headers: readonly string[]
  readonly rows: readonly { readonly cells: readonly unknown[]; readonly line: number }[]
  /** Text above the header row, nearest last. A title such as "Should not trigger" applies to every row. */
  readonly titles?: readonly string[]
  readonly isWorksheet?: boolean
  /** Set only in a workbook with several worksheets, where the name may be the only indication of the expectation. */
  readonly sheetName?: string
}

const toCellText = (cell: unknown) =>
  typeof cell === 'string' ? cell.trim() : (JSON.stringify(cell ?? undefined) ?? '')

function parseName(value: unknown, row: number): string | undefined {
  if (typeof value === 'string' || typeof value === 'number') return String(value).trim() || undefined
  if (value === undefined || value === null) return undefined
  throw new UserFacingError('queries.notAName', { row })
}

export function parseQuery(cell: unknown, row: number): string {
  const query = typeof cell === 'number' ? String(cell) : cell
  if (typeof query !== 'string' || !query.trim()) throw new UserFacingError('queries.noQuery', { row })
  if (query.length > MAX_QUERY_CHARACTERS)
    throw new UserFacingError('queries.tooLong', { row, limit: MAX_QUERY_CHARACTERS })
  return query
}

function parseNames(cell: unknown, row: number): string[] | undefined {
  const names = (typeof cell === 'string' ? cell.split(/[,;]/) : [cell].flat()).flatMap(
    (item) => parseName(item, row) ?? [],
  )
  return names.length > 0 ? names : undefined
}

/** The spreadsheet's name for the column at `index`: A, B, ..., AA. */
function getColumnLetters(index: number): string {
  return (index < 26 ? '' : getColumnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26))
}

function collectColumns({ headers, rows }: QueryTable, queries: readonly string[]): ColumnData[] {
  const columnCount = rows.reduce((count, { cells }) => Math.max(count, cells.findLastIndex(toCellText) + 1), 0)
  if (columnCount > MAX_POPULATED_COLUMNS)
    throw new UserFacingError('queries.tooManyColumns', { limit: MAX_POPULATED_COLUMNS })
  return Array.from({ length: columnCount }, (_, index) => index).flatMap((index) => {
    const header = headers[index] || getColumnLetters(index)
    if (['query', 'skill', 'alsoAcceptable'].includes(getColumnRole(header) ?? '')) return []
    const values = new Map<string, { query: string; line: number }>()
    for (const [rowIndex, { cells, line }] of rows.entries()) {
      const value = toCellText(cells[index])
      if (!values.has(value)) values.set(value, { query: queries[rowIndex] ?? '', line })
    }
    return { index, header, values }
  })
}

function applyExpectations(row: QueryRow, columns: readonly ExpectationColumn[], source: QueryTable['rows'][number]) {
  let { shouldTrigger } = row
  let expectedSkill: string | null | undefined
  for (const { index, header, parse } of columns) {
    const parsed = parse(toCellText(source.cells[index]))
    const flag = parsed.shouldTrigger ?? shouldTrigger
    if (flag !== (shouldTrigger ?? flag))
      throw new UserFacingError('queries.conflict', { row: source.line, column: header })
    shouldTrigger = flag
    if (expectedSkill === undefined) expectedSkill = parsed.expectedSkill
  }
  if (expectedSkill !== null || shouldTrigger !== undefined)
    return { ...row, shouldTrigger, expectedSkill: expectedSkill ?? undefined }
  return row.skill ? { ...row, shouldTrigger: false } : { ...row, skill: null }
}

/** Distinguishes a title from a short request such as "Use it". */
const TITLE_PATTERN = /^#|[:：]$|should|trigger|negative|positive|miss|应|触发|例/i

/** A line such as "Should not trigger:" applies to the requests below it. */
export function applySectionTitles(rows: readonly QueryRow[], initialFlag?: boolean): QueryRow[] {
  let sectionFlag = initialFlag
  return rows.flatMap((row) => {
    const flag = TITLE_PATTERN.test(row.query) ? parseExpectationPhrase(row.query) : undefined
    sectionFlag = flag ?? sectionFlag
    return flag === undefined ? { ...row, shouldTrigger: row.shouldTrigger ?? sectionFlag } : []
  })
}

export function parseTableRows(table: QueryTable, options: ParseOptions): QueryRow[] {
  const { rows, sheetName, titles = [] } = table
  const roles = table.headers.map(getColumnRole)
  // If two columns have the same role, the first is used.
  const [queryIndex, skillIndex] = [roles.indexOf('query'), roles.indexOf('skill')]
  const alternativesIndex = roles.indexOf('alsoAcceptable')
  const queries = rows.map(({ cells, line }) => parseQuery(cells[queryIndex], line))
  const context = { ...options, hasDefaultTrue: !table.isWorksheet, hasSkillColumn: skillIndex >= 0 }
  const columns = findExpectationColumns(collectColumns(table, queries), context)

  const sheetSkill = sheetName && options.isSkillName?.(sheetName) ? sheetName : undefined
  let shouldTrigger =
    columns.length > 0 ? undefined : titles.map(parseExpectationPhrase).findLast((flag) => flag !== undefined)
  if (sheetName && !sheetSkill && columns.length === 0 && skillIndex < 0 && shouldTrigger === undefined) {
    shouldTrigger = resolveSheetExpectation(sheetName, queries[0] ?? '', options)
  }
  const parsed = rows.map((source, index) => {
    const { cells, line } = source
    const skill = cells[skillIndex] === null ? null : (parseName(cells[skillIndex], line) ?? sheetSkill)
    const alsoAcceptable = parseNames(cells[alternativesIndex], line)
    return applyExpectations({ query: queries[index] ?? '', skill, alsoAcceptable }, columns, source)
  })
  return columns.length > 0 ? parsed : applySectionTitles(parsed, shouldTrigger)
}
