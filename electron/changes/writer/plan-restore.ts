import path from 'node:path'
import type { ChangeStep } from '../../../shared/changes/change.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import {
  getNodeContent,
  isSkillFile,
  resolveEntryPath,
  listUnstoredFiles,
  getSingleEntryName,
  ROOT_ENTRY,
  type TreeNode,
  type SnapshotTarget,
  type FileTree,
} from '../history/tree.ts'
import type { ChangePlan } from './change-plan.ts'
import { createPutOperations, isSameNode } from './operation.ts'
import { resolvePlannedSymlinks, requireWritable } from './plan-files.ts'
import { createLinkNode } from './plan-directories.ts'
import { resolveRealPath } from '../../platform/real-path.ts'

const isWithinPath = (directory: string, file: string) => file === directory || file.startsWith(`${directory}/`)

/**
 * A symlinked SKILL.md is restored through its symlink only while that symlink exists, because only then does history
 * store the target's content. Otherwise, if the target differs or is missing, it is restored as a regular file.
 */
function toRestorableNode(plan: ChangePlan, location: string, node: TreeNode, currentNode?: TreeNode): TreeNode {
  if (node.type !== 'link' || !node.content) return node
  if (currentNode?.type === 'link' && currentNode.content && currentNode.target === node.target) return node
  const target = resolveRealPath(path.resolve(path.dirname(location), node.target))
  return isSameNode(plan.getPlannedNode(target), node.content) ? node : node.content
}

function planTreeRestore(
  plan: ChangePlan,
  snapshotTarget: SnapshotTarget,
  currentTree: FileTree,
  desiredTree: FileTree,
): void {
  const currentNodes = new Map(currentTree)
  const desiredNodes = new Map(
    desiredTree.map(([file, node]) => [
      file,
      toRestorableNode(plan, resolveEntryPath(snapshotTarget, file), node, currentNodes.get(file)),
    ]),
  )
  const unstoredPaths = listUnstoredFiles(desiredTree)
  const retainedNodes = new Map<string, TreeNode>()
  for (const [file, node] of currentTree.toReversed()) {
    const location = resolveEntryPath(snapshotTarget, file)
    const desiredNode = desiredNodes.get(file)
    // An entry that is unstored in either tree is left unchanged, unless the version needs its path.
    if (
      unstoredPaths.some((unstoredPath) => isWithinPath(unstoredPath, file)) ||
      (node.type === 'not-kept' && !desiredNode)
    )
      continue
    if (node.type === desiredNode?.type) retainedNodes.set(file, node)
    else if (node.type === 'not-kept') plan.trashPath(location)
    else plan.putNode(location, node, null)
  }
  const missingNodes = [...desiredNodes].filter(([file]) => !retainedNodes.has(file))
  const createOperations = createPutOperations(
    missingNodes.map(([file, node]) => [resolveEntryPath(snapshotTarget, file), node]),
  )
  for (const operation of createOperations) {
    if (!operation.from) plan.ensureDirectory(path.dirname(operation.path))
    plan.addOperation(operation)
  }
  for (const [file, node] of retainedNodes) {
    const desiredNode = desiredNodes.get(file) as TreeNode
    if (getNodeContent(node)?.hash !== getNodeContent(desiredNode)?.hash)
      requireWritable(resolveEntryPath(snapshotTarget, file), node)
    plan.putNode(resolveEntryPath(snapshotTarget, file), node, desiredNode)
  }
  for (const [file, node] of desiredNodes) {
    if (node.type !== 'link' || !node.content) continue
    const linkTargetPath = resolvePlannedSymlinks(plan, resolveEntryPath(snapshotTarget, file))
    const oldNode = plan.getPlannedNode(linkTargetPath)
    if (getNodeContent(oldNode)?.hash !== node.content.hash) requireWritable(linkTargetPath, oldNode)
    plan.putNode(linkTargetPath, oldNode, node.content)
  }
}

export type RestoreStep = Extract<ChangeStep, { kind: 'restore' }>

function readVersionTree(plan: ChangePlan, { key, versionId, skillFileBytes }: RestoreStep): FileTree {
  const { tree } = plan.history.records.readVersion(key, versionId)
  return tree.map(([file, node]) => {
    const content = getNodeContent(node)
    if (!skillFileBytes || !content || !isSkillFile(file)) return [file, node]
    const replacement = plan.registerFileContent(skillFileBytes, content.mode)
    return [file, node.type === 'link' ? { ...node, content: replacement } : replacement]
  })
}

/** Adds the version's other files to `directory`, into which a single-file skill has just been moved. */
export function planRestoreExtraFiles(plan: ChangePlan, directory: string, step: RestoreStep): void {
  const extraFiles = readVersionTree(plan, step).filter(([file]) => file !== ROOT_ENTRY && !isSkillFile(file))
  planTreeRestore(plan, { path: directory, kind: 'folder' }, [], extraFiles)
}

export function planRestore(plan: ChangePlan, directory: string, step: RestoreStep): void {
  const { key, file: requestedFile, relocation } = step
  const { records, objects } = plan.history
  const versionTree = readVersionTree(plan, step)
  const lastSeen = records.readLastSeen(key)
  const snapshotTarget: SnapshotTarget = { path: directory, kind: lastSeen?.kind ?? 'folder' }
  const exists = plan.getPlannedNode(directory) !== null
  if (exists && (plan.getPlannedKey(directory) !== key || plan.getPlannedNode(directory)?.type === 'link')) {
    throw new UserFacingError('write.taken', { file: directory })
  }
  const scopePath = snapshotTarget.kind === 'folder' ? requestedFile : getSingleEntryName(snapshotTarget)
  const isInScope = ([file]: FileTree[number]) =>
    (scopePath === undefined || isWithinPath(scopePath, file)) &&
    !relocation?.outerEntries?.some((name) => isWithinPath(name, file))
  const desiredTree = versionTree.filter(isInScope)
  // A version recorded for a single-file skill has no entry for the directory.
  const hasRootEntry = desiredTree.some(([file]) => file === ROOT_ENTRY)
  const currentTree = plan
    .readPlannedTree(snapshotTarget)
    .tree.filter((entry) => isInScope(entry) && (hasRootEntry || entry[0] !== ROOT_ENTRY))
  if (requestedFile !== undefined && desiredTree.length + currentTree.length === 0)
    throw new UserFacingError('history.noSuchFile', { file: requestedFile })

  const startIndex = plan.operations.length
  planTreeRestore(plan, snapshotTarget, currentTree, desiredTree)
  for (const operation of plan.operations.slice(startIndex)) {
    const requiredHash = operation.type === 'put' && operation.to?.type === 'file' ? operation.to.hash : undefined
    if (requiredHash && !plan.contentLoaders.has(requiredHash)) objects.readObject(requiredHash, operation.path)
  }
  const unrestoredFiles = listUnstoredFiles(desiredTree)
  if (unrestoredFiles.length > 0) plan.notes.push(createMessage('change.notRestored', { files: unrestoredFiles }))
  plan.snapshotTargets.set(directory, { ...plan.snapshotTargets.get(directory), ...snapshotTarget })
  if (exists) return

  plan.assignKey(directory, key)
  for (const link of lastSeen?.path === directory ? lastSeen.links : []) {
    const isPathAvailable =
      plan.getPlannedNode(path.dirname(link.path))?.type === 'folder' && !plan.getPlannedNode(link.path)
    if (isPathAvailable) plan.putNode(link.path, null, createLinkNode(link.target))
  }
}
