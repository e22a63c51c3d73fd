import * as z from 'zod'
import type { ChangePreview } from '../changes/change.ts'
import type { Clash, Relation } from '../composition/clash-prompt.ts'
import type { Message } from '../messages/message.ts'
import type { SkillId } from '../skill/skill.ts'
import type { CostEstimate } from '../skill/tokens.ts'
import { defineRequest, skillId } from './request.ts'
import { MAX_REPLY_CHARACTERS } from './review.ts'

export interface ComparedFile {
  readonly skillId: SkillId
  readonly name: string
  readonly file: string
}

export interface ComparisonResult {
  readonly kind: Relation['kind']
  readonly first: ComparedFile
  readonly second: ComparedFile
  /** Undefined if the current content has no verdict. */
  readonly clashes?: readonly Clash[]
  /** The reason that the files cannot be reviewed. */
  readonly error?: Message
  /** The skill that a saved sentence names as leading. No test has verified its effect. */
  readonly leaderId?: SkillId
}

const scopeShape = { skillId, isFresh: z.boolean().optional() }

export const compositionRequests = {
  listComparisons: defineRequest<ComparisonResult[]>().acceptInput({ skillId }),
  estimateClashReviewCost: defineRequest<CostEstimate>().acceptInput(scopeShape),
  /** Runs the job `clash-review`, and returns the reasons for which comparisons got no verdict. */
  reviewClashes: defineRequest<Message[]>().acceptInput(scopeShape),
  issueClashPrompts: defineRequest<{ id: string; text: string }[]>().acceptInput(scopeShape),
  /** Returns the reason that `reply` was rejected, or null. */
  submitClashReply: defineRequest<Message | null>().acceptInput({
    promptId: z.string().max(100),
    reply: z.string().max(MAX_REPLY_CHARACTERS),
  }),
  previewPrecedence: defineRequest<ChangePreview>().acceptInput({ leaderId: skillId, followerId: skillId }),
}

export interface CompositionEvents {
  clashReviewSaved: null
}
