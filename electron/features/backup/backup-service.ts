import { randomUUID } from 'node:crypto'
import path from 'node:path'
import type { BackupPreview, ProjectQuestion } from '../../../shared/backup/backup.ts'
import type { RestoreStage } from '../../../shared/ipc/backup.ts'
import { toErrorMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import type { History } from '../../changes/history/history.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import type { Library } from '../../library/library.ts'
import type { EventBus } from '../../platform/events.ts'
import type { JobRunner } from '../../platform/job-runner.ts'
import { toDisplayPath } from '../../platform/paths.ts'
import type { SettingsStore } from '../../storage/settings-store.ts'
import type { SkillDraftStore } from '../authoring/skill-draft-store.ts'
import type { DraftStore } from '../editor/draft-store.ts'
import { createSharingRecordHooks } from '../enablement/record-hooks.ts'
import type { SharingStore } from '../enablement/sharing-store.ts'
import type { SourceStore } from '../install/source-store.ts'
import type { SuiteStore } from '../trigger-tests/suite-store.ts'
import { readBackup, type Backup, type ProgressListener } from './backup-format.ts'
import { collectBackup, type BackupArchive } from './backup.ts'
import { resolveBareProjects } from './restore-legacy-projects.ts'
import { RestoreLog } from './restore-log.ts'
import { planRestore } from './restore-plan.ts'
import { matchProjects, type ProjectMapping } from './restore-projects.ts'
import { proposeSourceRecords, restoreRecords } from './restore-records.ts'
import { addRestoredScope } from './restore-scope.ts'

interface BackupDependencies {
  readonly library: Library
  readonly history: History
  readonly settings: SettingsStore
  readonly pendingChanges: PendingChangeStore
  readonly sharingStore: SharingStore
  readonly sourceStore: SourceStore
  readonly suiteStore: SuiteStore
  readonly draftStore: DraftStore
  readonly skillDraftStore: SkillDraftStore
  readonly jobRunner: JobRunner
  readonly events: EventBus
}

interface PendingRestore {
  readonly id: string
  readonly file: string
  /** Undefined until the file has been read, which may require a password. */
  backup?: Backup
  questions: readonly ProjectQuestion[]
}

/** Creates and restores backups. Retains only the latest pending backup and restore, to bound memory. */
export class BackupService {
  private readonly dependencies: BackupDependencies
  private readonly notify = (notice: Message) => void this.dependencies.events.emit('noticePosted', notice)
  private readonly restoreLog: RestoreLog
  private pendingBackup?: { id: string; unredacted: BackupArchive; redacted: BackupArchive }
  private pendingRestore?: PendingRestore

  constructor(dependencies: BackupDependencies) {
    this.dependencies = dependencies
    this.restoreLog = new RestoreLog(dependencies.library.host.dataDir, this.notify)
  }

  /** Collects a backup and writes it to `file`, unless `isDryRun` is set. Without `password`, secrets are withheld. */
  createBackup(file: string, { password, isDryRun }: { password?: string; isDryRun?: boolean } = {}) {
    return this.runJob('backup', async (onProgress) => {
      const collected = await collectBackup(this.dependencies, this.notify, onProgress)
      const backup = password ? { ...collected, withheld: [] } : await collected.redact(onProgress)
      if (!isDryRun) await backup.write(file, { password, onProgress })
      return { summary: backup.summary, withheld: backup.withheld }
    })
  }

  /** Collects a backup for `saveBackup`, and lists what it would withhold without a password. */
  previewBackup(): Promise<BackupPreview & { id: string }> {
    return this.runJob('backup', async (onProgress) => {
      const unredacted = await collectBackup(this.dependencies, this.notify, onProgress)
      const redacted = await unredacted.redact(onProgress)
      this.pendingBackup = { id: randomUUID(), unredacted, redacted }
      return { id: this.pendingBackup.id, ...unredacted.summary, withheld: redacted.withheld }
    })
  }

  async saveBackup(id: string, file: string, password?: string): Promise<void> {
    if (this.pendingBackup?.id !== id) throw new UserFacingError('change.expired')
    const archive = password ? this.pendingBackup.unredacted : this.pendingBackup.redacted
    await this.runJob('backup', (onProgress) => archive.write(file, { password, onProgress }))
  }

  /** Frees the pending backup or restore with `id`, and cancels its job. */
  discardPending(id: string): void {
    if (this.pendingBackup?.id === id) {
      this.pendingBackup = undefined
      this.dependencies.jobRunner.cancelJob('backup')
    }
    if (this.pendingRestore?.id === id) {
      this.pendingRestore = undefined
      this.dependencies.jobRunner.cancelJob('backup-restore')
    }
  }

  openBackup(file: string, password?: string): Promise<Backup> {
    return this.runJob('backup-restore', async (onProgress) =>
      resolveBareProjects(this.dependencies.library, await readBackup(file, password, onProgress)),
    )
  }

  /** Returns a pending change. Applying it is a journaled write, so it cannot be canceled, but can be undone. */
  async previewRestore(backup: Backup, mapping: ProjectMapping) {
    const { settings, events, suiteStore, draftStore, sourceStore, pendingChanges } = this.dependencies
    const stores = { ...this.dependencies, restoreLog: this.restoreLog }
    const { change, summary, ...targets } = await this.runJob('backup-restore', (onProgress) =>
      planRestore(stores, backup, mapping, onProgress),
    )
    const writeRecords = async () => {
      const revertScope = addRestoredScope(settings, targets.scope)
      const revertRecords = await restoreRecords(stores, backup, targets, this.notify)
      const revertSkillDrafts = stores.skillDraftStore.addMissingDrafts(backup.skillDrafts ?? [])
      return () => {
        revertSkillDrafts()
        revertRecords()
        revertScope()
      }
    }
    const hooks = createSharingRecordHooks(events, writeRecords, () => {
      suiteStore.reload()
      draftStore.loadDrafts()
      events.emit('draftsChanged', null)
      events.emit('sourcesChanged', null)
      events.emit('outputTestsChanged', null)
    })
    const records = [...(change.records ?? []), ...proposeSourceRecords(sourceStore, backup, targets)]
    // Omits diffs: the summary lists the skills, and the text of every file is too large to send over IPC or to review.
    const preview = pendingChanges.previewChange({ ...change, records }, hooks, { withDiffs: false })
    return { summary, preview, warnings: change.warnings ?? [] }
  }

  /** Starts a restore that asks for the password and the ambiguous projects in stages. */
  startRestore(file: string): Promise<RestoreStage> {
    this.pendingRestore = { id: randomUUID(), file, questions: [] }
    return this.continueRestore(this.pendingRestore.id)
  }

  async continueRestore(
    id: string,
    password?: string,
    candidateIndexes: readonly (number | null)[] = [],
  ): Promise<RestoreStage> {
    const { library } = this.dependencies
    const restore = this.pendingRestore
    if (restore?.id !== id) throw new UserFacingError('change.expired')
    try {
      restore.backup ??= await this.openBackup(restore.file, password)
    } catch (error) {
      if (!['backup.passwordMissing', 'backup.passwordIncorrect'].includes(toErrorMessage(error).id)) throw error
      return { id, kind: 'password', fileName: path.basename(restore.file) }
    }
    const choices = restore.questions
      .slice(0, candidateIndexes.length)
      .map(({ project, candidates }, index) => [project, candidates[candidateIndexes[index] ?? -1] ?? null] as const)
    const { mapping, questions } = matchProjects(library, restore.backup, new Map(choices))
    if (questions.length > 0) {
      restore.questions = questions
      const displayQuestions = questions.map((question) => ({
        ...question,
        candidates: question.candidates.map((location) => toDisplayPath(library.host.home, location)),
      }))
      return { id, kind: 'projects', questions: displayQuestions }
    }
    const { summary, preview } = await this.previewRestore(restore.backup, mapping)
    if (this.pendingRestore === restore) this.pendingRestore = undefined
    return { id, kind: 'preview', summary, preview }
  }

  private runJob<Result>(id: 'backup' | 'backup-restore', task: (onProgress: ProgressListener) => Promise<Result>) {
    return this.dependencies.jobRunner.runJob(
      id,
      (job) =>
        task((completedCount, totalCount) => {
          if (job.signal.aborted) throw new UserFacingError('backup.canceled')
          job.reportProgress(completedCount, totalCount)
        }),
      { ifRunning: 'replace' },
    )
  }
}
