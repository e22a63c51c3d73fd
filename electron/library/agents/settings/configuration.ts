import path from 'node:path'
import type { AgentRoot, AgentSettings, SkillSwitch } from '../../../../shared/agents/agent.ts'
import { isWithin } from '../../../platform/paths.ts'
import type { PathResolver } from '../locations.ts'
import type { SettingsLayer, SettingsFiles } from '../settings-files.ts'
import { getNestedValue, toStringArray, type Fields } from '../settings-text.ts'

export interface SettingsContext {
  readonly locations: PathResolver
  readonly files: SettingsFiles
  readonly project?: string
}

/** What an agent's settings files add to its row in `AGENT_TABLE`. */
export interface AgentConfiguration {
  readonly settings: AgentSettings
  /** Plugin and other additional roots, with lower precedence than the table's directories. */
  readonly extraRoots?: readonly AgentRoot[]
  /** Whether the agent's settings exclude `directory`, which is one of the table's. */
  readonly isIgnored?: (directory: string) => boolean
  /** Returns the roots that replace the table's `roots`, in precedence order. */
  readonly adjustRoots?: (roots: readonly AgentRoot[]) => readonly AgentRoot[]
  readonly switchFile?: string
}

export type ConfigurationReader = (context: SettingsContext) => AgentConfiguration

/** Returns the value at `keys` from the last layer that defines it. */
export const getEffectiveSetting = (layers: readonly SettingsLayer[], ...keys: string[]): unknown =>
  layers.map(({ data }) => getNestedValue(data, ...keys)).findLast((value) => value !== undefined)

/** Returns the file that defines the effective value at `keys`. */
export const findDefiningFile = (layers: readonly SettingsLayer[], ...keys: string[]): string | undefined =>
  layers.findLast(({ data }) => getNestedValue(data, ...keys) !== undefined)?.file

/** Returns the file that defines the effective value at `keys`, if that value is `false`. */
export function findDisablingFile(layers: readonly SettingsLayer[], ...keys: string[]): string | undefined {
  return getEffectiveSetting(layers, ...keys) === false ? findDefiningFile(layers, ...keys) : undefined
}

/** Converts the list of disabled skill names at `keys` to switches. */
export const parseDisabledNames = (layers: readonly SettingsLayer[], ...keys: string[]): SkillSwitch[] =>
  layers.flatMap(({ file, data }) =>
    toStringArray(getNestedValue(data, ...keys)).map((value): SkillSwitch => ({
      matchBy: 'name',
      value,
      state: 'off',
      file,
    })),
  )

export const isEnvFlagEnabled = (variable: string | undefined) => /^(1|true|yes|on)$/i.test(variable ?? '')

export function readFirstManifest(
  files: SettingsFiles,
  directory: string,
  names: readonly string[],
): Fields | undefined {
  return files.readLayers(names.map((name) => path.join(directory, name)))[0]?.data
}

/** A plugin's manifest is untrusted, so paths that resolve outside `plugin` are dropped. */
export function resolvePluginDirectories(plugin: string, relativePaths: readonly string[]): string[] {
  const directories = relativePaths.map((relativePath) => path.resolve(plugin, relativePath))
  return [...new Set(directories)].filter((directory) => isWithin(path.resolve(plugin), directory))
}

export const toPluginRoots = (plugin: string, directories: readonly string[]) =>
  directories.map((directory): AgentRoot => ({ path: directory, kind: 'plugin', plugin }))

export const toUserRoots = (directories: readonly string[]) =>
  directories.map((directory): AgentRoot => ({ path: directory, kind: 'user' }))
