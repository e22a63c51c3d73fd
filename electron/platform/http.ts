import { UserFacingError } from '../../shared/messages/message.ts'
import type { HostEnvironment } from './host-environment.ts'

/** Injected, so that the app can use the system proxy and tests can use a local server. */
export interface HttpClient {
  readonly env: HostEnvironment['env']
  fetch(url: string, init: RequestInit): Promise<Response>
  readonly signal?: AbortSignal
}

export interface HttpRequestOptions {
  /** The service name used in error messages. */
  readonly site: string
  readonly headers?: Record<string, string>
  readonly maxBytes?: number
  readonly timeoutMs?: number
}

export interface HttpResponse {
  readonly status: number
  readonly headers: Headers
  /** Truncated just after `maxBytes`. */
  readonly body: Buffer
}

/** Stops reading once the size exceeds `maxBytes`. */
export async function readLimitedBody({ body }: Response, maxBytes: number): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of body ?? []) {
    chunks.push(chunk)
    if ((size += chunk.length) > maxBytes) break
  }
  return Buffer.concat(chunks)
}

/** Node and Chromium error codes for a connection that was established and then lost. */
const CONNECTION_LOST_PATTERN =
  /UND_ERR_SOCKET|ECONNRESET|CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED|CONNECTION_(?:RESET|CLOSED)/

export async function sendGetRequest(
  httpClient: HttpClient,
  url: string,
  request: HttpRequestOptions,
): Promise<HttpResponse> {
  const { site, headers, maxBytes = 5_000_000, timeoutMs = 30_000 } = request
  const timeout = AbortSignal.timeout(timeoutMs)
  const signal = AbortSignal.any([timeout, ...(httpClient.signal ? [httpClient.signal] : [])])
  let response: Response | undefined
  try {
    response = await httpClient.fetch(url, { headers: { 'user-agent': 'Skill-Desk', ...headers }, signal })
    return { status: response.status, headers: response.headers, body: await readLimitedBody(response, maxBytes) }
  } catch (error) {
    if (httpClient.signal?.aborted) throw new UserFacingError('web.cancelled')
    if (timeout.aborted) throw new UserFacingError('web.slow', { site })
    const cause = (error as { cause?: NodeJS.ErrnoException }).cause
    const isConnectionLost = response !== undefined || CONNECTION_LOST_PATTERN.test(`${cause?.code} ${cause?.message}`)
    throw new UserFacingError(isConnectionLost ? 'web.brokenOff' : 'web.offline', { site })
  }
}

export const resolveBaseUrl = (overrideUrl: string | undefined, defaultUrl: string) =>
  (overrideUrl?.trim() || defaultUrl).replace(/\/$/, '')
