import type { AgentId } from '../agents/agent.ts'
import { createMessage, type Message } from '../messages/message.ts'

export interface AgentUsage {
  readonly agent: AgentId
  readonly agentName: string
  /** The number of turns in which the skill was used. */
  readonly uses: number
  readonly lastUsed: string | null
  /**
   * The time of the oldest record ever read. Null if there were none, in which case a `uses` of 0 is not meaningful.
   */
  readonly since: string | null
  /** The reason that the count may be inaccurate. */
  readonly estimate: 'inferred' | 'namesake' | 'unreadable' | null
}

/** `formatTime` formats a timestamp for the user's locale. */
export function formatUsageSummary(
  { uses, lastUsed, since }: AgentUsage,
  formatTime: (time: string) => string,
): Message {
  if (!since) return createMessage('usage.noRecords')
  if (!lastUsed) return createMessage('usage.never', { since: formatTime(since) })
  return createMessage('usage.used', { count: uses, last: formatTime(lastUsed) })
}
