import { estimateTokens } from './tokens.ts'
import { getSkillDocument } from './document.ts'
import type { Skill } from './skill.ts'

/** The name and description are sent with every conversation, and the instructions only when the skill is used. */
export function estimateSkillTokenCost(skill: Skill): { always: number; onUse: number } {
  const { name, description, body } = getSkillDocument(skill)
  return { always: estimateTokens(`${name} ${description}`).expected, onUse: estimateTokens(body).expected }
}
