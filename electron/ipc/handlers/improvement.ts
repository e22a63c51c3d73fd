import type { improvementRequests } from '../../../shared/ipc/improvement.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { AppServices } from '../../services.ts'

export function createImprovementHandlers({
  getImprovementService,
  getLibrary,
  getModelService,
}: AppServices): RequestHandlers<typeof improvementRequests> {
  return {
    async estimateInstructionImprovement({ skillId }) {
      const model = await (await getModelService()).getSelectedModel()
      return (await getImprovementService()).estimateCost(getLibrary().getSkill(skillId), model)
    },
    async improveInstructions({ skillId, allowsScripts }) {
      const model = await (await getModelService()).getAuthorizedModel()
      return (await getImprovementService()).improveInstructions(getLibrary().getSkill(skillId), model, allowsScripts)
    },
  }
}
