import { UserFacingError } from '../../shared/messages/message.ts'
import type { ModelPrompt, ModelResponse } from '../../shared/trigger-tests/model-messages.ts'
import type { ModelChoice } from '../../shared/trigger-tests/providers.ts'
import { readLimitedBody } from '../platform/http.ts'
import { classifyHttpFailure, classifyNetworkFailure, ModelFailure } from './failure.ts'

/** A reply is a few kilobytes, and the longest model list about one megabyte. */
const MAX_REPLY_MEGABYTES = 10

export interface Connection extends ModelChoice {
  readonly key?: string
  readonly fetch: typeof fetch
}

/** One call, with no retry. Throws `ModelFailure`. */
export type PromptSender = (prompt: ModelPrompt, signal: AbortSignal) => Promise<ModelResponse>

/** Enough tokens for a single tool call, or for a list of requests. */
export const getMaxReplyTokens = (prompt: ModelPrompt) => prompt.maxReplyTokens ?? (prompt.tool ? 2000 : 4000)

/**
 * Strips the whitespace and quotes that a pasted key often includes. Any other invalid character would break the HTTP
 * header and leak the key into the error message.
 */
export function normalizeApiKey(input: string | undefined): string | undefined {
  const key = input
    ?.trim()
    .replace(/^(["'])(.*)\1$/, '$2')
    .replace(/^Bearer /, '')
  if (key && !/^[\x21-\x7E]+$/.test(key)) throw new UserFacingError('model.oddKey')
  return key || undefined
}

/** OpenRouter and LM Studio report some errors in the body of a response with a success status. */
function parseEmbeddedErrorStatus(body: string): number | undefined {
  try {
    const { error } = JSON.parse(body) as { error?: { code?: unknown } | string }
    if (!error) return undefined
    if (typeof error === 'string') return /unexpected endpoint/i.test(error) ? 404 : 400
    return typeof error.code === 'number' && error.code >= 400 ? error.code : 400
  } catch {
    return undefined
  }
}

/**
 * The returned `fetch` throws `ModelFailure` on any unsuccessful response. It follows no redirects, so `key` is sent
 * only to `address`.
 */
export function createGuardedFetch({ address, key, fetch }: Omit<Connection, 'model'>): typeof globalThis.fetch {
  const { host } = new URL(address)
  return async (url, init) => {
    let response: Response
    let bytes: Buffer
    try {
      response = await fetch(url, { ...init, redirect: 'error' })
      bytes = await readLimitedBody(response, MAX_REPLY_MEGABYTES * 1e6)
    } catch (error) {
      throw classifyNetworkFailure(error, host, key)
    }
    if (bytes.length > MAX_REPLY_MEGABYTES * 1e6)
      throw new ModelFailure('fatal', 'model.replyTooLarge', { host, limit: MAX_REPLY_MEGABYTES })
    const body = new TextDecoder().decode(bytes)
    const status = response.ok ? parseEmbeddedErrorStatus(body) : response.status
    if (status) throw classifyHttpFailure({ status, headers: response.headers }, body, host, key)
    return new Response(body, { headers: { 'content-type': 'application/json' } })
  }
}

/** Tries the next route only if `call` fails with `model.notFound`. */
export async function callWithRouteFallback<Route, Result>(
  routes: readonly Route[],
  call: (route: Route) => Promise<Result>,
): Promise<Result> {
  const notFoundErrors: ModelFailure[] = []
  for (const route of routes) {
    try {
      return await call(route)
    } catch (error) {
      if (!(error instanceof ModelFailure) || error.reason.id !== 'model.notFound') throw error
      notFoundErrors.push(error)
    }
  }
  // Of two not-found errors, the one that mentions the model came from the correct route.
  throw notFoundErrors.find(({ reason }) => /model/i.test(JSON.stringify(reason.values?.detail))) ?? notFoundErrors[0]
}

export function createUnreadableReplyError({ address }: Pick<Connection, 'address'>): ModelFailure {
  return new ModelFailure('request', 'model.unreadable', { host: new URL(address).host })
}

export const createBearerHeaders = (key?: string): Record<string, string> =>
  key ? { authorization: `Bearer ${key}` } : {}
