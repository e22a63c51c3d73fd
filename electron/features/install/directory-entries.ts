import fs from 'node:fs'
import path from 'node:path'
import { REPOSITORY_LIMITS } from '../../../shared/install/limits.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { SKILL_FILE_NAME } from '../../../shared/skill/skill.ts'
import { getErrorCode, isNotFoundError } from '../../platform/file-errors.ts'
import { isOsMetadataFile, isWithin, SKIPPED_DIRECTORIES, parseCloudPlaceholderName } from '../../platform/paths.ts'
import { findMisnamedSkillFile, resolveSymlink } from '../../library/read-directory.ts'
import { type SourceEntry } from './zip.ts'
import { listDirectoryEntries, type DirectoryEntry } from '../../platform/list-directory.ts'

/** Calls `read`, and converts a failure to a `UserFacingError` that names `location` and the cause. */
export function runSourceRead<Result>(location: string, read: () => Result): Result {
  try {
    return read()
  } catch (error) {
    if (error instanceof UserFacingError) throw error
    if (isNotFoundError(error)) throw new UserFacingError('add.noSuchFile', { file: location })
    throw new UserFacingError('add.unreadable', { file: location, detail: getErrorCode(error) ?? '' })
  }
}

export function createSourceEntry(location: string, relativePath: string): SourceEntry {
  const stats = runSourceRead(location, () => fs.lstatSync(location))
  return {
    path: relativePath,
    size: stats.size,
    executable: (stats.mode & 0o100) !== 0,
    mode: stats.mode & 0o7777,
    isLink: !stats.isFile(),
    read: async () => runSourceRead(location, () => (stats.isFile() ? fs.readFileSync(location) : new Uint8Array())),
  }
}

/** Records a failure of `readEntry` in the entry, so that an error outside every skill does not abort the install. */
function deferError(relativePath: string, readEntry: () => SourceEntry): SourceEntry {
  try {
    return readEntry()
  } catch (error) {
    if (!(error instanceof UserFacingError)) throw error
    return { path: relativePath, size: 0, executable: false, isLink: false, error, read: () => Promise.reject(error) }
  }
}

/**
 * A symlink is followed only to a file inside `rootDirectory` or, in a collection, to a skill: any other target could
 * be a secret.
 */
export function listSourceEntries(rootDirectory: string): SourceEntry[] {
  // Files are stat'ed only after all are counted, so that a directory with too many entries is rejected quickly.
  const files: { location: string; target: string; relative: string }[] = []
  const pendingDirectories = [{ directory: rootDirectory, prefix: '', isInSkill: false }]
  const directories: SourceEntry[] = []
  for (const { directory, prefix, isInSkill: isBelowSkill } of pendingDirectories) {
    let dirents: DirectoryEntry[] = []
    directories.push(
      deferError(`${prefix}.`, () => {
        dirents = runSourceRead(directory, () => listDirectoryEntries(directory))
        return { ...createSourceEntry(directory, `${prefix}.`), size: 0, isLink: false, isDirectory: true }
      }),
    )
    const isInSkill = isBelowSkill || findMisnamedSkillFile(dirents) !== undefined
    for (const dirent of dirents) {
      if (isOsMetadataFile(dirent.name)) continue
      const evictedName = parseCloudPlaceholderName(dirent.name)
      if (evictedName && (isInSkill || evictedName === SKILL_FILE_NAME))
        throw new UserFacingError('add.onlyInCloud', { file: path.join(directory, evictedName) })
      const relativePath = prefix + dirent.name.normalize('NFC')
      const location = directory + path.sep + dirent.name
      const target = dirent.isSymbolicLink() ? resolveSymlink(location) : location
      const isLinkedSkill = dirent.isSymbolicLink() && !isInSkill && fs.existsSync(path.join(target, SKILL_FILE_NAME))
      const shouldDescend = (dirent.isDirectory() || isLinkedSkill) && !SKIPPED_DIRECTORIES.has(dirent.name)
      if (shouldDescend) pendingDirectories.push({ directory: target, prefix: `${relativePath}/`, isInSkill })
      else files.push({ location, target, relative: relativePath })
    }
    if (files.length + pendingDirectories.length > REPOSITORY_LIMITS.entries) {
      throw new UserFacingError('add.folderTooLarge', { file: rootDirectory, limit: REPOSITORY_LIMITS.entries })
    }
  }
  const isInsideSource = (target: string) =>
    isWithin(rootDirectory, target) && !path.relative(rootDirectory, target).split(path.sep).includes('.git')
  const fileEntries = files.map(({ location, target, relative: relativePath }) =>
    deferError(relativePath, () =>
      createSourceEntry(
        target !== location && isInsideSource(target) && fs.existsSync(target) ? target : location,
        relativePath,
      ),
    ),
  )
  return [...fileEntries, ...directories]
}
