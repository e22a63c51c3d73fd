import type { AgentSetup } from '../../shared/agents/agent.ts'
import { createDefaultAgentSetup } from '../../shared/agents/catalog.ts'
import { selectSkills } from '../../shared/agents/selection.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import type { Skill } from '../../shared/skill/skill.ts'
import { findDisabledByMoveLocations } from '../features/enablement/skill-locations.ts'
import { resolveSymlink } from '../library/read-directory.ts'
import type { LibraryState } from '../library/state.ts'
import { getEnablementState } from '../features/enablement/cells.ts'
import { findSkillsByNameOrPath, requireSingleSkill } from './find-skills.ts'

export function selectAgentSkills({ agents, skills, projects, checkContext }: LibraryState, id: string) {
  const agent = agents.find((candidate) => candidate.id === id) ?? createDefaultAgentSetup(id)
  const options = { project: projects[0], files: checkContext.files }
  return { agent, options, ...selectSkills(agent, skills, options) }
}

/**
 * Returns the skills of `agent` that match `nameOrPath`. The name under which the agent lists a skill takes precedence.
 * Enabling falls back to a skill that `agent` does not have yet.
 */
export function findAgentSkills(
  state: LibraryState,
  agent: AgentSetup,
  nameOrPath: string,
  isEnabled = false,
): Skill[] {
  const { selected, omitted } = selectAgentSkills(state, agent.id)
  const disabledByMove = state.skills
    .filter((skill) => findDisabledByMoveLocations(state, skill, agent.id).length > 0)
    .map((skill) => ({ skillId: skill.id, name: getSkillDocument(skill).name }))
  const namedSkills = [...disabledByMove, ...selected, ...omitted.filter(({ reason }) => reason !== 'shadowed')]
  const agentSkills = namedSkills.flatMap(({ skillId, name }) => {
    const skill = state.byId.get(skillId)
    return skill ? [{ skill, name }] : []
  })
  const directory = resolveSymlink(nameOrPath)
  const predicates: ((entry: (typeof agentSkills)[number]) => boolean)[] = [
    ({ name }) => name === nameOrPath,
    ({ skill }) => /[\\/]/.test(nameOrPath) && skill.path === directory,
    ({ skill, name }) =>
      [name, skill.directoryName, getSkillDocument(skill).name].some(
        (candidateName) => candidateName.toLowerCase() === nameOrPath.toLowerCase(),
      ),
  ]
  const matchedEntries = predicates
    .map((predicate) => agentSkills.filter(predicate))
    .find((matches) => matches.length > 0)
  if (!matchedEntries && isEnabled && findSkillsByNameOrPath(state, nameOrPath).length > 0)
    return findSkillToShare(state, agent, nameOrPath)
  if (!matchedEntries) throw new UserFacingError('agents.switch.noSuchSkill', { name: nameOrPath, agent: agent.name })
  if (new Set(matchedEntries.map(({ name }) => name)).size > 1) {
    throw new UserFacingError('agents.switch.ambiguous', {
      name: nameOrPath,
      names: matchedEntries.map(({ name }) => name),
    })
  }
  return matchedEntries.map(({ skill }) => skill)
}

/** Searches the whole library, because `agent` may not have the skill yet. */
export function findSkillToShare(state: LibraryState, agent: AgentSetup, nameOrPath: string): Skill[] {
  const matches = findSkillsByNameOrPath(state, nameOrPath)
  const nonConflictingMatches = matches.filter((skill) => getEnablementState(state, skill, agent) !== 'twin')
  return [requireSingleSkill(nonConflictingMatches.length > 0 ? nonConflictingMatches : matches, nameOrPath)]
}
