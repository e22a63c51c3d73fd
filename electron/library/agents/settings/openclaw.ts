import path from 'node:path'
import { parseEnv } from 'node:util'
import type { AgentRoot, SkillSwitch } from '../../../../shared/agents/agent.ts'
import { DEFAULT_ROOT_LIMIT } from '../../../../shared/agents/styles/openclaw.ts'
import { SHARED_USER_DIRECTORY } from '../../../../shared/agents/table.ts'
import type { HostEnvironment } from '../../../platform/host-environment.ts'
import { tryResolveRealPath } from '../../../platform/real-path.ts'
import { findInstallation } from '../installations.ts'
import { listEntryNames, type PathResolver } from '../locations.ts'
import {
  getNestedValue,
  parseJson5,
  toArray,
  toEntries,
  toNonEmptyString,
  toPositiveNumber,
  toStringArray,
  type Fields,
} from '../settings-text.ts'
import { toUserRoots, type ConfigurationReader } from './configuration.ts'

const DEFAULT_TRUE_SETTINGS = ['browser.enabled', 'browser.evaluateEnabled']

export const DEFAULT_CANDIDATE_LIMIT = 300

const parseDotEnv = (_file: string, text: string) => parseEnv(text)

const isTruthy = (value: unknown) => Boolean(typeof value === 'string' ? value.trim() : value)

const listTruthyPaths = (value: unknown, prefix = ''): string[] =>
  toEntries(value).flatMap(([key, child]) =>
    isTruthy(child) ? [prefix + key, ...listTruthyPaths(child, `${prefix}${key}.`)] : [],
  )

/** Names are in lower case where the file system ignores case. On Windows, each also appears without its extension. */
function listPrograms({ env, platform }: HostEnvironment): Set<string> {
  const names = (env.PATH ?? '').split(path.delimiter).flatMap(listEntryNames)
  const normalizedNames = platform === 'linux' ? names : names.map((name) => name.toLowerCase())
  return new Set(
    platform === 'win32' ? normalizedNames.flatMap((name) => [name, path.parse(name).name]) : normalizedNames,
  )
}

/** Returns the path of the setting `keys` for the default agent: in its own entry if set there, else in `fallbackKeys`. */
export function findOpenClawSettingKeys(
  config: Fields | undefined,
  keys: readonly string[],
  fallbackKeys = ['agents', 'defaults', ...keys],
): string[] {
  const entries = toEntries(getNestedValue(config, 'agents', 'entries'))
  const [id = 'main'] =
    entries.find(([, entry]) => getNestedValue(entry, 'default') === true) ??
    (entries.length === 1 ? entries[0] : undefined) ??
    []
  const entryKeys = ['agents', 'entries', id, ...keys]
  return getNestedValue(config, ...entryKeys) === undefined ? fallbackKeys : entryKeys
}

export const findOpenClawBudgetKeys = (config?: Fields) =>
  findOpenClawSettingKeys(
    config,
    ['skillsLimits', 'maxSkillsPromptChars'],
    ['skills', 'limits', 'maxSkillsPromptChars'],
  )

const getAgentSetting = (config: Fields | undefined, key: string) =>
  getNestedValue(config, ...findOpenClawSettingKeys(config, [key]))

/** The agent's allowlist holds skill names, so it becomes patterns. The keys of `skills.entries` are switch names. */
function parseSwitches(config: Fields | undefined, file: string): SkillSwitch[] {
  const allowlist = getAgentSetting(config, 'skills')
  const createPattern = (value: string, state: SkillSwitch['state']): SkillSwitch => ({
    matchBy: 'pattern',
    value,
    state,
    file,
  })
  return [
    ...(Array.isArray(allowlist) ? [createPattern('*', 'off')] : []),
    ...toStringArray(allowlist)
      .filter((name) => !/[*?]/.test(name))
      .map((name) => createPattern(name.trim(), 'on')),
    ...toEntries(getNestedValue(config, 'skills', 'entries')).flatMap(([value, entry]): SkillSwitch[] =>
      getNestedValue(entry, 'enabled') === false ? [{ matchBy: 'name', value, state: 'off', file }] : [],
    ),
  ]
}

/** Only a model that is defined in the settings has a known context size. */
function findContextTokens(config?: Fields): number | undefined {
  const model = getAgentSetting(config, 'model')
  const [provider = '', ...idSegments] = toNonEmptyString(getNestedValue(model, 'primary') ?? model)?.split('/') ?? []
  const definition = toArray(getNestedValue(config, 'models', 'providers', provider, 'models')).find(
    (candidate) => getNestedValue(candidate, 'id') === idSegments.join('/'),
  )
  return toPositiveNumber(getNestedValue(definition, 'contextTokens') ?? getNestedValue(definition, 'contextWindow'))
}

/** Links are followed freely in the shared and the state directory. Elsewhere they must stay in their root. */
function adjustRoots(tableRoots: readonly AgentRoot[], locations: PathResolver, config?: Fields): AgentRoot[] {
  const readPaths = (key: string) =>
    toStringArray(getNestedValue(config, 'skills', 'load', key)).flatMap((text) =>
      locations.resolveConfiguredPath(text),
    )
  const allowedTargets = readPaths('allowSymlinkTargets')
  const restrictLinks = (root: AgentRoot): AgentRoot => ({
    ...root,
    linkScope: {
      agent: 'openclaw',
      realPaths: [root.path, ...allowedTargets].flatMap((target) => tryResolveRealPath(target) ?? []),
    },
  })
  const defaultWorkspace = locations.resolveOrHome('$OPENCLAW_STATE_DIR/workspace')
  const configuredWorkspace = toNonEmptyString(getAgentSetting(config, 'workspace'))
  const workspace = configuredWorkspace
    ? locations.resolveUserPath(configuredWorkspace)
    : (locations.resolve('$OPENCLAW_WORKSPACE_DIR') ?? defaultWorkspace)
  const openRoots = tableRoots.filter((root) => root.kind === 'user' && path.dirname(root.path) !== defaultWorkspace)
  const toRestrictedRoots = (directories: readonly string[]) =>
    toUserRoots(directories.filter((directory) => !openRoots.some((root) => root.path === directory))).map(
      restrictLinks,
    )
  return [
    ...toRestrictedRoots([path.join(workspace, 'skills'), path.join(workspace, '.agents', 'skills')]),
    ...openRoots,
    ...toRestrictedRoots(readPaths('extraDirs').toReversed()),
    ...tableRoots.filter(({ kind }) => kind === 'project').map(restrictLinks),
  ]
}

export const readOpenClawConfiguration: ConfigurationReader = ({ locations, files }) => {
  const { host } = locations
  const home = locations.resolveOrHome('$OPENCLAW_STATE_DIR')
  const file = locations.resolve('$OPENCLAW_CONFIG_PATH') ?? path.join(home, 'openclaw.json')
  const config = files.read(file, parseJson5)
  const truthyPaths = [
    ...listTruthyPaths(config),
    ...DEFAULT_TRUE_SETTINGS.filter((setting) => getNestedValue(config, ...setting.split('.')) === undefined),
  ]
  const isComplete = !files.unreadable.includes(file) && !truthyPaths.some((setting) => setting.endsWith('$include'))
  const variableSources = [
    { ...host.env },
    files.read(path.join(home, '.env'), parseDotEnv),
    getNestedValue(config, 'env'),
    getNestedValue(config, 'env', 'vars'),
  ]
  const variables = variableSources.flatMap(toEntries).flatMap(([name, value]) => (isTruthy(value) ? name : []))
  const readLimit = (key: string) => toPositiveNumber(getNestedValue(config, 'skills', 'limits', key))
  const allowedBuiltIns = toStringArray(getNestedValue(config, 'skills', 'allowBundled'))
  return {
    switchFile: file,
    adjustRoots: (roots) => adjustRoots(roots, locations, config),
    isIgnored: (directory) =>
      home !== path.join(host.home, '.openclaw') && directory === locations.resolve(SHARED_USER_DIRECTORY),
    settings: {
      switches: parseSwitches(config, file),
      version: toNonEmptyString(getNestedValue(config, 'meta', 'lastTouchedVersion')),
      contextTokens: findContextTokens(config),
      budgetLimit: toPositiveNumber(getNestedValue(config, ...findOpenClawBudgetKeys(config))),
      countLimit: readLimit('maxSkillsInPrompt'),
      rootLimit: Math.min(
        readLimit('maxSkillsLoadedPerSource') ?? DEFAULT_ROOT_LIMIT,
        readLimit('maxCandidatesPerRoot') ?? DEFAULT_CANDIDATE_LIMIT,
      ),
      allowedBuiltIns: allowedBuiltIns.length > 0 ? allowedBuiltIns : undefined,
      arePluginsDisabled: getNestedValue(config, 'plugins', 'enabled') === false,
      packageDirectory: findInstallation('openclaw', locations)?.directory?.replace(host.home, '~'),
      homeDirectory: tryResolveRealPath(host.home),
      capabilities: {
        platform: host.platform,
        programs: listPrograms(host),
        ...(isComplete && { variables: new Set(variables), truthySettings: new Set(truthyPaths) }),
      },
    },
  }
}
