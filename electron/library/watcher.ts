import { setImmediate } from 'node:timers/promises'
import { DirectoryWatcher, type WatchList } from './directory-watcher.ts'
import type { Library } from './library.ts'
import { isWithin } from '../platform/paths.ts'

/** One save emits several events, which are debounced into one rescan. */
const DEBOUNCE_MS = 30
/** A continuous stream of events must not postpone the rescan indefinitely. */
const MAX_DEBOUNCE_MS = 250
/** The OS can drop events, and network drives may emit none. */
const VERIFY_INTERVAL_MS = 3 * 60_000
const POLL_INTERVAL_MS = 3_000
/** About 5 ms of comparisons between yields to the event loop. */
const SKILLS_PER_TICK = 100

export interface WatcherEvents {
  /** Called when the OS watch limit is reached. Changes are then detected by polling, within seconds. */
  onPolling(): void
  onError(error: unknown): void
}

/**
 * Where the search hit its directory limit, as it does in much of a home directory, only the skills already found are
 * watched.
 */
function computeWatchList({ watchList: { trees, watchedPaths }, state: { skills } }: Library): WatchList {
  const skipped = skills
    .filter(({ source }) => source.kind === 'unusable' && source.cause === 'too-many-folders')
    .map((skill) => skill.path)
  const nestedSkills = skills.filter(
    (skill) =>
      !skill.isStandaloneFile &&
      skipped.some((directory) => directory !== skill.path && isWithin(directory, skill.path)),
  )
  return { trees: [...trees, ...nestedSkills.map((skill) => skill.path)], skipped, watchedPaths }
}

/**
 * Keeps a library in sync with the disk. Events only indicate which paths to re-read; the scan is the source of truth.
 */
export class LibraryWatcher {
  private readonly library: Library
  private readonly events: WatcherEvents
  /** Undefined once the OS watch limit is reached. */
  private directoryWatcher?: DirectoryWatcher
  private readonly changedPaths = new Set<string>()
  private firstEventAtMs = 0
  private debounceTimer?: NodeJS.Timeout
  private verifyTimer?: NodeJS.Timeout
  private verificationQueue = Promise.resolve()
  private isVerificationQueued = false
  private isClosed = false
  private readonly unsubscribe: () => void

  constructor(library: Library, events: WatcherEvents) {
    this.library = library
    this.events = events
    this.directoryWatcher = new DirectoryWatcher(library.host.home, {
      onChange: (location) => this.handleChange(location),
      onResyncNeeded: () => void this.verifyNow(),
      onWatchLimitReached: () => this.fallBackToPolling(),
    })
    this.unsubscribe = library.onChange(() => this.updateWatches())
    this.updateWatches()
    this.scheduleVerification()
  }

  /** Checks for changes that emitted no event. Calls made during a running check are coalesced into the next one. */
  verifyNow(): Promise<void> {
    if (!this.isVerificationQueued) this.verificationQueue = this.verificationQueue.then(() => this.verify())
    this.isVerificationQueued = true
    return this.verificationQueue
  }

  async close(): Promise<void> {
    this.isClosed = true
    this.unsubscribe()
    clearTimeout(this.debounceTimer)
    clearTimeout(this.verifyTimer)
    await this.directoryWatcher?.close()
  }

  private async verify(): Promise<void> {
    this.isVerificationQueued = false
    const { skills, accountCopies } = this.library.state
    for (const [index, skill] of [...skills, ...accountCopies].entries()) {
      if (index % SKILLS_PER_TICK === 0) await setImmediate()
      if (this.library.hasChangedOnDisk(skill)) this.changedPaths.add(skill.path)
    }
    if (this.isClosed) return
    this.rescan()
    this.scheduleVerification()
  }

  private scheduleVerification(): void {
    clearTimeout(this.verifyTimer)
    this.verifyTimer = setTimeout(
      () => void this.verifyNow(),
      this.directoryWatcher ? VERIFY_INTERVAL_MS : POLL_INTERVAL_MS,
    )
  }

  private handleChange(location: string): void {
    this.changedPaths.add(location)
    if (!this.debounceTimer) this.firstEventAtMs = Date.now()
    else if (Date.now() - this.firstEventAtMs > MAX_DEBOUNCE_MS) return
    clearTimeout(this.debounceTimer)
    this.debounceTimer = setTimeout(() => this.rescan(), DEBOUNCE_MS)
  }

  private rescan(): void {
    const { state } = this.library
    const changedPaths = [...this.changedPaths]
    this.changedPaths.clear()
    clearTimeout(this.debounceTimer)
    this.debounceTimer = undefined
    try {
      this.library.refresh(changedPaths)
      // A new empty directory needs a watch, although it changes no skill.
      if (this.library.state === state) this.updateWatches()
    } catch (error) {
      this.events.onError(error)
    }
  }

  private updateWatches(): void {
    this.directoryWatcher?.updateWatches(computeWatchList(this.library))
  }

  private fallBackToPolling(): void {
    if (!this.directoryWatcher) return
    void this.directoryWatcher.close()
    this.directoryWatcher = undefined
    this.scheduleVerification()
    this.events.onPolling()
  }
}
