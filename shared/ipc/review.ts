import * as z from 'zod'
import type { Message } from '../messages/message.ts'
import type { ReviewConflict } from '../overlaps/review-prompt.ts'
import type { SkillId } from '../skill/skill.ts'
import type { CostEstimate } from '../skill/tokens.ts'
import { defineRequest } from './request.ts'

export const MAX_REPLY_CHARACTERS = 1_000_000

export interface ReviewStatus {
  /** The skills that have a description and are loaded together with another skill. */
  readonly skillCount: number
  /** Those that are new or changed since the last review. */
  readonly unreviewedCount: number
  /** The first few of them. */
  readonly unreviewedSkillIds: readonly SkillId[]
  /** The reported pairs that have no card until they are reviewed again, because a description has changed. */
  readonly outdatedPairCount: number
}

export interface ReviewOutcome {
  /** Every conflict that applies to the current descriptions, including those from earlier reviews. */
  readonly conflicts: readonly ReviewConflict<SkillId>[]
  /** For each reply, the reason that it was rejected, or null. */
  readonly errors: readonly (Message | null)[]
  readonly unreviewedCount: number
  readonly isComplete: boolean
}

/** Counts of pairs. */
export interface ConfirmationOutcome {
  readonly confirmedCount: number
  readonly unconfirmedCount: number
  readonly notMeasuredCount: number
  /** What pasted replies say about each pair. They confirm nothing, and are not stored with the review. */
  readonly opinions?: readonly Message[]
  /** The reason for the first pair that was not measured. */
  readonly error?: Message
}

const optionsShape = { isFresh: z.boolean().optional() }

export const reviewRequests = {
  getReviewStatus: defineRequest<ReviewStatus>().acceptInput({}),
  estimateReviewCost: defineRequest<CostEstimate>().acceptInput(optionsShape),
  /** Uses the model in the settings. Progress is emitted for the job `library-review`. */
  reviewLibrary: defineRequest<ReviewOutcome>().acceptInput(optionsShape),
  estimateConfirmationCost: defineRequest<CostEstimate>().acceptInput({}),
  /** Tests each reviewed conflict that has no result yet. Progress is emitted for the job `conflict-confirmation`. */
  confirmConflicts: defineRequest<ConfirmationOutcome>().acceptInput({}),
  issueReviewPrompts: defineRequest<{ id: string; text: string }[]>().acceptInput(optionsShape),
  /** Rejects a reply to any prompt other than `promptId`. */
  submitReviewReply: defineRequest<ReviewOutcome>().acceptInput({
    promptId: z.string().max(100),
    reply: z.string().max(MAX_REPLY_CHARACTERS),
  }),
}

export interface ReviewEvents {
  reviewSaved: null
}
