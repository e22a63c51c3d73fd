import { createMessage, type Message } from '../messages/message.ts'

export interface TokenUsage {
  readonly calls: number
  readonly inputTokens: number
  readonly outputTokens: number
  /** The part of `inputTokens` that the provider read from its cache. */
  readonly cachedTokens: number
}

export const ZERO_USAGE: TokenUsage = { calls: 0, inputTokens: 0, outputTokens: 0, cachedTokens: 0 }

export function addUsage(a: TokenUsage, b: TokenUsage): TokenUsage {
  return {
    calls: a.calls + b.calls,
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cachedTokens: a.cachedTokens + b.cachedTokens,
  }
}

/** The expected cost of a job, assuming that the provider caches nothing. */
export interface CostEstimate {
  /** The call count if all runs of each request agree. */
  readonly calls: number
  readonly mostCalls: number
  /** The token count for `calls`. */
  readonly tokens: number
}

export const ZERO_COST: CostEstimate = { calls: 0, mostCalls: 0, tokens: 0 }

/** Rounds `tokens` to two significant digits, since it is only an estimate. */
export const createCostMessage = ({ calls: count, mostCalls, tokens }: CostEstimate): Message =>
  count > 0
    ? createMessage('trial.cost', { count, mostCalls, tokens: Number(tokens.toPrecision(2)) })
    : createMessage('trial.free')

export function addCost(a: CostEstimate, b: CostEstimate): CostEstimate {
  return { calls: a.calls + b.calls, mostCalls: a.mostCalls + b.mostCalls, tokens: a.tokens + b.tokens }
}

/** Tokenizers differ, especially on non-ASCII text, so the estimate includes bounds. */
export function estimateTokens(text: string): { min: number; expected: number; max: number } {
  const nonAsciiLength = text.replace(/[\0-\x7F]+/g, '').length
  const asciiLength = text.length - nonAsciiLength
  return {
    min: Math.floor(asciiLength / 7 + nonAsciiLength / 4),
    expected: Math.ceil(asciiLength / 4 + nonAsciiLength * 0.8),
    max: Math.ceil(asciiLength / 2.5 + nonAsciiLength * 2),
  }
}

const EXPECTED_OUTPUT_TOKENS = 500

/** Estimates one call with a plain-text response. */
export function estimateGenerationCost({ system, request }: { system: string; request: string }): CostEstimate {
  return { calls: 1, mostCalls: 1, tokens: estimateTokens(system + request).expected + EXPECTED_OUTPUT_TOKENS }
}
