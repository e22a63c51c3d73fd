import fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { watch, type ChokidarOptions, type FSWatcher } from 'chokidar'
import { SKILL_FILE_NAME } from '../../shared/skill/skill.ts'
import { getErrorCode } from '../platform/file-errors.ts'
import { isWithin, isToolDirectory, getPathAndAncestors } from '../platform/paths.ts'
import { listDirectoryEntries } from '../platform/list-directory.ts'

/**
 * macOS and Windows watch a whole tree with one handle. Linux needs one per directory, and there a chokidar watcher
 * reads all its directories concurrently and iterates over all its handles for each deleted file. So a tree's
 * subdirectories are partitioned across watchers.
 */
const SPLITS_TREES = process.platform === 'linux'
/**
 * A watcher uses as much memory as two watched directories. Watchers start sequentially, which keeps peak memory low.
 */
const DIRECTORIES_PER_WATCHER = 32
/** Linux queues 16,384 events while the event loop is blocked, and silently drops the rest. */
const EVENT_OVERFLOW_THRESHOLD = 8_000

/**
 * `name` watches only the directory's own name and location, `entries` adds its direct children, and `tree` all
 * descendants.
 */
type WatchDepth = 'name' | 'entries' | 'tree'

interface WatchEntry {
  readonly watchDepth: WatchDepth
  readonly identity?: string
  readonly group: { readonly directories: readonly string[]; readonly watcher: FSWatcher }
}

export interface WatchList {
  /** Directories that are watched recursively. */
  readonly trees: readonly string[]
  /** Directories inside `trees` that are too large to watch. A tree nested inside one of them is still watched. */
  readonly skipped: readonly string[]
  /** Paths that are watched non-recursively. */
  readonly watchedPaths: readonly string[]
}

export interface WatchEvents {
  onChange(location: string): void
  /** Called when watchers have just started, or the OS may have dropped events. */
  onResyncNeeded(): void
  onWatchLimitReached(): void
}

/** A watch stays bound to its original inode, even after another directory replaces it at the same path. */
function getDirectoryIdentity(directory: string): string | undefined {
  try {
    const { ino, birthtimeMs } = fs.statSync(directory)
    return [ino, birthtimeMs].join()
  } catch {
    return undefined
  }
}

function listSubdirectories(directory: string): string[] {
  try {
    return listDirectoryEntries(directory)
      .flatMap((entry) => (entry.isDirectory() ? path.join(directory, entry.name) : []))
      .filter((subdirectory) => !isToolDirectory(subdirectory))
  } catch {
    return []
  }
}

/** A tree's ancestors are watched too, because renaming one of them emits no event inside the tree. */
function computeWatchDepths({ trees, skipped }: WatchList, home: string): Map<string, WatchDepth> {
  const treeRoots = new Set(trees)
  const watchDepths = new Map<string, WatchDepth>()
  for (const tree of treeRoots) {
    const ancestors = getPathAndAncestors(tree).slice(1)
    const enclosingDirectory = ancestors.find((directory) => treeRoots.has(directory) || skipped.includes(directory))
    if (enclosingDirectory !== undefined && treeRoots.has(enclosingDirectory)) continue
    if (enclosingDirectory === undefined)
      for (const directory of ancestors)
        if (!isWithin(directory, path.dirname(home))) watchDepths.set(directory, 'name')
    const subdirectories = SPLITS_TREES
      ? listSubdirectories(tree).filter((subdirectory) => !skipped.includes(subdirectory))
      : []
    const isSplit = subdirectories.length > DIRECTORIES_PER_WATCHER
    watchDepths.set(tree, isSplit ? 'entries' : 'tree')
    if (isSplit) for (const subdirectory of subdirectories) watchDepths.set(subdirectory, 'tree')
  }
  return watchDepths
}

/** Maintains OS watches on a changing list of paths. It reports the changed path, not the kind of change. */
export class DirectoryWatcher {
  private readonly home: string
  private readonly events: WatchEvents
  private readonly watchEntries = new Map<string, WatchEntry>()
  private pendingDirectories: [string, WatchDepth][] = []
  private pathWatch?: { key: string; includedPaths: ReadonlySet<string>; watcher: FSWatcher }
  private readonly startingWatchers = new Set<FSWatcher>()
  private skipped: readonly string[] = []
  private tickEventCount = 0

  constructor(home: string, events: WatchEvents) {
    this.home = home
    this.events = events
  }

  /** Must be called again after each event. */
  updateWatches(list: WatchList): void {
    if (!isDeepStrictEqual(list.skipped, this.skipped)) void this.close()
    this.skipped = list.skipped
    const watchDepths = computeWatchDepths(list, this.home)
    for (const [directory, { watchDepth }] of this.watchEntries)
      if (watchDepths.get(directory) !== watchDepth) this.unwatchGroup(directory)
    const unwatchedDirectories = [...watchDepths].filter(([directory]) => !this.watchEntries.has(directory))
    this.pendingDirectories = unwatchedDirectories.sort(([, a], [, b]) => Number(a === 'tree') - Number(b === 'tree'))
    this.updatePathWatch(list.watchedPaths)
    if (this.startingWatchers.size === 0) this.startNextGroup()
  }

  async close(): Promise<void> {
    const watchers = new Set([...this.watchEntries.values()].map(({ group }) => group.watcher))
    if (this.pathWatch) watchers.add(this.pathWatch.watcher)
    this.watchEntries.clear()
    this.pendingDirectories = []
    this.startingWatchers.clear()
    this.pathWatch = undefined
    await Promise.all([...watchers].map((watcher) => watcher.close()))
  }

  /** Watches only `watchedPaths`, so frequently changing siblings in the home directory add no overhead. */
  private updatePathWatch(watchedPaths: readonly string[]): void {
    const key = watchedPaths.join('\0')
    if (key === this.pathWatch?.key) return
    this.closePathWatch()
    if (watchedPaths.length === 0) return
    const includedPaths = new Set(watchedPaths.flatMap(getPathAndAncestors))
    const ignored = (file: string) => !includedPaths.has(path.resolve(file))
    this.pathWatch = {
      key,
      includedPaths,
      watcher: this.startWatcher([...new Set(watchedPaths)], { ignored, depth: 0 }),
    }
  }

  private startNextGroup(): void {
    const watchDepth = this.pendingDirectories[0]?.[1]
    if (!watchDepth) return
    const count = watchDepth === 'tree' ? DIRECTORIES_PER_WATCHER : 1
    const directories = this.pendingDirectories.splice(0, count).map(([directory]) => directory)
    // chokidar descends into a skipped directory that contains one of these, so its other contents must be excluded
    // too.
    const isInSkipped = (file: string) => this.skipped.some((directory) => isWithin(directory, file))
    const exceptions = directories.filter(isInSkipped)
    const isSkipped = (file: string) => isInSkipped(file) && !exceptions.some((directory) => isWithin(directory, file))
    const isExcluded = (file: string) => watchDepth !== 'tree' || isToolDirectory(file) || isSkipped(file)
    const ignored = (file: string) => isExcluded(path.resolve(file)) && !directories.includes(path.resolve(file))
    const watcher = this.startWatcher(directories, {
      ignored,
      followSymlinks: false,
      ...(watchDepth !== 'tree' && { depth: 0 }),
    })
    // chokidar emits no event for ignored paths, for a directory that is replaced by a copy, or for a write that leaves
    // a coarse modification time unchanged. For files other than SKILL.md, verification detects such a write.
    watcher.on('raw', (event, name, details) => {
      const { watchedPath } = details as { watchedPath: string }
      const entry = path.resolve(watchedPath, name ?? '')
      const isSkillFileWrite = event === 'change' && path.basename(entry) === SKILL_FILE_NAME
      if (watchDepth === 'entries' || isSkillFileWrite) this.events.onChange(entry)
      if (event === 'rename')
        for (const directory of [path.resolve(watchedPath), entry]) this.unwatchIfReplaced(directory)
    })
    const group = { directories, watcher }
    for (const directory of directories)
      this.watchEntries.set(directory, { watchDepth, group, identity: getDirectoryIdentity(directory) })
  }

  /** The next `updateWatches` call watches the replacement. */
  private unwatchIfReplaced(directory: string): void {
    const watchEntry = this.watchEntries.get(directory)
    if (!watchEntry || watchEntry.identity === getDirectoryIdentity(directory)) return
    if (watchEntry.watchDepth === 'tree') this.unwatchGroup(directory)
    else
      for (const otherDirectory of this.watchEntries.keys())
        if (isWithin(directory, otherDirectory)) this.unwatchGroup(otherDirectory)
    if (this.pathWatch?.includedPaths.has(directory)) this.closePathWatch()
    this.events.onChange(directory)
  }

  /** Closes the whole group's watcher, because a chokidar watcher gets slower with each `unwatch` call. */
  private unwatchGroup(directory: string): void {
    const { group } = this.watchEntries.get(directory) as WatchEntry
    for (const member of group.directories) this.watchEntries.delete(member)
    this.stopWatcher(group.watcher)
  }

  private closePathWatch(): void {
    if (this.pathWatch) this.stopWatcher(this.pathWatch.watcher)
    this.pathWatch = undefined
  }

  private startWatcher(paths: string[], options: ChokidarOptions): FSWatcher {
    const watcher = watch(paths, { ...options, ignoreInitial: true, ignorePermissionErrors: true, atomic: false })
    this.startingWatchers.add(watcher)
    return watcher
      .on('all', (_event, file) => this.events.onChange(path.resolve(file)))
      .on('raw', () => this.countEvent())
      .on('ready', () => {
        this.startingWatchers.delete(watcher)
        if (this.startingWatchers.size === 0) this.startNextGroup()
        if (this.startingWatchers.size === 0) this.events.onResyncNeeded()
      })
      .on('error', (error) => {
        // The scan reports any other directory error as a finding.
        if (['ENOSPC', 'EMFILE'].includes(getErrorCode(error) ?? '')) this.events.onWatchLimitReached()
      })
  }

  private stopWatcher(watcher: FSWatcher): void {
    void watcher.close()
    if (this.startingWatchers.delete(watcher)) this.events.onResyncNeeded()
  }

  /** Events lost in a queue overflow may have reported new directories, so all watches are restarted. */
  private countEvent(): void {
    if (this.tickEventCount++ === 0) setImmediate(() => (this.tickEventCount = 0))
    if (this.tickEventCount !== EVENT_OVERFLOW_THRESHOLD) return
    void this.close()
    this.events.onResyncNeeded()
  }
}
