import * as z from 'zod'
import type { ChangePreview } from '../changes/change.ts'
import type { BackupPreview, ProjectQuestion, RestoreSummary } from '../backup/backup.ts'
import { defineRequest } from './request.ts'
import type { StoredPreview } from './export.ts'

/** The next stage of a restore. Pass `id` to `continueBackupRestore`. */
export type RestoreStage = StoredPreview<
  | { kind: 'password'; fileName: string }
  | { kind: 'projects'; questions: readonly ProjectQuestion[] }
  | { kind: 'preview'; preview: ChangePreview; summary: RestoreSummary }
>

const id = z.uuid()
const password = z.string().min(1).optional()

export const backupRequests = {
  previewBackup: defineRequest<StoredPreview<BackupPreview>>().acceptInput({}),
  /** Shows a save dialog and returns the chosen path, or null if the user cancels. */
  saveBackup: defineRequest<string | null>().acceptInput({ id, password }),
  /** Shows a dialog to choose the backup file. */
  previewBackupRestore: defineRequest<RestoreStage | null>().acceptInput({}),
  /** `candidateIndexes` has one entry for each question: an index into its candidates, or null for none. */
  continueBackupRestore: defineRequest<RestoreStage>().acceptInput({
    id,
    password,
    candidateIndexes: z.array(z.int().min(0).nullable()).optional(),
  }),
  /** Frees the backup's contents after its dialog has closed. */
  closeBackup: defineRequest().acceptInput({ id }),
}
