import * as z from 'zod'
import { PROVIDERS, getApiRoutes, type ApiRoute } from '../../shared/trigger-tests/providers.ts'
import {
  createBearerHeaders,
  createGuardedFetch,
  callWithRouteFallback,
  createUnreadableReplyError,
  type Connection,
} from './connection.ts'
import { ModelFailure } from './failure.ts'

const TIMEOUT_MS = 20_000
const NON_CHAT_MODEL_PATTERN = /embed|rerank|whisper|tts|dall-e|moderation/i

export interface AvailableModel {
  readonly name: string
  /** Ollama proxies some models to a cloud service. */
  readonly remoteHost?: string
}

const openAiListSchema = z
  .object({ data: z.array(z.object({ id: z.string(), supported_parameters: z.array(z.string()).nullish() })) })
  .transform(({ data }) =>
    data.filter((model) => model.supported_parameters?.includes('tools') ?? true).map(({ id }) => ({ name: id })),
  )

const googleListSchema = z
  .object({
    models: z.array(z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).optional() })),
  })
  .transform(({ models }) =>
    models
      .filter((model) => model.supportedGenerationMethods?.includes('generateContent'))
      .map(({ name }) => ({ name: name.replace(/^models\//, '') })),
  )

const ollamaListSchema = z
  .object({ models: z.array(z.object({ name: z.string(), remote_host: z.string().optional() })) })
  .transform(({ models }) => models.map(({ name, remote_host }) => ({ name, remoteHost: remote_host })))

function getListEndpoint({ provider, key = '' }: Omit<Connection, 'model'>): {
  path: string
  headers: Record<string, string>
  schema: z.ZodType<AvailableModel[]>
} {
  switch (PROVIDERS[provider].protocol) {
    case 'anthropic': {
      const headers = { 'x-api-key': key, 'anthropic-version': '2023-06-01' }
      return { path: '/models?limit=1000', headers, schema: openAiListSchema }
    }
    case 'google':
      return { path: '/models?pageSize=1000', headers: { 'x-goog-api-key': key }, schema: googleListSchema }
    case 'ollama':
      return { path: '/api/tags', headers: createBearerHeaders(key), schema: ollamaListSchema }
    default:
      return { path: '/models', headers: createBearerHeaders(key), schema: openAiListSchema }
  }
}

/** Fetches the provider's model list, excluding models that do not support chat. */
export async function listModels(connection: Omit<Connection, 'model'>): Promise<AvailableModel[]> {
  const { path, headers, schema } = getListEndpoint(connection)
  const signal = AbortSignal.timeout(TIMEOUT_MS)
  const fetchList = ({ address }: ApiRoute) => createGuardedFetch(connection)(`${address}${path}`, { headers, signal })
  const response = await callWithRouteFallback(getApiRoutes(connection), fetchList).catch((error) => {
    const values = { host: new URL(connection.address).host, seconds: TIMEOUT_MS / 1000 }
    throw signal.aborted ? new ModelFailure('silent', 'model.timedOut', values) : error
  })
  const { data } = schema.safeParse(await response.json().catch(() => undefined))
  if (!data) throw createUnreadableReplyError(connection)
  return data.filter(({ name }) => !NON_CHAT_MODEL_PATTERN.test(name))
}
