import { Readable } from 'node:stream'
import { ZipFile } from 'yazl'
import { writeStreamAtomically } from './write-stream-atomically.ts'
import { toUserFacingWriteError } from './write-errors.ts'

export interface ZipEntry {
  readonly path: string
  /** Defaults to `file`. For a symlink, `read` returns its target; for a directory, `read` is not called. */
  readonly type?: 'file' | 'directory' | 'link'
  readonly executable?: boolean
  /** Permission bits, which take precedence over `executable`. */
  readonly mode?: number
  /** Called lazily, so that only one file is in memory at a time. */
  read(): Uint8Array
}

/** The archive comment of an export, which is installed in its exact layout. */
const EXPORT_COMMENT = 'Exported by Skill Desk'

/** The comment is the last field of a zip file. */
export const isExportedArchive = (bytes: Uint8Array) =>
  Buffer.from(bytes.subarray(-EXPORT_COMMENT.length)).toString() === EXPORT_COMMENT

/** `file` is used only in error messages. */
export function createZipStream(file: string, entries: Iterable<ZipEntry>, comment = ''): Readable {
  const zip = new ZipFile()
  const output = zip.outputStream as Readable
  zip.on('error', (error: Error) => output.destroy(error))
  try {
    for (const entry of entries) {
      if (entry.type === 'directory') {
        zip.addEmptyDirectory(entry.path, { mode: 0o040000 | (entry.mode ?? 0o755) })
        continue
      }
      const entryMode = entry.type === 'link' ? 0o120777 : 0o100000 | (entry.mode ?? (entry.executable ? 0o755 : 0o644))
      zip.addReadStreamLazy(entry.path, { mode: entryMode }, (callback) => {
        try {
          callback(null, Readable.from([Buffer.from(entry.read())], { objectMode: false }))
        } catch (error) {
          output.destroy(error as Error)
        }
      })
    }
    zip.end({ comment, forceZip64Format: false })
  } catch (error) {
    throw toUserFacingWriteError(error, file)
  }
  return output
}

export async function writeZip(file: string, entries: Iterable<ZipEntry>, mode?: number): Promise<void> {
  await writeStreamAtomically(file, createZipStream(file, entries, EXPORT_COMMENT), mode)
}
