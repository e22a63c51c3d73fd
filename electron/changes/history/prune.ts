import { RETAINED_GENERATED_BYTES, RETAINED_GENERATED_COPIES } from '../../../shared/changes/retention.ts'
import type { History } from './history.ts'
import { MAX_UNCHUNKED_BYTES } from './object-store.ts'
import type { VersionManifest } from './version-store.ts'
import type { FileNode, FileTree } from './tree.ts'
import { deleteUnreferencedObjects } from './maintenance.ts'

const LOG_FILE_PATTERN = /\.(?:log|jsonl|ndjson)(?:\.\d+)?$/i
/** Binary formats that users edit. Every version of these is retained, as is every version of a text file. */
const AUTHORED_FILE_PATTERN =
  /\.(?:(?:doc|dot|xls|xlt|ppt|pot)[xmb]?|od[tspg]|pages|numbers|key|pdf|epub|wps|et|dps|vsdx|xmind|png|jpe?g|gif|webp|avif|heic|tiff?|bmp|psd|ai|xcf|sketch|fig|indd|af\w+|blend|dwg|[ot]tf|woff2?|mp[34]|m4a|wav|mov|zip|txt|md|csv|tsv)$/i

function isGeneratedFile(history: History, file: string, node: FileNode): boolean {
  return (
    LOG_FILE_PATTERN.test(file) ||
    (!AUTHORED_FILE_PATTERN.test(file) && history.objects.findObject(node.hash)?.includes(0) === true)
  )
}

/** Returns the versions that contain `file`, newest first, back to the last one that was pruned. */
function listCopies(history: History, key: string, file: string) {
  const copies: { manifest: VersionManifest; node?: FileNode }[] = []
  for (const id of history.records.listVersionIds(key)) {
    const manifest = history.records.findVersion(key, id)
    const node = manifest?.tree.find(([name]) => name === file)?.[1]
    if (node?.type === 'not-kept') return { copies, includesFirst: false }
    if (manifest) copies.push({ manifest, node: node?.type === 'file' ? node : undefined })
  }
  return { copies, includesFirst: true }
}

/** Returns the hashes that undo needs, or that belong to the first, a labeled or a `delete` version. */
function findPinnedHashes({ copies, includesFirst }: ReturnType<typeof listCopies>): Set<string | undefined> {
  const pinnedHashes = new Set(includesFirst ? [copies.findLast(({ node }) => node)?.node?.hash] : [])
  for (const [index, { manifest, node }] of copies.entries()) {
    const previousHash = copies[index + 1]?.node?.hash
    if (manifest.label || manifest.reason === 'delete') pinnedHashes.add(node?.hash)
    if (manifest.reason !== 'outside' && node?.hash !== previousHash) pinnedHashes.add(node?.hash).add(previousHash)
  }
  return pinnedHashes
}

/** Marks the copies of `file` that exceed the budget as `not-kept`, and returns their hashes. */
function pruneFile(history: History, key: string, file: string): string[] {
  const copyList = listCopies(history, key, file)
  const pinnedHashes = findPinnedHashes(copyList)
  const nodes = new Map(copyList.copies.flatMap(({ node }) => (node ? [[node.hash, node] as const] : [])))
  const countedChunks = new Set<string>()
  let storedBytes = 0
  const excessHashes = new Set<string>()
  for (const [index, node] of [...nodes.values()].entries()) {
    // An object without chunks is small, or was stored by an earlier release.
    const chunks = history.objects.listChunks(node.hash)
    for (const { hash, size } of chunks) {
      if (!countedChunks.has(hash)) storedBytes += size
      countedChunks.add(hash)
    }
    const isOverBudget = index >= RETAINED_GENERATED_COPIES && storedBytes > RETAINED_GENERATED_BYTES
    if (isOverBudget && chunks.length > 0 && !pinnedHashes.has(node.hash) && isGeneratedFile(history, file, node)) {
      excessHashes.add(node.hash)
    }
  }
  for (const { manifest, node } of copyList.copies) {
    if (!node || !excessHashes.has(node.hash)) continue
    const tree: FileTree = [...new Map(manifest.tree).set(file, { type: 'not-kept', size: node.size })]
    history.records.writeVersion(key, { ...manifest, tree }, true)
  }
  return [...excessHashes]
}

/**
 * Limits the storage that large logs and databases in `tree` use in the history of `key`. Requires the history lock.
 */
export async function pruneGeneratedFiles(history: History, key: string, tree: FileTree): Promise<void> {
  const prunedHashes = tree.flatMap(([file, node]) =>
    node.type === 'file' && node.size > MAX_UNCHUNKED_BYTES && isGeneratedFile(history, file, node)
      ? pruneFile(history, key, file)
      : [],
  )
  if (prunedHashes.length > 0) await deleteUnreferencedObjects(history, prunedHashes)
}
