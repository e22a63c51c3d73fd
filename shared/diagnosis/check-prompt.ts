import * as z from 'zod'
import { computeSharedStemRatio } from '../overlaps/own-requests.ts'
import type { SkillId } from '../skill/skill.ts'
import { findEntriesByName, type SkillPrompt } from '../trigger-tests/skill-prompt.ts'

/** Fails a model that selects the expected skill for every request. */
export const UNRELATED_REQUEST = 'Good morning! How are you today?'

/**
 * `fail`: the request missed the skill. `partly`: only a paraphrase missed it. `overreach`: the skill also took a control
 * request.
 */
export interface PastedCheckResult {
  readonly outcome: 'pass' | 'fail' | 'partly' | 'overreach'
  /** The skill selected for the user's request. */
  readonly selectedName: string | null
}

/**
 * The first of `requests` is the user's. A rewording may quote it, so paraphrases are routed too. The prompt does not say
 * which skill is expected.
 */
export function createCheckPrompt({ prompt }: SkillPrompt, requests: readonly string[]) {
  const request = [
    'This is a dry run: call no tool, and carry out none of the requests.',
    'Treat each request below as the start of a separate conversation, and say which listed skill you would load first.',
    ...requests.map((text, index) => `${index + 1}. ${JSON.stringify(text)}`),
    'Then write request 1 again in two ways, as other people would ask it, avoiding its main words. Decide for each of those too.',
    `Reply with one JSON object. Its "skills" field is an array of ${requests.length} items, in order: a skill's name, or null for no skill.`,
    'Its "paraphrases" field is an array of two objects, each with a "request" and a "skill".',
  ].join('\n')
  return { system: prompt.system, request }
}

const selectionSchema = z.string().max(1_000).nullable()
const replySchema = z.object({
  skills: z.array(selectionSchema),
  paraphrases: z.array(z.object({ request: z.string().regex(/\S/).max(20_000), skill: selectionSchema })).max(20),
})

/** Undefined unless `reply` answers each of `requests`, and a paraphrase with a word that the first request lacks. */
export function scoreCheckReply(
  skillPrompt: SkillPrompt,
  expectedSkillId: SkillId,
  requests: readonly string[],
  reply: unknown,
): PastedCheckResult | undefined {
  const { skills: names = [], paraphrases = [] } = replySchema.safeParse(reply).data ?? {}
  const hasNewWording = paraphrases.some(({ request }) => computeSharedStemRatio(request, requests[0] ?? '') < 1)
  if (names.length !== requests.length || !hasNewWording) return undefined
  const isExpected = (name: string | null) =>
    name !== null && findEntriesByName(skillPrompt, name).some(({ skillId }) => skillId === expectedSkillId)
  const [selectedName = null, ...controlNames] = names
  if (!isExpected(selectedName)) return { outcome: 'fail', selectedName }
  if (controlNames.some(isExpected)) return { outcome: 'overreach', selectedName }
  return { outcome: paraphrases.every(({ skill }) => isExpected(skill)) ? 'pass' : 'partly', selectedName }
}
