import path from 'node:path'
import type { BaseContent } from '../../../shared/changes/change.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { MAX_RETAINED_FILE_BYTES } from '../../../shared/changes/retention.ts'
import { computeSha256, isSkillEntryPath, isSkillFile, type TreeNode, type SnapshotTarget } from '../history/tree.ts'
import { isWithin } from '../../platform/paths.ts'
import type { ChangePlan } from './change-plan.ts'
import { ChangedOnDiskError } from './operation.ts'
import { resolveParentSymlinks } from '../../platform/real-path.ts'

const MAX_LINKS_FOLLOWED = 32

/** Returns the path of `file` in a skill. It may be a symlink itself, but no parent inside the skill may be one. */
export function resolveSkillEntry(plan: ChangePlan, snapshotTarget: SnapshotTarget, file: string): string {
  if (snapshotTarget.kind !== 'folder') return snapshotTarget.path
  if (!isSkillEntryPath(file)) throw new UserFacingError('write.leavesSkill', { file })
  let location = snapshotTarget.path
  for (const name of file.split('/')) {
    if (plan.getPlannedNode(location)?.type === 'link') throw new UserFacingError('write.leavesSkill', { file })
    location = path.join(location, name)
  }
  return location
}

/** Returns the final target of any symlinks at `startPath`, so that writing to it preserves them. */
export function resolvePlannedSymlinks(plan: ChangePlan, startPath: string): string {
  let location = startPath
  for (let hopCount = 0; hopCount < MAX_LINKS_FOLLOWED; hopCount++) {
    const node = plan.getPlannedNode(location)
    if (!node && hopCount > 0) break
    if (node?.type !== 'link') return location
    location = resolveParentSymlinks(path.resolve(path.dirname(location), node.target))
  }
  throw new UserFacingError('write.danglingLink', { file: startPath })
}

/** Only SKILL.md may be a symlink to outside the directory: any other could redirect a save to an unrelated file. */
export function resolveWritableFile(plan: ChangePlan, snapshotTarget: SnapshotTarget, file: string): string {
  const location = resolvePlannedSymlinks(plan, resolveSkillEntry(plan, snapshotTarget, file))
  const isInside = isWithin(snapshotTarget.path, location)
  const isInGit = path.relative(snapshotTarget.path, location).split(path.sep).includes('.git')
  if (isInGit || (!isInside && !isSkillFile(file))) throw new UserFacingError('write.leavesSkill', { file })
  if (!isInside) plan.notes.push(createMessage('change.throughLink', { file, target: location }))
  return location
}

export function requireWritable(location: string, node: TreeNode | null): void {
  if (node?.type === 'file' && !(node.mode & 0o200)) throw new UserFacingError('write.readOnly', { file: location })
}

export function planWrite(
  plan: ChangePlan,
  location: string,
  { bytes, base, mode }: { bytes: Uint8Array; base: BaseContent; mode?: number },
  modeMask = 0o664,
): void {
  const oldNode = plan.getPlannedNode(location)
  if (oldNode?.type === 'folder') throw new UserFacingError('write.taken', { file: location })
  if (bytes.length > MAX_RETAINED_FILE_BYTES) {
    throw new UserFacingError('write.tooLarge', { file: location, megabytes: MAX_RETAINED_FILE_BYTES / 1e6 })
  }
  if (oldNode?.type === 'not-kept' && base && oldNode.size <= MAX_RETAINED_FILE_BYTES) {
    throw new UserFacingError('write.forbidden', { file: location })
  }
  const matchesBase =
    base === 'any' || (base ? oldNode?.type === 'file' && oldNode.hash === computeSha256(base) : !oldNode)
  if (!matchesBase) throw new ChangedOnDiskError(location)
  if (oldNode?.type === 'file') {
    const newNode = plan.registerFileContent(bytes, mode ?? oldNode.mode)
    if (newNode.hash !== oldNode.hash) requireWritable(location, oldNode)
    return plan.putNode(location, oldNode, newNode)
  }
  if (oldNode) plan.trashPath(location)
  const inheritedMode = (plan.ensureDirectory(path.dirname(location)) & modeMask) | 0o600
  plan.putNode(location, null, plan.registerFileContent(bytes, mode ?? inheritedMode))
}

export function planInternalLink(plan: ChangePlan, location: string, target: string): void {
  plan.requireUnusedPath(location)
  plan.ensureDirectory(path.dirname(location))
  plan.putNode(location, null, { type: 'link', target })
}

export function planSetExecutable(plan: ChangePlan, location: string, executable: boolean): void {
  const oldNode = plan.getPlannedNode(location)
  if (oldNode?.type !== 'file') throw new ChangedOnDiskError(location)
  // Grants execute permission to whoever has read permission. Windows has no executable bit.
  const mode = executable ? oldNode.mode | ((oldNode.mode & 0o444) >> 2) : oldNode.mode & ~0o111
  if (process.platform !== 'win32') plan.putNode(location, oldNode, { ...oldNode, mode })
}
