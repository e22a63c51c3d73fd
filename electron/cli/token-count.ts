import { UserFacingError } from '../../shared/messages/message.ts'

const SUFFIX_MULTIPLIERS: Readonly<Record<string, number>> = { k: 1_000, m: 1_000_000 }

/** Accepts `200000`, `200,000`, `200k` and `1M`. */
export function parseTokenCount(argument: string): number {
  const [, digits = '', suffix = ''] =
    /^(\d+(?:\.\d+)?)([km]?)$/.exec(argument.toLowerCase().replace(/[,_ ]/g, '')) ?? []
  const tokens = Number(digits) * (SUFFIX_MULTIPLIERS[suffix] ?? 1)
  if (!Number.isSafeInteger(tokens) || tokens < 1_000)
    throw new UserFacingError('agents.sees.badContext', { typed: argument })
  return tokens
}
