import { parse } from 'csv-parse/sync'
import { UserFacingError } from '../../../../shared/messages/message.ts'
import { getLineNumber } from '../../../../shared/skill/lines.ts'
import { getColumnRole } from './vocabulary.ts'

export interface TableRow {
  readonly cells: readonly string[]
  readonly line: number
}

interface DelimitedTable {
  readonly headers: readonly string[]
  readonly rows: readonly TableRow[]
  readonly titles: readonly string[]
}

export const SEPARATORS = [',', ';', '\t', '|', '，']
/** Titles and notes may precede the header row. */
export const HEADER_SEARCH_LINES = 50
/** Spreadsheets can save a million empty rows, so those are not counted. */
export const MAX_ROWS = 500_000
const NON_EMPTY_LINE = /[^\s,;|，"][^\r\n]*/g
/** Twenty times `MAX_QUERY_CHARACTERS`. */
const MAX_LINE_CHARACTERS = 1_000_000
/** Excel's column limit. */
const MAX_COLUMNS = 16_384
/** The delimiter for single-column input, in which a comma is part of the text. */
export const NO_SEPARATOR = '\0'

/** A leading apostrophe stops a spreadsheet from evaluating the cell as a formula. `unescapeFormulaCell` removes it. */
export const escapeFormulaCell = (text: string) => text.replace(/^(?=\s|'*[=+\-@＝＋－＠])/, "'")

const unescapeFormulaCell = (cell: string) => cell.trim().replace(/^'(?='*[=+\-@＝＋－＠])/, '')

export function parseDelimitedRows(bytes: Buffer, delimiter: string, maxRows?: number): TableRow[] {
  const rows: TableRow[] = []
  try {
    parse(bytes, {
      delimiter,
      to: maxRows,
      record_delimiter: '\n',
      ltrim: true,
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      on_record: (record: string[], { lines }) =>
        void rows.push({ cells: record.map(unescapeFormulaCell), line: lines }),
    })
  } catch (error) {
    throw new UserFacingError('queries.badCsv', { detail: (error as Error).message })
  }
  return rows
}

function splitLine(line: string, separator: string): readonly string[] {
  return line.split(separator, MAX_COLUMNS).map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'))
}

export function exceedsMatchCount(limit: number, pattern: RegExp, text: string): boolean {
  const regex = new RegExp(pattern)
  let count = 0
  while (count <= limit && regex.test(text)) count++
  return count > limit
}

function assertLineLengths(text: string): void {
  for (let offset = 0; offset + MAX_LINE_CHARACTERS < text.length;) {
    const lastNewlineIndex = text.lastIndexOf('\n', offset + MAX_LINE_CHARACTERS)
    if (lastNewlineIndex < offset)
      throw new UserFacingError('queries.longLine', { row: getLineNumber(text, offset), limit: MAX_LINE_CHARACTERS })
    offset = lastNewlineIndex + 1
  }
}

/**
 * Overwrites the first `count` lines of `bytes` in place with blank lines, which preserves line numbers and avoids a
 * copy.
 */
function blankLeadingLines(bytes: Buffer, count: number): Buffer {
  let end = 0
  for (let line = 0; line < count; line++) end = bytes.indexOf('\n', end) + 1 || bytes.length
  return bytes.fill('\n', 0, end).subarray(Math.max(0, end - count))
}

/** Converts line endings to LF, and enforces the limits on rows and line length. */
export function normalizeLines(rawText: string): string {
  if (exceedsMatchCount(MAX_ROWS, NON_EMPTY_LINE, rawText))
    throw new UserFacingError('queries.tooManyRows', { limit: MAX_ROWS })
  const text = rawText.replace(/\r\n?/g, '\n')
  assertLineLengths(text)
  return text
}

/** The number of recognized columns in a header row, or 0 if `cells` has no query header. */
export function scoreHeader(cells: readonly string[]): number {
  const columns = new Set(cells.flatMap((cell) => (cell && getColumnRole(cell)) || []))
  return columns.has('query') ? columns.size : 0
}

/** Pages of a printed table repeat its header row. */
export function removeRepeatedHeaders(rows: readonly TableRow[], headers: readonly string[]): TableRow[] {
  return rows.filter(({ cells }) => cells.some((cell, index) => cell !== (headers[index] ?? '')))
}

/** In a list of requests, "Question, what is due?" and a late line "question" are requests, not headers. */
function isRequestLine(linesUpToCurrent: readonly string[], separator: string, isPlainText: boolean): boolean {
  const line = linesUpToCurrent.at(-1) ?? ''
  if (!line.includes(separator)) return isPlainText && linesUpToCurrent.filter((text) => text.trim()).length > 3
  const isPunctuation = separator === '，' || (/[,;]/.test(separator) && line.includes(`${separator} `))
  return isPunctuation && (isPlainText || line.split(separator, 2).some((cell) => cell.trim().split(' ', 3).length > 2))
}

/**
 * Parses CSV as spreadsheets export it. The header row and the separator are the combination with the highest
 * `scoreHeader`.
 */
export function readTable(text: string, isPlainText: boolean): DelimitedTable | undefined {
  const firstLines = text.split('\n', HEADER_SEARCH_LINES)
  const [bestCandidate] = firstLines
    .flatMap((line, index) =>
      SEPARATORS.map((separator) => {
        const cells = splitLine(line, separator)
        const score = scoreHeader(cells)
        const isRequest = score === 1 && isRequestLine(firstLines.slice(0, index + 1), separator, isPlainText)
        return { index, separator, width: cells.length, score: isRequest ? 0 : score }
      }),
    )
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.index - b.index || b.width - a.width)
  if (!bestCandidate) return undefined

  const separator = bestCandidate.width > 1 ? bestCandidate.separator : NO_SEPARATOR
  const body = blankLeadingLines(Buffer.from(text), bestCandidate.index)
  const [headerRow] = parseDelimitedRows(body, separator, 1)
  if (!headerRow) return undefined
  const headers = headerRow.cells
  // Parsed separately from the header row, because the parser is slow on rows that are shorter than its first row.
  const dataRows = parseDelimitedRows(blankLeadingLines(body, headerRow.line), separator)
  const rows = removeRepeatedHeaders(dataRows, headers)
  const rowWithExtraCells = rows.find(({ cells }) => cells.slice(headers.length).some(Boolean))
  if (rowWithExtraCells) throw new UserFacingError('queries.extraCells', { row: rowWithExtraCells.line })
  const titles = firstLines
    .slice(0, bestCandidate.index)
    .map((line) => splitLine(line, bestCandidate.separator)[0] ?? '')
  return { headers, rows, titles }
}
