import path from 'node:path'
import type { AgentId } from '../../../shared/agents/agent.ts'
import { findAgentModel, type AgentModel } from '../../../shared/agents/models.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import type { SettingsFiles } from './settings-files.ts'
import { getNestedValue, parseStrictJson, toNonEmptyString } from './settings-text.ts'
import { qualifyAgentId } from '../../../shared/agent-id.ts'

export const AGENT_PREFERENCES_VERSION = 1

export const getAgentPreferencesPath = ({ dataDir }: HostEnvironment) => path.join(dataDir, 'agents.json')

/** `AgentPreferencesStore` writes the file, and reports it if it is corrupt. Here that counts as no selection. */
const parsePreferences = (file: string, text: string) => parseStrictJson(file, text) ?? {}

function readPreference(host: HostEnvironment, files: SettingsFiles, agentId: AgentId, key: string): unknown {
  const preferences = files.read(getAgentPreferencesPath(host), parsePreferences)
  return preferences?.version === AGENT_PREFERENCES_VERSION
    ? getNestedValue(
        preferences,
        'agents',
        host.addedHomeName ? qualifyAgentId(agentId, host.addedHomeName) : agentId,
        key,
      )
    : undefined
}

/** Whether the user said that they use this agent, for one that leaves nothing to detect. */
export const isAgentSelected = (host: HostEnvironment, files: SettingsFiles, agentId: AgentId) =>
  readPreference(host, files, agentId, 'isSelected') === true

/** Returns the model that the user selected. Discovery reads it, so that every listing uses the same context size. */
export function readSelectedModel(
  host: HostEnvironment,
  files: SettingsFiles,
  agentId: AgentId,
): AgentModel | undefined {
  return findAgentModel(agentId, toNonEmptyString(readPreference(host, files, agentId, 'model')))
}
