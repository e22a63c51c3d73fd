import { applyDraftReply, createDraftPrompt } from '../../../shared/authoring/draft-prompt.ts'
import type { SkillDraft } from '../../../shared/authoring/skill-draft.ts'
import { findEmbeddedJson } from '../../../shared/evaluation/embedded-json.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { Model } from '../../llm/model.ts'
import { createPortablePrompt, parsePortableReply, type PortablePrompt } from '../../llm/portable-prompt.ts'

/** Many compatible servers reject a limit above 8,192. */
const MAX_REPLY_TOKENS = 8_000

export const createPortableDraftPrompt = (draft: SkillDraft): PortablePrompt =>
  createPortablePrompt(createDraftPrompt(draft))

/** Throws `UserFacingError` unless `reply` is a complete answer to the prompt of `draft`. */
export function applyPortableReply(draft: SkillDraft, reply: string): SkillDraft {
  const { promptId, value } = parsePortableReply(reply)
  if (promptId !== createPortableDraftPrompt(draft).id) throw new UserFacingError('paste.otherPrompt')
  return applyDraftReply(draft, value)
}

/** Sends no prompt id, since a direct reply cannot belong to another prompt. */
export async function requestDraft(draft: SkillDraft, model: Model, signal: AbortSignal): Promise<SkillDraft> {
  const prompt = { ...createDraftPrompt(draft), maxReplyTokens: MAX_REPLY_TOKENS }
  const { TriggerTestRunner } = await import('../trigger-tests/test-runner.ts')
  const reply = await new TriggerTestRunner(model, { signal }).generateText(prompt)
  const value = findEmbeddedJson(reply).findLast((candidate) => Object.hasOwn(candidate as object, 'steps'))
  if (!value) throw new UserFacingError('authoring.model.noDraft')
  return applyDraftReply(draft, value)
}
