import path from 'node:path'
import type { ChangePreview } from '../../../shared/changes/change.ts'
import type { RequestOutput } from '../../../shared/ipc/contract.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import type { Library } from '../../library/library.ts'
import { classifyServedSkills } from '../../library/served-skills.ts'
import { deriveState, type LibraryState } from '../../library/state.ts'
import { toDisplayPath } from '../../platform/paths.ts'
import { createClaudeDesktopChange, findClaudeDesktopConfigFile, getClaudeDesktopState } from './claude-desktop.ts'
import { isTranslocated, createMcpLaunchConfig, SERVER_NAME, type McpLaunchConfig } from './launch.ts'

/** The MCP server serves neither project skills nor examples. */
function countServedSkills(state: LibraryState): number {
  const { agents, roots, checkContext, getSkillFindings } = state
  const skills = state.skills.filter(({ locations }) =>
    locations.some(({ root }) => !root.project && root.kind !== 'examples'),
  )
  return classifyServedSkills(
    deriveState({
      instructionFiles: [],
      agents,
      roots,
      checkContext,
      getSkillFindings,
      skills,
      sharedDirectories: [],
      accountCopies: [],
      projects: [],
    }),
  ).served.length
}

/** Describes this app's MCP server, and registers it with Claude Desktop. */
export class McpSetupService {
  private readonly library: Library
  private readonly pendingChanges: PendingChangeStore

  constructor(library: Library, pendingChanges: PendingChangeStore) {
    this.library = library
    this.pendingChanges = pendingChanges
  }

  getServerView(): RequestOutput<'getMcpServerView'> {
    const { state, host } = this.library
    const launchConfig = this.createLaunchConfig()
    const file = findClaudeDesktopConfigFile(host)
    return {
      skillCount: countServedSkills(state),
      configuration: JSON.stringify({ mcpServers: { [SERVER_NAME]: launchConfig } }, null, 2),
      isTemporary: isTranslocated(launchConfig),
      claudeDesktop: {
        state: getClaudeDesktopState(file, launchConfig),
        file: file ? toDisplayPath(host.home, file) : '',
      },
    }
  }

  previewClaudeDesktopSetup(shouldRegister: boolean): ChangePreview {
    const file = findClaudeDesktopConfigFile(this.library.host)
    if (!file) throw new UserFacingError('serve.desktop.absentHint')
    const launchConfig = shouldRegister ? this.createLaunchConfig() : undefined
    if (launchConfig && isTranslocated(launchConfig)) throw new UserFacingError('serve.temporary')
    return this.pendingChanges.previewChange(createClaudeDesktopChange(file, launchConfig))
  }

  private createLaunchConfig(): McpLaunchConfig {
    return createMcpLaunchConfig(this.library.host, process.execPath, path.join(import.meta.dirname, 'skilldesk.js'))
  }
}
