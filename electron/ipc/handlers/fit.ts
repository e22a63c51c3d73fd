import type { fitRequests } from '../../../shared/ipc/fit.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { AppServices } from '../../services.ts'

export function createFitHandlers({
  getFitService,
  getShorteningService,
}: AppServices): RequestHandlers<typeof fitRequests> {
  return {
    listShorteningCandidates: async (input) => (await getShorteningService()).listCandidates(input),
    estimateShorteningCost: async (input) => (await getShorteningService()).estimateCost(input),
    runShorteningTask: async (input) => (await getShorteningService()).runTask(input),
    previewShorterDescriptions: async ({ drafts }) => (await getShorteningService()).previewDrafts(drafts),
    listFitSkills: async (input) => (await getFitService()).listSkills(input),
    findOverBudgetScope: async ({ agentId }) => (await getFitService()).findOverBudgetScope(agentId),
    previewFit: async (input) => (await getFitService()).previewFit(input),
    selectAgentModel: async ({ agentId, modelId }) => (await getFitService()).selectModel(agentId, modelId),
  }
}
