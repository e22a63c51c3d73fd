import type { pasteRelayRequests } from '../../../shared/ipc/paste-relay.ts'
import type { queriesRequests } from '../../../shared/ipc/queries.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { triggerTestsRequests } from '../../../shared/ipc/trigger-tests.ts'
import type { MainProcessApi } from '../../platform/main-process-api.ts'
import type { AppServices } from '../../services.ts'

export function createTriggerTestHandlers(
  { getModelService, getSuiteStore, getCaseExchangeService, getTestsViewBuilder, getTriggerTestService }: AppServices,
  mainProcess: MainProcessApi,
): RequestHandlers<typeof triggerTestsRequests & typeof queriesRequests & typeof pasteRelayRequests> {
  return {
    getModelStatus: async () => (await getModelService()).getStatus(),
    listModels: async (endpoint) => (await getModelService()).listModelNames(endpoint),
    connectModel: async (choice) => (await getModelService()).connectModel(choice),
    cancelConnection: async () => (await getModelService()).cancelConnecting(),
    disconnectModel: async () => (await getModelService()).clearModel(),
    allowDataTransfer: async ({ sentTo }) => (await getModelService()).allowRecipient(sentTo),
    setTestOptions: async (options) => (await getModelService()).setOptions(options),
    enablePasteRelay: async () => (await getModelService()).enablePasteRelay(),
    submitRelayedReply: async ({ promptId, reply }) =>
      (await getModelService()).pasteRelay.submitReply(promptId, reply),
    cancelRelayedPrompts: async () => (await getModelService()).pasteRelay.cancelCalls(),

    getTestsView: async ({ skillId }) => (await getTestsViewBuilder()).buildView(skillId),
    async addCases({ skillId, cases, replacing }) {
      const skillCases = cases.map((draft) => ({ ...draft, skillId }))
      return (await getSuiteStore()).mergeCases(skillCases, replacing).counts
    },
    removeCases: async ({ skillId, ids }) => (await getSuiteStore()).removeCases(skillId, ids),
    pasteCases: async (input) => (await getCaseExchangeService()).pasteCases(input),
    async importCases({ skillId }) {
      const [file] = await mainProcess.pickFiles({ extensions: ['xlsx', 'csv', 'tsv', 'txt', 'json'] })
      return file ? (await getCaseExchangeService()).importFile(file, skillId) : null
    },
    answerImportQuestion: async ({ answer }) => (await getCaseExchangeService()).answerImportQuestion(answer),
    async exportCases({ skillId, format }) {
      const caseExchange = await getCaseExchangeService()
      const file = await mainProcess.pickSavePath(caseExchange.getExportFileName(format, skillId))
      return file ? caseExchange.exportCases(file, format, skillId) : null
    },

    estimateJobCost: async (request) => (await getTriggerTestService()).estimateJobCost(request),
    runJob: async (request) => (await getTriggerTestService()).runJob(request),
    stopJob: async () => (await getTriggerTestService()).stopJob(),
    dismissJob: async () => (await getTriggerTestService()).dismissJob(),
    previewImprovement: async ({ skillId }) => (await getTriggerTestService()).previewImprovement(skillId),
  }
}
