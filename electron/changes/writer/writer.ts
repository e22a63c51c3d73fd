import { randomUUID } from 'node:crypto'
import { basename } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type {
  ApplyResult,
  ChangePreview,
  InterruptedChange,
  ProposedChange,
  RecoveryChoice,
} from '../../../shared/changes/change.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import type { History } from '../history/history.ts'
import type { ChangeCause } from '../history/version-store.ts'
import { backUpGitDirectories } from '../history/repositories.ts'
import { isSkillEntryPath, toSnapshotTarget } from '../history/tree.ts'
import type { Library } from '../../library/library.ts'
import { createYielder } from '../../platform/yielder.ts'
import { isWithin } from '../../platform/paths.ts'
import { ChangePlan } from './change-plan.ts'
import { toFailureResult, toHistoryError } from './failure.ts'
import { Journal, type JournalEntry } from './journal.ts'
import {
  ChangedOnDiskError,
  listOperationNodes,
  invertOperation,
  listOperationPaths,
  type Operation,
  type PutOperation,
} from './operation.ts'
import { hasSameContent, type TrashFunction } from './perform.ts'
import { StepPlanner } from './step-planner.ts'
import { describePlan, type PlanDescription } from './preview.ts'
import { differsOnlyInCase, existsWithExactCase } from './path-case.ts'
import { getWritePolicy } from './write-policy.ts'
import { describeWriteError, toUserFacingWriteError } from '../../platform/write-errors.ts'
import { invertRecordWrites } from '../../storage/record-write.ts'

export interface WriterOptions {
  /** Without it, only entries that history stores completely can be deleted. */
  readonly trash?: TrashFunction
  /**
   * Finds a skill among the installed agents, so that their symlinks are updated when the library excludes those
   * agents.
   */
  readonly findInstalledSkill?: (skillPath: string) => Skill | undefined
  /** Receives the writer's warnings after a change is applied, for a caller that shows no preview. */
  readonly onWarning?: (warning: Message) => void
}

/** A change as previewed. Applying it performs exactly these operations, or none. */
export interface PreparedChange {
  readonly preview: ChangePreview
  readonly operations?: readonly Operation[]
}

/** The parts of a preview that applying the change needs. */
export type ConfirmedPreview = Omit<PreparedChange, 'preview'> & {
  readonly preview: Pick<ChangePreview, 'id' | 'notKept'>
}

/** `undo` reverts the whole change, unless a path that it modified has changed since. */
export type WriteOutcome =
  | { kind: 'applied'; undo(): Promise<ApplyResult>; describe(): PlanDescription }
  | Exclude<ApplyResult, { kind: 'applied' }>

const getCauseTitle = ({ title }: ChangeCause): Message => title ?? createMessage('history.reason.edit')
const createUndoCause = (cause: ChangeCause): ChangeCause => ({
  reason: 'undo',
  title: createMessage('change.undid', { title: getCauseTitle(cause) }),
})

/** Refers the user to the skill's history only for a file that has an earlier version there. */
function createUndoConflictError(
  { cause, subjects }: Omit<JournalEntry, 'time'>,
  inverse: PutOperation,
): UserFacingError {
  const values = { file: inverse.path }
  if (cause.reason === 'switch') return new UserFacingError('write.switchChangedSince', values)
  const isInSkill = subjects.some(({ kind, path }) => kind !== 'settings' && isWithin(path, inverse.path))
  return new UserFacingError(isInSkill && inverse.to ? 'write.changedSince' : 'write.changedSinceNoVersion', values)
}

/** The only code that changes a skill or an agent's settings: compare, snapshot, journal, write. */
export class Writer {
  private readonly library: Library
  private readonly options: WriterOptions
  private readonly history: History

  constructor(library: Library, history: History, options: WriterOptions = {}) {
    this.library = library
    this.options = options
    this.history = history
  }

  /** Never throws: a failure is returned as the preview's `blockingError`. */
  prepareChange(change: ProposedChange, { withDiffs = true } = {}): PreparedChange {
    const basePreview = { id: randomUUID(), reason: change.reason, title: change.title, warnings: change.warnings }
    try {
      const plan = this.createPlan(change, basePreview.id)
      const description = withDiffs
        ? describePlan(plan, this.library.host.home)
        : { files: [], notes: [], notKept: plan.unstoredFiles }
      const warnings = plan.warnings.length > 0 ? [...(change.warnings ?? []), ...plan.warnings] : change.warnings
      return { preview: { ...basePreview, ...description, warnings }, operations: plan.operations }
    } catch (error) {
      return {
        preview: { ...basePreview, files: [], notes: [], notKept: [], blockingError: describeWriteError(error) },
      }
    }
  }

  /**
   * Applies `change` atomically and refreshes the library. Without `confirmedPreview`, files that history cannot store
   * are never modified.
   */
  applyChange(change: ProposedChange, confirmedPreview?: ConfirmedPreview): Promise<WriteOutcome> {
    return this.runExclusive(async () => {
      const plan = this.createPlan(change, confirmedPreview?.preview.id ?? randomUUID())
      const { operations, contentLoaders, unstoredFiles } = plan
      const expectedOperations = confirmedPreview?.operations ?? operations
      const mismatchedOperation = [...operations, ...expectedOperations.slice(operations.length)].find(
        (_, i) => !isDeepStrictEqual(operations[i], expectedOperations[i]),
      )
      if (mismatchedOperation) throw new ChangedOnDiskError(mismatchedOperation.path)
      const confirmedFiles = new Set(confirmedPreview?.preview.notKept)
      const unconfirmedFiles = unstoredFiles.filter((file) => !confirmedFiles.has(file))
      if (unconfirmedFiles.length > 0) throw new UserFacingError('write.notKept', { files: unconfirmedFiles })

      const { reason, title, label } = change
      const records = change.records?.flatMap((record) => {
        const write = record.prepareWrite((skillPath) => plan.getPlannedKey(skillPath))
        return write ? { ...write, skillPath: record.skillPath } : []
      })
      const entry = {
        cause: { reason, title, label },
        operations,
        records,
        subjects: [...plan.snapshotTargets.values()],
      }
      const restoreGitDirectories = await backUpGitDirectories(this.history, plan.gitDirectories)
      await this.commitChange(entry, contentLoaders).catch((error: unknown) =>
        restoreGitDirectories().then(() => Promise.reject(error)),
      )
      for (const warning of plan.warnings) this.options.onWarning?.(warning)
      return {
        kind: 'applied',
        // Uses `bind`, since a closure would retain all of the plan's content for as long as the change can be undone.
        undo: this.undoChange.bind(this, entry, restoreGitDirectories),
        describe: () => describePlan(plan, this.library.host.home),
      }
    })
  }

  /**
   * Records `bytes` in history without saving them, as when the user resolves a conflict in favor of the other side.
   */
  async recordUnsavedText(skill: Skill, file: string, bytes: Uint8Array): Promise<void> {
    if (!isSkillEntryPath(file)) throw new UserFacingError('write.leavesSkill', { file })
    await this.history.lock
      .runExclusive(() => this.history.recordUnsavedText(toSnapshotTarget(skill), file, bytes))
      .catch((error: unknown) => Promise.reject(toHistoryError(error, this.history.directory)))
  }

  /**
   * Lists the changes interrupted by a crash. Deletes their temporary files, and finalizes those that had completed.
   */
  async listInterruptedChanges(): Promise<InterruptedChange[]> {
    if (Journal.listAll(this.history).length === 0) return []
    return this.history.lock.runExclusive(async () => {
      const interruptedChanges: InterruptedChange[] = []
      for (const journal of Journal.listAll(this.history)) {
        const { cause, time, operations, subjects } = journal.entry
        journal.cleanUpInterruptedOperation()
        // If its records cannot be written, the change stays listed, and finishing it reports the cause.
        const isFinished =
          journal.position >= operations.length &&
          (await journal.rollForward().then(
            () => true,
            () => false,
          ))
        if (isFinished) await this.finalizeChange(journal, cause)
        else
          interruptedChanges.push({
            id: journal.id,
            title: getCauseTitle(cause),
            time,
            names: subjects.map(({ path }) => basename(path)),
          })
      }
      return interruptedChanges.sort((a, b) => b.time.localeCompare(a.time))
    })
  }

  recoverChange(id: string, choice: RecoveryChoice): Promise<ApplyResult> {
    return this.runExclusive(async () => {
      const journal = Journal.listAll(this.history, this.options.trash).find((candidate) => candidate.id === id)
      if (!journal) return { kind: 'applied' }
      const { cause, operations } = journal.entry
      journal.cleanUpInterruptedOperation()
      journal.syncKeysToPosition(journal.position)
      try {
        if (choice === 'leave') journal.writeRecordsOfCompletedSkills()
        else {
          await this.recordSnapshots(journal.entry, {
            reason: cause.reason,
            title: createMessage('change.partly', { title: getCauseTitle(cause) }),
          })
          await (choice === 'finish' ? journal.rollForward() : journal.rollBack())
        }
        await this.finalizeChange(journal, choice === 'undo' ? createUndoCause(cause) : cause)
      } finally {
        this.library.refresh(listOperationPaths(operations))
      }
      return { kind: 'applied' }
    })
  }

  private createPlan(change: ProposedChange, id: string): ChangePlan {
    const plan = new ChangePlan(id, this.history)
    try {
      new StepPlanner(plan, getWritePolicy(this.library.state), this.options.findInstalledSkill).addSteps(change.steps)
    } catch (error) {
      throw toUserFacingWriteError(error)
    }
    return plan
  }

  private undoChange(
    entry: Omit<JournalEntry, 'time'>,
    restoreGitDirectories: () => Promise<void>,
  ): Promise<ApplyResult> {
    return this.runExclusive(async () => {
      const plan = new ChangePlan(randomUUID(), this.history)
      for (const operation of entry.operations.toReversed().flatMap(invertOperation)) {
        if (operation.type === 'move') {
          plan.movePath(operation.path, operation.to)
          continue
        }
        if (operation.type === 'put') {
          const currentNode = plan.getPlannedNode(operation.path)
          const isExpected =
            hasSameContent(operation.path, currentNode, operation.from) ||
            (!operation.from &&
              (hasSameContent(operation.path, currentNode, operation.to) ||
                !existsWithExactCase(plan.getOriginalPath(operation.path))))
          if (!isExpected) throw createUndoConflictError(entry, operation)
        }
        plan.addOperation(operation)
      }
      await this.commitChange(
        {
          ...entry,
          cause: createUndoCause(entry.cause),
          operations: plan.operations,
          records: invertRecordWrites(entry.records),
        },
        plan.contentLoaders,
      )
      await restoreGitDirectories()
      return { kind: 'applied' }
    })
  }

  private async commitChange(
    entry: Omit<JournalEntry, 'time'>,
    contentLoaders: ChangePlan['contentLoaders'],
  ): Promise<void> {
    const { history } = this
    const { operations, cause } = entry
    if (operations.length === 0 && !cause.label && !entry.records?.length) return
    for (const { path } of entry.subjects) history.recordDeletion(history.keys.getKey(path))
    await this.recordSnapshots(entry)

    await this.ensureObjectsStored(operations, contentLoaders)
    const journal = Journal.begin(
      randomUUID(),
      { ...entry, time: history.now().toISOString() },
      history,
      this.options.trash,
    )
    try {
      await journal.rollForward()
      await this.finalizeChange(journal, cause)
    } catch (error) {
      await journal
        .rollBack()
        .catch(() => Promise.reject(new UserFacingError('write.stuck', { cause: describeWriteError(error) })))
      journal.close()
      throw error
    } finally {
      this.library.refresh(listOperationPaths(operations))
    }
  }

  /** A change is applied and reverted from history, so every object must be stored before the first write. */
  private async ensureObjectsStored(
    operations: readonly Operation[],
    contentLoaders: ChangePlan['contentLoaders'],
  ): Promise<void> {
    const { objects } = this.history
    const yieldIfDue = createYielder()
    for (const operation of operations) {
      for (const node of listOperationNodes(operation)) {
        if (node?.type !== 'file') continue
        const isBeingReplaced = operation.type !== 'put' || node === operation.from
        const loadBytes = contentLoaders.get(node.hash) ?? (() => objects.readObject(node.hash, operation.path))
        objects.ensureObjectIntact(node.hash, loadBytes, isBeingReplaced)
        await yieldIfDue()
      }
    }
  }

  private async recordSnapshots(
    { subjects, operations }: Omit<JournalEntry, 'time'>,
    cause?: ChangeCause,
  ): Promise<void> {
    const caseRenamedPaths = new Set(
      listOperationPaths(
        operations.filter((operation) => operation.type === 'move' && differsOnlyInCase(operation.path, operation.to)),
      ),
    )
    const yieldIfDue = createYielder()
    for (const { links, ...snapshotTarget } of subjects) {
      // On a case-insensitive file system, both casings of a renamed directory resolve to it.
      if (caseRenamedPaths.has(snapshotTarget.path) && !existsWithExactCase(snapshotTarget.path)) continue
      await this.history.recordVersion(snapshotTarget, { cause, links, isBeforeWrite: cause === undefined })
      await yieldIfDue()
    }
  }

  private async finalizeChange(journal: Journal, cause: ChangeCause): Promise<void> {
    const { subjects, operations } = journal.entry
    try {
      await this.recordSnapshots(journal.entry, cause)
      const previousKeys = operations.flatMap((operation) => (operation.type === 'key' ? operation.from : []))
      const keys = [...subjects.map(({ path }) => this.history.keys.getKey(path)), ...previousKeys]
      for (const key of keys) this.history.recordDeletion(key, cause)
    } catch {
      // The new files are written and the old ones are stored. The next scan of the skill records the new state.
    }
    journal.close()
  }

  /** Steps and operations describe their own failures, so any other error comes from the data directory. */
  private runExclusive<Result extends ApplyResult>(job: () => Promise<Result>) {
    return this.history.lock
      .runExclusive(job)
      .catch((error: unknown) => toFailureResult(toHistoryError(error, this.history.directory)))
  }
}
