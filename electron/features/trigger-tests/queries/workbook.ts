import { buffer } from 'node:stream/consumers'
import readExcelFile, { type Sheet } from 'read-excel-file/node'
import yazl from 'yazl'
import { UserFacingError } from '../../../../shared/messages/message.ts'
import { openZip } from '../../install/zip.ts'
import type { ParseOptions } from './expectation-columns.ts'
import { inferTable } from './headerless.ts'
import { parseTableRows, type QueryTable } from './rows.ts'
import { HEADER_SEARCH_LINES, MAX_ROWS, removeRepeatedHeaders, scoreHeader, type TableRow } from './table.ts'
import { parseExpectationPhrase } from './vocabulary.ts'

const ZIP_LIMITS = { archiveBytes: 50e6, unpackedBytes: 100e6, entries: 2000, ratio: 1000 }
/** The XLSX reader allocates every cell from A1 to the last one, so one distant cell could exhaust memory. */
const MAX_GRID_CELLS = 30_000_000
const CELL_ADDRESS = /\sr\s*=\s*["']([A-Za-z]*)(\d+)["']/g

function countGridCells(xml: string): number {
  let [rowCount, columnCount] = [0, 1]
  for (const [, letters = '', digits] of xml.matchAll(CELL_ADDRESS)) {
    let column = 0
    for (const letter of letters.toUpperCase()) column = column * 26 + letter.charCodeAt(0) - 64
    columnCount = Math.max(columnCount, column)
    rowCount = Math.max(rowCount, Number(digits))
  }
  // An empty row costs as much memory as about ten cells.
  return rowCount * (columnCount + 10)
}

/**
 * The XLSX reader has no size limits, so it receives a new archive of only the entries that passed `ZIP_LIMITS` and
 * `MAX_GRID_CELLS`.
 */
async function repackWithinLimits(bytes: Buffer, file: string): Promise<Buffer> {
  const entries = await openZip(bytes, { name: file, limits: ZIP_LIMITS })
  const archive = new yazl.ZipFile()
  let cellCount = 0
  for (const entry of entries.filter(({ path }) => /\.(?:xml|rels)$/.test(path))) {
    const content = Buffer.from(await entry.read())
    if (content.includes('sheetData')) cellCount += countGridCells(content.toString('latin1'))
    if (cellCount > MAX_GRID_CELLS) throw new UserFacingError('queries.tooManyCells', { file })
    archive.addBuffer(content, entry.path, { compress: false })
  }
  archive.end()
  return buffer(archive.outputStream)
}

function listNonEmptyRows({ data }: Sheet): TableRow[] {
  const formatCell = (cell: unknown) =>
    cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell as string).trim()
  return data.flatMap((values, index) => {
    const cells = values.map((cell) => (cell === null ? '' : formatCell(cell)))
    return cells.some(Boolean) ? { cells, line: index + 1 } : []
  })
}

function findTableWithHeader(rows: readonly TableRow[]): QueryTable | undefined {
  const scores = rows.slice(0, HEADER_SEARCH_LINES).map(({ cells }) => scoreHeader(cells))
  const index = scores.indexOf(Math.max(1, ...scores))
  const headers = rows[index]?.cells
  if (!headers) return undefined
  const titles = rows.slice(0, index).map(({ cells }) => cells.find(Boolean) ?? '')
  return { headers, titles, rows: removeRepeatedHeaders(rows.slice(index + 1), headers) }
}

/** Reads every worksheet that has a query header. Worksheets without one are read only if none has it. */
export async function parseWorkbook(bytes: Buffer, file: string, options: ParseOptions) {
  const workbook = await readExcelFile(await repackWithinLimits(bytes, file)).catch(() => {
    throw new UserFacingError('queries.notWorkbook', { file })
  })
  const sheets = workbook
    .map((sheet) => ({ name: sheet.sheet, rows: listNonEmptyRows(sheet) }))
    .filter(({ rows }) => rows.length > 0)
    .map((sheet) => ({ ...sheet, table: findTableWithHeader(sheet.rows) }))
  const rowCount = sheets.reduce((count, { rows }) => count + rows.length, 0)
  if (rowCount > MAX_ROWS) throw new UserFacingError('queries.tooManyRows', { limit: MAX_ROWS })
  const hasHeader = sheets.some(({ table }) => table)
  const selectedSheets = sheets.filter(
    ({ name, table }) => table || !hasHeader || parseExpectationPhrase(name) !== undefined,
  )
  const rows = selectedSheets.flatMap((sheet) => {
    const table = sheet.table ?? inferTable(sheet.rows)
    if (!table) throw new UserFacingError('queries.noHeader')
    const titles = [sheet.name, ...(table.titles ?? [])]
    const sheetName = selectedSheets.length > 1 ? sheet.name : undefined
    try {
      return parseTableRows({ ...table, titles, sheetName, isWorksheet: true }, options)
    } catch (error) {
      const hasRowNumber = error instanceof UserFacingError && error.reason.values?.row !== undefined
      throw sheetName && hasRowNumber
        ? new UserFacingError('queries.inSheet', { sheetName, cause: error.reason })
        : error
    }
  })
  if (rows.length === 0) throw new UserFacingError('queries.empty')
  return { rows, skippedSheets: sheets.filter((sheet) => !selectedSheets.includes(sheet)).map(({ name }) => name) }
}
