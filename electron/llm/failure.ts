import { UserFacingError, type MessageId, type MessageValues } from '../../shared/messages/message.ts'

/**
 * `fatal`: no other call can succeed, so the run stops. `rate-limit`: the whole queue pauses, then retries. `flaky`: a
 * server error that may be transient. `silent`: no response was received. `request`: only this request is invalid.
 */
export type FailureKind = 'fatal' | 'rate-limit' | 'flaky' | 'silent' | 'request'

/** A failed model call. `reason` never contains the API key. */
export class ModelFailure extends UserFacingError {
  readonly kind: FailureKind
  waitMs?: number
  /** Set if the server's message blames the requested output limit. */
  namesReplyLimit = false

  constructor(kind: FailureKind, id: MessageId, values?: MessageValues) {
    super(id, values)
    this.kind = kind
  }
}

const MAX_DETAIL_CHARACTERS = 300
const INVALID_KEY_PATTERN = /api key not valid|api_key_invalid|api key expired|invalid[ _]api[ _-]?key/i
const NO_CREDIT_PATTERN =
  /insufficient[ _](quota|balance|credits?)|credit balance|billing_|exceeded_current_quota|arrearage|free allocated quota|FreeTierOnly|PerDay|usage limits?/i
const CONTEXT_OVERFLOW_PATTERN =
  /context[ _](length|size|window)|prompt is too long|range of input length|too many tokens|model token limit|exceeds the maximum number of tokens/i
const REPLY_LIMIT_PATTERN = /max[ _]?(output|completion|new)?[ _]?tokens/i
const MODERATION_PATTERN = /flagged_input|requires moderation|data_?inspection_?failed/i
const REGION_PATTERN = /location is not supported|not available in your country/i
const TOOLS_UNSUPPORTED_PATTERN = /not support (tools|function)|support tool use|--jinja|enable-auto-tool-choice/i

/** DashScope's per-minute token limit has the code, and sometimes the text, of OpenAI's exhausted credit. */
function isDashScopeThrottle(body: string, host: string): boolean {
  const isDashScope = host.endsWith('.aliyuncs.com') || /allocated quota exceeded|#token-limit/i.test(body)
  return isDashScope && !/free allocated quota/i.test(body)
}

function redactKey(text: string, key: string | undefined): string {
  return key ? text.replaceAll(key, '…') : text
}

/** `mask` runs before truncation, which could otherwise leave a partial key that it does not recognize. */
export function truncateErrorDetail(text: string, mask = (prefix: string) => prefix): string {
  return mask(text.slice(0, 10 * MAX_DETAIL_CHARACTERS))
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, MAX_DETAIL_CHARACTERS)
}

function parseErrorDetail(body: string): string {
  try {
    const parsed = [JSON.parse(body)].flat()[0] as {
      error?: { message?: unknown }
      message?: unknown
      detail?: unknown
    }
    const candidates = [parsed.error?.message, parsed.error, parsed.message, parsed.detail]
    return candidates.find((text) => typeof text === 'string') ?? body
  } catch {
    // A proxy's HTML error page has no useful detail.
    return body.trimStart().startsWith('<') ? '' : body
  }
}

function parseRetryAfterMs(headers: Headers, body: string): number | undefined {
  const retryAfterHeader = headers.get('retry-after') ?? ''
  const delaysMs = [
    Number.parseFloat(headers.get('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(retryAfterHeader) ? Number(retryAfterHeader) * 1000 : Date.parse(retryAfterHeader) - Date.now(),
    // Gemini returns the retry delay in the body.
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ]
  return delaysMs.find(Number.isFinite)
}

type FailedResponse = Pick<Response, 'status' | 'headers'>

export function classifyHttpFailure(response: FailedResponse, body: string, host: string, key?: string): ModelFailure {
  const values = { host, detail: truncateErrorDetail(redactKey(`${response.status} ${parseErrorDetail(body)}`, key)) }
  // A rate limit's message can suggest a lower limit although only a pause is needed.
  const namesReplyLimit = response.status === 429 ? /request too large/i.test(body) : REPLY_LIMIT_PATTERN.test(body)
  return Object.assign(createHttpFailure(response, body, values), { namesReplyLimit })
}

/** Providers disagree on status codes: an invalid key can be 400, and exhausted credit 400, 402 or 429. */
function createHttpFailure(
  { status, headers }: FailedResponse,
  body: string,
  values: { host: string; detail: string },
): ModelFailure {
  // OpenRouter quotes the flagged input, which the other patterns must not match.
  if (MODERATION_PATTERN.test(body)) return new ModelFailure('request', 'trial.refused')
  const isThrottled = status === 429 && isDashScopeThrottle(body, values.host)
  if (status === 402 || (!isThrottled && NO_CREDIT_PATTERN.test(body)))
    return new ModelFailure('fatal', 'model.noCredit', values)
  if (status === 401 || INVALID_KEY_PATTERN.test(body)) return new ModelFailure('fatal', 'model.badKey', values)
  if (status === 403 || REGION_PATTERN.test(body)) return new ModelFailure('fatal', 'model.forbidden', values)
  if (status === 404) return new ModelFailure('fatal', 'model.notFound', values)
  if (status !== 429 && TOOLS_UNSUPPORTED_PATTERN.test(body)) return new ModelFailure('fatal', 'model.noTools', values)
  if (status !== 429 && CONTEXT_OVERFLOW_PATTERN.test(body)) return new ModelFailure('request', 'model.tooLong', values)
  const waitMs = parseRetryAfterMs(headers, body)
  // llama.cpp responds with 503 while it loads its model, Ollama when its queue is full, and Gemini when overloaded.
  const isBusy = status === 503 && /loading model|server busy|overloaded|high demand/i.test(body)
  if (status === 429 || status === 529 || isBusy || (status >= 500 && waitMs !== undefined)) {
    return Object.assign(new ModelFailure('rate-limit', 'model.busy', values), { waitMs })
  }
  return new ModelFailure(status >= 500 || status === 408 ? 'flaky' : 'request', 'model.error', values)
}

export function classifyNetworkFailure(error: unknown, host: string, key?: string): ModelFailure {
  const { message, cause } = error as { message?: string; cause?: { message?: string; code?: string } }
  const values = { host, detail: truncateErrorDetail(redactKey(cause?.message || cause?.code || message || '', key)) }
  if (/redirect/i.test(values.detail)) return new ModelFailure('fatal', 'model.redirected', values)
  const isPermanent = /REFUSED|ENOTFOUND|NOT_RESOLVED|DISCONNECTED|CERT|PROXY|bad port|UNSAFE_PORT/i.test(values.detail)
  return new ModelFailure(isPermanent ? 'fatal' : 'flaky', 'model.unreachable', values)
}
