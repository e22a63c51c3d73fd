import { EventEmitter } from 'node:events'
import type fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Version } from '../../../shared/changes/version.ts'
import { en } from '../../../shared/messages/en/index.ts'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { mapWithYield } from '../../platform/yielder.ts'
import { computeSkillId } from '../../platform/paths.ts'
import { listChangedFiles } from './compare.ts'
import { CorruptFileHandler } from './corrupt-file-handler.ts'
import { HistoryLock } from '../../storage/lock.ts'
import { ObjectStore } from './object-store.ts'
import { pruneGeneratedFiles } from './prune.ts'
import {
  type FileReadListener,
  listTree,
  readNode,
  computeStatFingerprint,
  lstatIfExists,
  type TreeListing,
} from './read-tree.ts'
import {
  VersionStore,
  type ChangeCause,
  type SymlinkRecord,
  type VersionManifest,
  type LastSeenRecord,
} from './version-store.ts'
import {
  getNodeContent,
  createFileNode,
  computeSha256,
  listUnstoredFiles,
  findSkillFileNode,
  getSingleEntryName,
  ROOT_ENTRY,
  type SnapshotTarget,
  type FileTree,
} from './tree.ts'
import { SkillKeyStore } from './keys.ts'

/** A skill that disappears and reappears unchanged at another path within this interval is treated as moved. */
const MOVE_WINDOW_MS = 60_000

export interface RecordOptions {
  /** Undefined for an external change. */
  readonly cause?: ChangeCause
  readonly links?: readonly SymlinkRecord[]
  /** Bypasses the stat fingerprint and flushes to disk, because a write is about to depend on this version. */
  readonly isBeforeWrite?: boolean
}

const computeFileIdentity = ({ dev, ino, birthtimeMs }: fs.Stats) =>
  birthtimeMs > 0 ? `${dev} ${ino} ${birthtimeMs}` : undefined

function getVersionTitle({ reason, title }: VersionManifest): Message {
  if (title && (title.id in en || `${title.id}_other` in en)) return title
  if (reason === 'first' || reason === 'outside' || reason === 'unsaved' || reason === 'delete') {
    return createMessage(`history.reason.${reason}`)
  }
  return createMessage('history.reason.edit')
}

function toVersion(manifest: VersionManifest, previous?: VersionManifest): Version {
  const { id, time, reason, label, tree } = manifest
  return {
    id,
    time,
    reason,
    title: getVersionTitle(manifest),
    label,
    changed: previous ? listChangedFiles(previous.tree, tree) : [],
    notKept: listUnstoredFiles(tree),
  }
}

interface HistoryEvents {
  /** A skill was renamed or moved. Both values are real paths. */
  skillMoved: [from: string, to: string]
  noticePosted: [notice: Message]
}

/** Stores every version of every skill. Methods that write must run inside `lock.runExclusive`. */
export class History extends EventEmitter<HistoryEvents> {
  readonly now: () => Date
  readonly directory: string
  readonly corruptFileHandler: CorruptFileHandler
  readonly objects: ObjectStore
  readonly records: VersionStore
  readonly keys: SkillKeyStore
  readonly lock: HistoryLock

  constructor(host: HostEnvironment, now: () => Date = () => new Date()) {
    super()
    this.now = now
    this.directory = path.join(host.dataDir, 'history')
    this.corruptFileHandler = new CorruptFileHandler(this.directory, (notice) => this.emit('noticePosted', notice))
    this.objects = new ObjectStore(path.join(this.directory, 'objects'), this.corruptFileHandler)
    this.records = new VersionStore(path.join(this.directory, 'skills'), this.corruptFileHandler)
    this.keys = new SkillKeyStore(path.join(this.directory, 'keys.json'), this.corruptFileHandler)
    this.lock = new HistoryLock(this.directory)
  }

  /** Returns the versions, newest first, and the ids of those that cannot be read. */
  listVersions(key: string): { versions: Version[]; damaged: string[] } {
    const entries = this.records.listVersionIds(key).map((id) => ({ id, manifest: this.records.findVersion(key, id) }))
    const versions: Version[] = []
    let previous: VersionManifest | undefined
    for (const manifest of entries.flatMap(({ manifest }) => manifest ?? []).reverse()) {
      versions.push(toVersion(manifest, previous))
      if (manifest.reason !== 'unsaved') previous = manifest
    }
    return { versions: versions.reverse(), damaged: entries.flatMap(({ id, manifest }) => (manifest ? [] : id)) }
  }

  /** Adds a version if the disk differs from the latest one. Returns whether the history changed. */
  async recordVersion(
    snapshotTarget: SnapshotTarget,
    { cause, links, isBeforeWrite = false }: RecordOptions = {},
  ): Promise<boolean> {
    const listing = listTree(snapshotTarget)
    const rootEntry = listing?.entries[0]
    // A dangling symlink is listed as a skill, but has no content to record.
    if (!listing || !rootEntry || rootEntry.stats.isSymbolicLink()) return false
    const pathKey = this.keys.getKey(snapshotTarget.path)
    const previousRecord = this.records.readLastSeen(pathKey)
    const statFingerprint = computeStatFingerprint(listing)
    const hasSameLinks = !links || isDeepStrictEqual(links, previousRecord?.links)
    if (
      !cause &&
      !isBeforeWrite &&
      statFingerprint &&
      statFingerprint === previousRecord?.stamp &&
      previousRecord.path === snapshotTarget.path &&
      hasSameLinks
    )
      return false

    const tree = await this.storeTree(listing)
    const lastSeen = {
      ...snapshotTarget,
      identity: computeFileIdentity(rootEntry.stats),
      digest: computeSha256(JSON.stringify(tree)),
      stamp: statFingerprint,
    }
    const movedKey =
      !previousRecord || previousRecord.deletedAt
        ? await this.detectMove(pathKey, lastSeen, cause !== undefined)
        : undefined
    const key = movedKey ?? pathKey
    const latest = this.records.findLatestVersion(key)
    const isNew =
      !latest ||
      latest.reason === 'delete' ||
      !isDeepStrictEqual(latest.tree, tree) ||
      (cause !== undefined && (cause.label !== undefined || latest.path !== snapshotTarget.path))
    if (isNew) {
      const versionCause = cause ?? { reason: latest ? 'outside' : 'first' }
      this.records.addVersion(
        key,
        { ...versionCause, time: this.now().toISOString(), path: snapshotTarget.path, tree },
        isBeforeWrite,
      )
    }
    this.records.writeLastSeen(key, { ...lastSeen, links: [...(links ?? previousRecord?.links ?? [])] })
    // A pending write may be about to restore one of the older copies.
    if (isNew && latest && !isBeforeWrite) await pruneGeneratedFiles(this, key, tree)
    return isNew || movedKey !== undefined
  }

  /** Returns whether the skill with `key` no longer exists at `lastSeen.path`. */
  isSkillMissing(key: string, lastSeen: LastSeenRecord): boolean {
    const stats = lstatIfExists(lastSeen.path)
    return !stats || stats.isSymbolicLink() || this.keys.getKey(lastSeen.path) !== key
  }

  /** Ends the history of a missing skill with a `delete` version that contains its last state. */
  recordDeletion(key: string, cause: ChangeCause = { reason: 'delete' }): boolean {
    const previousRecord = this.records.readLastSeen(key)
    const lastSeen = previousRecord ?? this.rebuildLastSeen(key)
    if (!lastSeen || lastSeen.deletedAt || !this.isSkillMissing(key, lastSeen)) return false
    // A slow deletion may have been recorded while only partly complete.
    const latest =
      this.records.findLatestVersion(key, ({ tree }) => findSkillFileNode(tree) !== undefined) ??
      this.records.findLatestVersion(key)
    if (!latest) return false
    const isDeletionRecorded = !previousRecord && latest.reason === 'delete'
    const time = isDeletionRecorded ? latest.time : this.now().toISOString()
    if (!isDeletionRecorded)
      this.records.addVersion(
        key,
        { title: cause.title, reason: 'delete', time, path: latest.path, tree: latest.tree },
        false,
      )
    this.records.writeLastSeen(key, { ...lastSeen, stamp: undefined, deletedAt: time })
    return true
  }

  /** Records a version in which `file` contains `bytes`, although they were never written to the skill. */
  async recordUnsavedText(snapshotTarget: SnapshotTarget, file: string, bytes: Uint8Array): Promise<void> {
    await this.recordVersion(snapshotTarget)
    const key = this.keys.getKey(snapshotTarget.path)
    const tree = new Map(this.records.findLatestVersion(key)?.tree)
    const name = snapshotTarget.kind === 'folder' ? file : getSingleEntryName(snapshotTarget)
    const oldNode = tree.get(name)
    const content = createFileNode(bytes, getNodeContent(oldNode)?.mode ?? 0o644)
    this.objects.ensureObjectIntact(content.hash, () => bytes, true)
    tree.set(name, oldNode?.type === 'link' && oldNode.content ? { ...oldNode, content } : content)
    this.records.addVersion(
      key,
      { reason: 'unsaved', time: this.now().toISOString(), path: snapshotTarget.path, tree: [...tree] },
      true,
    )
  }

  /** A deleted skill cannot be restored without a last-seen record. The list of its symlinks cannot be rebuilt. */
  private rebuildLastSeen(key: string): LastSeenRecord | undefined {
    const latest = this.records.findLatestVersion(key)
    if (!latest || !findSkillFileNode(latest.tree)) return undefined
    const kind = latest.tree.some(([file]) => file === ROOT_ENTRY) ? 'folder' : 'lone-file'
    return { path: latest.path, kind, links: [], digest: computeSha256(JSON.stringify(latest.tree)) }
  }

  private storeTree(listing: TreeListing): Promise<FileTree> {
    const storeObject: FileReadListener = ({ hash }, bytes) => this.objects.storeObject(hash, bytes)
    return mapWithYield(listing.entries, (entry): FileTree[number] => [entry.file, readNode(entry, storeObject)])
  }

  /**
   * Reassigns a moved skill its previous key. With `isAppChange`, only the file identity counts, since the content may
   * match another skill by chance.
   */
  private async detectMove(pathKey: string, current: Omit<LastSeenRecord, 'links'>, isAppChange: boolean) {
    const isSameSkill = (candidate?: LastSeenRecord): candidate is LastSeenRecord =>
      candidate?.kind === current.kind &&
      ((candidate.identity !== undefined && candidate.identity === current.identity) ||
        (!isAppChange && candidate.path === current.path && !candidate.deletedAt) ||
        (!isAppChange &&
          candidate.digest === current.digest &&
          (!candidate.deletedAt || this.now().getTime() - Date.parse(candidate.deletedAt) < MOVE_WINDOW_MS)))
    for (const key of (await this.records.loadIndex()).findCandidateKeys(current)) {
      const candidate = key === pathKey ? undefined : this.records.readLastSeen(key)
      // On a case-insensitive file system, the old casing of a renamed directory still resolves to it.
      const isCaseRename =
        candidate?.path.toLowerCase() === current.path.toLowerCase() && candidate.identity === current.identity
      if (!isSameSkill(candidate) || !(isCaseRename || this.isSkillMissing(key, candidate))) continue
      const oldPathAssignment = [candidate.path, computeSkillId(candidate.path + this.now().toISOString())] as const
      this.keys.assignKeys([
        ...(this.keys.getKey(candidate.path) === key ? [oldPathAssignment] : []),
        [current.path, key],
      ])
      if (candidate.path !== current.path) this.emit('skillMoved', candidate.path, current.path)
      return key
    }
    return undefined
  }
}
