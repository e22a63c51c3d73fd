import type { ApplyResult, ChangePreview, ProposedChange } from '../../shared/changes/change.ts'
import { createMessage, UserFacingError, type Message } from '../../shared/messages/message.ts'
import type { Skill } from '../../shared/skill/skill.ts'
import type { ConfirmedPreview, WriteOutcome, Writer } from './writer/writer.ts'
import type { Library } from '../library/library.ts'
import type { EventBus } from '../platform/events.ts'
import { describeWriteError } from '../platform/write-errors.ts'

/** The maximum number of pending changes that can still be applied, and of applied changes that can still be undone. */
const MAX_RETAINED_CHANGES = 200

/**
 * Lets a feature update its own records. Both hooks run after the library is refreshed. If `onApplied` throws, the
 * change is undone.
 */
export interface ChangeHooks {
  onApplied?(): unknown
  onUndone?(): unknown
}

interface PendingChange {
  readonly change: ProposedChange
  readonly confirmedPreview?: ConfirmedPreview
  readonly hooks: ChangeHooks
}

export type AppliedOutcome = Extract<WriteOutcome, { kind: 'applied' }>
type HookFailure = { kind: 'hook-failed'; message: Message }

function requireApplied(outcome: WriteOutcome | HookFailure): AppliedOutcome {
  if (outcome.kind !== 'applied') throw new UserFacingError(outcome.message.id, outcome.message.values)
  return outcome
}

/** A change with the hooks that write its records. The window previews it, and a command applies it. */
export interface PlannedChange {
  readonly change: ProposedChange
  readonly hooks: ChangeHooks
}

function setBoundedEntry<Value>(entries: Map<string, Value>, id: string, value: Value): void {
  entries.set(id, value)
  for (const oldestId of entries.keys()) if (entries.size > MAX_RETAINED_CHANGES) entries.delete(oldestId)
}

const EXPIRED_RESULT: ApplyResult = { kind: 'failed', message: createMessage('change.expired') }

/** Stores the steps of each previewed change, so that the renderer needs only its id. */
export class PendingChangeStore {
  private readonly library: Library
  private readonly events: EventBus
  readonly writer: Writer
  private readonly pendingChanges = new Map<string, PendingChange>()
  private readonly appliedChanges = new Map<string, { undoChange(): Promise<ApplyResult>; hooks: ChangeHooks }>()

  constructor(library: Library, writer: Writer, events: EventBus) {
    this.library = library
    this.writer = writer
    this.events = events
  }

  /** Pass `withDiffs: false` for a change that the renderer summarizes itself. */
  previewChange(change: ProposedChange, hooks: ChangeHooks = {}, options?: { withDiffs: boolean }): ChangePreview {
    const { preview, operations } = this.writer.prepareChange(change, options)
    const { id, notKept } = preview
    setBoundedEntry(this.pendingChanges, id, {
      change,
      confirmedPreview: { preview: { id, notKept }, operations },
      hooks,
    })
    return preview
  }

  discardChange(id: string): void {
    this.pendingChanges.delete(id)
  }

  async applyChange(id: string): Promise<ApplyResult> {
    const pendingChange = this.pendingChanges.get(id)
    if (!pendingChange) return EXPIRED_RESULT
    // Removed while it is being applied, so that a double click applies it once.
    this.pendingChanges.delete(id)
    const outcome = await this.applyWithHooks(pendingChange)
    if (outcome.kind === 'applied') {
      setBoundedEntry(this.appliedChanges, id, { undoChange: outcome.undo, hooks: pendingChange.hooks })
      return { kind: 'applied' }
    }
    if (outcome.kind === 'hook-failed') return { kind: 'failed', message: outcome.message }
    this.pendingChanges.set(id, pendingChange)
    return outcome
  }

  /**
   * For a command. The user confirmed no preview, so a change to a file that history cannot store is rejected. Throws on
   * failure.
   */
  async applyChangeOrThrow(change: ProposedChange, hooks: ChangeHooks = {}): Promise<AppliedOutcome> {
    return requireApplied(await this.applyWithHooks({ change, hooks }))
  }

  private async applyWithHooks({
    change,
    confirmedPreview,
    hooks,
  }: PendingChange): Promise<WriteOutcome | HookFailure> {
    const outcome = await this.writer.applyChange(change, confirmedPreview)
    try {
      if (outcome.kind === 'changed-on-disk') this.library.refresh([outcome.path])
      if (outcome.kind === 'applied') await hooks.onApplied?.()
      return outcome
    } catch (error) {
      const cause = describeWriteError(error)
      const undoResult = outcome.kind === 'applied' ? await outcome.undo() : undefined
      const message =
        undoResult && undoResult.kind !== 'applied'
          ? createMessage('change.rollbackFailed', { cause, undoCause: undoResult.message })
          : cause
      return { kind: 'hook-failed', message }
    } finally {
      this.events.emit('historyChanged', null)
    }
  }

  async undoChange(id: string): Promise<ApplyResult> {
    const appliedChange = this.appliedChanges.get(id)
    if (!appliedChange) return EXPIRED_RESULT
    this.appliedChanges.delete(id)
    const result = await appliedChange.undoChange()
    if (result.kind === 'applied') await appliedChange.hooks.onUndone?.()
    else this.appliedChanges.set(id, appliedChange)
    this.events.emit('historyChanged', null)
    return result
  }

  /** Records `bytes`, which will not be saved to `file`, in the history of `skill`. */
  async recordUnsavedText(skill: Skill, file: string, bytes: Uint8Array): Promise<void> {
    await this.writer.recordUnsavedText(skill, file, bytes)
    this.events.emit('historyChanged', null)
  }
}

/** Returns hooks that call `emitChange` after the change is applied or undone. */
export const createEventHooks = (emitChange: (isUndone: boolean) => void): ChangeHooks => ({
  onApplied: () => emitChange(false),
  onUndone: () => emitChange(true),
})

/**
 * Returns hooks for records that are written with a change and rolled back on undo. `write` returns the rollback
 * function.
 */
export function createReversibleHooks(
  write: () => (() => void) | Promise<() => void>,
  emitChange: (isUndone: boolean) => void,
): ChangeHooks {
  let rollback: (() => void) | undefined
  return {
    async onApplied() {
      rollback = await write()
      emitChange(false)
    },
    onUndone() {
      rollback?.()
      emitChange(true)
    },
  }
}
