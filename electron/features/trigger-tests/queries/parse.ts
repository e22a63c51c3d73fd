import { parse, type ParseError } from 'jsonc-parser'
import { UserFacingError } from '../../../../shared/messages/message.ts'
import { getLineNumber } from '../../../../shared/skill/lines.ts'
import type { QueryRow } from '../../../../shared/trigger-tests/row-expectation.ts'
import type { ParseOptions } from './expectation-columns.ts'
import { parseQueryLines, readHeaderlessTable } from './headerless.ts'
import { MAX_POPULATED_COLUMNS, parseTableRows, type QueryTable } from './rows.ts'
import { exceedsMatchCount, MAX_ROWS, normalizeLines, readTable } from './table.ts'
import { getColumnRole, normalizeHeader } from './vocabulary.ts'

/** Checked before parsing, because millions of tiny values would exhaust memory. Commas inside strings count too. */
const MAX_JSON_DELIMITERS = 6 * MAX_ROWS

function parseJson(text: string): unknown {
  if (exceedsMatchCount(MAX_JSON_DELIMITERS, /[,[{]/g, text))
    throw new UserFacingError('queries.tooManyValues', { limit: MAX_JSON_DELIMITERS })
  const errors: ParseError[] = []
  let value: unknown
  try {
    value = parse(text, errors, { allowTrailingComma: true })
  } catch {
    // `parse` throws only on a stack overflow from deep nesting.
    throw new UserFacingError('queries.notAList')
  }
  const [firstError] = errors
  if (firstError) throw new UserFacingError('queries.badJson', { line: getLineNumber(text, firstError.offset) })
  return value
}

function readJsonTable(text: string): QueryTable {
  const value = parseJson(text) as Record<string, unknown>
  const items = [value, value.cases, value.queries, value.evals].find(Array.isArray) as unknown[] | undefined
  if (!items) throw new UserFacingError('queries.notAList')
  if (items.length > MAX_ROWS) throw new UserFacingError('queries.tooManyRows', { limit: MAX_ROWS })
  const headers: string[] = []
  const columnKeys: string[] = []
  const indexByKey = new Map<string, number>()
  /** Keys such as `shouldTrigger` and `should_trigger` share one column. */
  function getColumnIndex(key: string): number {
    const cachedIndex = indexByKey.get(key)
    if (cachedIndex !== undefined) return cachedIndex
    if (indexByKey.size >= MAX_POPULATED_COLUMNS)
      throw new UserFacingError('queries.tooManyColumns', { limit: MAX_POPULATED_COLUMNS })
    const column = getColumnRole(key)
    const columnKey = column === 'query' || column === 'skill' ? column : normalizeHeader(key)
    if (!columnKeys.includes(columnKey)) {
      columnKeys.push(columnKey)
      headers.push(key)
    }
    indexByKey.set(key, columnKeys.indexOf(columnKey))
    return columnKeys.indexOf(columnKey)
  }
  const rows = items.map((item, index) => {
    const cells: unknown[] = []
    const fields = typeof item === 'string' ? { query: item } : (item ?? {})
    for (const [key, cell] of Object.entries(fields).toReversed()) cells[getColumnIndex(key)] = cell
    return { cells, line: index + 1 }
  })
  return { headers, rows }
}

export const isJson = (text: string) => /^\s*(\/\/.*\r?\n\s*){0,50}(\{|\[\s*[[\]{"/])/.test(text)

/**
 * Text copied from a chat often includes its code fence. The fence lines become empty lines, to preserve line numbers.
 */
export function stripCodeFence(text: string): string {
  const openingFence = /^\s*```\w*/.exec(text)?.[0]
  return openingFence && text.trimEnd().endsWith('```') ? text.trimEnd().slice(openingFence.length, -3) : text
}

export interface TextOptions extends ParseOptions {
  /** A `.txt` file or pasted text, in which a line is a request unless it is clearly part of a table. */
  readonly isPlainText?: boolean
}

function parseDelimitedText(text: string, options: TextOptions): QueryRow[] {
  const { isPlainText = false } = options
  const table = readTable(text, isPlainText) ?? readHeaderlessTable(text, isPlainText)
  return table ? parseTableRows(table, options) : parseQueryLines(text, isPlainText)
}

/** Parses JSON, CSV or a list of lines, regardless of the file name. Preserves row order and duplicates. */
export function parseQueries(text: string, options: TextOptions = {}): QueryRow[] {
  const content = stripCodeFence(text)
  const rows = isJson(content)
    ? parseTableRows(readJsonTable(content), options)
    : parseDelimitedText(normalizeLines(content), options)
  if (rows.length === 0) throw new UserFacingError('queries.empty')
  return rows
}
