import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type * as z from 'zod'
import { UserFacingError } from '../../shared/messages/message.ts'
import { getErrorCode, isNotFoundError } from '../platform/file-errors.ts'
import { renamePath, removePath } from '../platform/retry-locked.ts'

const FORMAT_VERSION = 1

export function createPrivateDirectory(directory: string): void {
  fs.mkdirSync(directory, { recursive: true, mode: 0o700 })
}

/**
 * Writes atomically, with owner-only permissions. `flush` syncs to disk, which is needed only before a write to a
 * skill.
 */
export function writePrivateFile(file: string, content: Uint8Array | string, flush: boolean): void {
  const tempPath = `${file}.${randomUUID()}.tmp`
  createPrivateDirectory(path.dirname(file))
  try {
    fs.writeFileSync(tempPath, content, { mode: 0o600, flush })
    renamePath(tempPath, file)
  } catch (error) {
    removePath(tempPath, { force: true })
    throw error
  }
}

/** A `version` property of `record` overrides the default version. */
export function writeJsonRecord(file: string, record: object, flush = false): void {
  writePrivateFile(file, JSON.stringify({ version: FORMAT_VERSION, ...record }), flush)
}

/**
 * Returns undefined when `file` is missing or corrupt. Unlike `StoredFile` it does not quarantine, so a read never
 * writes.
 */
export function readJsonRecord<Value>(
  file: string,
  schema: z.ZodType<Value>,
  maxVersion = FORMAT_VERSION,
): Value | undefined {
  try {
    const record = JSON.parse(fs.readFileSync(file, 'utf8')) as { version: number }
    if (record.version > maxVersion) throw new UserFacingError('store.newer', { file })
    return schema.parse(record)
  } catch (error) {
    if (error instanceof UserFacingError) throw error
    return undefined
  }
}

export function listDirectoryNames(directory: string): string[] {
  try {
    return fs.readdirSync(directory)
  } catch (error) {
    if (isNotFoundError(error)) return []
    throw new UserFacingError('history.unreadable', { folder: directory, detail: getErrorCode(error) ?? '' })
  }
}
