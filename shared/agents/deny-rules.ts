import type { AgentSettings, DenyRule } from './agent.ts'
import { matchesPattern } from './switches.ts'

const SKILL_TOOL = 'Skill'

function parseTarget(specifier: string): DenyRule['target'] {
  if (specifier === '*') return undefined
  // Only the form that names the tool's parameter supports wildcards at any position.
  if (specifier.startsWith('skill:')) return { matchBy: 'pattern', value: specifier.slice('skill:'.length).trim() }
  const value = specifier.replace(/^\//, '')
  return /[ :]\*$/.test(value) ? { matchBy: 'prefix', value: value.slice(0, -2) } : { matchBy: 'name', value }
}

/** Returns undefined if `rule`, an item of `permissions.deny`, does not apply to the Skill tool. */
export function parseDenyRule(rule: string, file: string, isManaged = false): DenyRule | undefined {
  const [, tool = '', specifier] = /^([^()]+)(?:\((.+)\))?$/s.exec(rule) ?? []
  if (tool === SKILL_TOOL)
    return { rule, file, target: specifier === undefined ? undefined : parseTarget(specifier), isEditable: !isManaged }
  return specifier === undefined && tool.includes('*') && matchesPattern(tool, SKILL_TOOL)
    ? { rule, file, isEditable: false }
    : undefined
}

export const formatDenyRule = (name: string) => `${SKILL_TOOL}(${name})`

/** A rule can name a skill by its listed name, its `name` field, or its name without the plugin prefix. */
export function isDeniedByRule({ target }: DenyRule, { name, alias }: { name: string; alias?: string }): boolean {
  if (!target) return true
  const { matchBy, value } = target
  if (matchBy === 'pattern') return matchesPattern(value, name)
  if (matchBy === 'prefix') return name.startsWith(value)
  return [name, alias, name.slice(name.indexOf(':') + 1)].includes(value)
}

export const findToolDenyRule = ({ denyRules }: AgentSettings) => denyRules?.find(({ target }) => !target)

export const findDenyRule = ({ denyRules }: AgentSettings, item: { name: string; alias?: string }) =>
  denyRules?.find((denyRule) => isDeniedByRule(denyRule, item))
