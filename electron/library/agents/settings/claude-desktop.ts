import path from 'node:path'
import type { AgentRoot, SkillSwitch } from '../../../../shared/agents/agent.ts'
import { findClaudeDesktopDirectories } from '../claude-desktop-directories.ts'
import { listVisiblePaths } from '../locations.ts'
import type { SettingsFiles } from '../settings-files.ts'
import { getNestedValue, toArray, toEntries, toNonEmptyString } from '../settings-text.ts'
import { readPlugin } from './claude-plugins.ts'
import { resolvePluginDirectories, type ConfigurationReader, type SettingsContext } from './configuration.ts'

const SESSIONS_DIRECTORY = 'local-agent-mode-sessions'
const ACCOUNT_SKILLS_DIRECTORY = 'skills-plugin'

/** The app keeps one directory per organization and account, two levels below `parent`. */
const listAccountDirectories = (files: SettingsFiles, parent: string) =>
  listVisiblePaths(files.watch(parent)).flatMap((directory) => listVisiblePaths(files.watch(directory)))

/** Returns the plugins of the account, by name and directory. A directory that the manifest omits is a leftover. */
function listSyncedPlugins(files: SettingsFiles, store: string): [string, string][] {
  return toArray(files.readFields(path.join(store, 'manifest.json'))?.plugins).flatMap((entry) => {
    const id = toNonEmptyString(getNestedValue(entry, 'id'))
    if (!id || /^not.available$/.test(toNonEmptyString(getNestedValue(entry, 'installationPreference')) ?? ''))
      return []
    const name = toNonEmptyString(getNestedValue(entry, 'name')) ?? id
    return resolvePluginDirectories(store, [id]).map((directory): [string, string] => [name, directory])
  })
}

/** Returns the enabled plugins that were installed on this host, by name and directory. */
function listLocalPlugins(files: SettingsFiles, account: string): [string, string][] {
  const store = path.join(account, 'cowork_plugins')
  const enabledPlugins = files.readFields(path.join(account, 'cowork_settings.json'))?.enabledPlugins
  return toEntries(files.readFields(path.join(store, 'installed_plugins.json'))?.plugins).flatMap(([key, entry]) => {
    const installPath = toNonEmptyString(getNestedValue([entry].flat()[0], 'installPath'))
    // `installPath` can be a path inside Cowork's virtual machine, or inside a data directory that has since moved.
    const relativePath = installPath?.replaceAll('\\', '/').split('cowork_plugins/')[1]
    if (!relativePath || getNestedValue(enabledPlugins, key) !== true) return []
    const [name = key] = key.split('@')
    return resolvePluginDirectories(store, [relativePath]).map((directory): [string, string] => [name, directory])
  })
}

function readPluginRoots(context: SettingsContext, dataDirectories: readonly string[]): AgentRoot[] {
  const { files } = context
  const plugins = dataDirectories.flatMap((dataDirectory) => [
    ...listAccountDirectories(files, path.join(dataDirectory, 'rpm')).flatMap((store) =>
      listSyncedPlugins(files, store),
    ),
    ...listVisiblePaths(path.join(dataDirectory, SESSIONS_DIRECTORY))
      .filter((directory) => path.basename(directory) !== ACCOUNT_SKILLS_DIRECTORY)
      .flatMap(listVisiblePaths)
      .flatMap((account) => [
        ...listSyncedPlugins(files, path.join(account, 'rpm')),
        ...listLocalPlugins(files, account),
      ]),
  ])
  // Of one plugin in several stores, the first counts. Claude Code's manifest errors are not known to apply here.
  return [...Map.groupBy(plugins, ([name]) => name).values()]
    .flatMap((samePlugins) => samePlugins.slice(0, 1))
    .flatMap(([name, directory]) => readPlugin(context, directory, name).roots)
    .map((root) => ({ ...root, invalidEntry: undefined }))
}

/** Reads the app's copies of the account's skills, their `enabled` flags, and Cowork's plugins. */
export const readClaudeDesktopConfiguration: ConfigurationReader = (context) => {
  const { locations, files } = context
  const { directories } = findClaudeDesktopDirectories(locations)
  const accounts = directories.flatMap((directory) =>
    listAccountDirectories(files, path.join(directory, SESSIONS_DIRECTORY, ACCOUNT_SKILLS_DIRECTORY)),
  )
  const entries = accounts.flatMap((account) => {
    const file = path.join(account, 'manifest.json')
    return toArray(files.readFields(file)?.skills).flatMap((entry) => {
      const name = toNonEmptyString(getNestedValue(entry, 'name'))
      const isEnabled = getNestedValue(entry, 'enabled') !== false
      return name ? { name, file, isEnabled, isVendorSkill: getNestedValue(entry, 'creatorType') === 'anthropic' } : []
    })
  })
  // Which account is signed in is unknown, so a skill is disabled only if no account enables it.
  const enabledNames = new Set(entries.filter(({ isEnabled }) => isEnabled).map(({ name }) => name))
  return {
    extraRoots: [
      ...accounts.map((account): AgentRoot => ({ path: path.join(account, 'skills'), kind: 'desktop' })),
      ...readPluginRoots(context, directories),
    ],
    settings: {
      switches: entries
        .filter(({ name }) => !enabledNames.has(name))
        .map(({ name, file }): SkillSwitch => ({ matchBy: 'name', value: name, state: 'off', file })),
      vendorSkillNames: entries.filter(({ isVendorSkill }) => isVendorSkill).map(({ name }) => name),
    },
  }
}
