import { UserFacingError } from '../../shared/messages/message.ts'
import { normalizeProviderAddress, PROVIDERS, type ProviderId } from '../../shared/trigger-tests/providers.ts'
import type { HostEnvironment } from '../platform/host-environment.ts'
import { createProxyAwareFetch } from '../platform/proxy-fetch.ts'
import { getAgentOrigin } from '../llm/agents/user-settings.ts'
import { normalizeApiKey } from '../llm/connection.ts'
import { Model } from '../llm/model.ts'

export interface ModelOptions {
  provider: ProviderId
  model?: string
  baseUrl?: string
  dryRun?: boolean
  concurrency?: number
  timeout?: number
}

/** Creates the model that a command's flags name. The API key comes from an environment variable. */
export async function createModelFromOptions(host: HostEnvironment, options: ModelOptions): Promise<Model> {
  const { provider, model = '', concurrency, timeout: timeoutSeconds } = options
  const { kind, keyVariables = [] } = PROVIDERS[provider]
  if (!model.trim() && kind !== 'agent') throw new UserFacingError('test.noModel')
  if (kind === 'agent' && options.baseUrl) throw new UserFacingError('test.agentHasAddress')
  const address =
    kind === 'agent' ? getAgentOrigin(provider, host) : normalizeProviderAddress(provider, options.baseUrl)
  const key = normalizeApiKey(['SKILLDESK_API_KEY', ...keyVariables].map((name) => host.env[name]).find(Boolean))
  if (!key && kind === 'hosted' && !options.baseUrl && !options.dryRun) {
    throw new UserFacingError('test.noKey', { variable: keyVariables[0] ?? '' })
  }
  const connection = { provider, address, model: model.trim(), key, fetch: await createProxyAwareFetch(address, host) }
  return new Model(connection, host, { concurrency, timeoutSeconds })
}
