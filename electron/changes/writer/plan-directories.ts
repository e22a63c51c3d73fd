import fs from 'node:fs'
import path from 'node:path'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { SKILL_FILE_NAME } from '../../../shared/skill/skill.ts'
import { MAX_RETAINED_FILE_BYTES } from '../../../shared/changes/retention.ts'
import type { SymlinkRecord } from '../history/version-store.ts'
import { listUnstoredFiles, type TreeNode, type SnapshotTarget } from '../history/tree.ts'
import { isWithin } from '../../platform/paths.ts'
import type { ChangePlan } from './change-plan.ts'
import { ChangedOnDiskError, createPutOperations } from './operation.ts'
import { resolveParentSymlinks } from '../../platform/real-path.ts'

export const createLinkNode = (target: string): TreeNode => ({ type: 'link', target })

/** A relative symlink stays relative, so that a synced or moved home directory keeps working. */
export function planRetargetLink(plan: ChangePlan, link: SymlinkRecord, directory: string): SymlinkRecord {
  const target = path.isAbsolute(link.target) ? directory : path.relative(path.dirname(link.path), directory)
  plan.putNode(link.path, createLinkNode(link.target), createLinkNode(target))
  return { path: link.path, target }
}

/** A deleted skill with the same name retains its own history, and its entry in the recently deleted list. */
export function planNewHistory(plan: ChangePlan, directory: string): void {
  if (plan.history.records.listVersionIds(plan.getPlannedKey(directory)).length > 0) plan.assignKey(directory)
  plan.snapshotTargets.set(directory, { path: directory, kind: 'folder' })
}

export function planCopy(plan: ChangePlan, source: SnapshotTarget, to: string): void {
  const { tree, skipped } = plan.readPlannedTree(source)
  if (tree.length === 0) throw new ChangedOnDiskError(source.path)
  const [oversizedFile] = listUnstoredFiles(tree)
  if (oversizedFile)
    throw new UserFacingError('write.tooLarge', { file: oversizedFile, megabytes: MAX_RETAINED_FILE_BYTES / 1e6 })
  plan.requireUnusedPath(to)
  const omittedFiles = skipped.filter((file) => path.basename(file) !== '__pycache__')
  if (omittedFiles.length > 0) plan.warnings.push(createMessage('change.notCopied', { files: omittedFiles }))
  plan.ensureDirectory(source.kind === 'folder' ? path.dirname(to) : to)
  const toIndependentNode = (file: string, node: TreeNode): TreeNode => {
    if (node.type === 'file' || node.type === 'folder') return { ...node, mode: node.mode | 0o200 }
    if (node.type !== 'link') return node
    if (node.content) return toIndependentNode(file, node.content)
    // A copied symlink must not point into the original, nor resolve to a different external target.
    const from = path.dirname(path.join(source.path, file))
    const target = path.resolve(from, node.target)
    return createLinkNode(isWithin(source.path, target) ? path.relative(from, target) || '.' : target)
  }
  for (const operation of createPutOperations(
    tree.map(([file, node]) => [path.join(to, file), toIndependentNode(file, node)]),
  ))
    plan.addOperation(operation)
  planNewHistory(plan, to)
}

/** Symlinks that have the directory's old name are renamed too. */
export function planMoveDirectory(
  plan: ChangePlan,
  snapshotTarget: SnapshotTarget,
  to: string,
  links: readonly SymlinkRecord[],
): void {
  plan.movePath(snapshotTarget.path, to)
  const movedLinks = links.map((link) => {
    const hasSameName = path.basename(link.path) === path.basename(snapshotTarget.path)
    const location = hasSameName ? path.join(path.dirname(link.path), path.basename(to)) : link.path
    plan.movePath(link.path, location)
    return planRetargetLink(plan, { ...link, path: location }, to)
  })
  plan.transferKey(snapshotTarget.path, { ...snapshotTarget, path: to, links: movedLinks })
  if (links.length > 0) plan.notes.push(createMessage('change.linksFollow', { count: links.length }))
}

/** `addedNames` are entries that earlier steps may have created in `innerDirectory`. */
export function planUnnest(
  plan: ChangePlan,
  innerDirectory: string,
  links: readonly SymlinkRecord[],
  addedNames: readonly string[] = [],
): void {
  const outerDirectory = path.dirname(innerDirectory)
  const names = [...new Set([...fs.readdirSync(plan.getOriginalPath(innerDirectory)), ...addedNames])].filter((name) =>
    plan.getPlannedNode(path.join(innerDirectory, name)),
  )
  // The inner directory may contain an entry with the same name, which needs its path.
  const source = names.includes(path.basename(innerDirectory))
    ? `${innerDirectory}-${plan.id.slice(0, 8)}`
    : innerDirectory
  plan.movePath(innerDirectory, source)
  for (const name of names) {
    const [from, to] = [path.join(source, name), path.join(outerDirectory, name)]
    if (name === '.DS_Store' && plan.getPlannedNode(to)) plan.putNode(from, plan.getPlannedNode(from), null)
    else plan.movePath(from, to)
  }
  plan.putNode(source, plan.getPlannedNode(source), null)
  plan.transferKey(innerDirectory, {
    path: outerDirectory,
    kind: 'folder',
    links: links.map((link) => planRetargetLink(plan, link, outerDirectory)),
  })
}

export function planWrapInDirectory(
  plan: ChangePlan,
  file: string,
  directory: string,
  links: readonly SymlinkRecord[],
): void {
  const to = path.join(directory, SKILL_FILE_NAME)
  plan.requireUnusedPath(directory)
  plan.movePath(file, to)
  for (const link of links) planRetargetLink(plan, link, to)
  plan.transferKey(file, { path: directory, kind: 'folder', links: [] })
}

/** An earlier step may already have removed some of `links`. */
export function planUnlink(plan: ChangePlan, links: readonly SymlinkRecord[]): void {
  for (const link of links)
    if (plan.getPlannedNode(link.path)) plan.putNode(link.path, createLinkNode(link.target), null)
}

export function planDelete(plan: ChangePlan, location: string): void {
  const node = plan.getPlannedNode(location)
  if (node?.type === 'link') plan.putNode(location, node, null)
  else plan.trashPath(location)
}

/** `otherLinks` are the skill's other symlinks. Any that points to `location` is retargeted to `skillPath`. */
export function planRemoveLink(
  plan: ChangePlan,
  location: string,
  skillPath: string,
  otherLinks: readonly SymlinkRecord[],
): void {
  const node = plan.getPlannedNode(location)
  if (!node) throw new ChangedOnDiskError(location)
  if (node.type !== 'link') throw new UserFacingError('write.notALink', { file: location })
  for (const otherLink of otherLinks) {
    const pointsToRemovedLink =
      resolveParentSymlinks(path.resolve(path.dirname(otherLink.path), otherLink.target)) === location
    if (pointsToRemovedLink && plan.getPlannedNode(otherLink.path)) planRetargetLink(plan, otherLink, skillPath)
  }
  plan.putNode(location, node, null)
}
