import { getSkillDocument } from '../skill/document.ts'
import type { Skill, SkillId } from '../skill/skill.ts'
import type { AgentId } from './agent.ts'
import type { Listing } from './listing.ts'
import { getLoadResult, type SuccessfulLoad } from './load-result.ts'
import { stripQuoteCharacters } from './loaders/hermes.ts'

const stripWhitespace = (text: string) => text.replace(/[\s\0-\x1F]+/g, '')

/** Ignores whitespace, in which agents differ harmlessly, and any suffix, because Claude Code appends `when_to_use`. */
export function isDescriptionPreserved({ fullDescription }: SuccessfulLoad, description: string): boolean {
  return (
    fullDescription.startsWith(description) ||
    stripWhitespace(fullDescription).startsWith(stripWhitespace(description)) ||
    // Hermes removes quotation marks at either end.
    fullDescription === stripQuoteCharacters(description)
  )
}

/** Returns true if the agent loads the skill with a description that differs from the one that its author wrote. */
export function isSkillMisread(agent: AgentId, skill: Skill): boolean {
  const loadResult = getLoadResult(agent, skill)
  if (!loadResult.loads) return false
  const { description, encoding } = getSkillDocument(skill)
  const isGarbled = encoding === 'unknown' && loadResult.description.includes('\uFFFD')
  return loadResult.origin !== 'field' || isGarbled || !isDescriptionPreserved(loadResult, description)
}

export function findMisreadSkillIds(
  { agent, entries }: Listing,
  skillsById: ReadonlyMap<SkillId, Skill>,
): Set<SkillId> {
  const shown = entries.flatMap(({ skillId, shown }) => (shown === 'name-only' ? [] : (skillsById.get(skillId) ?? [])))
  return new Set(shown.filter((skill) => isSkillMisread(agent, skill)).map(({ id }) => id))
}
