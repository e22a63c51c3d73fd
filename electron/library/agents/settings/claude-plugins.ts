import path from 'node:path'
import type { AgentCommand, AgentRoot } from '../../../../shared/agents/agent.ts'
import { SKILL_FILE_NAME, type InvalidPluginEntry, type Root } from '../../../../shared/skill/skill.ts'
import { resolveSymlink } from '../../read-directory.ts'
import { pathExists, listEntryNames } from '../locations.ts'
import { SettingsFiles, type SettingsLayer } from '../settings-files.ts'
import { getNestedValue, toEntries, toArray, toNonEmptyString, toStringArray } from '../settings-text.ts'
import { readClaudeCommands } from './claude-commands.ts'
import { findDisablingFile, resolvePluginDirectories, toPluginRoots, type SettingsContext } from './configuration.ts'

const MANIFEST = path.join('.claude-plugin', 'plugin.json')

interface Plugin {
  readonly roots: AgentRoot[]
  readonly commands: AgentCommand[]
  /** The key in `enabledPlugins`. */
  readonly key: string
  /** The settings file that disables the plugin. */
  readonly disabledBy?: string
  /** Whether any layer enables it, although a later one may disable it. */
  readonly isEnabledInAnyLayer: boolean
}

const isSkillFileEntry = (entry: string) => path.basename(entry) === SKILL_FILE_NAME

/** `marketplaceEntry` can select a subset of the skills in a repository. */
export function readPlugin(
  { files }: Pick<SettingsContext, 'files'>,
  directory: string,
  fallbackName: string,
  marketplaceEntry?: unknown,
  marketplaceFile = '',
): Pick<Plugin, 'roots' | 'commands'> {
  const manifestFile = path.join(directory, MANIFEST)
  const manifest = files.readFields(manifestFile)
  const manifestPaths = toStringArray(manifest?.skills)
  const name = toNonEmptyString(manifest?.name) ?? fallbackName
  const selectedPaths = toStringArray(getNestedValue(marketplaceEntry, 'skills'))
  const isSingleSkill = !pathExists(path.join(directory, 'skills')) && pathExists(path.join(directory, SKILL_FILE_NAME))
  const isRepositorySubset =
    selectedPaths.length > 0 && ['.', './'].includes(toNonEmptyString(getNestedValue(marketplaceEntry, 'source')) ?? '')
  const skillPaths = isRepositorySubset
    ? selectedPaths
    : [isSingleSkill ? '.' : 'skills', ...manifestPaths, ...selectedPaths]
  const createRoots = (relativePaths: readonly string[], invalidEntry?: InvalidPluginEntry) =>
    toPluginRoots(name, resolvePluginDirectories(directory, relativePaths)).map((root) =>
      invalidEntry ? { ...root, invalidEntry } : root,
    )
  const unprefixedEntry = manifestPaths.find((entry) => /^\w/.test(entry))
  if (unprefixedEntry) {
    const directories = skillPaths.map((entry) => (isSkillFileEntry(entry) ? path.dirname(entry) : entry))
    return {
      roots: createRoots(directories, { kind: 'prefix', entry: unprefixedEntry, file: manifestFile }),
      commands: [],
    }
  }
  return {
    roots: [
      ...createRoots(skillPaths.filter((entry) => !isSkillFileEntry(entry))),
      ...skillPaths.filter(isSkillFileEntry).flatMap((entry) => {
        const file = manifestPaths.includes(entry) ? manifestFile : marketplaceFile
        return createRoots([path.dirname(entry)], { kind: 'file', entry, file })
      }),
    ],
    commands: readClaudeCommands(files, path.join(directory, 'commands'), name),
  }
}

/** Returns the invalid entries of the plugin or marketplace in `directory`, and of the plugins directly below it. */
export function findInvalidPluginEntries(directory: string): NonNullable<Root['invalidEntries']> {
  const files = new SettingsFiles()
  const marketplaceFile = path.join(directory, '.claude-plugin', 'marketplace.json')
  const marketplacePlugins = toArray(files.readFields(marketplaceFile)?.plugins).flatMap((entry) =>
    resolvePluginDirectories(directory, toStringArray(getNestedValue(entry, 'source'))).map((pluginDirectory) =>
      readPlugin({ files }, pluginDirectory, 'plugin', entry, marketplaceFile),
    ),
  )
  const manifestPlugins = [directory, ...listEntryNames(directory).map((name) => directory + path.sep + name)]
    .filter((pluginDirectory) => pathExists(pluginDirectory + path.sep + MANIFEST))
    .map((pluginDirectory) => readPlugin({ files }, pluginDirectory, 'plugin'))
  return [...marketplacePlugins, ...manifestPlugins].flatMap(({ roots }) => {
    const validPaths = new Set(roots.filter(({ invalidEntry }) => !invalidEntry).map((root) => root.path))
    return roots.flatMap(({ path: rootPath, invalidEntry }) =>
      invalidEntry && !validPaths.has(rootPath) && !validPaths.has(path.dirname(rootPath))
        ? { ...invalidEntry, directory: rootPath }
        : [],
    )
  })
}

/** An installation with the scope `project` or `local` applies only in its own project. */
function isInstallationApplicable(installation: unknown, project?: string): boolean {
  const projectPath = toNonEmptyString(getNestedValue(installation, 'projectPath'))
  const scope = getNestedValue(installation, 'scope')
  if (scope === 'user' || scope === 'managed' || !projectPath) return true
  return project !== undefined && resolveSymlink(projectPath) === resolveSymlink(project)
}

/** Old versions remain in the cache, so only installations listed in `installed_plugins.json` count. */
function readInstalledPlugins(context: SettingsContext, home: string, layers: readonly SettingsLayer[]): Plugin[] {
  const { locations, files, project } = context
  const pluginsDirectory = locations.resolve('$CLAUDE_CODE_PLUGIN_CACHE_DIR') ?? path.join(home, 'plugins')
  return toEntries(files.readFields(path.join(pluginsDirectory, 'installed_plugins.json'))?.plugins).flatMap(
    ([key, installations]) => {
      const isEnabledInAnyLayer = layers.some(({ data }) => getNestedValue(data, 'enabledPlugins', key) === true)
      const disabledBy = findDisablingFile(layers, 'enabledPlugins', key)
      if (!isEnabledInAnyLayer && !disabledBy) return []
      // The order in the file decides, not the scope.
      const installation = toArray(installations).find((candidate) => isInstallationApplicable(candidate, project))
      const directory = toNonEmptyString(getNestedValue(installation, 'installPath'))
      const [name = key, marketplace = ''] = key.split('@')
      const marketplaceDirectory = toNonEmptyString(
        getNestedValue(
          files.readFields(path.join(pluginsDirectory, 'known_marketplaces.json')),
          marketplace,
          'installLocation',
        ),
      )
      const marketplaceFile =
        marketplaceDirectory && path.join(marketplaceDirectory, '.claude-plugin', 'marketplace.json')
      const marketplaceEntries = marketplaceFile && files.readFields(marketplaceFile)?.plugins
      const marketplaceEntry = toArray(marketplaceEntries).find((entry) => getNestedValue(entry, 'name') === name)
      // A plugin that its marketplace no longer lists is not loaded.
      return directory && (marketplaceEntry || !marketplaceEntries)
        ? [
            {
              ...readPlugin(context, locations.resolveUserPath(directory), name, marketplaceEntry, marketplaceFile),
              key,
              disabledBy,
              isEnabledInAnyLayer,
            },
          ]
        : []
    },
  )
}

/** A plugin copied into the skills directory is loaded as a plugin, and remains editable by the user. */
function readCopiedPlugins(context: SettingsContext, home: string, layers: readonly SettingsLayer[]): Plugin[] {
  const skillsDirectory = path.join(home, 'skills')
  return listEntryNames(skillsDirectory).flatMap((name) => {
    const directory = skillsDirectory + path.sep + name
    if (!pathExists(directory + path.sep + MANIFEST)) return []
    const { roots, commands } = readPlugin(context, directory, name)
    const key = `${roots[0]?.plugin}@skills-dir`
    const disabledBy = findDisablingFile(layers, 'enabledPlugins', key)
    return [
      {
        roots: roots.filter((root) => root.path !== directory).map((root) => ({ ...root, isUserManaged: true })),
        commands,
        key,
        disabledBy,
        isEnabledInAnyLayer: !disabledBy,
      },
    ]
  })
}

export function readClaudePlugins(context: SettingsContext, home: string, layers: readonly SettingsLayer[]): Plugin[] {
  return [...readInstalledPlugins(context, home, layers), ...readCopiedPlugins(context, home, layers)]
}
