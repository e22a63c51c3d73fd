import { posix } from 'node:path'
import { MAX_RETAINED_FILE_BYTES } from '../../../shared/changes/retention.ts'
import { validateFilePath } from '../../../shared/editor/names.ts'
import { getPathPrefixes, type FileSet, type DirectoryLayout, type SkillFile } from '../../../shared/install/files.ts'
import { ARCHIVE_LIMITS, MAX_FILES_PER_SKILL, toMegabytes } from '../../../shared/install/limits.ts'
import type { Origin } from '../../../shared/install/origin.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { decodeBytes } from '../../../shared/skill/decode.ts'
import { parseSkillDocument } from '../../../shared/skill/document.ts'
import { MAX_SKILL_FILE_BYTES, SKILL_FILE_NAME } from '../../../shared/skill/skill.ts'
import { createYielder } from '../../platform/yielder.ts'
import { SKIPPED_DIRECTORIES } from '../../platform/paths.ts'
import { SKILL_FILE_NAME_VARIANTS } from '../../library/read-directory.ts'
import { dereferenceExternalLinks } from './inner-links.ts'
import { createSharedFileFinder, type SharedFiles } from './shared-files.ts'
import { getInstallMode, openZip, readSourceEntry, type SourceEntry } from './zip.ts'

/** A skill that has been read into memory but is not installed. */
export interface SkillPackage extends SharedFiles {
  readonly name: string
  readonly description: string
  /** The skill's directory, relative to the source. */
  readonly path: string
  readonly files: FileSet
  readonly layout: DirectoryLayout
  /** Symlinks and directories such as `.git`, which are never installed. */
  readonly excludedPaths: readonly string[]
  /** The reason that the skill cannot be installed. */
  readonly problem?: Message
  /** The original paths of the shared files that were copied into `files`. */
  readonly embeddedFiles?: readonly string[]
  /** Referenced files that exist outside the directory that the user selected. */
  readonly unselectedFiles?: readonly string[]
  /** Undefined for pasted text. */
  readonly origin?: Origin
}

export interface SkillSearchOptions {
  /** The source's name in messages, and the fallback name of a skill at its root. */
  readonly name: string
  /** Limits the search to this path. For a file inside a skill, that skill is returned. */
  readonly subpath?: string
  /** Also finds skills nested inside another skill. */
  readonly includesNested?: boolean
  /** Called with each invalid entry outside every skill, which is skipped. */
  readonly onSkipped?: (path: string) => void
}

export const isArchiveName = (file: string) => /\.(?:zip|skill)$/i.test(file)

const getParentPath = (file: string) => file.slice(0, Math.max(0, file.lastIndexOf('/')))
const listAncestorPaths = (file: string) => ['', ...getPathPrefixes(file).slice(0, -1)]
const isWithinPath = (directory: string, file: string) =>
  !directory || file === directory || file.startsWith(`${directory}/`)
const isSkillFile = ({ path }: SourceEntry) => SKILL_FILE_NAME_VARIANTS.test(posix.basename(path))

/** Other tools' working directories are treated like symlinks: reported, and excluded. */
function collapseSkippedDirectories(entries: readonly SourceEntry[]): SourceEntry[] {
  const collapsedEntries = entries.map((entry) => {
    const segments = entry.path.split('/')
    const index = segments.findIndex((name) => SKIPPED_DIRECTORIES.has(name.toLowerCase()))
    return index < 0
      ? entry
      : {
          ...entry,
          path: segments.slice(0, index + 1).join('/'),
          size: 0,
          isLink: true,
          isDirectory: false,
          linkTarget: undefined,
          error: undefined,
        }
  })
  return [...new Map(collapsedEntries.map((entry) => [entry.path, entry])).values()]
}

/** Finds two paths that collide on a case-insensitive file system, or a file whose path is needed as a directory. */
function findPathCollision(files: readonly string[]): string[] | undefined {
  const spellingsByLowerCase = new Map<string, string>()
  for (const file of files) {
    for (const prefix of getPathPrefixes(file)) {
      const spelling = prefix === file ? prefix : `${prefix}/`
      const previousSpelling = spellingsByLowerCase.get(prefix.toLowerCase()) ?? spelling
      if (previousSpelling !== spelling) return [previousSpelling, spelling]
      spellingsByLowerCase.set(prefix.toLowerCase(), spelling)
    }
  }
  return undefined
}

function validatePackageFiles(
  files: ReadonlyMap<string, SourceEntry>,
  directories: Iterable<string>,
): Message | undefined {
  if (files.size > MAX_FILES_PER_SKILL) return createMessage('add.tooManyFiles', { limit: MAX_FILES_PER_SKILL })
  for (const [file, { size }] of files) {
    const limit = file === SKILL_FILE_NAME ? MAX_SKILL_FILE_BYTES : MAX_RETAINED_FILE_BYTES
    if (size > limit) return createMessage('add.fileTooLarge', { file, megabytes: toMegabytes(limit) })
    const cause = validateFilePath(file)
    if (cause) return createMessage('add.badFileName', { file, cause })
  }
  const subdirectories = [...directories].filter((directory) => directory !== '.')
  for (const file of subdirectories) {
    const cause = validateFilePath(file)
    if (cause) return createMessage('add.badFileName', { file, cause })
  }
  const collision = findPathCollision([...files.keys(), ...subdirectories.map((directory) => `${directory}/.`)])
  return collision && createMessage('add.caseClash', { files: collision })
}

async function readSkillPackage(directory: string, entries: readonly SourceEntry[], fallbackName: string) {
  const error = entries.find((entry) => entry.error)?.error
  if (error) throw error
  const getRelativePath = (entry: SourceEntry) => entry.path.slice(directory ? directory.length + 1 : 0)
  const isExcluded = ({ isLink, linkTarget }: SourceEntry) => isLink && linkTarget === undefined
  const fileEntries = new Map(
    entries.filter((entry) => !entry.isDirectory && !isExcluded(entry)).map((entry) => [getRelativePath(entry), entry]),
  )
  const directories = new Map(
    entries.flatMap((entry) => {
      const mode = getInstallMode(entry)
      return entry.isDirectory ? [[posix.dirname(getRelativePath(entry)), mode && mode | 0o700] as const] : []
    }),
  )
  // No agent finds `skill.md` or `SKILL.md.txt` on every platform.
  const misnamedSkillFile = [...fileEntries].find(([file]) => SKILL_FILE_NAME_VARIANTS.test(file))
  if (misnamedSkillFile && !fileEntries.has(SKILL_FILE_NAME)) {
    fileEntries.delete(misnamedSkillFile[0])
    fileEntries.set(SKILL_FILE_NAME, misnamedSkillFile[1])
  }
  const problem = fileEntries.has(SKILL_FILE_NAME)
    ? validatePackageFiles(fileEntries, directories.keys())
    : createMessage('add.skillFileIsLink')
  const files = new Map<string, SkillFile>()
  const links = new Map<string, string>()
  // An entirely read-only source, such as a package store, must not produce a skill that cannot be edited.
  const addedModeBits = (fileEntries.get(SKILL_FILE_NAME)?.mode ?? 0) & 0o200 ? 0 : 0o200
  for (const [file, entry] of fileEntries) {
    const isNeeded = !problem || (file === SKILL_FILE_NAME && entry.size <= MAX_SKILL_FILE_BYTES)
    if (entry.linkTarget !== undefined) links.set(file, entry.linkTarget)
    else if (isNeeded) {
      const content = await readSourceEntry(entry)
      files.set(file, { ...content, mode: content.mode && content.mode | addedModeBits })
    }
  }
  const { text } = decodeBytes(files.get(SKILL_FILE_NAME)?.bytes ?? new Uint8Array())
  const { name, description } = parseSkillDocument(text, posix.basename(directory) || fallbackName)
  return {
    name,
    description,
    path: directory,
    files,
    layout: { directories, links },
    problem,
    excludedPaths: entries.filter(isExcluded).map(getRelativePath),
  }
}

/** Returns the entries of `archives`, each under a directory named after its archive. */
async function extractNestedArchives(archives: readonly SourceEntry[]): Promise<SourceEntry[]> {
  const entries: SourceEntry[] = []
  let { entries: remainingEntryCount, unpackedBytes: remainingBytes } = ARCHIVE_LIMITS
  for (const archive of archives) {
    const { path: name, size } = archive
    let nestedEntries: SourceEntry[]
    try {
      if (size > ARCHIVE_LIMITS.archiveBytes) {
        throw new UserFacingError('zip.tooLarge', { name, megabytes: toMegabytes(ARCHIVE_LIMITS.archiveBytes) })
      }
      nestedEntries = await openZip(await archive.read(), { name, isSource: true })
    } catch (error) {
      if (!(error instanceof UserFacingError)) throw error
      entries.push({ ...archive, error })
      continue
    }
    remainingEntryCount -= nestedEntries.length
    remainingBytes -= size
    if (remainingEntryCount < 0) throw new UserFacingError('zip.tooMany', { name, limit: ARCHIVE_LIMITS.entries })
    if (remainingBytes < 0) throw createTooLargeError(name)
    const directory = name.replace(/\.\w+$/, '')
    entries.push(...nestedEntries.map((entry) => ({ ...entry, path: `${directory}/${entry.path}` })))
  }
  return entries
}

const createTooLargeError = (name: string) =>
  new UserFacingError('add.tooLarge', { name, megabytes: toMegabytes(ARCHIVE_LIMITS.unpackedBytes) })

function findSkillDirectories(
  entries: readonly SourceEntry[],
  { subpath = '', includesNested }: SkillSearchOptions,
): string[] {
  const skillFiles = entries.filter(isSkillFile)
  const skillDirectories = new Set(skillFiles.map(({ path }) => getParentPath(path)))
  const matchingDirectories = new Set([...skillDirectories].filter((directory) => isWithinPath(subpath, directory)))
  const isOutermost = (directory: string) =>
    !directory || !listAncestorPaths(directory).some((ancestor) => matchingDirectories.has(ancestor))
  if (matchingDirectories.size > 0)
    return [...matchingDirectories].filter((directory) => includesNested || isOutermost(directory))
  const exists = entries.some(({ path }) => isWithinPath(subpath, path))
  return exists
    ? listAncestorPaths(subpath)
        .filter((directory) => skillDirectories.has(directory))
        .slice(-1)
    : []
}

/**
 * Sorts visible, shallow paths first, since a collection often duplicates its skills in a hidden directory per agent.
 */
const compareSkillPaths = (a: string, b: string) =>
  Number(/(?:^|\/)\./.test(a)) - Number(/(?:^|\/)\./.test(b)) ||
  a.split('/').length - b.split('/').length ||
  a.localeCompare(b, 'en', { numeric: true })

/** Finds every skill in `sourceEntries` at any depth. If there is none, searches the archives among them. */
export async function findSkillPackages(
  sourceEntries: readonly SourceEntry[],
  options: SkillSearchOptions,
  isNested = false,
): Promise<SkillPackage[]> {
  const entries = collapseSkippedDirectories(sourceEntries)
  const directories = new Set(findSkillDirectories(entries, options).sort(compareSkillPaths))
  if (directories.size === 0 && !isNested) {
    const archives = entries.filter(
      ({ path, isLink, error }) =>
        !isLink && !error && isArchiveName(path) && isWithinPath(options.subpath ?? '', path),
    )
    const failedEntries = entries.filter(({ error }) => error)
    return findSkillPackages(
      [...(await extractNestedArchives(archives)), ...failedEntries],
      { ...options, subpath: '' },
      true,
    )
  }
  for (const { path, error } of entries) {
    if (!error || listAncestorPaths(path).some((directory) => directories.has(directory))) continue
    if (directories.size === 0) throw error
    options.onSkipped?.(posix.normalize(path).slice(0, 200))
  }
  const skillEntries = entries.flatMap((entry) =>
    listAncestorPaths(entry.path).flatMap((directory) => (directories.has(directory) ? { directory, entry } : [])),
  )
  const entriesByPath = new Map(entries.map((entry) => [entry.path, entry]))
  const entriesByDirectory = new Map<string, SourceEntry[]>()
  let totalBytes = 0
  for (const [directory, members] of Map.groupBy(skillEntries, (member) => member.directory)) {
    const contents = dereferenceExternalLinks(
      directory,
      members.map(({ entry }) => entry),
      entriesByPath,
      isSkillFile,
    )
    entriesByDirectory.set(directory, contents)
    totalBytes += contents.reduce((total, { size }) => total + Math.min(size, MAX_RETAINED_FILE_BYTES), 0)
    if (totalBytes > ARCHIVE_LIMITS.unpackedBytes) throw createTooLargeError(options.name)
  }
  const fallbackName = posix.basename(options.name).replace(/\.(?:zip|skill)$/i, '')
  const findSharedFiles = createSharedFileFinder(
    entries,
    new Set(entries.filter(isSkillFile).map(({ path }) => getParentPath(path))),
  )
  const yieldIfDue = createYielder()
  const skills: SkillPackage[] = []
  for (const directory of directories) {
    await yieldIfDue()
    const skill = await readSkillPackage(directory, entriesByDirectory.get(directory) ?? [], fallbackName)
    skills.push({ ...skill, ...(await findSharedFiles(directory, skill.files)) })
  }
  return skills
}
