import type { AgentId } from '../../../shared/agents/agent.ts'
import type { PromptModeId } from '../../../shared/ipc/trigger-tests.ts'
import { computeJsonHash } from './json-hash.ts'

/** Without `agent`, returns the `open` mode, which lists every skill. */
export function getPromptModeId({ agent, project }: { agent?: AgentId; project?: string }): PromptModeId {
  if (!agent) return 'open'
  return project === undefined ? `agent:${agent}` : `agent:${agent}:${computeJsonHash(project).slice(0, 8)}`
}
