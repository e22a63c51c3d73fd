import path from 'node:path'
import { getAgentSettings, type AgentSetup, type PluginSwitch } from '../../../shared/agents/agent.ts'
import type { ProposedChange } from '../../../shared/changes/change.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { setJsonValue } from '../../library/agents/edit-json.ts'
import type { LibraryState } from '../../library/state.ts'
import { createSettingsEditSteps } from './switch-change.ts'

export const getPluginName = ({ key, roots }: PluginSwitch) => roots[0]?.plugin ?? key

/**
 * Returns each agent's plugins once, from the first of `scopes` that enables it or, failing that, disables it. An
 * undefined scope is the user's.
 */
export function listPluginSwitches(
  { agents, projects }: LibraryState,
  scopes: readonly (string | undefined)[] = [undefined, ...projects],
) {
  const switches = [true, false].flatMap((isEnabled) =>
    agents.flatMap((agent) =>
      scopes
        .flatMap((project) => getAgentSettings(agent, project)[isEnabled ? 'enabledPlugins' : 'disabledPlugins'] ?? [])
        .map((plugin) => ({ agent, plugin, isEnabled })),
    ),
  )
  return [...Map.groupBy(switches, ({ agent, plugin }) => `${agent.id} ${plugin.key}`).values()].flatMap((group) =>
    group.slice(0, 1),
  )
}

/** `nameOrKey` is a plugin's name, or its key if two marketplaces have that name. */
export function requirePluginSwitch(
  switches: ReturnType<typeof listPluginSwitches>,
  agentId: string,
  nameOrKey: string,
) {
  const matches = switches.filter(
    ({ agent, plugin }) => agent.id === agentId && [plugin.key, getPluginName(plugin)].includes(nameOrKey),
  )
  const keys = matches.map(({ plugin }) => plugin.key)
  if (keys.length > 1) throw new UserFacingError('agents.switch.ambiguous', { name: nameOrKey, names: keys })
  if (!matches[0]) throw new UserFacingError('plugins.unknown', { plugin: nameOrKey })
  return matches[0]
}

/** Edits the file that determines the plugin's state, because that file takes precedence. */
export function createPluginSwitchChange(
  agent: AgentSetup,
  plugin: PluginSwitch | undefined,
  isEnabled: boolean,
): ProposedChange {
  if (!plugin || path.basename(plugin.file) === 'managed-settings.json')
    throw new UserFacingError(isEnabled ? 'diagnosis.pluginNotEditable' : 'plugins.managed', { agent: agent.name })
  const values = { plugin: getPluginName(plugin) }
  return {
    reason: 'switch',
    title: createMessage(isEnabled ? 'diagnosis.change.plugin' : 'plugins.change.off', values),
    warnings: [createMessage(isEnabled ? 'plugins.caution.on' : 'plugins.caution.off', values)],
    steps: createSettingsEditSteps(agent, plugin.file, (text) =>
      setJsonValue(text, ['enabledPlugins', plugin.key], isEnabled),
    ),
  }
}
