import path from 'node:path'
import type { ChangeStep, TreeEntry } from '../../../shared/changes/change.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { TreeNode } from '../history/tree.ts'
import { isWithin } from '../../platform/paths.ts'
import type { ChangePlan } from './change-plan.ts'
import { createPutOperations } from './operation.ts'
import { resolveParentSymlinks } from '../../platform/real-path.ts'

function toNode(plan: ChangePlan, entry: TreeEntry): TreeNode {
  if (entry.type === 'file') return plan.registerFileContent(entry.bytes, entry.mode)
  return entry.type === 'link' ? { type: 'link', target: entry.target } : { type: 'folder', mode: entry.mode }
}

/** Creates the missing parents of `rootPath`, none of which may be a symlink, on disk or in `plan`. */
function prepareParent(plan: ChangePlan, rootPath: string): void {
  if (resolveParentSymlinks(rootPath) !== rootPath) throw new UserFacingError('write.leavesSkill', { file: rootPath })
  plan.ensureDirectory(path.dirname(rootPath))
}

/** Records no version, so that a restored skill has exactly the history from its backup. */
export function planCreateTree(plan: ChangePlan, step: Extract<ChangeStep, { kind: 'create-tree' }>): void {
  const { directory: rootPath, entries, skillFiles } = step
  prepareParent(plan, rootPath)
  const createdNodes = new Map<string, TreeNode>()
  for (const entry of entries) {
    const location = path.join(rootPath, entry.file)
    const parent = path.dirname(location)
    const isSafe = isWithin(rootPath, location) && !createdNodes.has(location)
    if (!isSafe || (createdNodes.get(parent) ?? plan.getPlannedNode(parent))?.type !== 'folder') {
      throw new UserFacingError('write.leavesSkill', { file: entry.file })
    }
    const existingNode = createdNodes.has(parent) ? null : plan.getPlannedNode(location)
    if (existingNode?.type === 'file' && entry.type === 'file' && entry.replaces) {
      plan.putNode(location, existingNode, toNode(plan, entry))
    } else if (existingNode) throw new UserFacingError('write.taken', { file: location })
    else createdNodes.set(location, toNode(plan, entry))
  }
  for (const operation of createPutOperations([...createdNodes])) plan.addOperation(operation)
  for (const location of skillFiles.map((file) => path.join(rootPath, file))) {
    // A deleted skill with the same path retains its own history.
    if (createdNodes.has(location) && plan.history.records.listVersionIds(plan.getPlannedKey(location)).length > 0)
      plan.assignKey(location)
  }
}

export function planMoveTree(
  plan: ChangePlan,
  { directory, to, skillFiles }: Extract<ChangeStep, { kind: 'move-tree' }>,
): void {
  prepareParent(plan, to)
  const skills = skillFiles.map((file) => ({ file, node: plan.getPlannedNode(path.join(directory, file)) }))
  plan.movePath(directory, to)
  for (const { file, node } of skills) {
    const kind = node?.type === 'file' ? 'lone-file' : 'folder'
    plan.transferKey(path.join(directory, file), { path: path.join(to, file), kind, links: [] })
  }
}
