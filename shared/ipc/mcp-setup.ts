import * as z from 'zod'
import type { ChangePreview } from '../changes/change.ts'
import { defineRequest } from './request.ts'

/** `outdated` means that Claude Desktop is configured with a path other than the app's current one. */
export type ClaudeDesktopState = 'absent' | 'unset' | 'set' | 'outdated' | 'unreadable'

export interface McpServerView {
  readonly skillCount: number
  /** The JSON configuration, for any MCP client. */
  readonly configuration: string
  /** The app runs from a temporary path that is removed when it quits. */
  readonly isTemporary: boolean
  readonly claudeDesktop: { readonly state: ClaudeDesktopState; readonly file: string }
}

export const mcpSetupRequests = {
  getMcpServerView: defineRequest<McpServerView>().acceptInput({}),
  previewClaudeDesktopSetup: defineRequest<ChangePreview>().acceptInput({ on: z.boolean() }),
}
