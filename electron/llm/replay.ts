import type { LanguageModelV4GenerateResult, LanguageModelV4Message, SharedV4ProviderMetadata } from '@ai-sdk/provider'
import * as z from 'zod'
import { parseToolInput, UNKNOWN_TOOL_RESULT, type ToolTurn } from '../../shared/trigger-tests/model-messages.ts'
import type { ApiProtocol } from '../../shared/trigger-tests/providers.ts'

type AssistantMessage = Extract<LanguageModelV4Message, { role: 'assistant' }>

/** DeepSeek and Kimi use `reasoning_content`, and OpenRouter the other two. A strict server rejects another's field. */
const reasoningFieldsSchema = z.object({
  reasoning_content: z.string().optional().catch(undefined),
  reasoning: z.string().optional().catch(undefined),
  reasoning_details: z.array(z.json()).optional().catch(undefined),
})
const chatCompletionSchema = z.object({ choices: z.array(z.object({ message: reasoningFieldsSchema })) })

/** `createNormalizingFetch` gives an item without an id an empty one, which is invalid as input. */
const toProviderOptions = (metadata?: SharedV4ProviderMetadata) =>
  metadata?.openai?.itemId === '' ? undefined : metadata

/** Returns `result` as the input of the next turn: its parts in order, with their reasoning and signatures unchanged. */
export function createReplayMessage(protocol: ApiProtocol, result: LanguageModelV4GenerateResult): AssistantMessage {
  const content = result.content.flatMap((part): AssistantMessage['content'] => {
    const providerOptions = toProviderOptions(part.providerMetadata)
    if (part.type === 'tool-call') {
      const { type, toolCallId, toolName } = part
      return [{ type, toolCallId, toolName, input: parseToolInput(part) ?? {}, providerOptions }]
    }
    // The SDK would send any Chat Completions reasoning as `reasoning_content`.
    if (part.type === 'reasoning' && protocol !== 'compatible')
      return [{ type: 'reasoning', text: part.text, providerOptions }]
    // Anthropic rejects a blank text block.
    return part.type === 'text' && part.text.trim() ? [{ type: 'text', text: part.text, providerOptions }] : []
  })
  const reasoningFields = chatCompletionSchema.safeParse(result.response?.body).data?.choices[0]?.message
  return { role: 'assistant', content, providerOptions: { openaiCompatible: { ...reasoningFields } } }
}

export function toToolTurnMessages({ replayState, calls }: ToolTurn): LanguageModelV4Message[] {
  return [
    replayState as AssistantMessage,
    {
      role: 'tool',
      content: calls.map(({ id, tool, result }) => ({
        type: 'tool-result',
        toolCallId: id,
        toolName: tool,
        output: { type: result === UNKNOWN_TOOL_RESULT ? 'error-text' : 'text', value: result },
      })),
    },
  ]
}
