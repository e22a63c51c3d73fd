import type { checksRequests } from '../../../shared/ipc/checks.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { AppServices } from '../../services.ts'

export function createChecksHandlers(services: AppServices): RequestHandlers<typeof checksRequests> {
  const { getAgentService, getCheckService, getDismissalStore, getEnablementService } = services
  return {
    async getSkillOverview({ skillId }) {
      const [agentService, checkService] = await Promise.all([getAgentService(), getCheckService()])
      return {
        ...agentService.getSkillOverview(skillId),
        findings: checkService.listSkillFindings(skillId),
        dismissedErrors: checkService.listDismissedErrors(skillId),
      }
    },
    previewFixes: async ({ findingKey }) => (await getCheckService()).previewFixes(findingKey),
    previewFixAll: async () => (await getCheckService()).previewFixAll(),
    previewSkillToggle: async ({ skillId, agentId, on, projectId }) =>
      (await getEnablementService()).previewEnablement({ skillIds: [skillId], agentIds: [agentId], on, projectId }),
    setFindingsDismissed: ({ keys, dismissed }) => getDismissalStore().setFindingsDismissed(keys, dismissed),
    listDismissedFindings: () => getDismissalStore().listDismissedFindings(),
  }
}
