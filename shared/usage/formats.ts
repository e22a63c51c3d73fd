import type { AgentId } from '../agents/agent.ts'
import { claudeCodeFormat } from './claude-code.ts'
import { codexFormat } from './codex.ts'
import type { TranscriptFormat } from './transcript-format.ts'

/** The transcript format of each supported agent. */
export const TRANSCRIPT_FORMATS: ReadonlyMap<AgentId, TranscriptFormat> = new Map([
  ['claude-code', claudeCodeFormat],
  ['codex', codexFormat],
])
