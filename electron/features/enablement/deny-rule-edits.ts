import { getAgentSettings, type AgentSetup, type DenyRule } from '../../../shared/agents/agent.ts'
import { formatDenyRule, isDeniedByRule } from '../../../shared/agents/deny-rules.ts'
import { getListingStyle } from '../../../shared/agents/presentation.ts'
import { selectSkills } from '../../../shared/agents/selection.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { appendJsonEntries, findJsonNode, removeJsonNodes } from '../../library/agents/edit-json.ts'

const DENY_KEYS = ['permissions', 'deny']

/** Removes `removedRules` from `permissions.deny`, and appends each of `addedRules` that is not present. */
export function replaceDenyRules(text: string, removedRules: readonly string[], addedRules: readonly string[] = []) {
  const items = findJsonNode(text, DENY_KEYS)?.children ?? []
  const prunedText = removeJsonNodes(
    text,
    items.filter(({ value }) => removedRules.includes(String(value))),
  )
  const list = findJsonNode(prunedText, DENY_KEYS)
  if (list?.type !== 'array') throw new TypeError('permissions.deny is not a list')
  const existingRules = new Set(list.children?.map(({ value }) => String(value)))
  const entries = [...new Set(addedRules).difference(existingRules)].map((value) => ({ value }))
  return appendJsonEntries(prunedText, list, entries)
}

/** Returns the names of the skills, commands and built-in skills that `denyRule` blocks in any scope where it applies. */
function listDeniedNames(agent: AgentSetup, skills: readonly Skill[], denyRule: DenyRule): string[] {
  return [undefined, ...Object.keys(agent.projectSettings)].flatMap((project) => {
    const { denyRules = [], commands = [] } = getAgentSettings(agent, project)
    if (!denyRules.some(({ file }) => file === denyRule.file)) return []
    const { selected, omitted } = selectSkills(agent, skills, { project })
    const builtIns = getListingStyle(agent.id).builtIns.map(([name]) => ({ name }))
    return [...selected, ...omitted, ...commands, ...builtIns].flatMap((item) =>
      isDeniedByRule(denyRule, item) ? item.name : [],
    )
  })
}

/** Allows `allowedNames`. Everything else that `denyRules` block stays blocked, through one rule per name. */
export function narrowDenyRules(
  text: string,
  agent: AgentSetup,
  skills: readonly Skill[],
  denyRules: readonly DenyRule[],
  allowedNames: ReadonlySet<string>,
): string {
  if (denyRules.length === 0) return text
  const deniedNames = new Set([...new Set(denyRules)].flatMap((denyRule) => listDeniedNames(agent, skills, denyRule)))
  return replaceDenyRules(
    text,
    denyRules.map(({ rule }) => rule),
    [...deniedNames.difference(allowedNames)].map(formatDenyRule),
  )
}
