import fs from 'node:fs'
import path from 'node:path'
import { selectVersionsToPrune, RETAINED_LATEST_COUNT } from '../../../shared/changes/retention.ts'
import type { HistorySize } from '../../../shared/changes/version.ts'
import { createYielder } from '../../platform/yielder.ts'
import type { History } from './history.ts'
import { CHUNK_INDEX_SUFFIX } from './object-store.ts'
import { listDirectoryNames } from '../../storage/private-file.ts'
import { lstatIfExists } from './read-tree.ts'
import { deleteGitBackups } from './repositories.ts'
import { removePath } from '../../platform/retry-locked.ts'

/** Objects stored within this period may belong to a change that can still be undone. */
const UNDO_GRACE_MS = 86_400_000

async function walkFiles(
  directory: string,
  visitFile: (file: string) => void,
  yieldIfDue = createYielder(),
): Promise<void> {
  for (const name of listDirectoryNames(directory)) {
    const location = path.join(directory, name)
    if (lstatIfExists(location)?.isDirectory()) await walkFiles(location, visitFile, yieldIfDue)
    else visitFile(location)
    await yieldIfDue()
  }
}

/** Extracts hashes from the raw text, so that a corrupt or newer record still protects its objects. */
async function collectHashes(directories: readonly string[]): Promise<Set<string>> {
  const hashes = new Set<string>()
  for (const directory of directories) {
    await walkFiles(directory, (file) => {
      for (const [hash] of fs.readFileSync(file, 'latin1').matchAll(/[0-9a-f]{64}/g)) hashes.add(hash)
    })
  }
  return hashes
}

/** Returns `hashes` plus the hashes of their chunks. */
async function expandChunkHashes({ objects }: History, hashes: Iterable<string>): Promise<Set<string>> {
  const yieldIfDue = createYielder()
  const expandedHashes = new Set<string>()
  for (const hash of hashes) {
    expandedHashes.add(hash)
    for (const chunk of objects.listChunks(hash)) expandedHashes.add(chunk.hash)
    await yieldIfDue()
  }
  return expandedHashes
}

const collectReferencedHashes = async (history: History) =>
  expandChunkHashes(history, await collectHashes([history.records.directory, path.join(history.directory, 'journal')]))

/** Immediately deletes those of `hashes` that no version or journal references. Requires the history lock. */
export async function deleteUnreferencedObjects(history: History, hashes: Iterable<string>): Promise<void> {
  const referencedHashes = await collectReferencedHashes(history)
  for (const hash of await expandChunkHashes(history, hashes))
    if (!referencedHashes.has(hash)) history.objects.deleteObject(hash)
}

/** Deletes the expired objects that no version or journal references. */
async function collectGarbage(history: History): Promise<void> {
  const referencedHashes = await collectReferencedHashes(history)
  const getHash = (file: string) =>
    path.basename(path.dirname(file)) + path.basename(file, CHUNK_INDEX_SUFFIX).replace(/\.damaged-\d+$/, '')
  const isExpired = (file: string) => history.now().getTime() - fs.statSync(file).mtimeMs > UNDO_GRACE_MS
  await walkFiles(history.objects.directory, (file) => {
    if (!file.endsWith(CHUNK_INDEX_SUFFIX) || isExpired(file)) return
    for (const { hash } of history.objects.listChunks(getHash(file))) referencedHashes.add(hash)
  })
  await walkFiles(history.objects.directory, (file) => {
    if (!referencedHashes.has(getHash(file)) && isExpired(file)) removePath(file)
  })
}

/** Returns the number of versions removed. */
export async function applyRetentionPolicy(history: History, signal?: AbortSignal): Promise<number> {
  const { records, lock } = history
  const yieldIfDue = createYielder()
  let removedCount = 0
  for (const key of records.listKeys()) {
    await yieldIfDue()
    if (signal?.aborted) return removedCount
    if (records.listVersionIds(key).length <= RETAINED_LATEST_COUNT) continue
    await lock.runExclusive(() => {
      for (const { id } of selectVersionsToPrune(history.listVersions(key).versions, history.now())) {
        records.removeVersion(key, id)
        removedCount++
      }
    })
  }
  if (removedCount > 0) await lock.runExclusive(() => collectGarbage(history))
  return removedCount
}

/** Deletes every version of `key`, and immediately deletes the objects that only those versions referenced. */
export function deleteSkillHistory(history: History, key: string): Promise<void> {
  return history.lock.runExclusive(async () => {
    const skillHashes = await collectHashes([path.join(history.records.directory, key)])
    history.records.removeAllVersions(key)
    await deleteGitBackups(history, key)
    await deleteUnreferencedObjects(history, skillHashes)
  })
}

export async function computeHistorySize(history: History): Promise<HistorySize> {
  const size = { bytes: 0, skills: history.records.listKeys().length, versions: 0 }
  await walkFiles(history.directory, (file) => {
    size.bytes += lstatIfExists(file)?.size ?? 0
    if (file.startsWith(history.records.directory) && /\d\.json$/.test(file)) size.versions++
  })
  return size
}
