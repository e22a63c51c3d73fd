import { hash } from 'node:crypto'
import { UserFacingError } from '../../shared/messages/message.ts'
import type { ModelPrompt } from '../../shared/trigger-tests/model-messages.ts'
import { maskPrompt } from './masking.ts'

const ID_FIELD = 'prompt_id'
/** Bounds the search in a reply with many unbalanced braces. */
const MAX_OBJECT_CANDIDATES = 50

/** A prompt for a JSON object, which can be sent to a `Model` or pasted into any chat app. */
export interface PortablePrompt extends Pick<ModelPrompt, 'system' | 'request'> {
  /** A hash of the content. The reply repeats it, which identifies the prompt that it answers. */
  readonly id: string
  /** The whole prompt as one message. */
  readonly text: string
}

/** Masks secrets, since a copied prompt bypasses `Model`. `prompt.request` must end by asking for one JSON object. */
export function createPortablePrompt(prompt: Pick<ModelPrompt, 'system' | 'request'>): PortablePrompt {
  const { system, request: maskedRequest } = maskPrompt(prompt)
  const id = `p${hash('sha256', `${system}\n${maskedRequest}`).slice(0, 8)}`
  const request = `${maskedRequest}\nThe first field of the JSON object must be "${ID_FIELD}", with the value "${id}".`
  return { id, system, request, text: `${system}\n\n${request}` }
}

/** Returns undefined unless `text` starts with a complete JSON object. */
function parseLeadingObject(text: string): Record<string, unknown> | undefined {
  let depth = 0
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\\n]|\\.)*"|[{}]/g)) {
    if (token === '{') depth++
    if (token !== '}' || --depth > 0) continue
    try {
      // Copying from a web page can turn indentation into no-break spaces.
      return JSON.parse(text.slice(0, index + 1).replaceAll('\u00A0', ' ')) as Record<string, unknown>
    } catch {
      return undefined
    }
  }
  return undefined
}

/**
 * Extracts the last answer to a `PortablePrompt` from `reply`, which may contain prose and code fences. Throws
 * `UserFacingError` if there is none, or if the last one is truncated or malformed.
 */
export function parsePortableReply(reply: string): { promptId: string; value: unknown } {
  const fieldIndex = [...reply.matchAll(new RegExp(`"${ID_FIELD}"\\s*:`, 'g'))].at(-1)?.index
  if (fieldIndex === undefined) throw new UserFacingError('paste.noAnswer')
  const braceIndices = [...reply.slice(0, fieldIndex).matchAll(/\{/g)].map(({ index }) => index)
  // A model may put the id field last, in which case the object starts at one of the first braces.
  const candidates = new Set([...braceIndices.slice(-1), ...braceIndices.slice(0, MAX_OBJECT_CANDIDATES)])
  const isOnlyAnswer = !new RegExp(`"${ID_FIELD}"\\s*:`).test(reply.slice(0, fieldIndex))
  for (const index of [...candidates].slice(0, isOnlyAnswer ? undefined : 1)) {
    const value = parseLeadingObject(reply.slice(index))
    const promptId = value?.[ID_FIELD]
    if (typeof promptId === 'string') return { promptId: promptId.trim(), value }
  }
  throw new UserFacingError('paste.incomplete')
}
