// Reads input in which no row has a recognized query header.
import { UserFacingError } from '../../../../shared/messages/message.ts'
import type { QueryRow } from '../../../../shared/trigger-tests/row-expectation.ts'
import { applySectionTitles, parseQuery, type QueryTable } from './rows.ts'
import { HEADER_SEARCH_LINES, NO_SEPARATOR, SEPARATORS, parseDelimitedRows, type TableRow } from './table.ts'
import { getColumnRole, parseExpectationPhrase, parseBooleanCell } from './vocabulary.ts'

/** Matches the bullet, number or checkbox of a list item copied from a chat or a document. */
const LIST_MARKER = /^(?:[-*•·▪◦]\s+(?:\[[ x]\]\s+)?|\(?\d{1,3}(?:[.)]\s+|[、）]\s*))/
const QUOTED_LINE = /^(?:"([^"]*)"|“([^“”]*)”),?$/

const isExpectationValue = (cell: string) => (parseBooleanCell(cell) ?? parseExpectationPhrase(cell)) !== undefined

function parseLine(line: string, index: number): QueryRow[] {
  if (!line.trim()) return []
  // Two columns copied from a spreadsheet.
  const [firstCell = '', flagCell] = parseQuery(line, index + 1).split('\t')
  const shouldTrigger = flagCell === undefined ? undefined : parseBooleanCell(flagCell)
  const text = (shouldTrigger === undefined ? line : firstCell).trim().replace(LIST_MARKER, '')
  const [, straightQuoted, curlyQuoted] = QUOTED_LINE.exec(text) ?? []
  const query = straightQuoted ?? curlyQuoted ?? text
  return query.trim() ? [{ query, shouldTrigger }] : []
}

/** Parses one request per line. CSV quoting applies unless `isPlainText` is true. */
export function parseQueryLines(text: string, isPlainText: boolean): QueryRow[] {
  if (isPlainText) return applySectionTitles(text.split('\n').flatMap(parseLine))
  const rows = parseDelimitedRows(Buffer.from(text), NO_SEPARATOR)
  return applySectionTitles(rows.map(({ cells, line }) => ({ query: parseQuery(cells[0], line) })))
}

/**
 * Treats the column with the most text as the query column. Returns undefined if no other column contains expectation
 * values.
 */
export function inferTable(rows: readonly TableRow[]): QueryTable | undefined {
  const sample = rows.slice(0, HEADER_SEARCH_LINES)
  const lengths: number[] = []
  for (const { cells } of sample) {
    for (const [index, cell] of cells.entries()) {
      lengths[index] = (lengths[index] ?? 0) + (isExpectationValue(cell) || getColumnRole(cell) ? 0 : cell.length)
    }
  }
  const queryIndex = lengths.reduce((best, length, index) => (length > (lengths[best] ?? 0) ? index : best), 0)
  const listOtherCells = ({ cells }: TableRow) => cells.filter((cell, index) => cell && index !== queryIndex)
  const firstIndex = rows.findIndex((row) => listOtherCells(row).length > 0)
  const firstRow = rows[firstIndex]
  if (!firstRow) return { headers: lengths.map((_, index) => (index === queryIndex ? 'query' : '')), rows }
  if (!sample.some((row) => listOtherCells(row).some((cell) => isExpectationValue(cell) || getColumnRole(cell))))
    return undefined
  const firstCells = listOtherCells(firstRow)
  const nextRow = rows[firstIndex + 1]
  // "Should use" is a header if the cells below it are booleans, and a value if they are similar phrases.
  const hasHeader =
    firstCells.some((cell) => getColumnRole(cell) && !isExpectationValue(cell)) ||
    (firstCells.every((cell) => parseBooleanCell(cell) === undefined) &&
      nextRow !== undefined &&
      listOtherCells(nextRow).some((cell) => parseBooleanCell(cell) !== undefined))
  if (hasHeader && getColumnRole(firstRow.cells[queryIndex] ?? '')) return undefined
  const headers = lengths.map((_, index) =>
    index === queryIndex ? 'query' : (hasHeader && firstRow.cells[index]) || '',
  )
  return { headers, rows: hasHeader ? rows.slice(firstIndex + 1) : rows }
}

/** Returns undefined if `text` is a list of lines in which the separator characters are only punctuation. */
export function readHeaderlessTable(text: string, isPlainText: boolean): QueryTable | undefined {
  const lines = text.split('\n', 1000).filter((line) => line.trim())
  for (const separator of SEPARATORS) {
    const splitLines = lines.filter((line) => line.includes(separator)).map((line) => line.split(separator, 100))
    // `parseQueryLines` handles lines that consist of a request, a tab and a boolean.
    if (isPlainText && separator === '\t' && splitLines.every(([, flag = '']) => parseBooleanCell(flag) !== undefined))
      continue
    const flags = splitLines.flatMap(
      (cells) => cells.find((cell) => isExpectationValue(cell.replaceAll('"', ''))) ?? [],
    )
    const hasFlags = flags.length * 2 > lines.length || flags.some((flag) => /^"?(?:true|false)"?$/i.test(flag))
    // In prose a space follows a comma or a semicolon.
    const isDelimited =
      separator !== '，' &&
      (separator === '\t' || !isPlainText) &&
      splitLines.length * 2 > lines.length &&
      splitLines.every((cells) => cells.slice(1).some((cell) => !cell.startsWith(' ')))
    if (!hasFlags && !isDelimited) continue
    const table = inferTable(parseDelimitedRows(Buffer.from(text), separator))
    if (table) return table
    throw new UserFacingError('queries.noHeader')
  }
  return undefined
}
