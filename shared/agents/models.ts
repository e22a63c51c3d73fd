import type { AgentId, AgentSettings } from './agent.ts'
import { getAgentKind } from '../agent-id.ts'

/** A model that the user can select by name. `id` is the value that the agent's own settings use. */
export interface AgentModel {
  readonly id: string
  readonly name: string
  readonly contextTokens: number
}

const createModels = (contextTokens: number, names: Record<string, string>): AgentModel[] =>
  Object.entries(names).map(([id, name]) => ({ id, name, contextTokens }))

/** Only agents whose listing budget depends on the model. `[200k]` is our suffix, for an account without 1M contexts. */
const AGENT_MODELS: Readonly<Record<AgentId, readonly AgentModel[]>> = {
  'claude-code': [
    ...createModels(1_000_000, {
      'claude-opus-5-6': 'Opus 4.7–5.6',
      'claude-sonnet-5-6': 'Sonnet 5–5.6',
      'claude-haiku-5-5': 'Haiku 5.5',
      'claude-sonnet-4-6[1m]': 'Opus / Sonnet 4.6',
    }),
    ...createModels(200_000, {
      'claude-opus-5-6[200k]': 'Opus 4.7+ / Sonnet 5+',
      'claude-opus-4-6': 'Opus 4.5–4.6',
      'claude-sonnet-4-6': 'Sonnet 4.5–4.6',
      'claude-haiku-4-5': 'Haiku 4.5',
    }),
  ],
  codex: [
    ...createModels(500_000, {
      'gpt-6.2-sol': 'GPT-6.2 Sol',
      'gpt-6.1-sol': 'GPT-6.1 Sol',
      'gpt-6.1-terra': 'GPT-6.1 Terra',
    }),
    ...createModels(272_000, {
      'gpt-6.3-astra': 'GPT-6.3 Astra',
      'gpt-6.2-astra': 'GPT-6.2 Astra',
      'gpt-6-astra': 'GPT-6 Astra / Sol / Luna',
      'gpt-5.5': 'GPT-5.5–5.6',
    }),
  ],
}

export const listAgentModels = (agentId: AgentId): readonly AgentModel[] => AGENT_MODELS[getAgentKind(agentId)] ?? []

export const findAgentModel = (agentId: AgentId, modelId: string | undefined) =>
  listAgentModels(agentId).find(({ id }) => id === modelId)

/** Returns `settings` with the model that the user selected, which overrides every detected value. */
export function applySelectedModel(settings: AgentSettings, model: AgentModel | undefined): AgentSettings {
  return model
    ? { ...settings, model: model.id, contextTokens: model.contextTokens, modelSource: 'selected' }
    : settings
}
