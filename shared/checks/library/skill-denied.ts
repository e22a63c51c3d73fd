import { getAgentSettings, type AgentSetup } from '../../agents/agent.ts'
import { isDeniedByRule } from '../../agents/deny-rules.ts'
import { selectSkills } from '../../agents/selection.ts'
import { formatTruncatedList } from '../excerpt.ts'
import type { LibraryCheckContext } from '../finding.ts'
import type { LibraryReport, LibraryRule } from '../rule.ts'

function reportDenyRules(agent: AgentSetup, { skills, files }: LibraryCheckContext): LibraryReport[] {
  const matches = [undefined, ...Object.keys(agent.projectSettings)].flatMap((project) => {
    const { denyRules = [] } = getAgentSettings(agent, project)
    if (denyRules.length === 0) return []
    const { selected, omitted } = selectSkills(agent, skills, { project, files })
    const items = [...selected, ...omitted.filter(({ reason }) => reason === 'denied')]
    return denyRules.flatMap((denyRule) =>
      items.filter((item) => isDeniedByRule(denyRule, item)).map((item) => ({ denyRule, item })),
    )
  })
  return [...Map.groupBy(matches, ({ denyRule }) => `${denyRule.file}:${denyRule.rule}`)].map(([about, group]) => {
    const { file, rule, target, isEditable } = (group[0] as (typeof matches)[number]).denyRule
    const namesById = new Map(group.map(({ item }) => [item.skillId, item.name]))
    return {
      skills: target ? skills.filter(({ id }) => namesById.has(id)) : [],
      agents: [agent.id],
      about,
      message: target ? undefined : 'check.skill-denied.all',
      values: { file, rule, names: formatTruncatedList([...namesById.values()]) },
      repair: isEditable ? { kind: 'remove-deny-rule', file, rule } : undefined,
    }
  })
}

export const skillDenied: LibraryRule = {
  id: 'skill-denied',
  severity: 'warning',
  impact: 'loading',
  needs: 'library',
  description: "An item of Claude Code's `permissions.deny` blocks some skills, or all. One finding per item.",
  check: (library) => library.agents.flatMap((agent) => reportDenyRules(agent, library)),
}
