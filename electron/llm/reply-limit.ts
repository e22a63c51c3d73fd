import { addUsage } from '../../shared/skill/tokens.ts'
import type { ModelResponse } from '../../shared/trigger-tests/model-messages.ts'
import { PROVIDERS, type ModelChoice } from '../../shared/trigger-tests/providers.ts'
import { getMaxReplyTokens, type PromptSender } from './connection.ts'
import { ModelFailure } from './failure.ts'

/** Reasoning counts against the output limit. OpenAI's guide asks for 25,000 tokens, and Kimi's for 16,000. */
const REMOTE_LIMITS = [32_000, 16_000, 8_000]
const LOCAL_REASONING_LIMIT = 16_000
/** OpenAI counts the requested limit against the per-minute quota, so its models without reasoning get no allowance. */
const NON_REASONING_MODEL_PATTERN = /^(gpt-[34]|chatgpt-)/

/**
 * A gateway that has no host for a limit responds with 404, and one that reserves credit for it with 403. Neither names
 * the limit.
 */
const isPossibleLimitRejection = ({ kind, reason }: ModelFailure) =>
  kind !== 'flaky' && ['model.error', 'model.notFound', 'model.forbidden'].includes(reason.id)

/** The reported `inputTokens` of one call are compared with the prompt's length, so they are not summed. */
const addCutOffUsage = (reply: ModelResponse, { usage }: ModelResponse): ModelResponse => ({
  ...reply,
  usage: addUsage(reply.usage, { ...usage, inputTokens: 0, cachedTokens: 0 }),
})

/** Starts with the highest limit, because a cut-off reply is billed and a rejected request is not. */
function createDescendingSender(send: PromptSender): PromptSender {
  let minRejectedLimit = Infinity
  let maxAcceptedLimit = 0
  return async (prompt, signal) => {
    const minLimit = getMaxReplyTokens(prompt)
    let suspectedLimit = Infinity
    async function sendWithLimit(limit: number) {
      const reply = await send(limit > minLimit ? { ...prompt, maxReplyTokens: limit } : prompt, signal)
      maxAcceptedLimit = Math.max(maxAcceptedLimit, limit)
      // The prompt is unchanged, so the higher limit caused the unexplained rejection.
      minRejectedLimit = Math.min(minRejectedLimit, suspectedLimit)
      return reply
    }
    for (const limit of REMOTE_LIMITS) {
      if (limit >= minRejectedLimit || limit <= minLimit) continue
      try {
        return await sendWithLimit(limit)
      } catch (error) {
        if (!(error instanceof ModelFailure)) throw error
        if (error.namesReplyLimit || error.reason.id === 'model.tooLong') {
          // Unlike the model's own limit, the remaining credit and context differ between calls.
          if (error.reason.id === 'model.error') minRejectedLimit = Math.min(minRejectedLimit, limit)
        } else if (limit > maxAcceptedLimit && isPossibleLimitRejection(error)) suspectedLimit = limit
        else throw error
      }
    }
    return sendWithLimit(minLimit)
  }
}

/**
 * Some servers count the requested limit against a per-minute quota that is smaller, or fail on it with a 5xx status.
 * After such a failure before any success, the queue's retries use the prompt's own limit until a reply is cut off.
 */
function createRemoteSender(send: PromptSender): PromptSender {
  const sendWithAllowance = createDescendingSender(send)
  let allowance: 'untested' | 'suspended' | 'enabled' = 'untested'
  return async (prompt, signal) => {
    const firstReply = allowance === 'suspended' ? await send(prompt, signal) : undefined
    if (firstReply) {
      if (firstReply.finishReason !== 'cut-off') return firstReply
      allowance = 'enabled'
    }
    try {
      const reply = await sendWithAllowance(prompt, signal)
      allowance = 'enabled'
      return firstReply ? addCutOffUsage(reply, firstReply) : reply
    } catch (error) {
      const isRetried = error instanceof ModelFailure && (error.kind === 'rate-limit' || error.kind === 'flaky')
      if (isRetried && allowance === 'untested') allowance = 'suspended'
      throw error
    }
  }
}

function isCutOffInReasoning({ finishReason, calls, text }: ModelResponse): boolean {
  return finishReason === 'cut-off' && calls.length === 0 && (!text.trim() || /<\/?think>/.test(text))
}

/** Starts with the prompt's own limit, because a local server allocates memory for it and a second call is free. */
function createLocalSender(send: PromptSender): PromptSender {
  let isReasoningModel = false
  return async (prompt, signal) => {
    const reasoningPrompt = { ...prompt, maxReplyTokens: LOCAL_REASONING_LIMIT }
    if (isReasoningModel) return send(reasoningPrompt, signal)
    const firstReply = await send(prompt, signal)
    if (!isCutOffInReasoning(firstReply)) return firstReply
    const reply = await send(reasoningPrompt, signal)
    isReasoningModel = reply.finishReason === 'done'
    return addCutOffUsage(reply, firstReply)
  }
}

/** Returns a sender that raises each prompt's `maxReplyTokens` for reasoning, as far as the server accepts. */
export function addReasoningAllowance(send: PromptSender, { provider, model }: ModelChoice): PromptSender {
  if (PROVIDERS[provider].kind === 'local') return createLocalSender(send)
  return NON_REASONING_MODEL_PATTERN.test(model) ? send : createRemoteSender(send)
}
