import fs from 'node:fs'
import path from 'node:path'
import type { ChangeStep } from '../../../shared/changes/change.ts'
import { validateDescription } from '../../../shared/authoring/skill-files.ts'
import { getSkillFileName } from '../../../shared/checks/rule-context.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument, parseSkillDocument } from '../../../shared/skill/document.ts'
import { setField } from '../../../shared/skill/edit-field.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { listTree, readTree } from '../../changes/history/read-tree.ts'
import { ROOT_ENTRY, toSnapshotTarget, type TreeNode } from '../../changes/history/tree.ts'
import { isOsMetadataFile, isWithin } from '../../platform/paths.ts'
import { resolveParentSymlinks } from '../../platform/real-path.ts'
import { encodeUtf8 } from '../editor/contents.ts'

/** Returns everything in the directory of `skill` but its skill file, parents first. */
export function readEntries(skill: Skill): Map<string, TreeNode> {
  const excludedFiles = [ROOT_ENTRY, getSkillFileName(skill)]
  const tree = readTree(listTree(toSnapshotTarget(skill)))
  return new Map(tree.filter(([file]) => !excludedFiles.includes(file) && !isOsMetadataFile(file)))
}

/** Returns the absolute path that the symlink `file` of `skill` points to. */
export const resolveLinkTarget = (skill: Skill, file: string, target: string) =>
  resolveParentSymlinks(path.resolve(skill.path, path.dirname(file), target))

/** Copies the entry `from` of `skill` into `directory`, with its mode. `newPaths` has the entries whose path changes. */
export function createCopyStep(
  skill: Skill,
  from: string,
  node: TreeNode,
  directory: string,
  newPaths?: ReadonlyMap<string, string>,
): ChangeStep {
  const getNewPath = (entry: string) => newPaths?.get(entry) ?? entry
  const file = getNewPath(from)
  if (node.type === 'folder') return { kind: 'create-directory', directory, file }
  if (node.type === 'link') {
    const oldLocation = resolveLinkTarget(skill, from, node.target)
    const isInternal = isWithin(skill.path, oldLocation)
    const entry = path.relative(skill.path, oldLocation).split(path.sep).join('/')
    const location = isInternal ? path.join(directory, getNewPath(entry)) : oldLocation
    const relativeTarget = path.relative(path.join(directory, path.dirname(file)), location) || '.'
    const target = !isInternal && path.isAbsolute(node.target) ? node.target : relativeTarget
    return { kind: 'create-inner-link', directory, file, target }
  }
  if (node.type === 'not-kept') throw new UserFacingError('restructuring.cannotCopy', { file: from })
  const bytes = fs.readFileSync(path.join(skill.path, from))
  return { kind: 'write', directory, file, bytes, base: null, mode: node.mode }
}

export const createNewFileStep = (directory: string, file: string, text: string): ChangeStep => ({
  kind: 'write',
  directory,
  file,
  bytes: encodeUtf8(text),
  base: null,
})

export function createSkillFileStep(skill: Skill, text: string): ChangeStep {
  const base = encodeUtf8(getSkillDocument(skill).text)
  return { kind: 'write', directory: skill.path, file: getSkillFileName(skill), bytes: encodeUtf8(text), base }
}

/** An unchanged description is neither validated nor rewritten. */
export function setDescription(text: string, description: string, name: string): string {
  if (description.trim() === parseSkillDocument(text, name).description) return text
  const cause = validateDescription(description)
  if (cause) throw new UserFacingError('restructuring.invalid', { name, cause })
  return setField(text, 'description', description.trim())
}
