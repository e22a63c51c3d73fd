import { SOURCE_EXTENSIONS } from '../../../shared/authoring/source.ts'
import type { authoringRequests } from '../../../shared/ipc/authoring.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { MainProcessApi } from '../../platform/main-process-api.ts'
import type { AppServices } from '../../services.ts'

export function createAuthoringHandlers(
  {
    getAuthoringService,
    getSkillDraftStore,
    getInstallSession,
    getModelService,
    getConversationReader,
    getTranslator,
  }: AppServices,
  mainProcess: MainProcessApi,
): RequestHandlers<typeof authoringRequests> {
  return {
    listSkillDrafts: async () => (await getSkillDraftStore()).listSummaries(),
    getSkillDraft: async ({ id }) => (await getSkillDraftStore()).getDraft(id),
    saveSkillDraft: async ({ draft }) => (await getAuthoringService()).saveDraft(draft),
    deleteSkillDraft: async ({ id }) => (await getSkillDraftStore()).deleteDraft(id),
    removeSkillDraftSecrets: async ({ id }) => (await getAuthoringService()).removeSecrets(id),
    async pickDraftSource() {
      const [file] = await mainProcess.pickFiles({ extensions: SOURCE_EXTENSIONS })
      return file ? (await import('../../features/authoring/read-source.ts')).readDraftSource(file) : undefined
    },
    async listDraftConversations() {
      const { toConversationOption } = await import('../../features/authoring/conversation-source.ts')
      return (await (await getConversationReader()).listRecentConversations()).map(toConversationOption)
    },
    async readDraftConversation({ conversationId }) {
      const { toConversationSource } = await import('../../features/authoring/conversation-source.ts')
      const conversation = await (await getConversationReader()).readConversation(conversationId)
      return toConversationSource(conversation, await getTranslator())
    },
    getSkillDraftPrompt: async ({ id }) => (await getAuthoringService()).getPrompt(id),
    generateSkillDraft: async ({ id }) =>
      (await getAuthoringService()).generateStoredDraft(id, await (await getModelService()).getAuthorizedModel()),
    submitSkillDraftReply: async ({ id, reply }) => (await getAuthoringService()).submitReply(id, reply),
    openSkillDraftSource: async ({ id }) =>
      (await getInstallSession()).openLoadedSource(await (await getAuthoringService()).loadStoredDraft(id)),
  }
}
