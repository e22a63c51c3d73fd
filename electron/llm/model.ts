import { getPromptText, type ModelPrompt, type ModelResponse } from '../../shared/trigger-tests/model-messages.ts'
import { PROVIDERS, type ModelChoice } from '../../shared/trigger-tests/providers.ts'
import { estimateTokens } from '../../shared/skill/tokens.ts'
import type { HostEnvironment } from '../platform/host-environment.ts'
import type { Connection, PromptSender } from './connection.ts'
import { ModelFailure } from './failure.ts'
import { maskPrompt, resolveMasks } from './masking.ts'
import { RequestQueue, type CallOptions } from './queue.ts'
import { addReasoningAllowance } from './reply-limit.ts'

/** A local server caches only one prompt, and needs time to load its model. Reasoning can take minutes. */
const LIMITS = {
  hosted: { concurrency: 4, timeoutSeconds: 300 },
  custom: { concurrency: 4, timeoutSeconds: 300 },
  local: { concurrency: 1, timeoutSeconds: 300 },
  agent: { concurrency: 2, timeoutSeconds: 180 },
  // Concurrent calls are batched into one prompt, and the user can take any time to reply.
  pasted: { concurrency: 200, timeoutSeconds: 7 * 24 * 60 * 60 },
}
/** For a prompt that sets `maxReplyTokens`. */
const LONG_REPLY_TIMEOUT_SECONDS = 300
/** Servers that count tokens inaccurately, or not at all, report fewer than any real context window holds. */
const MIN_CONTEXT_TOKENS = 500
/** The context size that Ollama falls back to when it ignores the requested size. */
const OLLAMA_DEFAULT_CONTEXT_TOKENS = 4096

export type ModelLimits = Partial<(typeof LIMITS)['hosted']>

/** A model client that sends calls through its provider's queue. The API key is never exposed. */
export class Model {
  readonly host: HostEnvironment
  readonly choice: ModelChoice
  readonly queue: RequestQueue
  private readonly timeoutSeconds: number
  readonly #connection: Connection
  #send?: Promise<PromptSender>

  /** `send` replaces the provider's sender. */
  constructor(connection: Connection, host: HostEnvironment, limits: ModelLimits = {}, send?: PromptSender) {
    this.#send = send && Promise.resolve(send)
    this.host = host
    const { provider, address, model } = connection
    const defaultLimits = LIMITS[PROVIDERS[provider].kind]
    this.#connection = connection
    this.choice = { provider, address, model }
    this.queue = new RequestQueue(limits.concurrency ?? defaultLimits.concurrency)
    this.timeoutSeconds = limits.timeoutSeconds ?? defaultLimits.timeoutSeconds
  }

  /** Sends every model request, with its secrets masked. Throws `ModelFailure`, or the abort signal's reason. */
  async sendPrompt(prompt: ModelPrompt, callOptions: CallOptions): Promise<ModelResponse> {
    return resolveMasks(
      await this.queue.run(() => this.sendPromptOnce(maskPrompt(prompt), callOptions.signal), callOptions),
      prompt,
    )
  }

  private async sendPromptOnce(prompt: ModelPrompt, cancelSignal: AbortSignal): Promise<ModelResponse> {
    const send = await (this.#send ??= this.loadSender())
    const { host } = new URL(this.choice.address)
    const timeoutSeconds = Math.max(this.timeoutSeconds, prompt.maxReplyTokens ? LONG_REPLY_TIMEOUT_SECONDS : 0)
    const timeoutSignal = AbortSignal.timeout(timeoutSeconds * 1000)
    try {
      cancelSignal.throwIfAborted()
      const reply = await send(prompt, AbortSignal.any([cancelSignal, timeoutSignal]))
      if (this.isPromptTruncated(prompt, reply)) {
        throw new ModelFailure('request', 'model.truncated', { host, tokens: reply.usage.inputTokens })
      }
      return reply
    } catch (error) {
      cancelSignal.throwIfAborted()
      if (!timeoutSignal.aborted) throw error
      throw new ModelFailure('silent', 'model.timedOut', { host, seconds: timeoutSeconds })
    }
  }

  /** Local servers silently truncate the start of a long prompt. Only the reported `inputTokens` reveals it. */
  private isPromptTruncated(prompt: ModelPrompt, { usage: { inputTokens } }: ModelResponse): boolean {
    const { protocol } = PROVIDERS[this.choice.provider]
    const { min, max } = estimateTokens(getPromptText(prompt))
    if (inputTokens === 0 || inputTokens >= min) return false
    if (inputTokens >= MIN_CONTEXT_TOKENS) return protocol === 'ollama' || protocol === 'compatible'
    // A count this small is unreliable, so truncation is assumed only if the prompt may really have exceeded the
    // context.
    return protocol === 'ollama' && max > OLLAMA_DEFAULT_CONTEXT_TOKENS
  }

  private async loadSender(): Promise<PromptSender> {
    const { protocol, kind } = PROVIDERS[this.choice.provider]
    if (kind === 'agent') return (await import('./agents/sender.ts')).createAgentSender(this.choice, this.host)
    const send =
      protocol === 'ollama'
        ? (await import('./ollama.ts')).createOllamaSender(this.#connection)
        : await (await import('./sdk.ts')).createSdkSender(this.#connection)
    return addReasoningAllowance(send, this.choice)
  }
}
