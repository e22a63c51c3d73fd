import fs from 'node:fs'
import path from 'node:path'
import { createMessage, UserFacingError, type Message } from '../../shared/messages/message.ts'
import { hasSecretsFileName } from '../../shared/secrets/files.ts'
import { redactFile } from '../../shared/secrets/redact.ts'
import { decodeBytes } from '../../shared/skill/decode.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import { MAX_SKILL_FILE_BYTES, type Skill } from '../../shared/skill/skill.ts'
import { PathResolver } from '../library/agents/locations.ts'
import { isNotFoundError } from '../platform/file-errors.ts'
import { isWithin, SKIPPED_DIRECTORIES } from '../platform/paths.ts'
import { readContents } from '../library/read-directory.ts'
import type { McpSkillProvider, SkillSnapshot } from './skill-provider.ts'
import { listDirectoryEntries } from '../platform/list-directory.ts'

const MAX_LISTED_FILES = 200

export interface ReadSkillResult {
  /** Undefined for a subdirectory of a skill. */
  readonly text?: string
  readonly notes: readonly Message[]
}

const toSkillRelativePath = (skill: Skill, location: string) =>
  path.relative(skill.path, location).split(path.sep).join('/')

const isPrivate = (file: string) => file.split('/').some((name) => SKIPPED_DIRECTORIES.has(name.toLowerCase()))

/** Reads `file` only if its name suggests secrets. A file that cannot be served is not listed either. */
function isWithheld(skill: Skill, file: string): boolean {
  if (!hasSecretsFileName(file)) return false
  try {
    readText(skill, resolveRealPathInSkill(skill, path.join(skill.path, file), file), file)
    return false
  } catch {
    return true
  }
}

/** Resolves `requestedPath` lexically, so a path outside every skill causes no file system access. */
function resolveRequestedPath(
  { skills, served }: SkillSnapshot,
  requestedPath: string,
  pathResolver: PathResolver,
): string {
  if (!path.isAbsolute(requestedPath) && !requestedPath.startsWith('~')) {
    const [name, ...rest] = requestedPath.split(/[\\/]/)
    const namedSkill = [...served, ...skills].find(
      (skill) => getSkillDocument(skill).name === name || skill.directoryName === name,
    )
    return namedSkill ? path.join(namedSkill.path, ...rest) : path.resolve(requestedPath)
  }
  const location = pathResolver.resolveUserPath(requestedPath)
  for (const skill of skills) {
    const skillLocation = skill.locations.find((candidate) => isWithin(candidate.path, location))
    if (skillLocation) return path.join(skill.path, path.relative(skillLocation.path, location))
  }
  return location
}

/** The innermost skill takes precedence, unless it is only an example nested in another skill. */
function getContainingSkill(
  { skills, served, disabled }: SkillSnapshot,
  location: string,
  requestedPath: string,
): Skill {
  const containingSkills = skills
    .filter((skill) => isWithin(skill.path, location))
    .sort((a, b) => b.path.length - a.path.length)
  const containingSkill = containingSkills.find((skill) => disabled.has(skill) || served.includes(skill))
  if (!containingSkill)
    throw new UserFacingError(containingSkills.length > 0 ? 'mcp.notOffered' : 'mcp.outside', { path: requestedPath })
  if (disabled.has(containingSkill))
    throw new UserFacingError('mcp.off', { name: getSkillDocument(containingSkill).name })
  return containingSkill
}

function resolveRealPathInSkill(skill: Skill, location: string, requestedPath: string): string {
  if (isPrivate(toSkillRelativePath(skill, location))) throw new UserFacingError('mcp.private', { path: requestedPath })
  try {
    const realPath = fs.realpathSync.native(location)
    if (isWithin(skill.path, realPath)) return realPath
  } catch (error) {
    throw new UserFacingError(isNotFoundError(error) ? 'mcp.missing' : 'mcp.unreadable', { path: requestedPath })
  }
  throw new UserFacingError('mcp.linkOut', { path: requestedPath })
}

function readText(skill: Skill, location: string, requestedPath: string): ReadSkillResult {
  const stats = fs.statSync(location)
  if (!stats.isFile()) throw new UserFacingError('mcp.binary', { path: requestedPath })
  if (stats.size > MAX_SKILL_FILE_BYTES) {
    throw new UserFacingError('mcp.tooLarge', { path: requestedPath, megabytes: MAX_SKILL_FILE_BYTES / 1e6 })
  }
  const bytes = fs.readFileSync(location)
  const file = toSkillRelativePath(skill, location)
  const redactedBytes = isPrivate(file) ? undefined : redactFile(file, bytes)
  if (!redactedBytes) throw new UserFacingError('mcp.private', { path: requestedPath })
  const { text, encoding } = decodeBytes(redactedBytes)
  if (encoding === 'binary') throw new UserFacingError('mcp.binary', { path: requestedPath })
  const notes = [
    ...(redactedBytes === bytes ? [] : [createMessage('mcp.masked')]),
    ...(encoding === 'unknown' ? [createMessage('mcp.encoding')] : []),
  ]
  return { text: text.replace(/^\uFEFF/, ''), notes }
}

/** Lists the files under `directory`, relative to `skill.path`. */
function createFileListMessage(skill: Skill, directory: string, excludedFile?: string): Message {
  const visibleFiles = readContents(directory, listDirectoryEntries(directory))
    .files.map((file) => toSkillRelativePath(skill, path.join(directory, file)))
    .filter((file) => file !== excludedFile && !isPrivate(file) && !isWithheld(skill, file))
  if (visibleFiles.length === 0) return createMessage('mcp.noFiles', { folder: skill.path })
  const lines = [...visibleFiles.slice(0, MAX_LISTED_FILES), ...(visibleFiles.length > MAX_LISTED_FILES ? ['…'] : [])]
  return createMessage('mcp.files', { folder: skill.path, files: `\n${lines.join('\n')}` })
}

/**
 * Depending on `requestedPath`, returns a skill's instructions with a list of its other files, one of those files, or a
 * subdirectory's file list.
 */
export function readSkill(skillProvider: McpSkillProvider, requestedPath: string): ReadSkillResult {
  const snapshot = skillProvider.getSnapshot()
  const location = resolveRequestedPath(snapshot, requestedPath, new PathResolver(skillProvider.host))
  const skill = getContainingSkill(snapshot, location, requestedPath)
  const realPath = resolveRealPathInSkill(skill, location, requestedPath)
  // A symlink may resolve into a nested skill that is disabled.
  getContainingSkill(snapshot, realPath, requestedPath)
  if (!fs.statSync(realPath).isDirectory()) return readText(skill, realPath, requestedPath)
  if (realPath !== skill.path || skill.source.kind !== 'file')
    return { notes: [createFileListMessage(skill, realPath)] }
  const { fileName } = skill.source
  const { text, notes } = readText(
    skill,
    resolveRealPathInSkill(skill, path.join(realPath, fileName), requestedPath),
    requestedPath,
  )
  return { text, notes: [...notes, createFileListMessage(skill, realPath, fileName)] }
}
