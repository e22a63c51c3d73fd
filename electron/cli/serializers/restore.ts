import type { Translate } from '../../../shared/messages/translator.ts'
import type { RestoreResult } from '../../features/history/restore-service.ts'

export const serializeRestore = (
  { directory, destination, files, notes }: RestoreResult,
  { versionId, isDryRun }: { versionId: string; isDryRun: boolean },
  t: Translate,
) => ({
  path: isDryRun ? directory : destination,
  restored: versionId,
  files: files.map(({ file, status }) => ({ file, status })),
  notes: notes.map((note) => t(note)),
})
