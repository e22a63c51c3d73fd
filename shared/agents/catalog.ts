import { UserFacingError } from '../messages/message.ts'
import type { AgentId, AgentSetup } from './agent.ts'
import { AGENT_TABLE } from './table.ts'
import { getAgentHomeName, getAgentKind } from '../agent-id.ts'

export const AGENT_IDS: readonly AgentId[] = Object.keys(AGENT_TABLE)

/** The agents whose executables `npm run conformance` has compared with the loading rules. */
export const TESTED_AGENTS = [
  { id: 'claude-code', version: '2.1.361' },
  { id: 'codex', version: '0.177.4' },
  { id: 'gemini-cli', version: '0.72.0' },
  { id: 'opencode', version: '1.19.5' },
  { id: 'copilot-cli', version: '1.0.102' },
  { id: 'kimi-code-cli', version: '2.12.0' },
  { id: 'qwen-code', version: '0.35.1' },
  { id: 'openclaw', version: '2026.9.6' },
  { id: 'hermes-agent', version: '0.19.0' },
] as const

/**
 * The agents that stand in where no installed agent applies. The other tested agents are left out, because a limit such
 * as Hermes's 60 characters matters only to those who have that agent.
 */
export const REFERENCE_AGENT_IDS: readonly AgentId[] = ['claude-code', 'codex', 'gemini-cli', 'opencode', 'copilot-cli']

const AGENT_ALIASES = new Map([
  ['github-copilot', 'copilot-cli'],
  ['copilot', 'copilot-cli'],
  ['claude', 'claude-code'],
  ['cowork', 'claude-desktop'],
  ['gemini', 'gemini-cli'],
  ['kimi', 'kimi-code-cli'],
  ['kimi-code', 'kimi-code-cli'],
  ['qwen', 'qwen-code'],
  ['hermes', 'hermes-agent'],
])

export function getAgentName(id: AgentId): string {
  const name = AGENT_TABLE[getAgentKind(id)]?.[0] ?? getAgentKind(id)
  const homeName = getAgentHomeName(id)
  return homeName ? `${name} (${homeName})` : name
}

/** Resolves an agent id, alias or display name, case-insensitively. Throws if `input` matches no agent. */
export function resolveAgentId(input: string): AgentId {
  const key = input.trim().toLowerCase()
  const id =
    AGENT_ALIASES.get(key) ??
    AGENT_IDS.find((agentId) => agentId === key || getAgentName(agentId).toLowerCase() === key)
  if (!id) throw new UserFacingError('agents.unknown', { name: input, ids: AGENT_IDS.join(', ') })
  return id
}

/**
 * Returns a setup with default settings and no roots, to simulate how the agent would load skills that it does not
 * have.
 */
export function createDefaultAgentSetup(id: AgentId): AgentSetup {
  return { id, name: getAgentName(id), installed: false, roots: [], settings: { switches: [] }, projectSettings: {} }
}
