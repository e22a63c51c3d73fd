import { inflateRawSync, crc32 } from 'node:zlib'
import yauzl from 'yauzl'
import type { SkillFile } from '../../../shared/install/files.ts'
import { ARCHIVE_LIMITS, toMegabytes, type ArchiveLimits } from '../../../shared/install/limits.ts'
import { sanitizeMode } from '../../../shared/install/modes.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { createYielder } from '../../platform/yielder.ts'
import { HAS_POSIX_MODES } from '../../changes/history/read-installed.ts'
import { decodeEntryNames } from './zip-names.ts'
import { isOsMetadataFile } from '../../platform/paths.ts'

/** Below this size, any compression ratio is harmless. */
const SMALL_ARCHIVE_BYTES = 10_000_000
const MAX_PATH_CHARACTERS = 1_024
const MAX_PATH_DEPTH = 64
export const MAX_LINK_BYTES = 1_024
/** The `version made by` values of Unix and macOS, whose entries carry a mode. */
const POSIX_HOSTS = new Set([3, 19])
const FILE_TYPE = { mask: 0o170000, link: 0o120000, directory: 0o040000 }

/** A file in an archive or a directory that has not been read yet. */
export interface SourceEntry {
  /** Relative, with forward slashes and without `..` segments. */
  readonly path: string
  readonly size: number
  readonly executable: boolean
  /** A symlink's content is its target path. */
  readonly isLink: boolean
  /** The mode in the source, if it has one. */
  readonly mode?: number
  /** A directory's `path` ends in the segment `.`, so that it sorts under that directory like its files. */
  readonly isDirectory?: boolean
  /** Set for a symlink in a zip archive. */
  readonly linkTarget?: string
  /** The reason that the entry cannot be installed, which matters only if it is inside a skill. */
  readonly error?: UserFacingError
  read(): Promise<Uint8Array>
}

export const getInstallMode = ({ mode }: SourceEntry) => (mode && HAS_POSIX_MODES ? sanitizeMode(mode) : undefined)

export async function readSourceEntry(entry: SourceEntry): Promise<SkillFile> {
  return { bytes: await entry.read(), executable: entry.executable, mode: getInstallMode(entry) }
}

export interface ZipOptions {
  /** The archive name used in error messages. */
  readonly name: string
  readonly limits?: ArchiveLimits
  /** Lists symlinks instead of rejecting the archive. */
  readonly allowsLinks?: boolean
  /** Also lists directories, and sets `error` on an invalid entry instead of rejecting the archive. */
  readonly isSource?: boolean
}

/** The subset of `Uint8Array` needed to read an archive. A file can implement it without being read entirely. */
export interface ArchiveBytes {
  readonly length: number
  subarray(from: number, to: number): Uint8Array
}

class ArchiveReader extends yauzl.RandomAccessReader {
  private readonly archive: ArchiveBytes

  constructor(archive: ArchiveBytes) {
    super()
    this.archive = archive
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    callback: (error: null, count: number) => void,
  ): void {
    const bytes = this.archive.subarray(position, position + length)
    buffer.set(bytes, offset)
    callback(null, bytes.length)
  }
}

function sanitizeEntryPath(rawPath: string, archiveName: string): string {
  const segments = rawPath.split('/').filter((name) => name !== '' && name !== '.')
  if (/^(?:\/|[a-z]:)/i.test(rawPath) || segments.includes('..') || rawPath.includes('\0')) {
    throw new UserFacingError('zip.climbsOut', { name: archiveName, file: rawPath })
  }
  // A path deeper than `MAX_PATH_DEPTH` is an error anyway, and processing its full depth would only waste time.
  return segments.slice(0, MAX_PATH_DEPTH + 1).join('/')
}

function requireWithinLimits(
  uncompressedBytes: number,
  compressedBytes: number,
  name: string,
  limits: ArchiveLimits,
): void {
  if (uncompressedBytes > limits.unpackedBytes) {
    throw new UserFacingError('zip.unpacksTooLarge', { name, megabytes: toMegabytes(limits.unpackedBytes) })
  }
  if (uncompressedBytes > SMALL_ARCHIVE_BYTES && uncompressedBytes > compressedBytes * limits.ratio) {
    throw new UserFacingError('zip.ratio', { name, ratio: limits.ratio })
  }
}

/**
 * Lists the files in a zip, excluding directories and OS metadata. An entry is decompressed only when read, and never
 * beyond its declared size.
 */
export async function openZip(bytes: ArchiveBytes, options: ZipOptions): Promise<SourceEntry[]> {
  const { name, limits = ARCHIVE_LIMITS, allowsLinks, isSource } = options
  const throwCorruptError = (): never => {
    throw new UserFacingError('zip.damaged', { name })
  }
  if (bytes.length > limits.archiveBytes) {
    throw new UserFacingError('zip.tooLarge', { name, megabytes: toMegabytes(limits.archiveBytes) })
  }
  const zip = await yauzl
    .fromRandomAccessReaderPromise(new ArchiveReader(bytes), bytes.length, { decodeStrings: false, autoClose: false })
    .catch(throwCorruptError)
  if (zip.entryCount > limits.entries) throw new UserFacingError('zip.tooMany', { name, limit: limits.entries })
  const zipEntries: yauzl.Entry[] = []
  const yieldIfDue = createYielder()
  let uncompressedBytes = 0
  try {
    for await (const entry of zip.eachEntry()) {
      zipEntries.push(entry)
      if ((uncompressedBytes += entry.uncompressedSize) > limits.unpackedBytes) break
      await yieldIfDue()
    }
  } catch {
    throwCorruptError()
  }
  requireWithinLimits(uncompressedBytes, bytes.length, name, limits)

  async function decompressEntry(entry: yauzl.Entry): Promise<Uint8Array> {
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true })
    const compressedData = bytes.subarray(fileDataStart, fileDataStart + entry.compressedSize)
    // Both cases copy the bytes, since a view would retain the whole archive or a zlib buffer.
    const maxOutputLength = entry.uncompressedSize + 1
    return Buffer.from(entry.isCompressed() ? inflateRawSync(compressedData, { maxOutputLength }) : compressedData)
  }

  async function readVerifiedEntry(entry: yauzl.Entry): Promise<Uint8Array> {
    await yieldIfDue()
    const content = await decompressEntry(entry).catch(throwCorruptError)
    return content.length === entry.uncompressedSize && crc32(content) === entry.crc32 ? content : throwCorruptError()
  }

  function findError(entry: yauzl.Entry, rawPath: string, path: string, isLink: boolean): UserFacingError | undefined {
    if (rawPath.length > MAX_PATH_CHARACTERS || path.split('/').length > MAX_PATH_DEPTH) {
      return new UserFacingError('zip.longPath', { name, file: rawPath.slice(0, 80) })
    }
    if (entry.isEncrypted()) return new UserFacingError('zip.password', { name })
    if (!entry.canDecodeFileData()) return new UserFacingError('zip.method', { name })
    if (entries.has(path)) return new UserFacingError('zip.twice', { name, file: path })
    return isLink && !allowsLinks ? new UserFacingError('zip.link', { name, file: path }) : undefined
  }

  const names = await decodeEntryNames(zipEntries)
  const entries = new Map<string, SourceEntry>()
  for (const [index, entry] of zipEntries.entries()) {
    const rawPath = names[index] ?? ''
    const path = sanitizeEntryPath(rawPath, name)
    const mode = entry.externalFileAttributes >>> 16
    const isLink = (mode & FILE_TYPE.mask) === FILE_TYPE.link
    const isDirectory = rawPath.endsWith('/') || (mode & FILE_TYPE.mask) === FILE_TYPE.directory
    if (!path || (isDirectory && !isSource) || isOsMetadataFile(path)) continue
    const error = findError(entry, rawPath, path, isLink)
    if (error && !isSource) throw error
    const hasTarget = error?.reason.id === 'zip.link' && entry.uncompressedSize <= MAX_LINK_BYTES
    const targetBytes = hasTarget ? await readVerifiedEntry(entry).catch(() => undefined) : undefined
    const entryPath = isDirectory ? `${path}/.` : path
    entries.set(entryPath, {
      path: entryPath,
      size: entry.uncompressedSize,
      executable: !isLink && (mode & 0o100) !== 0,
      mode: POSIX_HOSTS.has(entry.versionMadeBy >> 8) ? mode & 0o7777 : undefined,
      isLink,
      isDirectory,
      linkTarget: targetBytes && new TextDecoder().decode(targetBytes).normalize('NFC'),
      error,
      read: () => readVerifiedEntry(entry),
    })
  }
  return [...entries.values()]
}
