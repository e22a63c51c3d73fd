import path from 'node:path'
import type { AgentRoot, SkillSwitch, SwitchState } from '../../../../shared/agents/agent.ts'
import { parseDenyRule } from '../../../../shared/agents/deny-rules.ts'
import { SMALL_CONTEXT_TOKENS } from '../../../../shared/agents/styles/claude-code.ts'
import { listVisiblePaths } from '../locations.ts'
import type { SettingsLayer } from '../settings-files.ts'
import {
  getNestedValue,
  toEntries,
  parseStrictJson,
  toPositiveNumber,
  toNonEmptyString,
  toStringArray,
} from '../settings-text.ts'
import { readClaudeCommands } from './claude-commands.ts'
import { detectClaudeModel, detectClaudeVersion } from './claude-model.ts'
import { readClaudePlugins } from './claude-plugins.ts'
import { findDefiningFile, getEffectiveSetting, isEnvFlagEnabled, type ConfigurationReader } from './configuration.ts'

/** A budget in characters, which overrides `skillListingBudgetFraction`. */
export const BUDGET_VARIABLE = 'SLASH_COMMAND_TOOL_CHAR_BUDGET'
const WEEK_MS = 7 * 24 * 3_600_000

const OVERRIDE_STATES = new Map<unknown, SwitchState>([
  ['on', 'on'],
  ['name-only', 'name-only'],
  ['user-invocable-only', 'manual-only'],
  ['off', 'off'],
])

function parseSwitches({ file, data }: SettingsLayer): SkillSwitch[] {
  return toEntries(data.skillOverrides).flatMap(([value, setting]) => {
    const state = OVERRIDE_STATES.get(setting)
    return state ? [{ matchBy: 'name', value, state, file }] : []
  })
}

/** A use has a half-life of one week, and a minimum weight of 0.1. */
function parseMostUsed(_file: string, text: string): string[] {
  const scores = toEntries(getNestedValue(JSON.parse(text), 'skillUsage')).map(([name, usage]) => {
    const weeks = (Date.now() - (toPositiveNumber(getNestedValue(usage, 'lastUsedAt')) ?? 0)) / WEEK_MS
    return { name, score: (toPositiveNumber(getNestedValue(usage, 'usageCount')) ?? 0) * Math.max(0.5 ** weeks, 0.1) }
  })
  return scores
    .flatMap((entry) => (entry.score > 0 ? entry : []))
    .sort((a, b) => b.score - a.score)
    .map(({ name }) => name)
}

export const readClaudeCodeConfiguration: ConfigurationReader = (context) => {
  const { locations, files, project } = context
  const { env } = locations.host
  const home = locations.resolveOrHome('$CLAUDE_CONFIG_DIR')
  const switchFile = path.join(home, 'settings.json')
  const managedFiles = locations.resolveAll('$CLAUDE_MANAGED/managed-settings.json')
  const layers = files.readLayers(
    [
      switchFile,
      ...locations.resolveAll('.claude/settings.json,.claude/settings.local.json', project),
      ...managedFiles,
    ],
    parseStrictJson,
  )
  const getVariable = (name: string) => getEffectiveSetting(layers, 'env', name) ?? env[name]
  const budgetLimit = toPositiveNumber(getVariable(BUDGET_VARIABLE))
  const installedPlugins = readClaudePlugins(context, home, layers)
  const plugins = installedPlugins.filter(({ disabledBy }) => !disabledBy)
  const syncedDirectories = listVisiblePaths(files.watch(path.join(home, 'skills', 'synced')))
  const stateFile = path.join(env.CLAUDE_CONFIG_DIR ? home : locations.host.home, '.claude.json')
  const commandDirectories = [path.join(home, 'commands'), ...locations.resolveAll('.claude/commands', project)]
  return {
    switchFile,
    extraRoots: [
      ...plugins.flatMap((plugin) => plugin.roots),
      ...syncedDirectories.map((directory): AgentRoot => ({ path: directory, kind: 'desktop' })),
    ],
    settings: {
      switches: layers.flatMap(parseSwitches),
      denyRules: layers.flatMap(({ file, data }) =>
        toStringArray(getNestedValue(data, 'permissions', 'deny')).flatMap(
          (rule) => parseDenyRule(rule, file, managedFiles.includes(file)) ?? [],
        ),
      ),
      pluginDisabledBy: Object.fromEntries(
        installedPlugins.flatMap(({ roots, disabledBy, isEnabledInAnyLayer }) =>
          disabledBy && isEnabledInAnyLayer ? roots.map((root) => [root.path, disabledBy]) : [],
        ),
      ),
      disabledPlugins: installedPlugins.flatMap(({ key, roots, disabledBy: file }) =>
        file ? { key, file, roots } : [],
      ),
      enabledPlugins: plugins.map(({ key, roots }) => ({
        key,
        roots,
        file: findDefiningFile(layers, 'enabledPlugins', key) ?? switchFile,
      })),
      builtInsDisabledBy: layers.findLast(({ data }) => data.disableBundledSkills === true)?.file,
      ...detectClaudeModel(context, getVariable('ANTHROPIC_MODEL') || getEffectiveSetting(layers, 'model')),
      contextTokens: isEnvFlagEnabled(toNonEmptyString(getVariable('CLAUDE_CODE_DISABLE_1M_CONTEXT')))
        ? SMALL_CONTEXT_TOKENS
        : undefined,
      version: detectClaudeVersion(context, stateFile),
      descriptionCap: toPositiveNumber(getEffectiveSetting(layers, 'skillListingMaxDescChars')),
      budgetFraction: toPositiveNumber(getEffectiveSetting(layers, 'skillListingBudgetFraction')),
      budgetLimit,
      budgetFile: findDefiningFile(
        layers,
        ...(budgetLimit ? ['env', BUDGET_VARIABLE] : ['skillListingBudgetFraction']),
      ),
      commands: [
        ...commandDirectories.flatMap((directory) => readClaudeCommands(files, directory)),
        ...plugins.flatMap((plugin) => plugin.commands),
      ],
      // Claude Code rewrites this file frequently, so it is not watched.
      mostUsedNames: files.read(stateFile, parseMostUsed, { watch: false }),
    },
  }
}
