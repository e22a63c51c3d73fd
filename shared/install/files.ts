import type { ChangeStep } from '../changes/change.ts'
import { createFileDiff, type FileDiff } from '../changes/file-diff.ts'
import { setSkillName } from '../editor/names.ts'
import { areBytesEqual } from '../bytes-equal.ts'
import { decodeBytes } from '../skill/decode.ts'
import { SKILL_FILE_NAME } from '../skill/skill.ts'
import { narrowMode } from './modes.ts'

export interface SkillFile {
  readonly bytes: Uint8Array
  readonly executable: boolean
  /** Permission bits. Absent where the source has none: a GitHub archive, a zip made on Windows, pasted text. */
  readonly mode?: number
}

/** A skill's directories and symlinks, by relative path. */
export interface DirectoryLayout {
  /** The mode of each directory, if known. `.` is the skill directory. */
  readonly directories: ReadonlyMap<string, number | undefined>
  /** The target of each symlink. */
  readonly links: ReadonlyMap<string, string>
}

export const EMPTY_LAYOUT: DirectoryLayout = { directories: new Map(), links: new Map() }

/** A skill's files, by their relative paths with forward slashes. */
export type FileSet = ReadonlyMap<string, SkillFile>

/** A skill directory as read from disk. */
export interface InstalledDirectory {
  readonly files: FileSet
  /** Entries that are not regular, readable files: symlinks, very large files, `.git`. */
  readonly otherEntries: readonly string[]
  readonly layout?: DirectoryLayout
}

export const EMPTY_INSTALLED_DIRECTORY: InstalledDirectory = { files: new Map(), otherEntries: [] }

export const areFileSetsEqual = (a: FileSet, b: FileSet) =>
  a.size === b.size && [...a].every(([file, { bytes }]) => areBytesEqual(bytes, b.get(file)?.bytes))

/** Returns a diff for each file that differs, with the skill file first. */
export function diffFileSets(before: FileSet, after: FileSet): FileDiff[] {
  const files = new Set([SKILL_FILE_NAME, ...[...before.keys(), ...after.keys()].sort()])
  return [...files]
    .filter((file) => !areBytesEqual(before.get(file)?.bytes, after.get(file)?.bytes))
    .map((file) => createFileDiff(file, before.get(file), after.get(file)))
}

/** `a/b/c.md` gives `a`, `a/b` and `a/b/c.md`. */
export function getPathPrefixes(file: string): string[] {
  return [...[...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index)), file]
}

/** Returns a predicate for whether a path collides with `files`, including on a case-insensitive filesystem. */
export function createCollisionPredicate(files: Iterable<string>): (file: string) => boolean {
  const filePaths = new Set([...files].map((file) => file.toLowerCase()))
  const allPaths = new Set([...filePaths].flatMap(getPathPrefixes))
  return (file) =>
    allPaths.has(file.toLowerCase()) || getPathPrefixes(file.toLowerCase()).some((prefix) => filePaths.has(prefix))
}

/** Returns undefined unless `bytes` is UTF-8, the only encoding that can be edited and saved losslessly. */
export function decodeUtf8Text(bytes?: Uint8Array): string | undefined {
  const decoded = bytes && decodeBytes(bytes)
  return decoded?.encoding === 'utf-8' ? decoded.text : undefined
}

export function setSkillNameInFiles(files: FileSet, name: string): FileSet {
  const file = files.get(SKILL_FILE_NAME)
  const text = decodeUtf8Text(file?.bytes)
  if (!file || text === undefined) return files
  return new Map(files).set(SKILL_FILE_NAME, { ...file, bytes: new TextEncoder().encode(setSkillName(text, name)) })
}

/** The steps that turn `current` into `target`. An existing file never becomes accessible to more users. */
export function createWriteSteps(
  directory: string,
  file: string,
  target: SkillFile,
  current?: SkillFile,
): ChangeStep[] {
  const { bytes, executable } = target
  const mode = current ? current.mode && narrowMode(current.mode & 0o777, target.mode) : target.mode
  const isSameContent = areBytesEqual(current?.bytes, bytes)
  // The writer rejects changes to a read-only file, so a file that is read-only in the source is recreated instead.
  const isRecreated = current && !isSameContent && [mode, target.mode].every((bits) => bits && !(bits & 0o200))
  const steps: ChangeStep[] = isRecreated ? [{ kind: 'delete-file', directory, file }] : []
  if (!isSameContent || mode !== current?.mode) {
    steps.push({ kind: 'write', directory, file, bytes, base: isRecreated ? null : (current?.bytes ?? null), mode })
  }
  const isExecutable = mode === undefined ? (current?.executable ?? false) : (mode & 0o100) !== 0
  return executable === isExecutable ? steps : [...steps, { kind: 'set-executable', directory, file, executable }]
}

/**
 * Returns the steps that add `layout` to a directory that will contain `files` and `otherEntries`. Nothing is
 * overwritten.
 */
function createLayoutSteps(
  directory: string,
  layout: DirectoryLayout,
  files: FileSet,
  { otherEntries, layout: current }: InstalledDirectory,
) {
  const occupiedPaths = new Set([...files.keys(), ...otherEntries].map((file) => file.toLowerCase()))
  const directorySteps = [...layout.directories]
    .filter(([file]) => file !== '.' && !current?.directories.has(file))
    .filter(([file]) => !getPathPrefixes(file.toLowerCase()).some((prefix) => occupiedPaths.has(prefix)))
    .sort(([a], [b]) => a.length - b.length)
    .map(([file, mode]): ChangeStep => ({ kind: 'create-directory', directory, file, mode }))
  const hasCollision = createCollisionPredicate(occupiedPaths)
  const linkSteps = [...layout.links]
    .filter(([file]) => !hasCollision(file))
    .map(([file, target]): ChangeStep => ({ kind: 'create-inner-link', directory, file, target }))
  return [...directorySteps, ...linkSteps]
}

/**
 * Returns the steps that make `directory` contain `target` and `layout`. Of `installed.otherEntries`, only
 * `obsoleteLinks` and conflicting entries are removed.
 */
export function createSyncSteps(
  directory: string,
  installed: InstalledDirectory,
  target: FileSet,
  layout = EMPTY_LAYOUT,
  obsoleteLinks: readonly string[] = [],
): ChangeStep[] {
  const { files, otherEntries } = installed
  const current = new Map(files)
  const steps: ChangeStep[] = []
  // On a case-insensitive filesystem, the old path would collide with a new one that differs only in case.
  const newPathsByLowerCase = new Map(
    [...target.keys()].filter((file) => !files.has(file)).map((file) => [file.toLowerCase(), file]),
  )
  for (const [from, content] of files) {
    const to = target.has(from) ? undefined : newPathsByLowerCase.get(from.toLowerCase())
    if (!to || current.has(to)) continue
    steps.push({ kind: 'move-file', directory, from, to })
    current.delete(from)
    current.set(to, content)
  }

  const requiredPaths = new Set([...target.keys()].flatMap(getPathPrefixes))
  const conflictingEntries = otherEntries.filter(
    (entry) =>
      getPathPrefixes(entry).some((prefix) => target.has(prefix)) ||
      requiredPaths.has(entry) ||
      obsoleteLinks.includes(entry),
  )
  const retainedEntries = otherEntries.filter((entry) => !conflictingEntries.includes(entry))
  const retainedDirectories = new Set([
    ...[...target.keys(), ...retainedEntries].flatMap((file) => getPathPrefixes(file).slice(0, -1)),
    ...[...layout.directories.keys()].flatMap(getPathPrefixes),
  ])
  const obsoletePaths = [...[...current.keys()].filter((file) => !target.has(file)), ...conflictingEntries]
  // Delete the topmost directory with no retained content, so that no empty directory remains.
  const removedPaths = new Set(
    obsoletePaths.map((file) => getPathPrefixes(file).find((prefix) => !retainedDirectories.has(prefix)) ?? file),
  )
  for (const file of removedPaths) steps.push({ kind: 'delete-file', directory, file })

  steps.push(...createLayoutSteps(directory, layout, target, { ...installed, otherEntries: retainedEntries }))
  for (const [file, content] of target) steps.push(...createWriteSteps(directory, file, content, current.get(file)))
  return steps
}
