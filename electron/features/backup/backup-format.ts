import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import { toMegabytes, type ArchiveLimits } from '../../../shared/install/limits.ts'
import { toErrorMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { computeSha256 } from '../../changes/history/tree.ts'
import { type ArchiveBytes, openZip } from '../install/zip.ts'
import { decryptFile, isEncrypted } from './backup-encryption.ts'
import { listPossibleMasks, migrateBackupIndex } from './backup-migration.ts'
import { backupSchema, hasValidReferences, listHashes, type BackupIndex } from './backup-schema.ts'
import { toUserFacingWriteError } from '../../platform/write-errors.ts'

export const BACKUP_FORMAT = 'skill-desk-backup'
export const BACKUP_VERSION = 3
export const INDEX_FILE = 'backup.json'
const ZIP_SIGNATURE = Buffer.from('PK')
export const getObjectPath = (hash: string) => `objects/${hash}`

/** A backup is read into memory. 1,000 real skills use less than 5% of these limits. */
export const BACKUP_LIMITS: ArchiveLimits = {
  archiveBytes: 1_600_000_000,
  entries: 500_000,
  unpackedBytes: 1_500_000_000,
  ratio: 1_100,
}

/** Called between units of work. Throws if the operation has been canceled. */
export type ProgressListener = (completedCount: number, totalCount: number) => void

export interface Backup extends BackupIndex {
  /** File contents by hash, verified against the hash. */
  readonly objects: Map<string, Uint8Array>
}

function parseIndex(bytes: Uint8Array | undefined, name: string): { index: BackupIndex; version: number } {
  let rawIndex: { format?: unknown; version?: unknown } | null = null
  try {
    rawIndex = JSON.parse(new TextDecoder().decode(bytes)) as typeof rawIndex
  } catch {
    // Invalid JSON is reported below as `backup.notABackup`.
  }
  const formatHeader = z.object({ format: z.literal(BACKUP_FORMAT), version: z.int() }).safeParse(rawIndex).data
  if (!formatHeader) throw new UserFacingError('backup.notABackup', { name })
  if (formatHeader.version > BACKUP_VERSION) throw new UserFacingError('backup.newer', { name })
  const parsed = backupSchema.safeParse(migrateBackupIndex(rawIndex, formatHeader.version)).data
  if (!parsed || !hasValidReferences(parsed)) throw new UserFacingError('backup.damaged', { name })
  return { index: parsed, version: formatHeader.version }
}

export const createBackupTooLargeError = () =>
  new UserFacingError('backup.tooLarge', { megabytes: toMegabytes(BACKUP_LIMITS.unpackedBytes) })

/** Reads and verifies the whole archive, so that a corrupt backup fails before anything is restored. */
export async function readBackup(file: string, password?: string, onProgress?: ProgressListener): Promise<Backup> {
  const name = path.basename(file)
  const stats = fs.statSync(file, { throwIfNoEntry: false })
  if (!stats) throw new UserFacingError('backup.missing', { file })
  if (!stats.isFile()) throw new UserFacingError('backup.notABackup', { name })
  if (stats.size > BACKUP_LIMITS.archiveBytes) throw createBackupTooLargeError()
  const handle = await fs.promises
    .open(file)
    .catch((error: unknown) => Promise.reject(toUserFacingWriteError(error, file)))
  function subarray(start: number, end: number): Uint8Array {
    const bytes = Buffer.allocUnsafe(end - start)
    return bytes.subarray(0, fs.readSync(handle.fd, bytes, 0, bytes.length, start))
  }
  const archive = { length: stats.size, subarray }
  try {
    return await unpackBackup(isEncrypted(archive) ? await decryptFile(file, password) : archive, name, onProgress)
  } catch (error) {
    if (toErrorMessage(error).id !== 'zip.damaged') throw error
    const isArchive = isEncrypted(archive) || ZIP_SIGNATURE.equals(subarray(0, ZIP_SIGNATURE.length))
    throw new UserFacingError(isArchive ? 'backup.damaged' : 'backup.notABackup', { name })
  } finally {
    await handle.close()
  }
}

async function unpackBackup(archive: ArchiveBytes, name: string, onProgress?: ProgressListener): Promise<Backup> {
  const zipEntries = await openZip(archive, { name, limits: BACKUP_LIMITS })
  const entries = new Map(zipEntries.map((entry) => [entry.path, entry]))
  const { index, version } = parseIndex(await entries.get(INDEX_FILE)?.read(), name)
  const objects = new Map<string, Uint8Array>()
  const hashes = listHashes(index)
  for (const hash of hashes) {
    onProgress?.(objects.size, hashes.size)
    const bytes = await entries.get(getObjectPath(hash))?.read()
    if (!bytes || computeSha256(bytes) !== hash) throw new UserFacingError('backup.damaged', { name })
    objects.set(hash, bytes)
  }
  return { ...index, objects, omissions: version === 1 ? listPossibleMasks(index, objects) : index.omissions }
}
