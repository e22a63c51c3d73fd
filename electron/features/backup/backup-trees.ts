import fs from 'node:fs'
import path from 'node:path'
import type { BackupOmission } from '../../../shared/backup/backup.ts'
import { ROOT_ENTRY } from '../../changes/history/tree.ts'
import { createYielder } from '../../platform/yielder.ts'
import { isWithin, isToolDirectory, getPathAndAncestors } from '../../platform/paths.ts'
import { BACKUP_LIMITS, createBackupTooLargeError, type ProgressListener } from './backup-format.ts'
import type { BackupLayout } from './backup-layout.ts'
import type { BackupObjects } from './backup-objects.ts'
import { toPortablePath, toRelativePath } from './backup-paths.ts'
import { getTreeName, isSafeRelativePath, type BackupNode, type BackupTree } from './backup-schema.ts'
import { resolveParentSymlinks } from '../../platform/real-path.ts'

interface ListedEntry {
  readonly file: string
  readonly location: string
  readonly stats: fs.Stats
}

export interface CapturedTrees {
  readonly trees: BackupTree[]
  readonly omissions: BackupOmission[]
  /** Returns the tree index and entry path for the real path `location`, if the backup contains it. */
  findEntry(location: string): { tree: number; file: string } | undefined
}

/** Directories that a package manager or an interpreter regenerates. A `venv` without `pyvenv.cfg` is user content. */
function isGeneratedDirectory(location: string): boolean {
  const name = path.basename(location)
  if (name === '.git' || !isToolDirectory(location)) return false
  return !name.endsWith('venv') || fs.existsSync(path.join(location, 'pyvenv.cfg'))
}

type ReportOmission = (file: string, reason: BackupOmission['why']) => void

/** Lists parents before children. Never follows symlinks. */
async function listEntries(
  treeRoot: string,
  layout: BackupLayout,
  reportOmission: ReportOmission,
): Promise<ListedEntry[]> {
  const entries: ListedEntry[] = []
  const queue = [ROOT_ENTRY]
  const yieldIfNeeded = createYielder()
  for (const file of queue) {
    const location = path.join(treeRoot, file)
    if (file !== ROOT_ENTRY && (layout.excludedPaths.has(location) || layout.locations.has(location))) continue
    try {
      const stats = fs.lstatSync(location)
      const isSupported = stats.isDirectory() || stats.isFile() || stats.isSymbolicLink()
      if (stats.isDirectory() && isGeneratedDirectory(location)) reportOmission(file, 'working')
      else if (!isSupported || (file !== ROOT_ENTRY && !isSafeRelativePath(file))) reportOmission(file, 'unreadable')
      else {
        if (stats.isFile()) fs.accessSync(location, fs.constants.R_OK)
        const names = stats.isDirectory() ? fs.readdirSync(location).sort() : []
        for (const name of names) queue.push(path.posix.join(file, name))
        entries.push({ file, location, stats })
      }
    } catch {
      reportOmission(file, 'unreadable')
    }
    if (queue.length > BACKUP_LIMITS.entries) throw createBackupTooLargeError()
    await yieldIfNeeded()
  }
  return entries
}

/** Throws before any file is read. Identical files are stored once, so each distinct size is counted once. */
function assertWithinLimit(entries: readonly ListedEntry[]): void {
  const sizes = new Set(entries.filter(({ stats }) => stats.isFile()).map(({ stats }) => stats.size))
  if (sizes.values().reduce((sum, size) => sum + size, 0) > BACKUP_LIMITS.unpackedBytes)
    throw createBackupTooLargeError()
}

/** Resolves one level of the symlink `link`. */
export function resolveLinkTarget(link: string, target: string): string {
  const location = path.resolve(link, '..', target)
  try {
    return resolveParentSymlinks(location)
  } catch {
    return location
  }
}

export async function captureTrees(
  layout: BackupLayout,
  objects: BackupObjects,
  home: string,
  onProgress: ProgressListener,
): Promise<CapturedTrees> {
  const omissions: BackupOmission[] = []
  const listings = []
  for (const [treeRoot, location] of layout.locations) {
    const reportOmission: ReportOmission = (file, reason) =>
      void omissions.push({ file: path.posix.join(getTreeName({ location }), file), why: reason })
    const entries = await listEntries(treeRoot, layout, reportOmission)
    if (entries.length > 0) listings.push({ treeRoot, location, entries, reportOmission })
  }
  const allEntries = listings.flatMap(({ entries }) => entries)
  assertWithinLimit(allEntries)
  const capturedPaths = new Set(allEntries.map(({ location }) => location))
  const treeIndexes = new Map(listings.map(({ treeRoot }, index) => [treeRoot, index]))

  function findEntry(location: string) {
    const treeRoot = capturedPaths.has(location)
      ? getPathAndAncestors(location).find((ancestor) => treeIndexes.has(ancestor))
      : undefined
    return treeRoot === undefined
      ? undefined
      : { tree: treeIndexes.get(treeRoot) ?? 0, file: toRelativePath(treeRoot, location) }
  }

  function captureLink({ file, location }: ListedEntry, treeRoot: string, reportOmission: ReportOmission): BackupNode {
    const target = fs.readlinkSync(location)
    const resolvedTarget = resolveLinkTarget(location, target)
    const reference = findEntry(resolvedTarget)
    if (!reference && !isWithin(treeRoot, resolvedTarget) && fs.existsSync(location)) reportOmission(file, 'link')
    const portablePath = path.isAbsolute(target) ? toPortablePath(home, target) : ''
    return portablePath.startsWith('~')
      ? { type: 'link', target: portablePath, isHomeRelative: true, reference }
      : { type: 'link', target, reference }
  }

  const trees: BackupTree[] = []
  let capturedCount = 0
  const yieldIfNeeded = createYielder()
  for (const { treeRoot, location, entries, reportOmission } of listings) {
    const tree: BackupTree = { location, entries: [] }
    for (const entry of entries) {
      onProgress(capturedCount++, allEntries.length)
      const { file, stats } = entry
      const mode = stats.mode & 0o777
      if (stats.isSymbolicLink()) tree.entries.push([file, captureLink(entry, treeRoot, reportOmission)])
      else if (stats.isDirectory()) tree.entries.push([file, { type: 'folder', mode }])
      else tree.entries.push([file, { type: 'file', hash: objects.addFile(entry.location), mode }])
      await yieldIfNeeded()
    }
    trees.push(tree)
  }
  return { trees, omissions, findEntry }
}
