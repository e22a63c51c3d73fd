import { createMessage, type Message } from '../messages/message.ts'
import type { CostEstimate, TokenUsage } from '../skill/tokens.ts'
import { PROVIDERS, type ModelChoice, type ProviderId } from '../trigger-tests/providers.ts'

/** US dollars per million tokens. */
export type Price = readonly [input: number, output: number]

/** List prices: Anthropic's of December 2026, and OpenAI's of March 2026. */
const PRICES: Partial<Record<ProviderId, readonly (readonly [RegExp, Price])[]>> = {
  anthropic: [
    [/^claude-fable-5-2$/, [8, 40]],
    [/^claude-fable-5(-1)?$/, [10, 50]],
    [/^claude-opus-5-[56]$/, [4, 20]],
    [/^claude-opus-(5|4-[678])$/, [5, 25]],
    [/^claude-sonnet-5(-[56])?$/, [2, 10]],
    [/^claude-sonnet-4-6$/, [3, 15]],
    [/^claude-haiku-5-5$/, [0.1, 0.5]],
    [/^claude-haiku-4-5$/, [1, 5]],
  ],
  openai: [
    [/^gpt-5\.4$/, [2.5, 15]],
    [/^gpt-5(\.1)?$/, [1.25, 10]],
    [/^gpt-5-mini$/, [0.25, 2]],
    [/^gpt-5-nano$/, [0.05, 0.4]],
    [/^gpt-4\.1$/, [2, 8]],
    [/^gpt-4\.1-mini$/, [0.4, 1.6]],
    [/^gpt-4o$/, [2.5, 10]],
    [/^gpt-4o-mini$/, [0.15, 0.6]],
  ],
}

/** Returns undefined for an unlisted model, and for any address but the provider's own, whose prices may differ. */
export function findPrice({ provider, address, model }: ModelChoice): Price | undefined {
  if (address !== PROVIDERS[provider].address) return undefined
  return PRICES[provider]?.find(([pattern]) => pattern.test(model.replace(/-\d{8}$/, '')))?.[1]
}

/** Ignores discounts for cached tokens, so it errs on the high side. */
export const computeDollars = ({ inputTokens, outputTokens }: TokenUsage, price?: Price) =>
  price && (inputTokens * price[0] + outputTokens * price[1]) / 1e6

export interface PricedEstimate extends CostEstimate {
  readonly dollars?: number
  /** Names what an installed agent would execute. A run with a notice needs the user's consent. */
  readonly consentNotice?: Message
}

export const formatDollars = (dollars: number) => `US$${dollars < 0.1 ? dollars.toPrecision(1) : dollars.toFixed(2)}`

export const createPriceMessage = ({ dollars }: PricedEstimate): Message =>
  dollars === undefined
    ? createMessage('evaluation.cost.unknown')
    : createMessage('evaluation.cost.money', { amount: formatDollars(dollars) })
