import type { MessageId } from './messages/message.ts'

export interface Command {
  readonly label: MessageId
  /** The shortcut key, combined with Ctrl, or Command on macOS. */
  readonly key?: string
}

/** The commands shared by the menus, the shortcuts and the command palette. The renderer executes them. */
export const COMMANDS = {
  palette: { label: 'command.palette', key: 'K' },
  find: { label: 'skills.search', key: 'F' },
  newSkill: { label: 'editor.new', key: 'N' },
  addSkills: { label: 'add.open', key: 'O' },
  checkUpdates: { label: 'update.checkAll' },
  fixAll: { label: 'command.fixAll' },
  addProject: { label: 'folders.add.project' },
  addDirectory: { label: 'folders.add.custom' },
  saveReport: { label: 'report.save' },
  backUp: { label: 'backup.open' },
  restoreBackup: { label: 'backup.restore.open' },
  inbox: { label: 'screen.inbox', key: '1' },
  skills: { label: 'screen.skills', key: '2' },
  map: { label: 'screen.map', key: '3' },
  tests: { label: 'screen.tests', key: '4' },
  agents: { label: 'screen.agents', key: '5' },
  routing: { label: 'screen.try' },
  enablement: { label: 'command.switchSkills' },
  deleted: { label: 'screen.deleted' },
  settings: { label: 'screen.settings', key: ',' },
  copyDiagnostics: { label: 'command.copyDiagnostics' },
  showDataDirectory: { label: 'command.showDataFolder' },
} as const satisfies Record<string, Command>

export type CommandId = keyof typeof COMMANDS

export const COMMAND_LIST = Object.entries(COMMANDS) as [CommandId, Command][]
