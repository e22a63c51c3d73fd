import { isDeepStrictEqual } from 'node:util'
import { createFileDiff, MAX_DIFF_BYTES, type FileDiff, type FileSide } from '../../../shared/changes/file-diff.ts'
import { createMessage } from '../../../shared/messages/message.ts'
import { SKILL_FILE_NAME } from '../../../shared/skill/skill.ts'
import { listTree, readTree } from './read-tree.ts'
import { getNodeContent, type TreeNode, type SnapshotTarget, type FileTree } from './tree.ts'

/** Returns undefined when the stored object is missing or corrupt. */
export type ContentLoader = (hash: string) => Uint8Array | undefined

/** Returns undefined for directories, which are represented by their files. Identical contents are not loaded. */
export function diffNodes(
  file: string,
  before: TreeNode | null,
  after: TreeNode | null,
  loadContent: ContentLoader,
): FileDiff | undefined {
  const isSameContent = getNodeContent(before)?.hash === getNodeContent(after)?.hash
  let isCorrupt = false
  const [oldSide, newSide] = [before, after].map((node): FileSide | undefined => {
    if (!node || node.type === 'folder') return undefined
    if (node.type === 'not-kept') return { size: node.size }
    const content = getNodeContent(node)
    const metadata = { link: node.type === 'link' ? node.target : undefined, mode: content?.mode }
    if (!content || isSameContent) return metadata
    if (content.size > MAX_DIFF_BYTES) return { ...metadata, size: content.size }
    const bytes = loadContent(content.hash)
    isCorrupt ||= !bytes
    return { ...metadata, bytes }
  })
  if (!oldSide && !newSide) return undefined
  const diff = createFileDiff(file, oldSide, newSide)
  return isCorrupt ? { ...diff, before: '', after: '', notes: [createMessage('diff.damaged')] } : diff
}

/** SKILL.md is listed first. */
export function listChangedFiles(before: FileTree, after: FileTree): string[] {
  const toFileMap = (tree: FileTree) => new Map(tree.filter(([, node]) => node.type !== 'folder'))
  const [oldNodes, newNodes] = [toFileMap(before), toFileMap(after)]
  const files = new Set([SKILL_FILE_NAME, ...[...oldNodes.keys(), ...newNodes.keys()].sort()])
  return [...files].filter((file) => !isDeepStrictEqual(oldNodes.get(file), newNodes.get(file)))
}

/** A file that was moved without modification yields a single diff. */
export function compareTrees(before: FileTree, after: FileTree, loadContent: ContentLoader): FileDiff[] {
  const [oldNodes, newNodes] = [new Map(before), new Map(after)]
  const removedFilesByHash = new Map(
    before.filter(([file]) => !newNodes.has(file)).map(([file, node]) => [getNodeContent(node)?.hash, file]),
  )
  const origins = new Map<string, string>()
  for (const [file, node] of after) {
    const content = oldNodes.has(file) ? undefined : getNodeContent(node)
    const origin = content?.size ? removedFilesByHash.get(content.hash) : undefined
    if (origin !== undefined && removedFilesByHash.delete(content?.hash)) origins.set(file, origin)
  }
  const movedFiles = new Set(origins.values())
  return listChangedFiles(before, after).flatMap((file) => {
    const movedFrom = origins.get(file)
    if (movedFiles.has(file)) return []
    const diff = diffNodes(file, oldNodes.get(movedFrom ?? file) ?? null, newNodes.get(file) ?? null, loadContent)
    return diff ? { ...diff, movedFrom } : []
  })
}

/** Compares the current on-disk contents of `a` and `b`. */
export function compareSkillsOnDisk(a: SnapshotTarget, b: SnapshotTarget): FileDiff[] {
  const contents = new Map<string, Uint8Array>()
  const readTargetTree = (snapshotTarget: SnapshotTarget) =>
    readTree(listTree(snapshotTarget), ({ hash, size }, bytes) => size <= MAX_DIFF_BYTES && contents.set(hash, bytes))
  return compareTrees(readTargetTree(a), readTargetTree(b), (hash) => contents.get(hash))
}
