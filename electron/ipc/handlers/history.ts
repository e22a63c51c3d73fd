import type { changesRequests } from '../../../shared/ipc/changes.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import { compareSkillsOnDisk } from '../../changes/history/compare.ts'
import { createReleaseChange } from '../../changes/history/release.ts'
import { toSnapshotTarget } from '../../changes/history/tree.ts'
import type { MainProcessApi } from '../../platform/main-process-api.ts'
import type { AppServices } from '../../services.ts'

type HistoryRequests = Omit<
  typeof changesRequests,
  'applyChange' | 'undoChange' | 'listInterruptedChanges' | 'recoverChange'
>

export function createHistoryHandlers(
  services: AppServices,
  mainProcess: MainProcessApi,
): RequestHandlers<HistoryRequests> {
  const { getHistory, getPendingChanges, getHistoryService, getRestoreService, getDeletedSkillService } = services
  const library = services.getLibrary()
  // Starts recording in the background.
  services.getHistoryObserver()
  return {
    listVersions: async ({ skillId }) => (await getHistoryService()).listSkillVersions(library.getSkill(skillId)),
    compareVersions: async ({ key, from, to }) => (await getHistoryService()).compareVersions(key, from, to),
    compareSkills: ({ a, b }) =>
      compareSkillsOnDisk(toSnapshotTarget(library.getSkill(a)), toSnapshotTarget(library.getSkill(b))),
    previewRestore: async (input) => (await getRestoreService()).previewRestore(input),
    previewRestoreHunk: async (input) => (await getRestoreService()).previewHunkRestore(input),
    labelVersion: async ({ key, versionId, label }) => (await getHistoryService()).labelVersion(key, versionId, label),
    previewRelease: ({ skillId, ...release }) =>
      getPendingChanges().previewChange(createReleaseChange(library.getSkill(skillId), release, getHistory().now())),

    listDeletedSkills: async () => (await getDeletedSkillService()).listDeletedSkills(),
    previewRestoreDeletedSkill: async ({ key }) => (await getDeletedSkillService()).previewRestore(key),
    purgeDeletedSkill: async ({ key }) => (await getDeletedSkillService()).purgeSkill(key),
    getHistorySize: async () => (await getHistoryService()).getHistorySize(),
    revealHistory: () => mainProcess.revealInFileManager(getHistory().directory),
  }
}
