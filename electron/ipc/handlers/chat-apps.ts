import type { chatAppsRequests } from '../../../shared/ipc/chat-apps.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { MainProcessApi } from '../../platform/main-process-api.ts'
import type { AppServices } from '../../services.ts'

export function createChatAppsHandlers(
  { getChatAppService, getAgentPreferences, getLibrary, getSavedFileTracker }: AppServices,
  mainProcess: MainProcessApi,
): RequestHandlers<typeof chatAppsRequests> {
  return {
    async setChatAppSelected({ appId, isSelected }) {
      const preferences = await getAgentPreferences()
      preferences.updatePreferences(appId, { isSelected })
      getLibrary().refresh([])
    },
    async writeUploadArchives({ appId, previewId }) {
      const files = await (await getChatAppService()).writeArchives(appId, previewId)
      const displayPaths = files.map((file) => getSavedFileTracker().recordSavedPath(file, files[0]))
      if (files[0]) await mainProcess.revealInFileManager(files[0])
      return displayPaths
    },
    previewAccountVersion: async ({ skillId }) => (await getChatAppService()).previewAccountVersion(skillId),
    previewEditableCopy: async ({ skillId }) => (await getChatAppService()).previewEditableCopy(skillId),
  }
}
