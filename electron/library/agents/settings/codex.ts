import path from 'node:path'
import type { AgentRoot, SkillSwitch } from '../../../../shared/agents/agent.ts'
import { PLUGIN_MANIFESTS } from '../../../../shared/agents/codex-files.ts'
import { SKILL_FILE_NAME } from '../../../../shared/skill/skill.ts'
import { resolveSymlink } from '../../read-directory.ts'
import { listEntryNames } from '../locations.ts'
import { readRecentCodexSession } from '../recent-session.ts'
import type { SettingsLayer } from '../settings-files.ts'
import {
  getNestedValue,
  toEntries,
  toArray,
  toPositiveNumber,
  toNonEmptyString,
  toStringArray,
} from '../settings-text.ts'
import {
  readFirstManifest,
  resolvePluginDirectories,
  getEffectiveSetting,
  toPluginRoots,
  findDisablingFile,
} from './configuration.ts'
import type { ConfigurationReader, SettingsContext } from './configuration.ts'

/** Returns the real directory of the skill that a `[[skills.config]]` path refers to. `file` must end in SKILL.md. */
export function resolveCodexSkillDirectory(file: string): string | undefined {
  return path.basename(file) === SKILL_FILE_NAME ? resolveSymlink(path.dirname(file)) : undefined
}

export function parseSkillConfigSwitches({ file, data }: SettingsLayer, { locations }: SettingsContext): SkillSwitch[] {
  return toArray(getNestedValue(data, 'skills', 'config')).flatMap((entry): SkillSwitch[] => {
    const [name, configuredPath] = [
      toNonEmptyString(getNestedValue(entry, 'name')),
      toNonEmptyString(getNestedValue(entry, 'path')),
    ]
    const value = configuredPath
      ? resolveCodexSkillDirectory(locations.resolveUserPath(configuredPath, path.dirname(file)))
      : name?.trim()
    const state = getNestedValue(entry, 'enabled') === false ? 'off' : 'on'
    return value && !(name && configuredPath) ? [{ matchBy: configuredPath ? 'path' : 'name', value, state, file }] : []
  })
}

function readPluginRoots({ files }: SettingsContext, home: string, layers: readonly SettingsLayer[]): AgentRoot[] {
  return toEntries(getEffectiveSetting(layers, 'plugins')).flatMap(([key, plugin]) => {
    if (getNestedValue(plugin, 'enabled') === false) return []
    const [name = '', marketplace = ''] = key.split('@')
    const cacheDirectory = files.watch(path.join(home, 'plugins', 'cache', marketplace, name))
    const versions = listEntryNames(cacheDirectory).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    const version = versions.includes('local') ? 'local' : versions.at(-1)
    const directory = path.join(cacheDirectory, version ?? '')
    const manifest = version ? readFirstManifest(files, directory, PLUGIN_MANIFESTS) : undefined
    if (!manifest) return []
    return toPluginRoots(
      toNonEmptyString(manifest.name) ?? name,
      resolvePluginDirectories(directory, toStringArray(manifest.skills ?? 'skills')),
    )
  })
}

/** Project-level configuration does not affect any of these settings. */
export const readCodexConfiguration: ConfigurationReader = (context) => {
  const home = context.locations.resolveOrHome('$CODEX_HOME')
  const switchFile = path.join(home, 'config.toml')
  const layers = context.files.readLayers([...context.locations.resolveAll('/etc/codex/config.toml'), switchFile])
  const configuredModel = toNonEmptyString(getEffectiveSetting(layers, 'model'))
  const model = configuredModel ?? readRecentCodexSession(context.locations).model
  return {
    switchFile,
    extraRoots: [
      { path: path.join(home, 'skills', '.system'), kind: 'built-in' },
      ...readPluginRoots(context, home, layers),
    ],
    settings: {
      switches: layers
        .filter(({ file }) => file === switchFile)
        .flatMap((layer) => parseSkillConfigSwitches(layer, context)),
      allDisabledBy: findDisablingFile(layers, 'skills', 'include_instructions'),
      builtInsDisabledBy: findDisablingFile(layers, 'skills', 'bundled', 'enabled'),
      showsDescriptions: getEffectiveSetting(layers, 'features', 'omit_skill_descriptions') === false,
      model,
      modelSource: configuredModel ? 'settings' : model ? 'records' : undefined,
      contextTokens: toPositiveNumber(getEffectiveSetting(layers, 'model_context_window')),
      budgetLimit: toPositiveNumber(getEffectiveSetting(layers, 'skills', 'max_context_tokens')),
    },
  }
}
