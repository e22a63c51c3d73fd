import { CHECK_ANSWERS } from '../../shared/overlaps/review-prompt.ts'

export const MEETING_CONFLICT = {
  a: 'meeting-notes',
  b: 'summarizer',
  request: 'Summarize a meeting',
  reason: 'One writes minutes, the other summarizes any text.',
}

/** Returns a chat app's reply to `prompt`: a fenced JSON answer between paragraphs of prose. */
export function createReviewReply(prompt, conflicts = [MEETING_CONFLICT], overrides = {}) {
  const answer = { prompt_id: /"(p[\da-f]{8})"/.exec(prompt)[1], check: CHECK_ANSWERS, conflicts, ...overrides }
  return `Here is my review {as requested}:\n\n\`\`\`json\n${JSON.stringify(answer, null, 2)}\n\`\`\`\n\nAnything else?`
}

/** Completes a review by copy and paste. `invokeRequest` may be that of the window or of the test backend. */
export async function submitReview(invokeRequest, conflicts = [MEETING_CONFLICT]) {
  const response = await invokeRequest('issueReviewPrompts', {})
  for (const { id, text } of response.value ?? response)
    await invokeRequest('submitReviewReply', { promptId: id, reply: createReviewReply(text, conflicts) })
}
