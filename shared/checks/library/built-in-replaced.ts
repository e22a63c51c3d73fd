import { getAgentSettings, type AgentId } from '../../agents/agent.ts'
import { getListingStyle } from '../../agents/presentation.ts'
import { getAgentTraits } from '../../agents/traits.ts'
import { getSkillReaders } from '../../skill/skill.ts'
import type { LibraryReport, LibraryRule } from '../rule.ts'
import { getAgentKind } from '../../agent-id.ts'

/** The skills and commands that Claude Code 2.1.361 reports at start-up but does not list to its model. */
export const UNLISTED_BUILT_INS: Readonly<Record<AgentId, readonly string[]>> = {
  'claude-code':
    `agents autocompact batch clear color compact config context debug deep-research doctor effort fast focus
    goal insights mcp model output-style recap rename run-skill-generator team-onboarding usage verify`.split(/\s+/),
}

const listBuiltInNames = (agent: AgentId) =>
  new Set([
    ...getListingStyle(agent).builtIns.map(([name]) => name),
    ...(UNLISTED_BUILT_INS[getAgentKind(agent)] ?? []),
  ])

export const builtInReplaced: LibraryRule = {
  id: 'built-in-replaced',
  severity: 'warning',
  impact: 'none',
  needs: 'library',
  description:
    "The skill has the name of an agent's built-in skill or command, and displaces it. A tip if no agent has the skill.",
  check({ agents, listings, skills }) {
    const reports = new Map<string, LibraryReport>()
    for (const { agent, project, entries, omitted } of listings) {
      const setup = agents.find(({ id }) => id === agent)
      if (
        !setup ||
        getAgentSettings(setup, project).builtInsDisabledBy ||
        getAgentTraits(agent).duplicateNamePolicy === 'all-listed'
      )
        continue
      const builtInNames = listBuiltInNames(agent)
      for (const { skillId, name } of [...entries, ...omitted.filter(({ reason }) => reason === 'manual-only')]) {
        const skill = builtInNames.has(name) && skills.find(({ id }) => id === skillId)
        if (skill)
          reports.set(`${agent} ${skillId}`, {
            skills: [skill],
            agents: [agent],
            about: `${agent}:${name}`,
            values: { name },
          })
      }
    }
    const claudeNames = listBuiltInNames('claude-code')
    const predictedReports = skills
      .filter((skill) => claudeNames.has(skill.directoryName) && getSkillReaders(skill).length === 0)
      .filter((skill) => skill.source.kind === 'file')
      .filter(({ locations }) => locations.some(({ root }) => root.kind === 'custom'))
      .map((skill): LibraryReport => ({
        skills: [skill],
        agents: ['claude-code'],
        severity: 'tip',
        message: 'check.built-in-replaced.predicted',
        about: `claude-code:${skill.directoryName}`,
        values: { name: skill.directoryName },
      }))
    return [...reports.values(), ...predictedReports]
  },
}
