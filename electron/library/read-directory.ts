import fs from 'node:fs'
import path from 'node:path'
import { SKILL_FILE_NAME, type Skill, type SkillFileSource } from '../../shared/skill/skill.ts'
import { getErrorCode, isNotFoundError } from '../platform/file-errors.ts'
import { SKIPPED_DIRECTORIES, parseCloudPlaceholderName } from '../platform/paths.ts'
import { readIntoSharedBuffer } from '../platform/read-file.ts'
import { listDirectoryEntries, type DirectoryEntry } from '../platform/list-directory.ts'

/** The largest real skill has a few hundred files. */
export const MAX_ENTRIES_PER_SKILL = 10_000

export interface SkillContents extends Pick<Skill, 'source' | 'files' | 'filesComplete'> {
  /** Real paths, in addition to `files`, whose ctimes indicate whether these contents are stale. */
  readonly dependsOn: readonly string[]
  readonly readAtMs: number
}

export function toUnusableSource(error: unknown): SkillFileSource {
  if (getErrorCode(error) === 'ELOOP') return { kind: 'unusable', cause: 'link-loop' }
  if (isNotFoundError(error)) return { kind: 'unusable', cause: 'dangling-link' }
  return { kind: 'unusable', cause: 'unreadable', detail: getErrorCode(error) }
}

export function readSource(file: string, isLink: boolean, isRegularFile = false): SkillFileSource {
  try {
    // Calling `stat` first avoids opening a pipe or a device.
    if (!isRegularFile && !fs.statSync(file).isFile())
      return { kind: 'unusable', cause: 'unreadable', detail: 'EFTYPE' }
    const bytes = readIntoSharedBuffer(isRegularFile ? file : resolveSymlink(file))
    if (!bytes) return { kind: 'unusable', cause: 'too-large', detail: String(fs.statSync(file).size) }
    const link = isLink && { linkedName: path.basename(resolveSymlink(file)) }
    return { kind: 'file', fileName: path.basename(file), bytes: Buffer.from(bytes), isLink, ...link }
  } catch (error) {
    return toUnusableSource(error)
  }
}

/** Symlinks inside a skill are listed as files and never followed. */
function listFiles(directory: string, topEntries: readonly DirectoryEntry[]) {
  const files: string[] = []
  const directories = [directory]
  let filesComplete = true
  const pending = [{ prefix: '', entries: topEntries }]
  for (const { prefix, entries } of pending) {
    for (const entry of entries) {
      if (files.length + directories.length > MAX_ENTRIES_PER_SKILL) return { files, directories, filesComplete: false }
      if (SKIPPED_DIRECTORIES.has(entry.name)) continue
      const relativePath = prefix + entry.name
      if (!entry.isDirectory()) {
        files.push(relativePath)
        continue
      }
      const subdirectory = directory + path.sep + relativePath
      directories.push(subdirectory)
      try {
        pending.push({ prefix: `${relativePath}/`, entries: listDirectoryEntries(subdirectory) })
      } catch {
        filesComplete = false
      }
    }
  }
  return { files, directories, filesComplete }
}

/** Reads `directory` as a skill. Without `skillFile`, it is reported as an unusable skill. */
export function readContents(
  directory: string,
  entries: readonly DirectoryEntry[],
  skillFile?: DirectoryEntry,
): SkillContents {
  const readAtMs = Date.now()
  const { files, directories, filesComplete } = listFiles(directory, entries)
  files.sort()
  if (!skillFile) {
    const cause = files.some((file) => file !== '.DS_Store') ? 'no-skill-file' : 'empty-folder'
    const source: SkillFileSource = files.some((file) => parseCloudPlaceholderName(file) === SKILL_FILE_NAME)
      ? { kind: 'unusable', cause: 'unreadable', detail: 'iCloud' }
      : { kind: 'unusable', cause }
    return { source, files, filesComplete, dependsOn: directories, readAtMs }
  }
  const file = directory + path.sep + skillFile.name
  const isLink = skillFile.isSymbolicLink()
  const dependsOn = isLink ? [...directories, resolveSymlink(file)] : directories
  return { source: readSource(file, isLink, skillFile.isFile()), files, filesComplete, dependsOn, readAtMs }
}

/** Returns the real path of `link` or, if it is dangling, its immediate target. */
export function resolveSymlink(link: string): string {
  try {
    return fs.realpathSync.native(link)
  } catch {
    try {
      return path.resolve(path.dirname(link), fs.readlinkSync(link))
    } catch {
      return link
    }
  }
}

export function findSkillFile(entries: readonly DirectoryEntry[]): DirectoryEntry | undefined {
  return entries.find((entry) => entry.name === SKILL_FILE_NAME)
}

/** Common misspellings of the file name: `skill.md`, `SKILL.md.txt`, `SKILL.md.md`. */
export const SKILL_FILE_NAME_VARIANTS = /^skill\.(md|markdown|txt)(\.(md|txt))?$/i

export function findMisnamedSkillFile(entries: readonly DirectoryEntry[]): DirectoryEntry | undefined {
  return entries.find((entry) => !entry.isDirectory() && SKILL_FILE_NAME_VARIANTS.test(entry.name))
}

/** File system timestamps come from a clock that can lag `Date.now()`. */
const CLOCK_LAG_MS = 20
/** FAT, exFAT and HFS+ round timestamps down to one or two seconds. */
const COARSE_TIMESTAMP_MS = 2_000

export function hasChangedSinceRead(
  directory: string,
  contents: Pick<SkillContents, 'dependsOn' | 'files' | 'readAtMs'>,
): boolean {
  return [...contents.dependsOn, ...contents.files.map((file) => directory + path.sep + file)].some((entry) => {
    try {
      const { ctimeMs } = fs.lstatSync(entry)
      return ctimeMs >= contents.readAtMs - CLOCK_LAG_MS - (ctimeMs % 1000 === 0 ? COARSE_TIMESTAMP_MS : 0)
    } catch {
      return true
    }
  })
}
