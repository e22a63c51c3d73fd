import fs from 'node:fs'
import path from 'node:path'
import type { AgentSettings } from '../../../../shared/agents/agent.ts'
import { SMALL_CONTEXT_TOKENS } from '../../../../shared/agents/styles/claude-code.ts'
import { compareVersions } from '../../../../shared/agents/version.ts'
import { readRecentClaudeSession } from '../recent-session.ts'
import { toNonEmptyString } from '../settings-text.ts'
import type { SettingsContext } from './configuration.ts'

const VERSION_PATTERN = /^\d+\.\d+\.\d+$/

function parseRecordedVersions(_file: string, text: string): unknown[] {
  const state = JSON.parse(text) as Record<string, unknown>
  return [state.firstStartVersion, state.lastOnboardingVersion, state.lastReleaseNotesSeen]
}

/** The native installer links `~/.local/bin/claude` to a file that is named after the version. */
function readLauncherVersion(home: string): string | undefined {
  try {
    return path.basename(fs.readlinkSync(path.join(home, '.local', 'bin', 'claude')))
  } catch {
    return undefined
  }
}

const isVersion = (value: unknown): value is string => typeof value === 'string' && VERSION_PATTERN.test(value)

/** Returns the installed version without running the program. The state file gives only a lower bound. */
export function detectClaudeVersion({ locations, files }: SettingsContext, stateFile: string): string | undefined {
  const currentVersions = [readLauncherVersion(locations.host.home), readRecentClaudeSession(locations).version]
  const versions = currentVersions.some(isVersion)
    ? currentVersions
    : (files.read(stateFile, parseRecordedVersions, { watch: false }) ?? [])
  return versions.filter(isVersion).sort(compareVersions).at(-1)
}

/** The latest session supplies the model if `configuredModel` is unset, or is an alias of it such as `sonnet`. */
export function detectClaudeModel(
  { locations }: SettingsContext,
  configuredModel: unknown,
): Pick<AgentSettings, 'model' | 'modelSource'> {
  const setting = toNonEmptyString(configuredModel)
  const { model, inputTokens = 0 } = readRecentClaudeSession(locations)
  if (model && (!setting || setting === 'default' || model.includes(`claude-${setting}-`)))
    return { model: inputTokens > SMALL_CONTEXT_TOKENS ? `${model}[1m]` : model, modelSource: 'records' }
  return setting ? { model: setting, modelSource: 'settings' } : {}
}
