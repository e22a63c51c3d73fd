import type { compositionRequests } from '../../../shared/ipc/composition.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { AppServices } from '../../services.ts'

export function createCompositionHandlers({
  getLibrary,
  getClashService,
  getModelService,
  getPendingChanges,
}: AppServices): RequestHandlers<typeof compositionRequests> {
  const toOptions = ({ skillId, isFresh }: { skillId: SkillId; isFresh?: boolean }) => ({
    skill: getLibrary().getSkill(skillId),
    isFresh,
  })
  return {
    listComparisons: async (input) => (await getClashService()).listResults(toOptions(input)),
    async estimateClashReviewCost(input) {
      const service = await getClashService()
      return service.estimateCost(await service.planPrompts(toOptions(input)))
    },
    async reviewClashes(input) {
      const model = await (await getModelService()).getAuthorizedModel()
      const service = await getClashService()
      const { errors } = await service.reviewWithModel(model, await service.planPrompts(toOptions(input)))
      return errors.filter((error) => error !== null)
    },
    issueClashPrompts: async (input) =>
      (await (await getClashService()).issuePrompts(toOptions(input))).map(({ id, text }) => ({ id, text })),
    submitClashReply: async ({ promptId, reply }) =>
      (await (await getClashService()).submitReplies([reply], { expectedPromptId: promptId })).errors[0] ?? null,
    async previewPrecedence({ leaderId, followerId }) {
      const { proposePrecedence } = await import('../../features/composition/precedence-change.ts')
      const library = getLibrary()
      const change = proposePrecedence(library.state, library.getSkill(leaderId), library.getSkill(followerId))
      return getPendingChanges().previewChange(change)
    },
  }
}
