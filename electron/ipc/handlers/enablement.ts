import type { enablementRequests } from '../../../shared/ipc/enablement.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { AppServices } from '../../services.ts'

export function createEnablementHandlers(services: AppServices): RequestHandlers<typeof enablementRequests> {
  const { getEnablementService, getLabelService } = services
  return {
    getEnablementGrid: async () => (await getEnablementService()).getEnablementGrid(),
    previewEnablement: async (input) => (await getEnablementService()).previewEnablement(input),
    previewPluginSwitch: async (input) => (await getEnablementService()).previewPluginSwitch(input),
    listPlugins: async () => (await getEnablementService()).listPlugins(),
    previewCopyUpdate: async (input) => (await getEnablementService()).previewCopyUpdate(input),
    previewMove: async (input) => (await getEnablementService()).previewMove(input),
    previewBulkDelete: async (input) => (await getEnablementService()).previewBulkDelete(input),

    listLabels: async () => (await getLabelService()).listLabels(),
    previewSetMembership: async (input) => (await getLabelService()).previewSetMembership(input),
    previewSetEdit: async (input) => (await getLabelService()).previewSetEdit(input),
  }
}
