import fs from 'node:fs'
import path from 'node:path'
import type { ProviderId } from '../../../shared/trigger-tests/providers.ts'
import { findClaudeDesktopDirectories } from '../../library/agents/claude-desktop-directories.ts'
import { listVisiblePaths, PathResolver } from '../../library/agents/locations.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'

const CLAUDE_CODE_PATHS: Partial<Record<NodeJS.Platform, readonly string[]>> = {
  darwin: ['claude.app/Contents/MacOS/claude', 'claude'],
  win32: ['claude.exe'],
  linux: ['claude'],
}
/** Relative to an app's `Contents/Resources`, newest layout first. */
const MACOS_CODEX_PATHS = ['codex-cli/bin/codex', 'codex-cli/CodexCLI.app/Contents/MacOS/codex', 'codex']

/** Claude Desktop keeps each version in `claude-code/VERSION`, directly or in a subdirectory that is named by a hash. */
function listClaudeCodePaths(host: HostEnvironment): string[] {
  return findClaudeDesktopDirectories(new PathResolver(host))
    .directories.flatMap((directory) => listVisiblePaths(path.join(directory, 'claude-code')))
    .filter((directory) => /^\d+\.\d+\.\d+$/.test(path.basename(directory)))
    .toSorted((a, b) => path.basename(b).localeCompare(path.basename(a), 'en', { numeric: true }))
    .flatMap((directory) => [directory, ...listVisiblePaths(directory)])
    .flatMap((directory) => (CLAUDE_CODE_PATHS[host.platform] ?? []).map((file) => path.join(directory, file)))
}

function listCodexPaths({ platform, home, env }: HostEnvironment): string[] {
  if (platform === 'darwin')
    return [path.join(home, 'Applications'), '/Applications']
      .flatMap((directory) =>
        ['ChatGPT.app', 'Codex.app'].map((app) => path.join(directory, app, 'Contents', 'Resources')),
      )
      .flatMap((directory) => MACOS_CODEX_PATHS.map((file) => path.join(directory, file)))
  if (platform !== 'win32') return []
  // The Store app copies its program to a directory that is named by a hash, so only the time shows the newest.
  const localData = env.LOCALAPPDATA || path.join(home, 'AppData', 'Local')
  const binDirectory = path.join(localData, 'OpenAI', 'Codex', 'bin')
  const getModifiedMs = (directory: string) => fs.statSync(directory, { throwIfNoEntry: false })?.mtimeMs ?? 0
  const versionDirectories = listVisiblePaths(binDirectory).toSorted((a, b) => getModifiedMs(b) - getModifiedMs(a))
  return [...versionDirectories, binDirectory].map((directory) => path.join(directory, 'codex.exe'))
}

/**
 * Returns the paths at which a desktop app may keep its own copy of the agent, preferred first. An app's update replaces
 * them, so they must not be stored.
 */
export function listBundledProgramPaths(provider: ProviderId, host: HostEnvironment): string[] {
  return provider === 'claude-code' ? listClaudeCodePaths(host) : provider === 'codex' ? listCodexPaths(host) : []
}
