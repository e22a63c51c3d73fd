import { COMMAND_LIST, type CommandId } from '../../shared/commands.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { hasOpenDialog } from '../components/dialog.tsx'
import { showToast } from '../components/toast.tsx'
import { invokeRequest, subscribeToEvent } from '../ipc-client.ts'
import { openNewSkillDialog } from '../editor/skill-actions.tsx'
import { fixAllFindings } from '../checks/finding-action.ts'
import { openAddDialog, openUpdatesDialog } from '../install/entry.tsx'
import { navigateTo, type Screen } from '../navigation.ts'
import { openBackupDialog, restoreBackup } from '../backup/actions.ts'
import { saveReport } from '../export/actions.ts'
import { focusSearch } from '../skill-filter.ts'
import { isMac } from './shortcut.ts'

const createScreenCommand = (screen: Screen) => () => navigateTo({ screen })

const COMMAND_HANDLERS: Record<CommandId, () => unknown> = {
  palette: async () => (await import('./palette.tsx')).showCommandPalette(runCommand),
  find: focusSearch,
  newSkill: openNewSkillDialog,
  addSkills: openAddDialog,
  checkUpdates: openUpdatesDialog,
  fixAll: fixAllFindings,
  addProject: () => invokeRequest('addDirectory', { kind: 'project' }),
  addDirectory: () => invokeRequest('addDirectory', { kind: 'custom' }),
  saveReport,
  backUp: openBackupDialog,
  restoreBackup,
  inbox: createScreenCommand('inbox'),
  skills: createScreenCommand('skills'),
  map: createScreenCommand('map'),
  routing: createScreenCommand('tests'),
  tests: createScreenCommand('tests'),
  agents: createScreenCommand('agents'),
  enablement: () => navigateTo({ screen: 'agents', agentsView: 'grid' }),
  deleted: createScreenCommand('deleted'),
  settings: createScreenCommand('settings'),
  async copyDiagnostics() {
    await invokeRequest('copyDiagnostics', {})
    showToast(createMessage('command.diagnosticsCopied'))
  },
  showDataDirectory: () => invokeRequest('revealDataDirectory', {}),
}

export function runCommand(id: CommandId): void {
  // Commands are ignored while a modal dialog is open, because they would change the screen behind it.
  if (!hasOpenDialog()) COMMAND_HANDLERS[id]()
}

export function subscribeToCommands(): void {
  subscribeToEvent('commandInvoked', runCommand)
  window.addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.altKey || event.shiftKey || !(isMac ? event.metaKey : event.ctrlKey)) return
    const [id] = COMMAND_LIST.find(([, { key }]) => key === event.key.toUpperCase()) ?? []
    if (!id) return
    event.preventDefault()
    runCommand(id)
  })
}
