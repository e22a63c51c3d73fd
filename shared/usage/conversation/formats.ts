import type { AgentId } from '../../agents/agent.ts'
import { claudeCodeFormat } from '../claude-code.ts'
import { codexFormat } from '../codex.ts'
import type { TranscriptFormat } from '../transcript-format.ts'
import { claudeCodeConversationFormat } from './claude-code.ts'
import { codexConversationFormat } from './codex.ts'
import type { ConversationEvent, ConversationFormat } from './event.ts'

export interface ConversationSource {
  readonly agent: AgentId
  readonly transcript: TranscriptFormat
  readonly conversation: ConversationFormat
}

export const CONVERSATION_SOURCES: readonly ConversationSource[] = [
  { agent: 'claude-code', transcript: claudeCodeFormat, conversation: claudeCodeConversationFormat },
  { agent: 'codex', transcript: codexFormat, conversation: codexConversationFormat },
]

/** Takes skill uses from the parser of the usage counts, so that the two always agree. */
export function parseConversationEvents(source: ConversationSource, line: unknown): ConversationEvent[] {
  const events = source.conversation.parseEvents(line)
  if (events[0]?.kind === 'subagent') return events
  const names = source.transcript.parseEvent(line)?.names ?? []
  return names.length > 0 ? [...events, { kind: 'skill-use', names }] : events
}
