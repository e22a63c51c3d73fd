import * as z from 'zod'
import type { ConversationEvent, ConversationFormat } from './event.ts'
import { extractUserText } from './injected-text.ts'

const lineSchema = z.object({
  type: z.string(),
  timestamp: z.string(),
  cwd: z.string().optional(),
  isSidechain: z.boolean().optional(),
  isMeta: z.boolean().optional(),
  isCompactSummary: z.boolean().optional(),
  isApiErrorMessage: z.boolean().optional(),
  origin: z.object({ kind: z.string() }).optional().catch(undefined),
  message: z
    .object({
      content: z.union([
        z.string().transform((text) => [{ type: 'text', text }]),
        z.array(z.object({ type: z.string(), text: z.string().optional() })),
      ]),
    })
    .optional(),
  attachment: z
    .object({
      type: z.literal('skill_listing'),
      content: z.string(),
      names: z.array(z.string()).optional(),
      isInitial: z.boolean().optional(),
    })
    .optional(),
})

const COMMAND_NAME = /^(?:<command-message>[^<]{0,300}<\/command-message>\s{0,40})?<command-name>([^<\n]{1,200})</
const BARE_COMMAND = /^\/[\p{L}\p{N}_:-]{1,200}(?:\s|$)/u

function parseUserMessage(blocks: readonly string[]): ConversationEvent[] {
  const [firstBlock = ''] = blocks
  const commandName = COMMAND_NAME.exec(firstBlock)?.[1]
  if (commandName) {
    const commandArguments = firstBlock.split(/<\/?command-args>/)[1] ?? ''
    return [{ kind: 'command', text: `${commandName} ${commandArguments}`.trim() }]
  }
  const text = extractUserText(blocks)
  return text ? [{ kind: BARE_COMMAND.test(text) ? 'command' : 'request', text }] : []
}

export const claudeCodeConversationFormat: ConversationFormat = {
  lineMarkers: ['"type":"skill_listing"', '"role":"user","content":[{"type":"document"'],
  replyMarker: '"role":"assistant"',
  parseEvents(line) {
    const { data } = lineSchema.safeParse(line)
    if (!data) return []
    if (data.isSidechain) return [{ kind: 'subagent' }]
    const { attachment, cwd, origin } = data
    if (attachment) {
      const { content: text, names, isInitial = true } = attachment
      return [{ kind: 'listing', text, names, isComplete: isInitial }]
    }
    const blocks: { type: string; text?: string }[] = data.message?.content ?? []
    const isGenerated = data.isMeta || data.isCompactSummary || data.isApiErrorMessage
    if (isGenerated || blocks.some(({ type }) => type === 'tool_result')) return []
    const texts = blocks.flatMap(({ text }) => text || [])
    if (data.type === 'assistant') return texts.map((text) => ({ kind: 'reply', text }))
    const events = data.type === 'user' && (origin?.kind ?? 'human') === 'human' ? parseUserMessage(texts) : []
    if (events.length === 0) return []
    return [
      ...(cwd ? [{ kind: 'directory' as const, path: cwd }] : []),
      { kind: 'turn', timeMs: Date.parse(data.timestamp) },
      ...events,
    ]
  },
}
