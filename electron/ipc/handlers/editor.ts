import type { editorRequests } from '../../../shared/ipc/editor.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import { suggestName } from '../../features/editor/skill-names.ts'
import { listDestinations } from '../../library/destinations.ts'
import type { MainProcessApi } from '../../platform/main-process-api.ts'
import type { AppServices } from '../../services.ts'

export function createEditorHandlers(
  services: AppServices,
  mainProcess: MainProcessApi,
): RequestHandlers<typeof editorRequests> {
  const { getLibrary, getDraftStore, getEditorService, getSkillFileService } = services
  const { getSkillCreationService, getSkillRenameService, getSkillAccessService } = services
  return {
    openFile: async (input) => (await getEditorService()).openFile(input),
    checkDraft: async (input) => (await getEditorService()).checkDraft(input),
    previewSave: async (input) => (await getEditorService()).previewSave(input),
    archiveDraft: async (input) => (await getEditorService()).archiveDraft(input),

    // Writes synchronously, because this is the last request that a closing window sends.
    saveDraft: (draft) => getDraftStore().saveDraft(draft),
    listDrafts: async () => (await getEditorService()).listDrafts(),
    readDraft: ({ key, file }) => getDraftStore().requireDraft(key, file),

    listFiles: async (input) => (await getSkillFileService()).listFiles(input),
    previewNewFile: async (input) => (await getSkillFileService()).previewNewFile(input),
    async previewFileImport({ skillId }) {
      const fileService = await getSkillFileService()
      // Fails before the dialog opens.
      fileService.requireDirectorySkill(skillId)
      const selectedPaths = await mainProcess.pickFiles({ allowMultiple: true })
      return selectedPaths.length > 0 ? fileService.previewFileImport(skillId, selectedPaths) : undefined
    },
    previewFileRename: async (input) => (await getSkillFileService()).previewFileRename(input),
    previewFileDelete: async (input) => (await getSkillFileService()).previewFileDelete(input),
    revealFile: async (input) => mainProcess.revealInFileManager((await getSkillFileService()).getFilePath(input)),

    listDestinations: ({ near }) => listDestinations(getLibrary(), near),
    suggestName: ({ title, skillId }) => suggestName(getLibrary().state.skills, title, skillId),
    previewSkillCopy: async (input) => (await getSkillCreationService()).previewCopy(input),
    previewSkillFromDraft: async (input) => (await getSkillCreationService()).previewSkillFromDraft(input),
    previewSkillRename: async (input) => (await getSkillRenameService()).previewRename(input),
    previewSkillDelete: async (input) => (await getSkillAccessService()).previewDelete(input),
    listAgentAccess: async (input) => (await getSkillAccessService()).listAgentAccess(input),
    previewAgentAccess: async (input) => (await getSkillAccessService()).previewAgentAccess(input),
  }
}
