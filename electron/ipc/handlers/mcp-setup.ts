import type { mcpSetupRequests } from '../../../shared/ipc/mcp-setup.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { AppServices } from '../../services.ts'

export function createMcpSetupHandlers({ getMcpSetupService }: AppServices): RequestHandlers<typeof mcpSetupRequests> {
  return {
    getMcpServerView: async () => (await getMcpSetupService()).getServerView(),
    previewClaudeDesktopSetup: async ({ on }) => (await getMcpSetupService()).previewClaudeDesktopSetup(on),
  }
}
