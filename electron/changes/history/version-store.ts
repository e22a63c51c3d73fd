import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import type { VersionReason } from '../../../shared/changes/version.ts'
import { UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { mapWithYield } from '../../platform/yielder.ts'
import type { CorruptFileHandler } from './corrupt-file-handler.ts'
import { keySchema } from './keys.ts'
import { listDirectoryNames, readJsonRecord, writeJsonRecord } from '../../storage/private-file.ts'
import { lstatIfExists } from './read-tree.ts'
import { LastSeenIndex } from './last-seen-index.ts'
import { snapshotTargetSchema, treeSchema } from './tree.ts'
import { renamePath, removePath } from '../../platform/retry-locked.ts'

/** Accepts reasons and message ids that a later release adds. */
export const changeCauseSchema = z.object({
  reason: z.string().transform((reason) => reason as VersionReason),
  title: z.custom<Message>((title) => z.object({ id: z.string() }).safeParse(title).success).optional(),
  label: z.object({ name: z.string(), note: z.string() }).optional(),
})
export type ChangeCause = z.infer<typeof changeCauseSchema>

const manifestSchema = changeCauseSchema.extend({
  time: z.iso.datetime(),
  path: z.string(),
  tree: treeSchema,
  /** The files whose secrets were masked by the backup from which this version was restored. */
  maskedFiles: z.array(z.string()).optional(),
})
export type VersionManifest = z.infer<typeof manifestSchema> & { readonly id: string }

export const symlinkRecordSchema = z.object({ path: z.string(), target: z.string() })
export type SymlinkRecord = z.infer<typeof symlinkRecordSchema>

const lastSeenSchema = snapshotTargetSchema.extend({
  /** The symlinks that pointed to the skill, which are restored with it. */
  links: z.array(symlinkRecordSchema),
  /** The directory's device, inode and birth time, which a rename preserves. */
  identity: z.string().optional(),
  /** The hash of the skill's tree. */
  digest: z.string(),
  stamp: z.string().optional(),
  deletedAt: z.iso.datetime().optional(),
})
/** A skill's last known path and state. Losing this record loses no version. */
export type LastSeenRecord = z.infer<typeof lastSeenSchema>

/** Uses one directory per key and one file per version, so that a corrupt file affects only one version. */
export class VersionStore {
  readonly directory: string
  private readonly corruptFileHandler: CorruptFileHandler
  private readonly lastSeenIndex = new LastSeenIndex()
  /** The directory's fingerprint when `lastSeenIndex` last contained all of its keys. */
  private indexedFingerprint?: string

  constructor(directory: string, corruptFileHandler: CorruptFileHandler) {
    this.directory = directory
    this.corruptFileHandler = corruptFileHandler
  }

  listKeys(): string[] {
    return listDirectoryNames(this.directory).filter((name) => keySchema.safeParse(name).success)
  }

  /** Sorted newest first. */
  listVersionIds(key: string): string[] {
    return listDirectoryNames(path.join(this.directory, key))
      .flatMap((name) => /^([1-9]\d{0,14})\.json$/.exec(name)?.[1] ?? [])
      .sort((a, b) => Number(b) - Number(a))
  }

  findVersion(key: string, id: string): VersionManifest | undefined {
    const manifest = readJsonRecord(this.getRecordPath(key, id), manifestSchema)
    return manifest && { ...manifest, id }
  }

  readVersion(key: string, id: string): VersionManifest {
    if (!this.listVersionIds(key).includes(id)) throw new UserFacingError('history.noSuchVersion', { id })
    const manifest = this.findVersion(key, id)
    if (!manifest) throw new UserFacingError('history.damagedVersion', { id })
    return manifest
  }

  /** Returns the newest readable version that satisfies `predicate`, excluding `unsaved` versions. */
  findLatestVersion(
    key: string,
    predicate: (manifest: VersionManifest) => boolean = () => true,
  ): VersionManifest | undefined {
    for (const id of this.listVersionIds(key)) {
      const manifest = this.findVersion(key, id)
      if (manifest && manifest.reason !== 'unsaved' && predicate(manifest)) return manifest
    }
    return undefined
  }

  addVersion(key: string, manifest: Omit<VersionManifest, 'id'>, flush: boolean): void {
    this.writeVersion(key, { ...manifest, id: String(Number(this.listVersionIds(key)[0] ?? 0) + 1) }, flush)
  }

  writeVersion(key: string, { id, ...manifest }: VersionManifest, flush: boolean): void {
    this.writeFile(key, id, manifest, flush)
  }

  /** Frees `id` for a merged version. A corrupt version is renumbered too. */
  renumberVersion(key: string, id: string, newId: string): void {
    renamePath(this.getRecordPath(key, id), this.getRecordPath(key, newId))
  }

  removeVersion(key: string, id: string): void {
    removePath(this.getRecordPath(key, id), { force: true })
  }

  removeAllVersions(key: string): void {
    removePath(path.join(this.directory, key), { recursive: true, force: true })
    this.lastSeenIndex.removeKey(key)
  }

  readLastSeen(key: string): LastSeenRecord | undefined {
    const lastSeen = readJsonRecord(this.getRecordPath(key, 'seen'), lastSeenSchema)
    if (lastSeen) this.lastSeenIndex.indexKey(key, lastSeen)
    return lastSeen
  }

  writeLastSeen(key: string, lastSeen: LastSeenRecord): void {
    const file = this.getRecordPath(key, 'seen')
    if (fs.existsSync(file) && !readJsonRecord(file, lastSeenSchema))
      this.corruptFileHandler.quarantineWithBulkNotice(file)
    this.writeFile(key, 'seen', lastSeen, false)
    this.lastSeenIndex.indexKey(key, lastSeen)
  }

  /** Reads only the keys that this process has not indexed yet. */
  async loadIndex(): Promise<LastSeenIndex> {
    const fingerprint = this.readFingerprint()
    if (fingerprint === this.indexedFingerprint) return this.lastSeenIndex
    await mapWithYield(this.listKeys(), (key) => this.lastSeenIndex.hasKey(key) || Boolean(this.readLastSeen(key)))
    this.indexedFingerprint = fingerprint
    return this.lastSeenIndex
  }

  private writeFile(key: string, name: string, record: object, flush: boolean): void {
    // A key that this process adds does not invalidate the index.
    const isIndexCurrent = !this.lastSeenIndex.hasKey(key) && this.readFingerprint() === this.indexedFingerprint
    writeJsonRecord(this.getRecordPath(key, name), record, flush)
    if (isIndexCurrent) this.indexedFingerprint = this.readFingerprint()
  }

  private readFingerprint(): string {
    const stats = lstatIfExists(this.directory)
    return `${stats?.mtimeMs} ${stats?.nlink}`
  }

  private getRecordPath(key: string, name: string): string {
    return path.join(this.directory, key, `${name}.json`)
  }
}
