import path from 'node:path'
import { stripBom } from '../../../shared/skill/decode.ts'
import type { ProposedChange } from '../../../shared/changes/change.ts'
import type { ClaudeDesktopState } from '../../../shared/ipc/mcp-setup.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { findClaudeDesktopDirectories } from '../../library/agents/claude-desktop-directories.ts'
import { findJsonNode, removeJsonNode, setJsonValue } from '../../library/agents/edit-json.ts'
import { pathExists, PathResolver } from '../../library/agents/locations.ts'
import { getNestedValue, toArray, parseStrictJson } from '../../library/agents/settings-text.ts'
import { readSettings } from '../enablement/switch-change.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { SERVER_NAME, type McpLaunchConfig } from './launch.ts'

const SERVER_ENTRY_PATH = ['mcpServers', SERVER_NAME]

const parseConfig = (file: string, text: string) => parseStrictJson(file, stripBom(text))

/** The newest layout that has the file takes precedence. Returns undefined if Claude Desktop has never run. */
export function findClaudeDesktopConfigFile(host: HostEnvironment): string | undefined {
  const files = findClaudeDesktopDirectories(new PathResolver(host), ['Claude']).directories.map((directory) =>
    path.join(directory, 'claude_desktop_config.json'),
  )
  return files.find(pathExists) ?? files[0]
}

export function getClaudeDesktopState(
  file: string | undefined,
  { command, args }: McpLaunchConfig,
): ClaudeDesktopState {
  if (!file) return 'absent'
  try {
    const entry = getNestedValue(parseConfig(file, readSettings(file, parseConfig).text), ...SERVER_ENTRY_PATH)
    if (entry === undefined) return 'unset'
    // Directory arguments that the user appended after `args` are allowed.
    const configuredArgs = toArray(getNestedValue(entry, 'args'))
    return getNestedValue(entry, 'command') === command && args.every((arg, i) => arg === configuredArgs[i])
      ? 'set'
      : 'outdated'
  } catch {
    return 'unreadable'
  }
}

function updateServerEntry(text: string, launchConfig?: McpLaunchConfig): string {
  if (launchConfig) return setJsonValue(text, SERVER_ENTRY_PATH, launchConfig)
  const property = findJsonNode(text, SERVER_ENTRY_PATH)?.parent
  return property ? removeJsonNode(text, property) : text
}

/**
 * Adds this app's server entry, or removes it if `launchConfig` is undefined. The rest of `file` is preserved byte for
 * byte.
 */
export function createClaudeDesktopChange(file: string, launchConfig?: McpLaunchConfig): ProposedChange {
  const { base, text } = readSettings(file, parseConfig)
  const content = stripBom(text)
  let editedText: string
  try {
    editedText = updateServerEntry(content, launchConfig)
    // With a duplicate key, the edit changes the first occurrence but Claude Desktop reads the last.
    if (getNestedValue(JSON.parse(editedText), ...SERVER_ENTRY_PATH, 'command') !== launchConfig?.command)
      throw new SyntaxError('the edit has no effect')
  } catch {
    throw new UserFacingError('serve.desktop.unusual', { file })
  }
  const bytes = new TextEncoder().encode(text.slice(0, text.length - content.length) + editedText)
  return {
    reason: 'switch',
    title: createMessage(launchConfig ? 'serve.change.add' : 'serve.change.remove'),
    steps: [{ kind: 'write-settings', path: file, bytes, base }],
  }
}
