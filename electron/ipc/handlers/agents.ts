import type { agentsRequests } from '../../../shared/ipc/agents.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { MainProcessApi } from '../../platform/main-process-api.ts'
import type { AppServices } from '../../services.ts'

export function createAgentsHandlers(
  { getAgentService }: AppServices,
  mainProcess: MainProcessApi,
): RequestHandlers<typeof agentsRequests> {
  return {
    listAgents: async (input) => (await getAgentService()).listAgents(input),
    getAgentView: async (input) => (await getAgentService()).getAgentView(input),
    getListedSkills: async (input) => (await getAgentService()).getListedSkills(input),
    getOmittedSkills: async (input) => (await getAgentService()).getOmittedSkills(input),
    getAgentListingText: async (input) => (await getAgentService()).getListingText(input),
    previewCodexDescriptions: async ({ agentId }) => (await getAgentService()).previewCodexDescriptions(agentId),
    async revealAgentDirectory({ folderId: directoryId }) {
      const rootPath = (await getAgentService()).findRootPath(directoryId)
      if (rootPath) await mainProcess.revealInFileManager(rootPath)
    },
  }
}
