import { reviewChange } from '../changes/review-change.tsx'
import { invokeRequest } from '../ipc-client.ts'

export const enableCodexDescriptions = async (agentId?: string) =>
  reviewChange(await invokeRequest('previewCodexDescriptions', { agentId }))
