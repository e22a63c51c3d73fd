import * as z from 'zod'
import type { AgentId } from '../agents/agent.ts'
import { skillDraftSchema, type SkillDraft } from '../authoring/skill-draft.ts'
import type { DraftSource } from '../authoring/source.ts'
import type { CostEstimate } from '../skill/tokens.ts'
import type { SourceView } from './install.ts'
import { defineRequest } from './request.ts'
import { MAX_REPLY_CHARACTERS } from './review.ts'

const id = z.uuid()

export const authoringRequests = {
  listSkillDrafts: defineRequest<{ id: string; label: string }[]>().acceptInput({}),
  getSkillDraft: defineRequest<SkillDraft>().acceptInput({ id }),
  /** An empty draft is deleted. */
  saveSkillDraft: defineRequest<{ secretCount: number }>().acceptInput({ draft: skillDraftSchema }),
  deleteSkillDraft: defineRequest().acceptInput({ id }),
  removeSkillDraftSecrets: defineRequest<SkillDraft>().acceptInput({ id }),
  /** Returns undefined if the user cancels the file dialog. */
  pickDraftSource: defineRequest<DraftSource | undefined>().acceptInput({}),
  listDraftConversations: defineRequest<{ id: string; agent: AgentId; title: string; time: string }[]>().acceptInput(
    {},
  ),
  readDraftConversation: defineRequest<DraftSource>().acceptInput({ conversationId: z.string().max(4_096) }),
  getSkillDraftPrompt: defineRequest<{ id: string; text: string; cost: CostEstimate }>().acceptInput({ id }),
  /** Uses the model in the settings, in the job `skill-draft`. */
  generateSkillDraft: defineRequest<SkillDraft>().acceptInput({ id }),
  submitSkillDraftReply: defineRequest<SkillDraft>().acceptInput({ id, reply: z.string().max(MAX_REPLY_CHARACTERS) }),
  /** Opens the draft as a source for `assessInstall` and `previewInstall`, which publishes it. */
  openSkillDraftSource: defineRequest<SourceView>().acceptInput({ id }),
}

export interface AuthoringEvents {
  skillDraftsChanged: null
}
