import path from 'node:path'
import type { AgentRoot } from '../../../../shared/agents/agent.ts'
import { SHARED_USER_DIRECTORY } from '../../../../shared/agents/table.ts'
import type { SettingsLayer } from '../settings-files.ts'
import { getNestedValue, toArray, toNonEmptyString, toPositiveNumber, toStringArray } from '../settings-text.ts'
import { readClaudeCommands } from './claude-commands.ts'
import {
  readFirstManifest,
  resolvePluginDirectories,
  getEffectiveSetting,
  parseDisabledNames,
  toPluginRoots,
  toUserRoots,
} from './configuration.ts'
import type { ConfigurationReader, SettingsContext } from './configuration.ts'

const MANIFESTS = ['.plugin/plugin.json', 'plugin.json', '.github/plugin/plugin.json', '.claude-plugin/plugin.json']

function readPluginRoots({ files }: SettingsContext, layers: readonly SettingsLayer[]): AgentRoot[] {
  return toArray(getEffectiveSetting(layers, 'installedPlugins')).flatMap((plugin) => {
    const [name, marketplace, directory] = ['name', 'marketplace', 'cache_path'].map((key) =>
      toNonEmptyString(getNestedValue(plugin, key)),
    )
    const isEnabled =
      getEffectiveSetting(layers, 'enabledPlugins', `${name}@${marketplace}`) ?? getNestedValue(plugin, 'enabled')
    if (!name || !directory || isEnabled !== true) return []
    const skillPaths = toStringArray(readFirstManifest(files, directory, MANIFESTS)?.skills ?? 'skills')
    return toPluginRoots(name, resolvePluginDirectories(directory, skillPaths))
  })
}

export const readCopilotCliConfiguration: ConfigurationReader = (context) => {
  const { locations, files, project } = context
  const { env } = locations.host
  const home = locations.resolveOrHome('$COPILOT_HOME')
  const switchFile = path.join(home, 'settings.json')
  const layers = files.readLayers([path.join(home, 'config.json'), switchFile])
  const configuredPaths = [
    ...(env.COPILOT_SKILLS_DIRS?.split(',') ?? []),
    ...toStringArray(getEffectiveSetting(layers, 'skillDirectories')),
  ]
  return {
    switchFile,
    isIgnored: (directory) => Boolean(env.COPILOT_HOME) && directory === locations.resolve(SHARED_USER_DIRECTORY),
    extraRoots: [
      ...readPluginRoots(context, layers),
      ...toUserRoots(configuredPaths.flatMap((directory) => locations.resolveConfiguredPath(directory, project))),
    ],
    settings: {
      switches: parseDisabledNames(layers, 'disabledSkills'),
      budgetLimit: toPositiveNumber(env.SKILL_CHAR_BUDGET),
      commands: locations
        .resolveAll('.claude/commands', project)
        .flatMap((directory) => readClaudeCommands(files, directory)),
    },
  }
}
