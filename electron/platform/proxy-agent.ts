import { EnvHttpProxyAgent, fetch as undiciFetch } from 'undici'

export function createProxiedFetch(proxies: EnvHttpProxyAgent.Options): typeof fetch {
  // Most proxies allow a tunnel to port 443 only, so plain HTTP is forwarded instead.
  const dispatcher = new EnvHttpProxyAgent({ ...proxies, proxyTunnel: false })
  const fetchViaProxy = (url: string, init?: object) => undiciFetch(url, { ...init, dispatcher })
  return fetchViaProxy as unknown as typeof fetch
}
