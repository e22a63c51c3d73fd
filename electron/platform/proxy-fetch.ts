import { isLoopback } from '../../shared/trigger-tests/providers.ts'
import type { HostEnvironment } from './host-environment.ts'

/** Node's built-in `fetch` ignores the proxy environment variables that curl and npm honor. */
export async function createProxyAwareFetch(address: string, { env }: HostEnvironment): Promise<typeof fetch> {
  const httpProxy = env.http_proxy || env.HTTP_PROXY || env.all_proxy || env.ALL_PROXY
  const httpsProxy = env.https_proxy || env.HTTPS_PROXY || httpProxy
  if (!httpsProxy || isLoopback(address)) return fetch
  const { createProxiedFetch } = await import('./proxy-agent.ts')
  return createProxiedFetch({ httpProxy, httpsProxy, noProxy: env.no_proxy || env.NO_PROXY })
}
