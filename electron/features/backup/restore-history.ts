import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { History } from '../../changes/history/history.ts'
import type { VersionManifest } from '../../changes/history/version-store.ts'
import { redactFile } from '../../../shared/secrets/redact.ts'
import { containsMask, isRedactionOf } from './backup-masks.ts'
import { computeSha256, getNodeContent, ROOT_ENTRY, type FileTree } from '../../changes/history/tree.ts'
import { createYielder } from '../../platform/yielder.ts'
import { isWithin, computeSkillId } from '../../platform/paths.ts'
import { resolveSymlink } from '../../library/read-directory.ts'
import type { Backup } from './backup-format.ts'
import { listVersionHashes, type BackedUpVersion } from './backup-schema.ts'
import type { RestoreTargets } from './restore-plan.ts'

/**
 * Restoring a version writes through a symlinked SKILL.md, so a symlink that leaves `directory` may target only a
 * Markdown file.
 */
function detachUnsafeLinks(tree: FileTree, directory: string): FileTree {
  return tree.map(([file, node]) => {
    if (node.type !== 'link' || !node.content) return [file, node]
    const target = resolveSymlink(path.resolve(directory, file, '..', node.target))
    return [file, isWithin(directory, target) || /\.md$/i.test(target) ? node : node.content]
  })
}

/** Ignores the content of files that either side has pruned. */
function isSameTree(localTree: FileTree, storedTree: FileTree): boolean {
  return (
    localTree.length === storedTree.length &&
    localTree.every(([file, node], index) => {
      const [storedFile, storedNode] = storedTree[index] ?? []
      const isPruned = node.type === 'not-kept' || storedNode?.type === 'not-kept'
      return file === storedFile && (isPruned || isDeepStrictEqual(node, storedNode))
    })
  )
}

/** Returns `localTree` with the files that an earlier restore masked or withheld taken from `storedTree`. */
function unmaskTree({ objects }: History, localTree: FileTree, storedTree: FileTree, backup: Backup): FileTree {
  const storedNodes = new Map(storedTree)
  return localTree.map(([file, node]) => {
    const [localContent, storedNode] = [getNodeContent(node), storedNodes.get(file)]
    const hash = getNodeContent(storedNode)?.hash
    const bytes = hash !== localContent?.hash && backup.objects.get(hash ?? '')
    if (!storedNode || !hash || !bytes) return [file, node]
    const localBytes = localContent && objects.findObject(localContent.hash)
    const isRedacted = localBytes
      ? isRedactionOf(file, bytes, localBytes)
      : node.type === 'not-kept' && !redactFile(file, bytes)
    if (isRedacted) objects.storeObject(hash, bytes)
    return [file, isRedacted ? storedNode : node]
  })
}

function listMaskedFiles(tree: FileTree, backup: Backup): string[] | undefined {
  const files = tree
    .filter(([, node]) => containsMask(backup.objects.get(getNodeContent(node)?.hash ?? '') ?? new Uint8Array()))
    .map(([file]) => file)
  return files.length > 0 ? files : undefined
}

/**
 * Inserts the `versions` that the history of `key` lacks. Preserves the order of each side and uses timestamps only to
 * interleave them. The newest local version matches the disk, so it stays the newest unless the backup also contains
 * it.
 */
function mergeVersions(
  history: History,
  key: string,
  directory: string,
  versions: readonly BackedUpVersion[],
  backup: Backup,
): void {
  const { records, objects } = history
  const localIds = records.listVersionIds(key).reverse()
  const localManifests = localIds.map((id) => records.findVersion(key, id))
  const toIdentity = (version?: Pick<VersionManifest, 'time' | 'reason'>) => `${version?.time} ${version?.reason}`
  const unmatchedIndexes = Map.groupBy([...localManifests.keys()], (index) => toIdentity(localManifests[index]))
  const insertions: { beforeIndex: number; manifest: VersionManifest }[] = []
  let insertionIndex = 0
  for (const version of versions) {
    const { isRedacted, ...storedVersion } = version
    const manifest = { ...storedVersion, path: directory, tree: detachUnsafeLinks(storedVersion.tree, directory) }
    const candidates = unmatchedIndexes.get(toIdentity(version)) ?? []
    for (const index of isRedacted ? [] : candidates) {
      const localManifest = localManifests[index] as VersionManifest
      const tree = unmaskTree(history, localManifest.tree, manifest.tree, backup)
      if (isDeepStrictEqual(tree, localManifest.tree) || !isSameTree(tree, manifest.tree)) continue
      localManifests[index] = { ...localManifest, tree, maskedFiles: undefined }
      records.writeVersion(key, localManifests[index], false)
    }
    const match = candidates.find(
      (index) =>
        isRedacted ||
        [storedVersion.tree, manifest.tree].some((tree) => isSameTree(localManifests[index]?.tree ?? [], tree)),
    )
    if (match !== undefined) {
      candidates.splice(candidates.indexOf(match), 1)
      insertionIndex = Math.max(insertionIndex, match + 1)
      continue
    }
    while (insertionIndex < localManifests.length - 1 && (localManifests[insertionIndex]?.time ?? '') <= version.time)
      insertionIndex++
    for (const hash of listVersionHashes(version)) objects.storeObject(hash, backup.objects.get(hash) as Uint8Array)
    const maskedFiles = isRedacted ? listMaskedFiles(manifest.tree, backup) : undefined
    insertions.push({ beforeIndex: insertionIndex, manifest: { ...manifest, maskedFiles } })
  }
  if (insertions.length === 0) return
  const preservesIds = localManifests.length === 0 && new Set(versions.map(({ id }) => id)).size === versions.length
  // Renumbers from newest to oldest, so that no version is ever missing or overwritten.
  for (const [index, id] of [...localIds.entries()].reverse()) {
    const offset = insertions.findLastIndex(({ beforeIndex }) => beforeIndex <= index) + 1
    if (offset > 0) records.renumberVersion(key, id, String(Number(id) + offset))
  }
  for (const [offset, { beforeIndex, manifest }] of insertions.entries()) {
    const id = preservesIds ? manifest.id : String(Number(localIds[beforeIndex - 1] ?? 0) + offset + 1)
    records.writeVersion(key, { ...manifest, id }, false)
  }
}

/** Returns a map from the backup key of each deleted skill to its local key. */
export async function restoreHistory(
  history: History,
  backup: Backup,
  plan: RestoreTargets,
): Promise<Map<string, string>> {
  const { records } = history
  const deletedKeys = new Map<string, string>()
  await history.lock.runExclusive(async () => {
    const yieldIfNeeded = createYielder()
    for (const { key: storedKey, kind, versions: storedVersions } of backup.skills) {
      const versions = plan.editedVersions.get(storedKey) ?? storedVersions
      const [directory, lastVersion] = [plan.directories.get(storedKey), versions.at(-1)]
      if (!directory || !lastVersion) continue
      const isDeleted = kind === 'deleted'
      const deletedKey = records.readLastSeen(storedKey)?.deletedAt ? storedKey : computeSkillId(`backup ${storedKey}`)
      const key = isDeleted ? deletedKey : history.keys.getKey(directory)
      if (isDeleted) deletedKeys.set(storedKey, key)
      // The observer may have recorded the new directory between the write and this merge.
      const isFirstScan = plan.createdKeys.has(storedKey) && records.listVersionIds(key).length === 1
      if (isFirstScan && records.findVersion(key, '1')?.reason === 'first') records.removeAllVersions(key)
      mergeVersions(history, key, directory, versions, backup)
      if (!records.readLastSeen(key)) {
        records.writeLastSeen(key, {
          path: directory,
          kind: lastVersion.tree.some(([file]) => file === ROOT_ENTRY) ? 'folder' : 'lone-file',
          links: [],
          digest: computeSha256(JSON.stringify(lastVersion.tree)),
          deletedAt: isDeleted ? lastVersion.time : undefined,
        })
      }
      await yieldIfNeeded()
    }
  })
  return deletedKeys
}
