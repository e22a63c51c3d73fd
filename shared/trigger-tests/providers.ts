import { UserFacingError } from '../messages/message.ts'

export type ApiProtocol =
  | 'anthropic'
  | 'openai'
  | 'google'
  | 'compatible'
  | 'ollama'
  | 'claude-code'
  | 'codex'
  | 'pasted'

export interface Provider {
  readonly name: string
  readonly protocol: ApiProtocol
  /** `agent` is a locally installed program that uses the user's subscription. `pasted` is relayed by the user. */
  readonly kind: 'hosted' | 'local' | 'custom' | 'agent' | 'pasted'
  /** For an agent, its vendor's site, which identifies the recipient of the requests. */
  readonly address: string
  /** Other regions of the same service. */
  readonly regionalAddresses?: readonly string[]
  readonly keyVariables?: readonly string[]
  readonly keyPageUrl?: string
}

const PROVIDER_TABLE = {
  anthropic: {
    name: 'Anthropic',
    protocol: 'anthropic',
    kind: 'hosted',
    address: 'https://api.anthropic.com/v1',
    keyVariables: ['ANTHROPIC_API_KEY'],
    keyPageUrl: 'https://console.anthropic.com/settings/keys',
  },
  openai: {
    name: 'OpenAI',
    protocol: 'openai',
    kind: 'hosted',
    address: 'https://api.openai.com/v1',
    keyVariables: ['OPENAI_API_KEY'],
    keyPageUrl: 'https://platform.openai.com/api-keys',
  },
  google: {
    name: 'Google Gemini',
    protocol: 'google',
    kind: 'hosted',
    address: 'https://generativelanguage.googleapis.com/v1beta',
    keyVariables: ['GOOGLE_GENERATIVE_AI_API_KEY', 'GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    keyPageUrl: 'https://aistudio.google.com/apikey',
  },
  deepseek: {
    name: 'DeepSeek',
    protocol: 'compatible',
    kind: 'hosted',
    address: 'https://api.deepseek.com',
    keyVariables: ['DEEPSEEK_API_KEY'],
    keyPageUrl: 'https://platform.deepseek.com/api_keys',
  },
  qwen: {
    name: 'Qwen',
    protocol: 'compatible',
    kind: 'hosted',
    address: 'https://dashscope.aliyuncs.com/compatible-mode/v1',
    regionalAddresses: ['https://dashscope-intl.aliyuncs.com/compatible-mode/v1'],
    keyVariables: ['DASHSCOPE_API_KEY'],
  },
  kimi: {
    name: 'Kimi',
    protocol: 'compatible',
    kind: 'hosted',
    address: 'https://api.moonshot.cn/v1',
    regionalAddresses: ['https://api.moonshot.ai/v1'],
    keyVariables: ['MOONSHOT_API_KEY'],
  },
  openrouter: {
    name: 'OpenRouter',
    protocol: 'compatible',
    kind: 'hosted',
    address: 'https://openrouter.ai/api/v1',
    keyVariables: ['OPENROUTER_API_KEY'],
    keyPageUrl: 'https://openrouter.ai/settings/keys',
  },
  ollama: { name: 'Ollama', protocol: 'ollama', kind: 'local', address: 'http://127.0.0.1:11434' },
  'lm-studio': { name: 'LM Studio', protocol: 'compatible', kind: 'local', address: 'http://127.0.0.1:1234/v1' },
  'llama-cpp': {
    name: 'llama.cpp',
    protocol: 'compatible',
    kind: 'local',
    address: 'http://127.0.0.1:9931/v1',
    regionalAddresses: ['http://127.0.0.1:8080/v1'],
  },
  'openai-compatible': { name: 'OpenAI-compatible', protocol: 'compatible', kind: 'custom', address: '' },
  'claude-code': { name: 'Claude Code', protocol: 'claude-code', kind: 'agent', address: 'https://anthropic.com' },
  codex: { name: 'Codex', protocol: 'codex', kind: 'agent', address: 'https://openai.com' },
  'chat-app': { name: 'Chat app', protocol: 'pasted', kind: 'pasted', address: 'clipboard:' },
} satisfies Record<string, Provider>

export type ProviderId = keyof typeof PROVIDER_TABLE
export const PROVIDERS: Readonly<Record<ProviderId, Provider>> = PROVIDER_TABLE
/** The providers that can be connected. */
export const PROVIDER_IDS = (Object.keys(PROVIDER_TABLE) as ProviderId[]).filter(
  (id) => PROVIDERS[id].kind !== 'pasted',
)

/** A model, without its API key. An agent's `model` may be empty, which selects its default. */
export interface ModelChoice {
  readonly provider: ProviderId
  readonly address: string
  readonly model: string
}

/** `model` is stored as the label of each result, and marks it as pasted. */
export const PASTED_MODEL: ModelChoice = {
  provider: 'chat-app',
  address: PROVIDERS['chat-app'].address,
  model: 'chat app',
}

export const isPastedModel = ({ provider }: Pick<ModelChoice, 'provider'>) => provider === PASTED_MODEL.provider

export function formatModelLabel({ provider, model }: Pick<ModelChoice, 'provider' | 'model'>): string {
  const { kind, name } = PROVIDERS[provider]
  return kind === 'agent' ? [name, model].filter(Boolean).join(' · ') : model
}

export function isLoopback(address: string): boolean {
  return /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/.test(new URL(address).hostname)
}

/** Servers on localhost or the local network rarely have a TLS certificate. */
const LOCAL_NETWORK_HOST = /^([\w-]+(\.local)?|(127|10|192\.168)\.[\d.]+|\[::1\])(:\d+)?(\/|$)/

/** Accepts a full endpoint URL from a provider's examples, and an address without a scheme or API version. */
export function normalizeProviderAddress(provider: ProviderId, input = ''): string {
  const { address: defaultAddress, protocol } = PROVIDERS[provider]
  const text = input.trim() || defaultAddress
  if (!text) throw new UserFacingError('model.noAddress')
  const addressWithScheme = text.includes('://')
    ? text
    : `${LOCAL_NETWORK_HOST.test(text) ? 'http' : 'https'}://${text}`
  const url = URL.canParse(addressWithScheme) ? new URL(addressWithScheme) : undefined
  // The address is stored and displayed, so it must not contain a secret.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new UserFacingError('model.badAddress')
  }
  const endpointSuffix =
    protocol === 'ollama' ? /\/(api|v1)(\/chat.*)?$/ : /\/(chat\/completions|messages|responses|models)$/
  const path = `/${url.pathname.split('/').filter(Boolean).join('/')}`.replace(endpointSuffix, '')
  const defaultPath = defaultAddress ? new URL(defaultAddress).pathname : ''
  return `${url.origin}${path.length > 1 ? path : defaultPath}`.replace(/\/$/, '')
}

export interface ApiRoute {
  readonly protocol: ApiProtocol
  readonly address: string
}

/**
 * Returns the routes to try, most likely first, all on the same server. An address without a path may lack `/v1`, and
 * an OpenAI-compatible proxy may support only Chat Completions.
 */
export function getApiRoutes({ provider, address }: Pick<ModelChoice, 'provider' | 'address'>): ApiRoute[] {
  const { protocol, address: defaultAddress } = PROVIDERS[provider]
  const configuredRoute = { protocol, address }
  if (address === defaultAddress) return [configuredRoute]
  if (protocol === 'openai') return [configuredRoute, { protocol: 'compatible', address }]
  return protocol === 'compatible' && new URL(address).pathname === '/'
    ? [configuredRoute, { protocol, address: `${address}/v1` }]
    : [configuredRoute]
}
