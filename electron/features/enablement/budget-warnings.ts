import type { AgentSettings, AgentSetup, SkillSwitch } from '../../../shared/agents/agent.ts'
import { computeListing, getOverBudgetSkillNames } from '../../../shared/agents/listing.ts'
import { formatTruncatedList } from '../../../shared/checks/excerpt.ts'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import type { LibraryState } from '../../library/state.ts'
import type { PlannedSkill } from './enablement-planner.ts'
import { getSkillProject } from './skill-locations.ts'

/** Returns `agent` as if its settings contained the requested states. A plugin's skill has no switch of its own. */
function applyRequestedStates(agent: AgentSetup, plannedSkills: readonly PlannedSkill[]): AgentSetup {
  const switches = plannedSkills.flatMap(({ after, requestedStates }): SkillSwitch[] => {
    const isEnabled = requestedStates.get(agent)
    if (isEnabled === undefined || after.locations.some(({ root }) => root.plugin)) return []
    return [{ matchBy: 'path', value: after.path, state: isEnabled ? 'on' : 'off', file: '' }]
  })
  const addSwitches = (settings: AgentSettings) => ({ ...settings, switches: [...settings.switches, ...switches] })
  const projectEntries = Object.entries(agent.projectSettings).map(
    ([project, settings]) => [project, addSwitches(settings)] as const,
  )
  return { ...agent, settings: addSwitches(agent.settings), projectSettings: Object.fromEntries(projectEntries) }
}

/** Returns a warning for each agent in which `plannedSkills` put more descriptions over the listing budget. */
export function createBudgetWarnings(state: LibraryState, plannedSkills: readonly PlannedSkill[]): Message[] {
  const replacedSkills = new Map(plannedSkills.map(({ before, after }) => [before, after]))
  const newSkills = plannedSkills.filter(({ before }) => !before).map(({ after }) => after)
  const skills = [...state.skills.map((skill) => replacedSkills.get(skill) ?? skill), ...newSkills]
  const projects = [...new Set(plannedSkills.map(({ after }) => getSkillProject(after)))]
  return state.agents.flatMap((agent) => {
    if (!state.listings.some((listing) => listing.agent === agent.id && listing.budget.limit !== undefined)) return []
    const projectedAgent = applyRequestedStates(agent, plannedSkills)
    const names = projects.flatMap((project) => {
      const options = { project, files: state.checkContext.files }
      const namesBefore = new Set(getOverBudgetSkillNames(computeListing(agent, state.skills, options)))
      const namesAfter = new Set(getOverBudgetSkillNames(computeListing(projectedAgent, skills, options)))
      return namesAfter.size > namesBefore.size ? [...namesAfter.difference(namesBefore)] : []
    })
    const uniqueNames = [...new Set(names)]
    const values = { agent: agent.name, count: uniqueNames.length, names: formatTruncatedList(uniqueNames) }
    return uniqueNames.length > 0 ? createMessage('sharing.caution.budget', values) : []
  })
}
