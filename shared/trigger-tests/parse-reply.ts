import { createMessage, type Message } from '../messages/message.ts'
import { findEntriesByName, type SkillPrompt } from './skill-prompt.ts'
import { parseToolInput, type ModelResponse } from './model-messages.ts'

export type ParsedReply =
  /** As spelled by the model. Empty means that it answered without a skill. */
  | { readonly kind: 'picked'; readonly names: readonly string[] }
  /** The model called another tool, and may still select a skill in a later turn. */
  | { readonly kind: 'detour' }
  | { readonly kind: 'unclear'; readonly cause: Message }

const MAX_NAME_CHARACTERS = 80
export const MESSAGE_BY_FINISH_REASON = {
  'cut-off': 'trial.cutOff',
  refused: 'trial.refused',
  broken: 'trial.malformed',
} as const

export const TOOL_CALL_MARKUP = /<\|?(tool_call|function_call|function=|invoke )|\[TOOL_(CALLS|REQUEST)\]|tool▁call/i

const createUnclearReply = (cause: Message): ParsedReply => ({ kind: 'unclear', cause })

/** A server that cannot parse a model's tool call returns it as ordinary text. */
function isUnparsedToolCall(text: string, { prompt: { tool }, entries }: SkillPrompt): boolean {
  if (TOOL_CALL_MARKUP.test(text)) return true
  if ([`${tool.name}(`, `"${tool.name}"`].some((callSyntax) => text.includes(callSyntax))) return true
  const strippedText = text.trim().replace(/^[`"'*]+|[`"'*.]$/g, '')
  return entries.some(
    ({ name }) => name === strippedText || (tool.name.includes('_') && text.includes(tool.name) && text.includes(name)),
  )
}

/**
 * Only an unambiguous selection, or an unambiguous answer without one, counts. Any other response is not a measurement.
 */
export function parseReply({ calls, finishReason, text }: ModelResponse, skillPrompt: SkillPrompt): ParsedReply {
  const { tool } = skillPrompt.prompt
  const toolArguments = calls
    .filter((call) => call.tool === tool.name)
    .map((call) => parseToolInput(call)?.[tool.field])
  const names = toolArguments.filter((name) => typeof name === 'string')
  const knownNames = names.filter((name) => findEntriesByName(skillPrompt, name).length > 0)
  const unknownName = names.find(
    (name) => !knownNames.includes(name) && (!skillPrompt.readsFiles || /SKILL\.md$/i.test(name)),
  )
  if (knownNames.length > 0) return { kind: 'picked', names: [...new Set(knownNames)] }
  if (finishReason !== 'done') return createUnclearReply(createMessage(MESSAGE_BY_FINISH_REASON[finishReason]))
  if (unknownName !== undefined)
    return createUnclearReply(createMessage('trial.unknownName', { name: unknownName.slice(0, MAX_NAME_CHARACTERS) }))
  if (names.length < toolArguments.length) return createUnclearReply(createMessage('trial.malformed'))
  if (calls.length > 0) return { kind: 'detour' }
  // Ollama drops a tool call that it cannot parse, and returns an empty response.
  if (!text.trim()) return createUnclearReply(createMessage('trial.empty'))
  return isUnparsedToolCall(text, skillPrompt)
    ? createUnclearReply(createMessage('trial.callAsText'))
    : { kind: 'picked', names: [] }
}
