import fs from 'node:fs'
import path from 'node:path'
import { isLoneSkill, isMisnamedSkill, isNonSkillDirectory } from '../../shared/skill/intent.ts'
import { SKILL_FILE_NAME, type SkillLocation, type Root, type SkillFileSource } from '../../shared/skill/skill.ts'
import { isNotFoundError } from '../platform/file-errors.ts'
import { isWithin, isToolDirectory } from '../platform/paths.ts'
import { readDirectoryLinkText } from './link-text.ts'
import {
  findMisnamedSkillFile,
  findSkillFile,
  resolveSymlink,
  readContents,
  readSource,
  toUnusableSource,
  type SkillContents,
} from './read-directory.ts'
import { listDirectoryEntries, type DirectoryEntry } from '../platform/list-directory.ts'

/** Maximum number of non-skill directories searched under one entry of a root. Codex uses the same limit. */
export const MAX_DIRECTORIES_SEARCHED = 2_000

/** Entries that file managers and archivers create in a directory. */
const SYSTEM_ENTRIES = new Set(['.DS_Store', '__MACOSX', 'Thumbs.db', 'desktop.ini'])

export interface ScanEntry {
  readonly realPath: string
  readonly place: SkillLocation
  readonly contents: SkillContents
  readonly isLoneFile: boolean
}

export interface WalkResult {
  readonly scanEntries: ScanEntry[]
  /** Real paths outside the skills themselves where a change could add or remove a skill. */
  readonly traversedPaths: string[]
}

const createEmptyContents = (source: SkillFileSource, dependsOn: string[] = []): SkillContents => ({
  source,
  files: [],
  filesComplete: true,
  dependsOn,
  readAtMs: Date.now(),
})

/** Much faster than `path.join`. A file system root already ends in a separator. */
const joinChildPath = (directory: string, name: string) =>
  (directory.endsWith(path.sep) ? directory : directory + path.sep) + name

/** Finds every skill and malformed skill under `root`. Paths in `contentsCache` are not read again. */
export function walkRoot(root: Root, contentsCache: ReadonlyMap<string, SkillContents>): WalkResult {
  const scanEntries: ScanEntry[] = []
  const traversedPaths: string[] = []
  const isCustom = root.kind === 'custom'
  let remainingDirectoryCount = MAX_DIRECTORIES_SEARCHED

  const createChildLocation = (
    parent: SkillLocation,
    name: string,
    isLink: boolean,
    insideSkill = parent.insideSkill,
  ): SkillLocation => ({
    root,
    segments: [...parent.segments, name],
    path: joinChildPath(parent.path, name),
    isLink,
    insideSkill,
  })

  function addEntry(realPath: string, place: SkillLocation, contents: SkillContents, isLoneFile = false) {
    scanEntries.push({ realPath, place, contents, isLoneFile })
  }

  function addSkillEntry(realPath: string, place: SkillLocation, contents: SkillContents) {
    addEntry(realPath, place, contents)
    if (place.insideSkill) return
    for (const file of contents.files) {
      if (!file.endsWith(`/${SKILL_FILE_NAME}`)) continue
      const names = file.split('/').slice(0, -1)
      const nestedLocation = names.reduce((parent, name) => createChildLocation(parent, name, false, true), place)
      visitDirectory(path.join(realPath, ...names), nestedLocation, [])
    }
  }

  function visitLoneFile(realPath: string, place: SkillLocation) {
    const contents = contentsCache.get(realPath) ?? createEmptyContents(readSource(realPath, place.isLink), [realPath])
    const { source } = contents
    if (source.kind === 'file' && isLoneSkill(source.bytes, place)) addEntry(realPath, place, contents, true)
  }

  function visitLinkText(file: string, place: SkillLocation): boolean {
    const source = readDirectoryLinkText(file)
    if (source) addEntry(file, place, createEmptyContents(source), true)
    return source !== undefined
  }

  function visitEntry(
    directory: string,
    entry: DirectoryEntry,
    parent: SkillLocation,
    visitedPaths: readonly string[],
    hasSiblings: boolean,
  ) {
    const entryPath = joinChildPath(directory, entry.name)
    const place = {
      ...createChildLocation(parent, entry.name, entry.isSymbolicLink()),
      ...(hasSiblings && { hasSiblings }),
    }
    const mayBeLoneFile = parent.segments.length === 0 && /\.md$/i.test(entry.name)
    if (entry.isDirectory()) return visitDirectory(entryPath, place, visitedPaths)
    if (!place.isLink) {
      if (mayBeLoneFile) visitLoneFile(entryPath, place)
      else if (parent.segments.length === 0 || place.segments.slice(-2).includes('skills'))
        visitLinkText(entryPath, place)
      return
    }

    const target = resolveSymlink(entryPath)
    try {
      if (!fs.statSync(entryPath).isDirectory()) return mayBeLoneFile ? visitLoneFile(target, place) : undefined
    } catch (error) {
      return addEntry(entryPath, place, createEmptyContents(toUnusableSource(error), [target]))
    }
    const isLinkCycle = [place.path, ...visitedPaths].some(
      (visitedPath) => isWithin(target, path.dirname(visitedPath)) || visitedPath === target,
    )
    if (isLinkCycle) return addEntry(entryPath, place, createEmptyContents({ kind: 'unusable', cause: 'link-loop' }))
    const previousEntryCount = scanEntries.length
    visitDirectory(target, place, visitedPaths)
    if (remainingDirectoryCount > 0 && scanEntries.length > previousEntryCount) traversedPaths.push(target)
  }

  function visitDirectory(directory: string, place: SkillLocation, visitedPaths: readonly string[]): void {
    const depth = place.segments.length
    const cachedContents = contentsCache.get(directory)
    // An agent's root contains skills and is never a skill itself, whatever files it contains.
    const mayBeSkill = depth > 0 || !['user', 'project', 'managed', 'parked'].includes(root.kind)
    if (mayBeSkill && cachedContents?.source.kind === 'file') return addSkillEntry(directory, place, cachedContents)

    let entries: DirectoryEntry[]
    try {
      entries = listDirectoryEntries(directory)
    } catch (error) {
      // A name that is not valid UTF-8, as some archive extractors produce, can be listed but not opened.
      if (directory.includes('\uFFFD'))
        return addEntry(
          directory,
          place,
          createEmptyContents({ kind: 'unusable', cause: 'unreadable', detail: 'EILSEQ' }),
        )
      // A directory can be deleted between being listed and being read.
      return isNotFoundError(error)
        ? undefined
        : addEntry(directory, place, createEmptyContents(toUnusableSource(error)))
    }
    const skillFile = mayBeSkill ? findSkillFile(entries) : undefined
    if (skillFile) return addSkillEntry(directory, place, readContents(directory, entries, skillFile))

    const previousEntryCount = scanEntries.length
    if (depth === 1) remainingDirectoryCount = MAX_DIRECTORIES_SEARCHED
    if (--remainingDirectoryCount < 0) return
    const nextVisitedPaths = [...visitedPaths, directory]
    const hasSiblings = depth === 1 && entries.filter(({ name }) => !SYSTEM_ENTRIES.has(name)).length > 1
    for (const entry of entries) {
      if (!isToolDirectory(joinChildPath(directory, entry.name)))
        visitEntry(directory, entry, place, nextVisitedPaths, hasSiblings)
    }
    if (depth === 1 && remainingDirectoryCount < 0) {
      addEntry(
        directory,
        place,
        createEmptyContents({ kind: 'unusable', cause: 'too-many-folders', detail: String(MAX_DIRECTORIES_SEARCHED) }),
      )
      return
    }
    const newEntries = scanEntries.slice(previousEntryCount)
    const misnamedFile =
      mayBeSkill && newEntries.every(isLoneFileOrUnusable) ? findMisnamedSkillFile(entries) : undefined
    if (misnamedFile && isMisnamedSkillEntry(directory, misnamedFile, place)) {
      scanEntries.length = previousEntryCount
      addEntry(directory, place, readContents(directory, entries, misnamedFile))
    } else if (
      depth === 1 &&
      newEntries.length === 0 &&
      !place.segments[0]?.startsWith('.') &&
      root.kind !== 'parked'
    ) {
      addEntry(directory, place, readContents(directory, entries))
    }
  }

  const isLink = isSymlink(root.path)
  if (isLink === undefined) return { scanEntries, traversedPaths }
  const rootLocation: SkillLocation = { root, segments: [], path: root.path, isLink, insideSkill: false }
  try {
    const realRoot = fs.realpathSync.native(root.path)
    traversedPaths.push(realRoot)
    if (!visitLinkText(realRoot, rootLocation)) visitDirectory(realRoot, rootLocation, [])
  } catch (error) {
    addEntry(root.path, rootLocation, createEmptyContents(toUnusableSource(error), [resolveSymlink(root.path)]))
  }
  return { scanEntries: isCustom ? excludeUnrelatedDirectories(scanEntries) : scanEntries, traversedPaths }
}

function isMisnamedSkillEntry(directory: string, entry: DirectoryEntry, place: SkillLocation): boolean {
  const source = readSource(joinChildPath(directory, entry.name), entry.isSymbolicLink())
  return isMisnamedSkill(entry.name, source.kind === 'file' ? source.bytes : new Uint8Array(), place)
}

const isLoneFileOrUnusable = ({ contents, isLoneFile }: ScanEntry) => isLoneFile || contents.source.kind === 'unusable'

/** In a repository whose skills are nested deeper, `docs` and `scripts` are not malformed skills. */
function excludeUnrelatedDirectories(scanEntries: ScanEntry[]): ScanEntry[] {
  const skills = scanEntries.filter((scanEntry) => !isLoneFileOrUnusable(scanEntry))
  const hasSkillsDirectory = skills.some(
    ({ place }) =>
      !place.insideSkill && place.segments.slice(0, -1).includes('skills') && !place.segments[0]?.startsWith('.'),
  )
  const isFlat = skills.length === 0 || (!hasSkillsDirectory && skills.some(({ place }) => place.segments.length <= 1))
  return scanEntries.filter(({ contents: { source }, place }) => {
    if (source.kind === 'file' || source.cause !== 'no-skill-file') return true
    return isFlat && !isNonSkillDirectory(place.segments[0] ?? '')
  })
}

/** Returns undefined if the path does not exist. */
function isSymlink(location: string): boolean | undefined {
  try {
    return fs.lstatSync(location, { throwIfNoEntry: false })?.isSymbolicLink()
  } catch (error) {
    return isNotFoundError(error) ? undefined : false
  }
}
