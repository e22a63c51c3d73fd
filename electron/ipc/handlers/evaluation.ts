import path from 'node:path'
import type { evaluationRequests } from '../../../shared/ipc/evaluation.ts'
import { skillId as installedSkillId, type RequestHandlers } from '../../../shared/ipc/request.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { MainProcessApi } from '../../platform/main-process-api.ts'
import type { AppServices } from '../../services.ts'

export function createEvaluationHandlers(
  services: AppServices,
  mainProcess: MainProcessApi,
): RequestHandlers<typeof evaluationRequests> {
  const { getEvaluationService, getOutputResultService, getOutputCaseStore, getModelService } = services
  const loadSkill = async (skillId: SkillId) =>
    installedSkillId.safeParse(skillId).success
      ? services.getLibrary().getSkill(skillId)
      : (await services.getAuthoringService()).loadUnpublishedSkill(skillId)
  const loadKey = async (skillId: SkillId) => (await getEvaluationService()).getStorageKey(await loadSkill(skillId))
  return {
    getOutputTests: async ({ skillId }) => (await getOutputResultService()).getView(await loadSkill(skillId)),
    getOutputCaseResult: async ({ skillId, ...address }) =>
      (await getOutputResultService()).getCaseResult(await loadSkill(skillId), address),
    listOutputResults: async () =>
      (await getOutputResultService()).listSkillResults(services.getLibrary().state.skills),
    listVersionOutputResults: async ({ skillId }) =>
      (await getOutputResultService()).listVersionResults(services.getLibrary().getSkill(skillId)),

    saveOutputCases: async ({ skillId, cases, replacedCaseId }) =>
      (await getEvaluationService()).saveCases(await loadSkill(skillId), cases, replacedCaseId),
    removeOutputCase: async ({ skillId, caseId }) =>
      (await getOutputCaseStore()).removeCase(await loadKey(skillId), caseId),
    setOutputCasesDisabled: async ({ skillId, caseIds, isDisabled }) =>
      (await getOutputCaseStore()).setCasesDisabled(await loadKey(skillId), caseIds, isDisabled),
    async pickOutputInputs() {
      const { readDraftSource } = await import('../../features/authoring/read-source.ts')
      const inputs = []
      for (const file of await mainProcess.pickFiles({ allowMultiple: true })) {
        const { text, omissions } = await readDraftSource(file)
        inputs.push({ name: path.basename(file), text, omissions })
      }
      return inputs
    },
    estimateOutputDrafting: async ({ skillId }) =>
      (await getEvaluationService()).estimateDraftingCost(
        await loadSkill(skillId),
        await (await getModelService()).getSelectedModel(),
      ),
    async draftOutputCases({ skillId }) {
      const model = await (await getModelService()).getAuthorizedModel()
      return (await getEvaluationService()).draftCases(await loadSkill(skillId), model)
    },

    async estimateOutputTests({ skillId, ...options }) {
      const model = await (await getModelService()).getSelectedModel()
      const plan = (await getEvaluationService()).planEvaluation(await loadSkill(skillId), model, options)
      return (await services.getEvaluator()).estimateCost(plan)
    },
    async runOutputTests({ skillId, ...options }) {
      const model = await (await getModelService()).getAuthorizedModel()
      const evaluationService = await getEvaluationService()
      await evaluationService.runEvaluation(evaluationService.planEvaluation(await loadSkill(skillId), model, options))
    },
    overrideOutputGrade: async ({ skillId, ...override }) =>
      (await getOutputResultService()).overrideGrade(await loadSkill(skillId), override),
    async exportOutputTests({ skillId }) {
      const parentDirectory = await mainProcess.pickDirectory()
      if (!parentDirectory) return null
      const [resultService, t] = [await getOutputResultService(), await services.getTranslator()]
      const directory = resultService.exportWorkspace(await loadSkill(skillId), parentDirectory, t)
      return services.getSavedFileTracker().recordSavedPath(directory)
    },
  }
}
