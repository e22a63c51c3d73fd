import { createHash } from 'node:crypto'
import type {
  LanguageModelV4,
  LanguageModelV4GenerateResult,
  LanguageModelV4Message,
  SharedV4ProviderOptions,
} from '@ai-sdk/provider'
import {
  listToolDeclarations,
  type ModelPrompt,
  type ModelResponse,
} from '../../shared/trigger-tests/model-messages.ts'
import { getApiRoutes, type ApiRoute } from '../../shared/trigger-tests/providers.ts'
import {
  createGuardedFetch,
  getMaxReplyTokens,
  callWithRouteFallback,
  createUnreadableReplyError,
  type Connection,
  type PromptSender,
} from './connection.ts'
import { ModelFailure } from './failure.ts'
import { createNormalizingFetch } from './normalize-response.ts'
import { createReplayMessage, toToolTurnMessages } from './replay.ts'

async function createLanguageModel(connection: Connection, { protocol, address }: ApiRoute): Promise<LanguageModelV4> {
  const { model, key } = connection
  // An empty `apiKey` stops the SDK from reading a key from the environment, which was intended for another address.
  const settings = {
    baseURL: address,
    apiKey: key ?? '',
    fetch: createNormalizingFetch(protocol, createGuardedFetch(connection)),
  }
  switch (protocol) {
    case 'anthropic':
      return (await import('@ai-sdk/anthropic')).createAnthropic(settings)(model)
    case 'openai':
      return (await import('@ai-sdk/openai')).createOpenAI(settings).responses(model)
    case 'google':
      return (await import('@ai-sdk/google')).createGoogle(settings)(model)
    default: {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible')
      const transformRequestBody = (body: Record<string, unknown>) => adaptRequestBody(connection, body)
      return createOpenAICompatible({ ...settings, name: 'compatible', transformRequestBody }).chatModel(model)
    }
  }
}

function adaptRequestBody({ provider, model }: Connection, body: Record<string, unknown>): Record<string, unknown> {
  // OpenRouter could otherwise pass the request to a host that ignores tools, or switch hosts between runs.
  if (provider === 'openrouter') return { ...body, provider: { require_parameters: true, allow_fallbacks: false } }
  // Qwen's open models enable thinking by default, and then reject a non-streaming call.
  if (provider === 'qwen' && /^qwen3-\d(?!.*thinking)/.test(model)) return { ...body, enable_thinking: false }
  // OpenAI's reasoning models reject `max_tokens`, also behind a gateway.
  if (!/^(o\d|gpt-[5-9])/.test(model)) return body
  const { max_tokens: limit, ...rest } = body
  return { ...rest, max_completion_tokens: limit }
}

/** From GPT-5.6 on, OpenAI caches a prompt only up to an explicit breakpoint. Earlier models do not accept one. */
const supportsCacheBreakpoints = (model: string) => /^gpt-(5\.([6-9]|\d\d)|[6-9])/.test(model)

function toSdkMessages(prompt: ModelPrompt, { provider, model }: Connection): LanguageModelV4Message[] {
  const { system, tool, request, toolTurns = [] } = prompt
  // The cache breakpoint goes at the end of the skill listing, before the request, which varies.
  const providerOptions = tool && {
    anthropic: { cacheControl: { type: 'ephemeral' } },
    openai: supportsCacheBreakpoints(model) ? { promptCacheBreakpoint: { mode: 'explicit' } } : {},
    // OpenRouter caches for Claude only up to a mark, which must be on a content part.
    openaiCompatible:
      provider === 'openrouter' && model.startsWith('anthropic/')
        ? { content: [{ type: 'text', text: system, cache_control: { type: 'ephemeral' } }] }
        : {},
  }
  return [
    { role: 'system', content: system, providerOptions },
    { role: 'user', content: [{ type: 'text', text: request }] },
    ...toolTurns.flatMap(toToolTurnMessages),
  ]
}

function createProviderOptions({ system }: ModelPrompt): SharedV4ProviderOptions {
  const promptCacheKey = createHash('sha256').update(system).digest('hex').slice(0, 32)
  return { openai: { store: false, promptCacheKey } }
}

function toReply({ content, finishReason, usage }: LanguageModelV4GenerateResult): ModelResponse {
  const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('')
  const calls = content
    .filter((part) => part.type === 'tool-call')
    .map(({ toolCallId, toolName, input }) => ({ id: toolCallId, tool: toolName, input }))
  const finishByReason: Partial<Record<typeof finishReason.unified, ModelResponse['finishReason']>> = {
    stop: 'done',
    length: 'cut-off',
    'content-filter': 'refused',
    'tool-calls': calls.length > 0 ? 'done' : 'broken',
    // Some servers return no finish reason.
    other: !finishReason.raw && (text || calls.length > 0) ? 'done' : 'broken',
  }
  return {
    text,
    calls,
    finishReason: finishByReason[finishReason.unified] ?? 'broken',
    usage: {
      calls: 1,
      inputTokens: usage.inputTokens.total ?? 0,
      outputTokens: usage.outputTokens.total ?? 0,
      cachedTokens: usage.inputTokens.cacheRead ?? 0,
    },
  }
}

/**
 * Calls the AI SDK's provider directly: one turn, no retries, no tool runs and no route to Vercel's gateway.
 * Temperature and tool choice stay unset, as in the agents.
 */
async function createRouteSender(route: ApiRoute, connection: Connection): Promise<PromptSender> {
  const model = await createLanguageModel(connection, route)
  return async (prompt, abortSignal) => {
    try {
      const result = await model.doGenerate({
        prompt: toSdkMessages(prompt, connection),
        tools: listToolDeclarations(prompt)?.map(({ name, description, schema }) => ({
          type: 'function',
          name,
          description,
          inputSchema: schema,
        })),
        maxOutputTokens: getMaxReplyTokens(prompt),
        providerOptions: createProviderOptions(prompt),
        abortSignal,
      })
      return { ...toReply(result), replayState: createReplayMessage(route.protocol, result) }
    } catch (error) {
      const failure = [error, (error as Error).cause].find((candidate) => candidate instanceof ModelFailure)
      throw failure ?? createUnreadableReplyError(connection)
    }
  }
}

export async function createSdkSender(connection: Connection): Promise<PromptSender> {
  let senders = await Promise.all(getApiRoutes(connection).map((route) => createRouteSender(route, connection)))
  return (prompt, signal) =>
    callWithRouteFallback(senders, async (send) => {
      const reply = await send(prompt, signal)
      senders = [send]
      return reply
    })
}
