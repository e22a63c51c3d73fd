import type { AgentId } from '../../../../shared/agents/agent.ts'
import { readClaudeCodeConfiguration } from './claude-code.ts'
import { readClaudeDesktopConfiguration } from './claude-desktop.ts'
import { readCodexConfiguration } from './codex.ts'
import type { ConfigurationReader } from './configuration.ts'
import { readCopilotCliConfiguration } from './copilot-cli.ts'
import { readGeminiCliConfiguration } from './gemini-cli.ts'
import { readHermesConfiguration } from './hermes.ts'
import { readKimiCodeConfiguration } from './kimi-code.ts'
import { readOpenClawConfiguration } from './openclaw.ts'
import { readOpenCodeConfiguration } from './opencode.ts'
import { readQwenCodeConfiguration } from './qwen-code.ts'

export const CONFIGURATION_READERS: Readonly<Record<AgentId, ConfigurationReader>> = {
  'claude-code': readClaudeCodeConfiguration,
  'claude-desktop': readClaudeDesktopConfiguration,
  codex: readCodexConfiguration,
  'gemini-cli': readGeminiCliConfiguration,
  opencode: readOpenCodeConfiguration,
  'copilot-cli': readCopilotCliConfiguration,
  'hermes-agent': readHermesConfiguration,
  'kimi-code-cli': readKimiCodeConfiguration,
  'qwen-code': readQwenCodeConfiguration,
  openclaw: readOpenClawConfiguration,
}
