import * as z from 'zod'
import { codexFormat } from '../codex.ts'
import type { ConversationEvent, ConversationFormat } from './event.ts'
import { extractUserText } from './injected-text.ts'

const lineSchema = z.object({
  type: z.string(),
  payload: z.object({
    cwd: z.string().nullish(),
    /** A string for a session that a user started, and an object for one that an agent started. */
    source: z.unknown().optional(),
    role: z.string().optional(),
    content: z.array(z.object({ text: z.string().optional() })).nullish(),
    /** One kind per item of `content`. Older versions do not record it. */
    internal_chat_message_metadata_passthrough: z
      .object({ content_item_kinds: z.array(z.string()) })
      .optional()
      .catch(undefined),
  }),
})

const LISTING_START_TAG = '<skills_instructions>'

function parseMessage(payload: z.infer<typeof lineSchema>['payload']): ConversationEvent[] {
  const texts = (payload.content ?? []).map(({ text = '' }) => text)
  if (payload.role === 'assistant') return texts.filter(Boolean).map((text) => ({ kind: 'reply', text }))
  const listingText = texts.find((text) => text.startsWith(LISTING_START_TAG))
  if (listingText) return [{ kind: 'listing', text: listingText, isComplete: true }]
  if (payload.role !== 'user') return []
  const kinds = payload.internal_chat_message_metadata_passthrough?.content_item_kinds
  const text = extractUserText(texts.filter((_, index) => /^(?:user\.|unknown$)/.test(kinds?.[index] ?? 'unknown')))
  return text ? [{ kind: 'request', text }] : []
}

export const codexConversationFormat: ConversationFormat = {
  lineMarkers: ['"type":"session_meta"', '"role":"user"', LISTING_START_TAG],
  replyMarker: '"role":"assistant"',
  parseEvents(line) {
    const { data } = lineSchema.safeParse(line)
    if (!data) return []
    const { type, payload } = data
    if (type === 'response_item') return parseMessage(payload)
    if (type === 'session_meta' && payload.source instanceof Object && !('custom' in payload.source))
      return [{ kind: 'subagent' }]
    const usageEvent = codexFormat.parseEvent(line)
    return [
      ...(payload.cwd ? [{ kind: 'directory' as const, path: payload.cwd }] : []),
      ...(usageEvent?.startsTurn ? [{ kind: 'turn' as const, timeMs: usageEvent.timeMs }] : []),
    ]
  },
}
