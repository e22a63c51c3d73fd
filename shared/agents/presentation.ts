import type { AgentId, AgentSetup } from './agent.ts'
import { AGENT_IDS, createDefaultAgentSetup } from './catalog.ts'
import type { Listing } from './listing.ts'
import { claudeCodeStyle } from './styles/claude-code.ts'
import { codexStyle } from './styles/codex.ts'
import { copilotCliStyle } from './styles/copilot-cli.ts'
import { hermesStyle } from './styles/hermes.ts'
import { kimiCodeStyle } from './styles/kimi-code.ts'
import { openClawStyle } from './styles/openclaw.ts'
import { qwenCodeStyle } from './styles/qwen-code.ts'
import type { Activation, ListingStyle } from './styles/style.ts'
import { geminiCliStyle, openCodeStyle, createOpenSpecStyle } from './styles/xml.ts'
import { getAgentKind } from '../agent-id.ts'

export type { Activation } from './styles/style.ts'

const OPEN_SPEC_STYLE = createOpenSpecStyle()

const STYLES: Readonly<Record<AgentId, ListingStyle>> = {
  'claude-code': claudeCodeStyle,
  codex: codexStyle,
  'gemini-cli': geminiCliStyle,
  opencode: openCodeStyle,
  'copilot-cli': copilotCliStyle,
  cline: createOpenSpecStyle('use_skill'),
  'hermes-agent': hermesStyle,
  'kimi-code-cli': kimiCodeStyle,
  openclaw: openClawStyle,
  'qwen-code': qwenCodeStyle,
  pi: { ...OPEN_SPEC_STYLE, activation: { by: 'reading-file' } },
}

export const getListingStyle = (agent: AgentId): ListingStyle => STYLES[getAgentKind(agent)] ?? OPEN_SPEC_STYLE

/** Considers all known agents. An agent that is not in `setups` is evaluated with its default settings. */
export function getNamesOnlyAgents(setups: readonly AgentSetup[]): AgentId[] {
  const getSetup = (id: AgentId) => setups.find((setup) => setup.id === id) ?? createDefaultAgentSetup(id)
  return [...new Set([...AGENT_IDS, ...setups.map(({ id }) => id)])].filter((id) =>
    getListingStyle(id).isNamesOnly?.(getSetup(id).settings),
  )
}

/** Agents with an unknown activation mechanism default to the open spec's `load_skill(name)`. */
export const getActivation = (agent: AgentId): Activation => getListingStyle(agent).activation

/**
 * Returns the listing as sent to the model, without the agent's surrounding instructions. Built-in skills use our
 * summaries.
 */
export function formatListing({ agent, rows, omitted }: Listing): string {
  return getListingStyle(agent).formatRows(rows, omitted.filter(({ reason }) => reason === 'no-room').length)
}

/** Escapes a name or description as the agent does; some agents replace `<` with `&lt;`. */
export const escapeTextForAgent = (agent: AgentId, text: string) => getListingStyle(agent).escapeText?.(text) ?? text
