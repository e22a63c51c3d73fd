import { randomUUID } from 'node:crypto'

export const createSkillDraft = (fields = {}) => ({
  id: randomUUID(),
  title: 'Refund replies',
  purpose: 'Answers refund requests under our policy',
  when: 'a customer asks for their money back',
  whenNot: '',
  instructions: 'Thank the customer.\nRefund within 30 days.\n',
  ...fields,
})

/** Returns a function that undoes the publication. */
export async function publishSkillDraft({ invokeRequest, applyRequest }, draft, agents) {
  await invokeRequest('saveSkillDraft', { draft })
  const { id: sourceId } = await invokeRequest('openSkillDraftSource', { id: draft.id })
  return applyRequest('previewInstall', { sourceId, picks: [{ index: 0 }], agents, acceptsDangers: false })
}

/** Returns a model's reply to the drafting prompt `promptText`. */
export const createDraftReply = (promptText, fields = {}) =>
  JSON.stringify({
    prompt_id: /with the value "(p\w+)"/.exec(promptText)?.[1],
    title: 'Refund replies',
    purpose: 'Writes replies to refund requests under the company policy.',
    when: 'Use when a customer asks for a refund.',
    when_not: 'shipping questions',
    steps: ['Thank the customer.', 'Offer a refund within 30 days.'],
    self_check: ['The reply names the 30-day limit.'],
    references: [{ name: 'Limits', read_when: 'Read it before promising money.', first_line: 2, last_line: 2 }],
    should_trigger: ['A customer wants a refund for a kettle', 'Answer this refund email'],
    should_not_trigger: ['Where is my parcel?'],
    output_tests: [{ prompt: 'Reply to: I want a refund for my kettle.', checklist: ['Names the 30-day limit'] }],
    ...fields,
  })
