import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { restructuringRequests } from '../../../shared/ipc/restructuring.ts'
import type { AppServices } from '../../services.ts'

export function createRestructuringHandlers({
  getRestructuringService: getService,
  getModelService,
}: AppServices): RequestHandlers<typeof restructuringRequests> {
  const getModel = async () => (await getModelService()).getAuthorizedModel()
  return {
    getSplitOutline: async ({ skillId }) => (await getService()).getSplitOutline(skillId),
    previewSplit: async (input) => (await getService()).previewSplit(input),
    getMergedDescription: async (pair) => (await getService()).getMergedDescription(pair),
    previewMerge: async (input) => (await getService()).previewMerge(input),
    estimateRestructuringCost: async ({ skillIds }) => (await getService()).estimateCost(skillIds),
    suggestSplit: async ({ skillId }) => (await getService()).suggestSplit(await getModel(), skillId),
    suggestMergedDescription: async (pair) => (await getService()).suggestMergedDescription(await getModel(), pair),
  }
}
