import type { AgentId } from '../../shared/agents/agent.ts'
import type { Listing } from '../../shared/agents/listing.ts'
import { memoize } from '../../shared/memoize.ts'
import type { Skill, SkillId } from '../../shared/skill/skill.ts'
import type { LibraryState, SkillGroup } from './state.ts'

const getMemberSet = memoize((group: SkillGroup) => new Set(group.skills))

/** Returns the listed skills, and those that the agent loads only on request or for matching paths. */
export const listLoadableSkillIds = ({ entries, omitted }: Listing): SkillId[] =>
  [...entries, ...omitted.filter(({ reason }) => reason === 'manual-only' || reason === 'until-paths-match')].map(
    ({ skillId }) => skillId,
  )

export function findGroupsContaining(state: LibraryState, skills: readonly Skill[]): SkillGroup[] {
  return state.groups.filter((group) => skills.every((skill) => getMemberSet(group).has(skill)))
}

/** Returns the agents whose listing includes all of `skills`. */
export function findAgentsListingSkills(state: LibraryState, skills: readonly Skill[]): AgentId[] {
  return [...new Set(findGroupsContaining(state, skills).flatMap(({ listing }) => listing?.agent ?? []))]
}

/** Returns the other skills that an agent loads together with all of `skills`. */
export function findCoListedSkills(state: LibraryState, skills: readonly Skill[]): Skill[] {
  const loadedSkills = new Set(findGroupsContaining(state, skills).flatMap((group) => group.skills))
  return [...loadedSkills].filter((skill) => !skills.includes(skill))
}

/**
 * Returns all other skills on the overlap map. The matcher uses them as the baseline for the similarity of `skills`.
 */
export function getComparisonSkills({ groups }: LibraryState, skills: readonly Skill[]): Skill[] {
  const loadedSkills = new Set(groups.flatMap((group) => (group.skills.length > 1 ? group.skills : [])))
  return [...loadedSkills].filter((skill) => !skills.includes(skill))
}
