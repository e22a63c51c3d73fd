import fs from 'node:fs'
import path from 'node:path'
import { MAX_RETAINED_FILE_BYTES } from '../../../shared/changes/retention.ts'

import { getErrorCode, isNotFoundError } from '../../platform/file-errors.ts'
import { isWithin, SKIPPED_DIRECTORIES } from '../../platform/paths.ts'
import { resolveSymlink, MAX_ENTRIES_PER_SKILL } from '../../library/read-directory.ts'
import { createFileNode, computeSha256, isSkillEntryPath, isSkillFile, getSingleEntryName, ROOT_ENTRY } from './tree.ts'
import type { FileNode, TreeNode, SnapshotTarget, FileTree } from './tree.ts'

/** Above this total size, the largest files are excluded from a version. */
export const MAX_SNAPSHOT_BYTES = 250_000_000
/** The coarsest timestamp resolution of any file system. */
const TIMESTAMP_RESOLUTION_MS = 2_000

interface PathStats {
  readonly location: string
  readonly stats: fs.Stats
}

export interface TreeListingEntry extends PathStats {
  readonly file: string
  readonly isExcluded?: boolean
  /** The target of a SKILL.md symlink that points outside its directory. */
  readonly linkedFile?: PathStats
}

export interface TreeListing {
  readonly entries: readonly TreeListingEntry[]
  /** Other tools' working directories, such as `.git`. */
  readonly skipped: readonly string[]
}

/** Called with each file that is read, and its path. */
export type FileReadListener = (node: FileNode, bytes: Uint8Array, location: string) => void

export function lstatIfExists(location: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(location, { throwIfNoEntry: false })
  } catch (error) {
    if (isNotFoundError(error)) return undefined
    throw error
  }
}

const isAccessError = (error: unknown) => ['EACCES', 'EPERM', 'EBUSY'].includes(getErrorCode(error) ?? '')

function findExternalLinkTarget(link: string, directory: string): PathStats | undefined {
  const location = resolveSymlink(link)
  const stats = isWithin(directory, location) ? undefined : lstatIfExists(location)
  return stats?.isFile() ? { location, stats } : undefined
}

function applySizeBudget(entries: TreeListingEntry[]): TreeListingEntry[] {
  let totalBytes = 0
  const overBudgetEntries = new Set(
    entries
      .filter(({ stats }) => stats.isFile())
      .sort((a, b) => a.stats.size - b.stats.size)
      .filter(({ stats }) => (totalBytes += stats.size) > MAX_SNAPSHOT_BYTES),
  )
  return entries.map((entry) => (overBudgetEntries.has(entry) ? { ...entry, isExcluded: true } : entry))
}

/**
 * Lists entries without reading files or following symlinks. Returns undefined when `snapshotTarget.path` does not
 * exist.
 */
export function listTree(snapshotTarget: SnapshotTarget): TreeListing | undefined {
  const rootStats = lstatIfExists(snapshotTarget.path)
  if (!rootStats) return undefined
  const entries: TreeListingEntry[] = [
    {
      file: snapshotTarget.kind === 'folder' ? ROOT_ENTRY : getSingleEntryName(snapshotTarget),
      location: snapshotTarget.path,
      stats: rootStats,
    },
  ]
  const skipped: string[] = []
  for (const [index, directory] of entries.entries()) {
    if (!directory.stats.isDirectory() || snapshotTarget.kind !== 'folder') continue
    try {
      const names = fs.readdirSync(directory.location).sort()
      if (entries.length + names.length > MAX_ENTRIES_PER_SKILL && index > 0) {
        entries[index] = { ...directory, isExcluded: true }
        continue
      }
      for (const name of names) {
        const file = index === 0 ? name : `${directory.file}/${name}`
        const location = directory.location + path.sep + name
        const stats = SKIPPED_DIRECTORIES.has(name) || !isSkillEntryPath(name) ? undefined : lstatIfExists(location)
        const isLinkedSkillFile = stats?.isSymbolicLink() && isSkillFile(file)
        if (!stats) skipped.push(file)
        else
          entries.push({
            file,
            location,
            stats,
            linkedFile: isLinkedSkillFile ? findExternalLinkTarget(location, snapshotTarget.path) : undefined,
          })
      }
    } catch (error) {
      if (index === 0 || !isAccessError(error)) throw error
      entries[index] = { ...directory, isExcluded: true }
    }
  }
  return { entries: applySizeBudget(entries), skipped }
}

/**
 * Equal fingerprints mean that nothing changed. Returns undefined while a further change could get the same timestamp.
 */
export function computeStatFingerprint({ entries }: TreeListing): string | undefined {
  const allStats = entries.flatMap(({ stats, linkedFile }) => (linkedFile ? [stats, linkedFile.stats] : [stats]))
  if (allStats.some((stats) => stats.ctimeMs > Date.now() - TIMESTAMP_RESOLUTION_MS)) return undefined
  return computeSha256(allStats.map(({ ino, size, mtimeMs, ctimeMs }) => `${ino} ${size} ${mtimeMs} ${ctimeMs}`).join())
}

export function readNode(
  { location, stats, isExcluded, linkedFile }: Omit<TreeListingEntry, 'file'>,
  onRead?: FileReadListener,
): TreeNode {
  if (stats.isSymbolicLink()) {
    const content = linkedFile && readNode(linkedFile, onRead)
    return { type: 'link', target: fs.readlinkSync(location), ...(content?.type === 'file' && { content }) }
  }
  if (stats.isDirectory())
    return isExcluded ? { type: 'not-kept', size: 0 } : { type: 'folder', mode: stats.mode & 0o777 }
  if (isExcluded || !stats.isFile() || stats.size > MAX_RETAINED_FILE_BYTES)
    return { type: 'not-kept', size: stats.size }
  let bytes: Uint8Array
  try {
    bytes = fs.readFileSync(location)
  } catch (error) {
    if (isAccessError(error)) return { type: 'not-kept', size: stats.size }
    throw error
  }
  const node = createFileNode(bytes, stats.mode)
  onRead?.(node, bytes, location)
  return node
}

/** Returns null when `location` does not exist. */
export function readNodeIfExists(location: string, onRead?: FileReadListener): TreeNode | null {
  const stats = lstatIfExists(location)
  return stats ? readNode({ location, stats }, onRead) : null
}

export function readTree(listing: TreeListing | undefined, onRead?: FileReadListener): FileTree {
  return listing?.entries.map((entry) => [entry.file, readNode(entry, onRead)]) ?? []
}
