import path from 'node:path'
import type { SkillSwitch } from '../../../../shared/agents/agent.ts'
import { matchesPattern } from '../../../../shared/agents/switches.ts'
import { pathExists } from '../locations.ts'
import type { SettingsLayer } from '../settings-files.ts'
import { toEntries, toStringArray } from '../settings-text.ts'
import {
  isEnvFlagEnabled,
  getEffectiveSetting,
  findDisablingFile,
  toUserRoots,
  type ConfigurationReader,
} from './configuration.ts'

const FILE_NAMES = ['opencode.json', 'opencode.jsonc']

/** A bare action string is shorthand for a `*` rule. */
const parseRules = (value: unknown) => toEntries(typeof value === 'string' ? { '*': value } : value)

export function parseOpenCodeSwitches({ file, data }: SettingsLayer): SkillSwitch[] {
  return parseRules(data.permission)
    .filter(([tool]) => matchesPattern(tool, 'skill'))
    .flatMap(([, rules]) => parseRules(rules))
    .map(([value, action]) => ({
      matchBy: /[*?]/.test(value) ? 'pattern' : 'name',
      value,
      state: action === 'deny' ? 'off' : 'on',
      file,
    }))
}

export const readOpenCodeConfiguration: ConfigurationReader = ({ locations, files, project }) => {
  const { env } = locations.host
  const home = locations.resolveOrHome('$XDG_CONFIG_HOME/opencode')
  const getConfigPaths = (directory: string) => FILE_NAMES.map((name) => path.join(directory, name))
  const layers = files.readLayers([
    path.join(home, 'config.json'),
    ...getConfigPaths(home),
    ...locations.resolveAll('$OPENCODE_CONFIG'),
    ...locations.resolveAll('.,.opencode,~/.opencode,$OPENCODE_CONFIG_DIR', project).flatMap(getConfigPaths),
  ])
  const ignoresExternalSkills = isEnvFlagEnabled(env.OPENCODE_DISABLE_EXTERNAL_SKILLS)
  const ignoresClaudeSkills =
    ignoresExternalSkills ||
    isEnvFlagEnabled(env.OPENCODE_DISABLE_CLAUDE_CODE_SKILLS) ||
    isEnvFlagEnabled(env.OPENCODE_DISABLE_CLAUDE_CODE)
  const ignoredDirectoryNames = [
    ...(ignoresClaudeSkills ? ['.claude'] : []),
    ...(ignoresExternalSkills ? ['.agents'] : []),
  ]
  const configuredPaths = toStringArray(getEffectiveSetting(layers, 'skills', 'paths'))
  return {
    switchFile: getConfigPaths(home).findLast(pathExists) ?? path.join(home, 'opencode.jsonc'),
    isIgnored: (directory) => ignoredDirectoryNames.includes(path.basename(path.dirname(directory))),
    extraRoots: toUserRoots(
      configuredPaths.flatMap((directory) => locations.resolveConfiguredPath(directory, project)),
    ),
    settings: {
      switches: layers.flatMap(parseOpenCodeSwitches),
      allDisabledBy: findDisablingFile(layers, 'tools', 'skill'),
    },
  }
}
