import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { toUserFacingWriteError } from './write-errors.ts'
import { renamePath, removePath } from './retry-locked.ts'

/**
 * Streams `content` to a temporary file and renames it to `file`, so that the write is atomic and is never fully
 * buffered.
 */
export async function writeStreamAtomically(file: string, content: Readable, mode = 0o666): Promise<void> {
  const temporaryPath = path.join(path.dirname(file), `.skilldesk-${randomUUID()}.tmp`)
  try {
    await pipeline(content, fs.createWriteStream(temporaryPath, { mode, flush: true }))
    renamePath(temporaryPath, file)
  } catch (error) {
    removePath(temporaryPath, { force: true })
    throw toUserFacingWriteError(error, file)
  }
}
