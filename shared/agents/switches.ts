import { memoize } from '../memoize.ts'
import type { AgentId, AgentSettings, SkillSwitch } from './agent.ts'
import { getAgentKind } from '../agent-id.ts'

/** `*` matches any string and `?` matches one character. */
export function matchesPattern(pattern: string, name: string): boolean {
  let [patternIndex, starIndex, backtrackIndex] = [0, -1, 0]
  for (let index = 0; index < name.length;) {
    if (pattern[patternIndex] === '*') [starIndex, backtrackIndex] = [patternIndex++, index]
    else if (pattern[patternIndex] === '?' || pattern[patternIndex] === name[index])
      [patternIndex, index] = [patternIndex + 1, index + 1]
    else if (starIndex < 0) return false
    else [patternIndex, index] = [starIndex + 1, ++backtrackIndex]
  }
  return /^\**$/.test(pattern.slice(patternIndex))
}

const CASE_INSENSITIVE_AGENTS: readonly AgentId[] = ['gemini-cli', 'kimi-code-cli', 'qwen-code']

/** Whether Skill Desk disables a skill in `agent` by its path, which spares other skills with the same name. */
export const isSwitchedByPath = (agent: AgentId) =>
  getAgentKind(agent) === 'codex' || getAgentKind(agent) === 'kimi-code-cli'

const getSwitchIndex = memoize((switches: readonly SkillSwitch[]) => ({
  order: new Map(switches.map((entry, index) => [entry, index])),
  patterns: switches.filter(({ matchBy }) => matchBy === 'pattern'),
  byValue: Map.groupBy(switches, ({ value }) => value.toLowerCase()),
}))

/**
 * Returns the switches that match a skill, in settings order; the last takes precedence. `path` is the skill's real
 * directory. Names match `switchName` instead of `name` in OpenClaw, and besides `name` in Hermes.
 */
export function findMatchingSwitches(
  agent: AgentId,
  { switches }: AgentSettings,
  name: string,
  path = '',
  switchName = name,
): SkillSwitch[] {
  if (switches.length === 0) return []
  const { order, patterns, byValue } = getSwitchIndex(switches)
  const matchesSkill = ({ matchBy, value }: SkillSwitch) => {
    if (matchBy === 'pattern') return matchesPattern(value, name)
    if (matchBy === 'path') return value === path
    if (CASE_INSENSITIVE_AGENTS.includes(getAgentKind(agent))) return value.toLowerCase() === name.toLowerCase()
    return value === switchName || (value === name && getAgentKind(agent) !== 'openclaw')
  }
  const keys = new Set([name, switchName, path].map((key) => key.toLowerCase()))
  return [...new Set([...patterns, ...[...keys].flatMap((key) => byValue.get(key) ?? [])])]
    .filter(matchesSkill)
    .sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0))
}

export const findEffectiveSwitch = (...args: Parameters<typeof findMatchingSwitches>): SkillSwitch | undefined =>
  findMatchingSwitches(...args).at(-1)
