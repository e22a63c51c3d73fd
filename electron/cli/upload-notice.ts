import type { AgentId } from '../../shared/agents/agent.ts'
import { CHAT_SERVICE_NAMES, isChatApp } from '../../shared/agents/chat-apps.ts'
import type { Cli } from './cli.ts'

/** Reports, for each chat app among `agentIds`, that a skill that was just given to it still needs an upload. */
export function reportPendingUploads(cli: Cli, agentIds: readonly AgentId[]): void {
  for (const appId of agentIds.filter(isChatApp))
    cli.writeStderr(cli.t('chat.cli.added', { app: CHAT_SERVICE_NAMES[appId] }))
}
