import type { backupRequests } from '../../../shared/ipc/backup.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import { formatCurrentDate } from '../../features/export/saved-file-tracker.ts'
import type { MainProcessApi } from '../../platform/main-process-api.ts'
import type { AppServices } from '../../services.ts'

export function createBackupHandlers(
  { getBackupService, getHistoryObserver, getSavedFileTracker }: AppServices,
  mainProcess: MainProcessApi,
): RequestHandlers<typeof backupRequests> {
  return {
    async previewBackup() {
      await getHistoryObserver().waitUntilIdle()
      return (await getBackupService()).previewBackup()
    },
    async saveBackup({ id, password }) {
      const chosenFile = await mainProcess.pickSavePath(`skills-${formatCurrentDate()}.skillbackup`)
      return getSavedFileTracker().saveFile(chosenFile, async (file) =>
        (await getBackupService()).saveBackup(id, file, password),
      )
    },
    async previewBackupRestore() {
      const [file] = await mainProcess.pickFiles({ extensions: ['skillbackup', 'zip'] })
      return file ? (await getBackupService()).startRestore(file) : null
    },
    continueBackupRestore: async ({ id, password, candidateIndexes }) =>
      (await getBackupService()).continueRestore(id, password, candidateIndexes),
    closeBackup: async ({ id }) => (await getBackupService()).discardPending(id),
  }
}
