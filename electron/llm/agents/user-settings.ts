import { toFields } from '../../../shared/skill/yaml.ts'
import { PROVIDERS, type ProviderId } from '../../../shared/trigger-tests/providers.ts'
import { PathResolver } from '../../library/agents/locations.ts'
import { SettingsFiles } from '../../library/agents/settings-files.ts'
import type { Fields } from '../../library/agents/settings-text.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'

/** Reads the user's settings for an agent. A test run uses only their authentication and skill listing settings. */
export function readAgentUserSettings(provider: ProviderId, host: HostEnvironment): Fields {
  const file = provider === 'codex' ? '$CODEX_HOME/config.toml' : '$CLAUDE_CONFIG_DIR/settings.json'
  return new SettingsFiles().readFields(new PathResolver(host).resolveOrHome(file)) ?? {}
}

export function pickSettings(settings: Fields, names: readonly string[]): Fields {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => names.includes(name)))
}

export const getCodexProvider = (settings: Fields) =>
  toFields(toFields(settings.model_providers)?.[String(settings.model_provider)])

/** In Claude Code's order of precedence. */
const CLAUDE_CLOUD_URLS = {
  BEDROCK: 'https://amazonaws.com',
  VERTEX: 'https://googleapis.com',
  FOUNDRY: 'https://azure.com',
}

function getClaudeBaseUrls(env: Fields): unknown[] {
  const isCloudEnabled = (cloud: string) => /^\s*(1|true|yes|on)\s*$/i.test(String(env[`CLAUDE_CODE_USE_${cloud}`]))
  const [cloud, defaultUrl] = Object.entries(CLAUDE_CLOUD_URLS).find(([name]) => isCloudEnabled(name)) ?? []
  return cloud ? [env[`ANTHROPIC_${cloud}_BASE_URL`], defaultUrl] : [env.ANTHROPIC_BASE_URL]
}

/** Returns the origin that receives the agent's requests. Many users configure a service other than the vendor's. */
export function getAgentOrigin(provider: ProviderId, host: HostEnvironment): string {
  const settings = readAgentUserSettings(provider, host)
  const candidates =
    provider === 'codex'
      ? [getCodexProvider(settings)?.base_url, settings.openai_base_url]
      : getClaudeBaseUrls({ ...host.env, ...toFields(settings.env) })
  const isHttpUrl = (text: unknown): text is string =>
    typeof text === 'string' && /^https?:/i.test(text) && URL.canParse(text)
  return new URL(candidates.find(isHttpUrl) ?? PROVIDERS[provider].address).origin
}
