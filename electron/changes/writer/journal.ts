import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import type { RecordWrite } from '../../../shared/changes/change.ts'
import type { History } from '../history/history.ts'
import { listDirectoryNames, readJsonRecord, writePrivateFile, writeJsonRecord } from '../../storage/private-file.ts'
import { lstatIfExists } from '../history/read-tree.ts'
import { changeCauseSchema, symlinkRecordSchema } from '../history/version-store.ts'
import { snapshotTargetSchema } from '../history/tree.ts'
import { createYielder } from '../../platform/yielder.ts'
import {
  ChangedOnDiskError,
  operationSchema,
  invertOperation,
  type Operation,
  listOperationPaths,
} from './operation.ts'
import { performOperation, type TrashFunction, type OperationContext } from './perform.ts'
import { overwriteFileInPlace, getSiblingTempPath } from './replace-file.ts'
import { existsWithExactCase } from './path-case.ts'
import { toUserFacingWriteError } from '../../platform/write-errors.ts'
import { invertRecordWrites, performRecordWrite, recordWriteSchema } from '../../storage/record-write.ts'
import { isWithin } from '../../platform/paths.ts'
import { removePath } from '../../platform/retry-locked.ts'

/** Version 2 adds `records`, which a release that supports only version 1 would silently drop. */
const RECORDS_JOURNAL_VERSION = 2

const journalEntrySchema = z.object({
  time: z.string(),
  cause: changeCauseSchema,
  operations: z.array(operationSchema),
  subjects: z.array(snapshotTargetSchema.extend({ links: z.array(symlinkRecordSchema).optional() })),
  records: z.array(recordWriteSchema.extend({ skillPath: z.string() })).optional(),
})
export type JournalEntry = z.infer<typeof journalEntrySchema>

/** Fixed width, so that updating the position never needs additional disk space. */
const formatPosition = (position: number) => String(position).padStart(9, '0')

/**
 * A change in progress. Operations before `position` are complete, the one at it may be, and later ones have not
 * started. Records are written after the last operation, and reverted before it.
 */
export class Journal {
  readonly id: string
  readonly entry: JournalEntry
  private readonly context: OperationContext
  private readonly basePath: string

  private constructor(id: string, entry: JournalEntry, history: History, trash?: TrashFunction) {
    this.id = id
    this.entry = entry
    this.basePath = path.join(history.directory, 'journal', id)
    this.context = { history, trash, changeId: id, stagingPath: `${this.basePath}.tmp` }
  }

  static begin(id: string, entry: JournalEntry, history: History, trash?: TrashFunction): Journal {
    const journal = new Journal(id, entry, history, trash)
    writePrivateFile(`${journal.basePath}.position`, formatPosition(0), false)
    const { records, ...baseEntry } = entry
    const content = records?.length ? { ...entry, version: RECORDS_JOURNAL_VERSION } : baseEntry
    writeJsonRecord(`${journal.basePath}.json`, content, true)
    return journal
  }

  /** While the lock is held, these are the changes whose process crashed. */
  static listAll(history: History, trash?: TrashFunction): Journal[] {
    return Journal.readEntries(history).flatMap(({ file, entry }) =>
      entry ? new Journal(path.parse(file).name, entry, history, trash) : [],
    )
  }

  /** Requires the history lock. */
  static quarantineCorruptEntries(history: History): void {
    for (const { file, entry } of Journal.readEntries(history))
      if (!entry) history.corruptFileHandler.quarantineFile(file)
  }

  private static readEntries(history: History) {
    const directory = path.join(history.directory, 'journal')
    const files = listDirectoryNames(directory).flatMap((name) =>
      name.endsWith('.json') ? path.join(directory, name) : [],
    )
    return files.map((file) => ({ file, entry: readJsonRecord(file, journalEntrySchema, RECORDS_JOURNAL_VERSION) }))
  }

  get position(): number {
    const file = `${this.basePath}.position`
    return (lstatIfExists(file) && Number(fs.readFileSync(file, 'utf8'))) || 0
  }

  async rollForward(): Promise<void> {
    const yieldIfDue = createYielder()
    const startPosition = this.position
    for (const [offset, operation] of this.entry.operations.slice(startPosition).entries()) {
      await performOperation(operation, this.context)
      this.writePosition(startPosition + offset + 1)
      await yieldIfDue()
    }
    this.syncKeysToPosition(this.entry.operations.length)
    this.writeRecords(this.entry.records ?? [])
  }

  async rollBack(): Promise<void> {
    const yieldIfDue = createYielder()
    const startPosition = this.position
    if (startPosition >= this.entry.operations.length) this.writeRecords(invertRecordWrites(this.entry.records))
    for (let position = Math.min(startPosition, this.entry.operations.length - 1); position >= 0; position--) {
      const operation = this.entry.operations[position] as Operation
      this.writePosition(position)
      if (position === startPosition && operation.type === 'move' && existsWithExactCase(operation.path)) continue
      try {
        for (const inverse of invertOperation(operation)) await performOperation(inverse, this.context)
      } catch (error) {
        // The change stopped at this operation, so the conflicting state at its path was not caused by the change.
        if (position !== startPosition || !(error instanceof ChangedOnDiskError)) throw error
      }
      await yieldIfDue()
    }
    this.syncKeysToPosition(0)
  }

  /** For a change that is left incomplete: writes the records of the skills that have no remaining operation. */
  writeRecordsOfCompletedSkills(): void {
    const { operations, records = [] } = this.entry
    const remainingPaths = listOperationPaths(operations.slice(this.position))
    this.writeRecords(
      records.filter(({ skillPath }) => !remainingPaths.some((location) => isWithin(skillPath, location))),
    )
  }

  /** All keys are in one file, so they are written together instead of per operation. */
  syncKeysToPosition(position: number): void {
    const { operations } = this.entry
    const replayedOperations = [
      ...operations.slice(position).reverse().flatMap(invertOperation),
      ...operations.slice(0, position),
    ]
    this.context.history.keys.assignKeys(
      replayedOperations.flatMap((operation) =>
        operation.type === 'key' ? [[operation.path, operation.to] as const] : [],
      ),
    )
  }

  /** Removes the interrupted operation's temporary file, and repairs a hard-linked file that 0.1.0 wrote partially. */
  cleanUpInterruptedOperation(): void {
    removePath(this.context.stagingPath, { force: true })
    const currentOperation = this.entry.operations[this.position]
    for (const operation of currentOperation ? [currentOperation, ...invertOperation(currentOperation)] : []) {
      const tempPath = getSiblingTempPath(operation.path, this.id)
      if (lstatIfExists(tempPath)) fs.unlinkSync(tempPath)
    }
    if (
      currentOperation?.type !== 'put' ||
      currentOperation.from?.type !== 'file' ||
      currentOperation.to?.type !== 'file'
    )
      return
    const stats = lstatIfExists(currentOperation.path)
    if (!stats?.isFile() || stats.nlink < 2) return
    const [oldBytes, newBytes] = [currentOperation.from, currentOperation.to].map(({ hash }) =>
      this.context.history.objects.findObject(hash),
    )
    const actualBytes = fs.readFileSync(currentOperation.path)
    const isPartialWrite = actualBytes.every((byte, i) => byte === oldBytes?.[i] || byte === newBytes?.[i])
    if (oldBytes && newBytes && isPartialWrite && !actualBytes.equals(oldBytes) && !actualBytes.equals(newBytes))
      overwriteFileInPlace(currentOperation.path, oldBytes)
  }

  close(): void {
    for (const extension of ['json', 'position']) removePath(`${this.basePath}.${extension}`, { force: true })
  }

  private writeRecords(writes: readonly RecordWrite[]): void {
    for (const write of writes) {
      try {
        performRecordWrite(write, (notice) => this.context.history.emit('noticePosted', notice))
      } catch (error) {
        throw toUserFacingWriteError(error, write.file)
      }
    }
  }

  private writePosition(position: number): void {
    const flag = fs.constants.O_WRONLY | fs.constants.O_CREAT
    const descriptor = fs.openSync(`${this.basePath}.position`, flag, 0o600)
    try {
      fs.writeSync(descriptor, formatPosition(position))
    } finally {
      fs.closeSync(descriptor)
    }
  }
}
