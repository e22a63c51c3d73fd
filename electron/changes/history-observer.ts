import { setTimeout as sleep } from 'node:timers/promises'
import { createMessage, type Message } from '../../shared/messages/message.ts'
import { isReadOnly, type Skill } from '../../shared/skill/skill.ts'
import type { Library } from '../library/library.ts'
import type { EventBus } from '../platform/events.ts'
import { describeWriteError } from '../platform/write-errors.ts'
import { createYielder } from '../platform/yielder.ts'
import { Journal } from './writer/journal.ts'
import { listSkillSymlinks } from './writer/write-policy.ts'
import type { History } from './history/history.ts'
import { toSnapshotTarget } from './history/tree.ts'
import { applyRetentionPolicy } from './history/maintenance.ts'

/** Lets the window open first, and lets another program finish writing its files. */
const START_DELAY_MS = 400
/** The lock is held for about this long, then released for the same duration. */
const TIME_SLICE_MS = 20
/** The minimum interval between `historyChanged` events while a whole library is being recorded. */
const EVENT_THROTTLE_MS = 300

export const createPausedMessage = (error: unknown): Message =>
  createMessage('history.paused', { cause: describeWriteError(error) })

/** Records each skill's first version and its external changes, in the background. */
export class HistoryObserver {
  private readonly library: Library
  private readonly events: EventBus
  private readonly history: History
  /** A stack, so changed skills are recorded before those that only await their initial scan. */
  private readonly pendingSkills: Skill[]
  /** Keys of the skills that may have been deleted. Undefined at startup, which means every key. */
  private deletionCandidates?: Set<string>
  private isRetentionApplied = false
  private readonly abortController = new AbortController()
  private activeRun?: Promise<void>
  private eventTimer?: NodeJS.Timeout
  private readonly unsubscribe: () => void

  constructor(library: Library, history: History, events: EventBus) {
    this.library = library
    this.events = events
    this.history = history
    this.pendingSkills = library.state.skills.toReversed()
    this.unsubscribe = library.onChange((state, previous) => {
      for (const skill of state.skills) if (previous.byId.get(skill.id) !== skill) this.pendingSkills.push(skill)
      const removedOrChangedSkills = previous.skills.filter((skill) => state.byId.get(skill.id) !== skill)
      for (const key of this.history.keys.indexSkillsByKey(removedOrChangedSkills).keys())
        this.deletionCandidates?.add(key)
      this.startProcessing()
    })
    this.startProcessing()
  }

  /** Resolves once all pending work is recorded. */
  async waitUntilIdle(): Promise<void> {
    while (this.activeRun) await this.activeRun
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.abortController.abort()
    this.unsubscribe()
    await this.waitUntilIdle()
    clearTimeout(this.eventTimer)
  }

  /** Bypasses the queue, for a skill whose history is about to be displayed. */
  recordImmediately(skill: Skill): Promise<boolean> {
    return this.history.lock.runExclusive(() => this.recordSkill(skill))
  }

  private startProcessing(): void {
    this.activeRun ??= this.processQueue()
      .catch((error: unknown) => void this.events.emit('noticePosted', createPausedMessage(error)))
      .finally(() => (this.activeRun = undefined))
  }

  private async processQueue(): Promise<void> {
    await this.sleepUnlessAborted(START_DELAY_MS)
    if (!this.deletionCandidates && !this.abortController.signal.aborted) await this.quarantineCorruptFiles()
    while (!this.abortController.signal.aborted) {
      // New skills are processed before missing ones, so that a rename is not recorded as a deletion.
      if (this.pendingSkills.length > 0) await this.runTimeSlice(() => this.recordNextSkill())
      else if (this.deletionCandidates?.size !== 0) await this.runTimeSlice(() => this.recordNextDeletion())
      else if (this.isRetentionApplied) return
      else {
        this.isRetentionApplied = true
        await applyRetentionPolicy(this.history, this.abortController.signal)
      }
    }
  }

  private quarantineCorruptFiles(): Promise<void> {
    return this.history.lock.runExclusive(() => {
      this.history.keys.quarantineIfCorrupt()
      Journal.quarantineCorruptEntries(this.history)
    })
  }

  /** `step` returns whether it changed the history, or undefined when no work is left. */
  private async runTimeSlice(step: () => Promise<boolean | undefined> | boolean | undefined): Promise<void> {
    await this.history.lock.runExclusive(async () => {
      const yieldIfDue = createYielder()
      const deadline = performance.now() + TIME_SLICE_MS
      do {
        const hasRecorded = await step()
        if (hasRecorded === undefined) return
        if (hasRecorded) this.scheduleChangeEvent()
        await yieldIfDue()
      } while (performance.now() < deadline)
    })
    await this.sleepUnlessAborted(TIME_SLICE_MS)
  }

  private scheduleChangeEvent(): void {
    this.eventTimer ??= setTimeout(() => {
      this.eventTimer = undefined
      this.events.emit('historyChanged', null)
    }, EVENT_THROTTLE_MS)
  }

  private sleepUnlessAborted(durationMs: number): Promise<void> {
    return sleep(durationMs, undefined, { signal: this.abortController.signal }).catch(() => {})
  }

  private async recordNextSkill(): Promise<boolean | undefined> {
    const skill = this.pendingSkills.pop()
    return skill && this.library.state.byId.get(skill.id) === skill && this.recordSkill(skill)
  }

  private recordNextDeletion(): boolean | undefined {
    this.deletionCandidates ??= new Set(this.history.records.listKeys())
    const [key] = this.pendingSkills.length === 0 ? this.deletionCandidates : []
    if (key === undefined) return undefined
    this.deletionCandidates.delete(key)
    return this.history.recordDeletion(key)
  }

  private async recordSkill(skill: Skill): Promise<boolean> {
    const { source } = skill
    // A plugin's skills are replaced entirely by each update, and cannot be restored to.
    if (isReadOnly(skill)) return false
    if (source.kind === 'unusable' && source.cause !== 'too-large') {
      const wasSkill = this.history.records.readLastSeen(this.history.keys.getKey(skill.path)) !== undefined
      if (!wasSkill || !['empty-folder', 'no-skill-file', 'dangling-link'].includes(source.cause)) return false
    }
    try {
      return await this.history.recordVersion(toSnapshotTarget(skill), { links: listSkillSymlinks(skill) })
    } catch (error) {
      // An error inside the skill is reported by the checks, and a deleted file triggers its own watcher event.
      const errorPath = (error as NodeJS.ErrnoException).path
      if (errorPath !== undefined && !errorPath.startsWith(this.history.directory)) return false
      throw error
    }
  }
}
