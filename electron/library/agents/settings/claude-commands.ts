import path from 'node:path'
import type { AgentCommand } from '../../../../shared/agents/agent.ts'
import { loadClaudeCodeSkill } from '../../../../shared/agents/loaders/claude-code.ts'
import { listEntryNames } from '../locations.ts'
import type { SettingsFiles } from '../settings-files.ts'

const MAX_COMMAND_DEPTH = 4

const parseCommand = (file: string, text: string) =>
  loadClaudeCodeSkill({ text, directoryName: path.basename(file, '.md') })

/**
 * Returns the Markdown commands under `directory` that are listed to the model. A plugin's commands need an explicit
 * description.
 */
export function readClaudeCommands(files: SettingsFiles, directory: string, plugin?: string): AgentCommand[] {
  const collectCommands = (currentDirectory: string, prefix: readonly string[]): AgentCommand[] =>
    listEntryNames(files.watch(currentDirectory)).flatMap((name) => {
      const entryPath = path.join(currentDirectory, name)
      if (!name.endsWith('.md')) {
        return name.includes('.') || prefix.length >= MAX_COMMAND_DEPTH
          ? []
          : collectCommands(entryPath, [...prefix, name])
      }
      const command = files.read(entryPath, parseCommand, { watch: !plugin })
      if (!command || command.hidden || (plugin && command.origin !== 'field')) return []
      return [
        { name: [...prefix, command.name].join(':'), description: command.description, ...(plugin && { plugin }) },
      ]
    })
  return collectCommands(directory, plugin ? [plugin] : [])
}
