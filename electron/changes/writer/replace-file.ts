import fs from 'node:fs'
import path from 'node:path'
import { getErrorCode } from '../../platform/file-errors.ts'
import { lstatIfExists } from '../history/read-tree.ts'

/** The name contains `changeId`, so that journal recovery can find and delete the file. */
export function getSiblingTempPath(location: string, changeId: string): string {
  return path.join(path.dirname(location), `.skilldesk-${changeId}.tmp`)
}

export interface AtomicReplacement {
  readonly location: string
  /** Candidate paths for the temporary file, in order of preference. The last must be on the same file system. */
  readonly tempPaths: readonly string[]
  createTempFile(tempPath: string): void
  /** Runs immediately before the rename, to minimize the race window with another program's write. */
  verifyUnchanged(): void
}

export function replaceFileAtomically({
  location,
  tempPaths,
  createTempFile,
  verifyUnchanged,
}: AtomicReplacement): void {
  for (const tempPath of tempPaths) {
    try {
      fs.rmSync(tempPath, { force: true })
      createTempFile(tempPath)
      verifyUnchanged()
      return fs.renameSync(tempPath, location)
    } catch (error) {
      if (lstatIfExists(tempPath)) fs.unlinkSync(tempPath)
      if (getErrorCode(error) !== 'EXDEV' || tempPath === tempPaths.at(-1)) throw error
    }
  }
}

/** `ownerStats` supplies the owner and group, which only some users may set. */
export function writeNewFile(file: string, bytes: Uint8Array, mode: number, ownerStats: fs.Stats): void {
  fs.writeFileSync(file, bytes, { flag: 'wx', mode: 0o600, flush: true })
  try {
    fs.chownSync(file, ownerStats.uid, ownerStats.gid)
  } catch {
    // The current user remains the owner.
  }
  setMode(file, mode)
}

export function setMode(location: string, mode: number): void {
  try {
    fs.chmodSync(location, mode)
  } catch (error) {
    if (!['ENOTSUP', 'ENOSYS'].includes(getErrorCode(error) ?? '')) throw error
  }
}

/** Repairs `file` for all of its hard links. It is extended first, so that a full disk cannot corrupt it. */
export function overwriteFileInPlace(file: string, bytes: Uint8Array): void {
  const { size } = fs.statSync(file)
  try {
    if (bytes.length > size) fs.appendFileSync(file, bytes.subarray(size))
  } catch (error) {
    fs.truncateSync(file, size)
    throw error
  }
  const descriptor = fs.openSync(file, 'r+')
  try {
    fs.writeFileSync(descriptor, bytes)
    fs.ftruncateSync(descriptor, bytes.length)
    fs.fsyncSync(descriptor)
  } finally {
    fs.closeSync(descriptor)
  }
}
