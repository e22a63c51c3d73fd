import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { reviewRequests } from '../../../shared/ipc/review.ts'
import type { AppServices } from '../../services.ts'

export function createReviewHandlers({
  getReviewService,
  getModelService,
  getConfirmationService,
}: AppServices): RequestHandlers<typeof reviewRequests> {
  return {
    getReviewStatus: async () => (await getReviewService()).getStatus(),
    async estimateReviewCost(options) {
      const reviewService = await getReviewService()
      return reviewService.estimateCost(await reviewService.planPrompts(options))
    },
    async reviewLibrary(options) {
      const model = await (await getModelService()).getAuthorizedModel()
      const reviewService = await getReviewService()
      return reviewService.reviewWithModel(model, await reviewService.planPrompts(options))
    },
    estimateConfirmationCost: async () => (await getConfirmationService()).estimateCost(),
    confirmConflicts: async () => (await getConfirmationService()).confirmConflicts(),
    issueReviewPrompts: async (options) =>
      (await (await getReviewService()).issuePrompts(options)).map(({ id, text }) => ({ id, text })),
    submitReviewReply: async ({ promptId, reply }) =>
      (await getReviewService()).submitReplies([reply], { expectedPromptId: promptId }),
  }
}
