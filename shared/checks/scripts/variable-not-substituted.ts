import type { AgentId } from '../../agents/agent.ts'
import { createMessage } from '../../messages/message.ts'
import { getSkillReaders, type Skill } from '../../skill/skill.ts'
import { createReplacement } from '../../skill/text-edit.ts'
import { getLinePrefix } from '../contents/links.ts'
import { findBodyMatches, registerKeywords } from '../keyword-matches.ts'
import type { SkillRule } from '../rule.ts'

const KEYWORDS = registerKeywords('${claude_', '$claude_')
const VARIABLE =
  /\$(?:\{CLAUDE_(SKILL_DIR|PLUGIN_ROOT|PLUGIN_DATA|PROJECT_DIR|SESSION_ID|EFFORT)\}|CLAUDE_(SKILL_DIR)\b)/y

/** A hook gets these variables from its environment, so an example of one is not affected. */
const HOOK_COMMAND = /\bcommand"?:/

/** Claude Code substitutes only the form with braces, and the plugin variables only in a plugin's skill. */
function isSubstituted(agent: AgentId, skill: Skill, variable: string): boolean {
  if (!variable.includes('{')) return false
  const isPluginVariable = variable.includes('_PLUGIN_')
  // Other agents may provide these to the plugins that they install.
  if (isPluginVariable && skill.locations.some(({ root }) => root.plugin)) return true
  return agent.startsWith('claude-') && (!isPluginVariable || getSkillReaders(skill).length === 0)
}

export const variableNotSubstituted: SkillRule = {
  id: 'variable-not-substituted',
  severity: 'warning',
  impact: 'execution',
  needs: 'text',
  description:
    'The instructions use a variable such as `${CLAUDE_SKILL_DIR}` that an agent does not substitute. A tip if no agent has the skill.',
  check({ skill, doc, agents }) {
    const { text } = doc
    const uses = findBodyMatches(doc, KEYWORDS, VARIABLE).flatMap((match) => {
      const { 0: variable, index: from } = match
      const name = match[1] ?? match[2] ?? ''
      const to = from + variable.length
      const affectedAgents = agents.filter((agent) => !isSubstituted(agent, skill, variable))
      const file = /^"?[\\/]([^\s"'`)]+)/.exec(text.slice(to, to + 300))?.[1] ?? ''
      const isOwnFile = skill.files.some(
        (ownFile) => file === ownFile || (name !== 'SKILL_DIR' && file.endsWith(`/${skill.directoryName}/${ownFile}`)),
      )
      return affectedAgents.length > 0 && !HOOK_COMMAND.test(getLinePrefix(text, from))
        ? [{ variable, name, from, to, affectedAgents, isOwnFile }]
        : []
    })
    // The instructions may assign the variable, or give it a default.
    const unassignedUses = uses.filter(
      ({ name }) => !text.includes(`CLAUDE_${name}=`) && !text.includes(`CLAUDE_${name}:-`),
    )
    const reportedUse = unassignedUses.find(({ isOwnFile }) => isOwnFile) ?? unassignedUses[0]
    if (!reportedUse) return undefined
    const { variable, name, from, to, affectedAgents, isOwnFile } = reportedUse
    const directoryUses = unassignedUses.filter((use) => use.name === 'SKILL_DIR')
    const canFix =
      directoryUses.length === unassignedUses.length &&
      directoryUses.every((use) => /^\/\w/.test(text.slice(use.to, use.to + 2)))
    const edits = canFix ? directoryUses.map((use) => createReplacement({ from: use.from, to: use.to + 1 }, '')) : []
    return {
      agents: affectedAgents,
      severity: getSkillReaders(skill).length > 0 ? undefined : 'tip',
      impact: isOwnFile ? undefined : 'none',
      advice: name === 'SKILL_DIR' || isOwnFile ? undefined : 'check.variable-not-substituted.other',
      cause: `${variable}:${affectedAgents.join()}`,
      values: { variable },
      range: { from, to },
      choices: [{ label: createMessage('check.fix.relativePaths'), edits }],
    }
  },
}
