import type { diagnosisRequests } from '../../../shared/ipc/diagnosis.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { AppServices } from '../../services.ts'

export function createDiagnosisHandlers({
  getDiagnosisService,
  getCureService,
  getPastedCheckService,
  getRecentRequestService,
}: AppServices): RequestHandlers<typeof diagnosisRequests> {
  return {
    listRecentRequests: async () => (await getRecentRequestService()).listRecentRequests(),
    listMissedRequests: async () => (await getRecentRequestService()).listMissedRequests(),
    keepRequestAsTest: async (input) => (await getRecentRequestService()).keepRequestAsTest(input),
    listLikelySkills: async ({ text }) => (await getDiagnosisService()).listLikelySkills(text),
    diagnoseRequest: async (query) => (await getCureService()).diagnoseWithCure(query),
    listUnscannedPlugins: async (scope) => (await getCureService()).listUnscannedPlugins(scope),
    previewEnablePlugin: async (input) => (await getCureService()).previewEnablePlugin(input),
    createCureCheckPrompt: async (query) => (await getPastedCheckService()).createPrompt(query),
    submitCureCheckReply: async ({ reply, ...query }) => (await getPastedCheckService()).submitReply(query, reply),
  }
}
