import * as z from 'zod'
import {
  parseToolInput,
  listToolDeclarations,
  getPromptText,
  type ModelPrompt,
} from '../../shared/trigger-tests/model-messages.ts'
import { estimateTokens } from '../../shared/skill/tokens.ts'
import {
  createBearerHeaders,
  createGuardedFetch,
  getMaxReplyTokens,
  createUnreadableReplyError,
  type Connection,
  type PromptSender,
} from './connection.ts'

const CONTEXT_STEP_TOKENS = 4096

const chatResponseSchema = z.object({
  message: z.object({
    content: z.string().nullish(),
    thinking: z.string().optional().catch(undefined),
    tool_calls: z.array(z.object({ function: z.object({ name: z.string(), arguments: z.unknown() }) })).nullish(),
  }),
  done: z.boolean().optional(),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().default(0),
  eval_count: z.number().default(0),
})

function toChatMessages(prompt: ModelPrompt) {
  const { system, request, toolTurns = [] } = prompt
  return [
    { role: 'system', content: system },
    { role: 'user', content: request },
    ...toolTurns.flatMap(({ text, calls, replayState }) => [
      {
        role: 'assistant',
        content: text,
        thinking: replayState,
        tool_calls: calls.map((call) => ({ function: { name: call.tool, arguments: parseToolInput(call) ?? {} } })),
      },
      ...calls.map(({ tool, result }) => ({ role: 'tool', tool_name: tool, content: result })),
    ]),
  ]
}

/**
 * Uses Ollama's native API, because its OpenAI-compatible API cannot set the context size and the default fits about 40
 * skills.
 */
export function createOllamaSender(connection: Connection): PromptSender {
  const fetch = createGuardedFetch(connection)
  // Never decreases, because Ollama reloads the model whenever the context size changes.
  let contextTokens = 0
  return async (prompt, signal) => {
    const requiredTokens = estimateTokens(getPromptText(prompt)).max + getMaxReplyTokens(prompt)
    contextTokens = Math.max(contextTokens, Math.ceil(requiredTokens / CONTEXT_STEP_TOKENS) * CONTEXT_STEP_TOKENS)
    const response = await fetch(`${connection.address}/api/chat`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...createBearerHeaders(connection.key) },
      body: JSON.stringify({
        model: connection.model,
        messages: toChatMessages(prompt),
        tools: listToolDeclarations(prompt)?.map(({ name, description, schema }) => ({
          type: 'function',
          function: { name, description, parameters: schema },
        })),
        stream: false,
        truncate: false,
        shift: false,
        options: { num_ctx: contextTokens, num_predict: getMaxReplyTokens(prompt) },
      }),
      signal,
    })
    const { data } = chatResponseSchema.safeParse(await response.json().catch(() => undefined))
    if (!data) throw createUnreadableReplyError(connection)
    return {
      text: data.message.content ?? '',
      calls: (data.message.tool_calls ?? []).map(({ function: { name, arguments: input } }, index) => ({
        id: `call_${index}`,
        tool: name,
        input: typeof input === 'string' ? input : JSON.stringify(input ?? {}),
      })),
      replayState: data.message.thinking,
      finishReason: data.done_reason === 'length' || data.done === false ? 'cut-off' : 'done',
      usage: { calls: 1, inputTokens: data.prompt_eval_count, outputTokens: data.eval_count, cachedTokens: 0 },
    }
  }
}
