import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { routingRequests } from '../../../shared/ipc/routing.ts'
import type { AppServices } from '../../services.ts'

export function createRoutingHandlers({ getRoutingService }: AppServices): RequestHandlers<typeof routingRequests> {
  return {
    estimateRequest: async ({ request }) => (await getRoutingService()).estimateRequest(request),
    getOmissionReason: async ({ skillId, agents }) => (await getRoutingService()).getOmissionReason(skillId, agents),
    estimateMeasurementCost: async ({ request }) => (await getRoutingService()).estimateMeasurementCost(request),
    measureRequest: async ({ request }) => (await getRoutingService()).measureRequest(request),
    stopMeasurement: async () => (await getRoutingService()).cancelMeasurement(),
  }
}
