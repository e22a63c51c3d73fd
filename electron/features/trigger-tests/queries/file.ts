import fs from 'node:fs'
import path from 'node:path'
import { UserFacingError } from '../../../../shared/messages/message.ts'
import type { QueryRow } from '../../../../shared/trigger-tests/row-expectation.ts'
import type { ParseOptions } from './expectation-columns.ts'
import { parseQueries } from './parse.ts'
import { decodeTextFile } from '../../../platform/decode-text-file.ts'
import { getErrorCode, isNotFoundError } from '../../../platform/file-errors.ts'

/** Enough for about 200,000 requests. */
const MAX_FILE_MEGABYTES = 50
const ZIP_SIGNATURE = 'PK\x03\x04'

function readBytes(file: string): Buffer {
  try {
    if (fs.statSync(file).size <= MAX_FILE_MEGABYTES * 1e6) return fs.readFileSync(file)
  } catch (error) {
    if (isNotFoundError(error)) throw new UserFacingError('queries.noFile', { file })
    throw new UserFacingError('queries.unreadable', { file, detail: getErrorCode(error) ?? '' })
  }
  throw new UserFacingError('queries.tooLarge', { file, limit: MAX_FILE_MEGABYTES })
}

function decodeText(bytes: Buffer, file: string): string {
  const text = decodeTextFile(bytes)
  if (text === undefined) throw new UserFacingError('queries.notText', { file })
  return text
}

export interface QueriesFile {
  readonly rows: QueryRow[]
  /** Worksheets that contain text but no query table. */
  readonly skippedSheets: readonly string[]
}

/** The single reader of queries files, used by `test`, `route` and the GUI import. */
export async function readQueriesFile(file: string, options: ParseOptions = {}): Promise<QueriesFile> {
  const bytes = readBytes(file)
  if (bytes.toString('latin1', 0, ZIP_SIGNATURE.length) === ZIP_SIGNATURE) {
    const { parseWorkbook } = await import('./workbook.ts')
    return parseWorkbook(bytes, file, options)
  }
  const isPlainText = !['.csv', '.tsv'].includes(path.extname(file).toLowerCase())
  return { rows: parseQueries(decodeText(bytes, file), { ...options, isPlainText }), skippedSheets: [] }
}
