import path from 'node:path'
import * as z from 'zod'
import { SKILL_FILE_NAME } from '../../../shared/skill/skill.ts'
import { toFields } from '../../../shared/skill/yaml.ts'
import { Library } from '../../library/library.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { ModelFailure } from '../failure.ts'
import type { AgentDriver, AgentRunResult } from './driver.ts'
import { runProcessUntilResult, type ProcessOptions } from './process.ts'
import { getCodexProvider, readAgentUserSettings, pickSettings } from './user-settings.ts'
import { createTemporaryCodexHome, fitsCommandLine } from './codex-home.ts'

export const FORWARDED_SETTINGS = [
  'model',
  'model_reasoning_effort',
  'model_context_window',
  'openai_base_url',
  'chatgpt_base_url',
  'cli_auth_credentials_store',
  'forced_login_method',
]

/** Every feature that can execute, fetch or persist something. Codex rejects feature names that its version lacks. */
export const DISABLED_FEATURES =
  `shell_tool unified_exec shell_snapshot code_mode_host js_repl apps plugins hooks multi_agent view_image
  image_generation browser_use computer_use goals memories tool_suggest sleep_tool skill_mcp_dependency_install
  daemon_auto_start unbounded_connection_retries`.split(/\s+/)

const FLAGS = 'exec --json --ephemeral --ignore-user-config --ignore-rules --skip-git-repo-check --sandbox read-only'

/**
 * Codex activates a skill by reading its file in a shell. A shell could run anything, so the model is told to reply
 * with the skill's name instead.
 */
const SKILL_SELECTION_INSTRUCTIONS =
  'No tools work in this run. If you would use a skill for the request, do not open it: reply only with OPEN and its name. If you would use none, reply only with NO SKILL.'

const eventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('item.completed'),
    item: z.object({ type: z.literal('agent_message'), text: z.string() }),
  }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
  z.object({
    type: z.literal('turn.completed'),
    usage: z.object({
      input_tokens: z.number(),
      cached_input_tokens: z.number().default(0),
      output_tokens: z.number(),
    }),
  }),
])

function toInlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toInlineToml).join(',')}]`
  const fields = toFields(value)
  if (!fields) return JSON.stringify(value)
  return `{${Object.entries(fields)
    .map(([name, fieldValue]) => `${JSON.stringify(name)}=${toInlineToml(fieldValue)}`)
    .join(',')}}`
}

export const toOverrideArgs = (settings: Record<string, unknown>) =>
  Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${toInlineToml(value)}`])

export async function listCodexFeatures(options: Omit<ProcessOptions, 'args' | 'input'>, signal: AbortSignal) {
  const features = new Set<string>()
  const addFeature = (line: string) => void features.add(line.split(' ')[0] ?? '')
  await runProcessUntilResult({ ...options, args: ['features', 'list'], input: '' }, addFeature, signal)
  return features
}

/** Other processes can read a command line, so a provider's secrets are passed in environment variables. */
export function createProviderSettings(userSettings: Record<string, unknown>) {
  const env: Record<string, string> = {}
  const id = userSettings.model_provider
  const { experimental_bearer_token: token, http_headers: headers, ...provider } = getCodexProvider(userSettings) ?? {}
  if (typeof id !== 'string') return { env, settings: {} }
  if (!provider.base_url) return { env, settings: { model_provider: id } }
  const exportSecretVariable = (secret: unknown) => {
    const name = `SKILLDESK_CODEX_SECRET_${Object.keys(env).length}`
    env[name] = String(secret)
    return name
  }
  const headerVariables = Object.entries(toFields(headers) ?? {}).map(
    ([name, value]) => [name, exportSecretVariable(value)] as const,
  )
  const env_http_headers = { ...toFields(provider.env_http_headers), ...Object.fromEntries(headerVariables) }
  const sanitizedProvider = {
    ...provider,
    env_http_headers,
    ...(token ? { env_key: exportSecretVariable(token) } : {}),
  }
  return { env, settings: { model_provider: id, model_providers: { [id]: sanitizedProvider } } }
}

/** The installed skills are disabled for the run, so they never compete with their stubs. */
export function createDisabledSkillsConfig(library: Library) {
  library.refresh([])
  return library.state.skills
    .filter(({ locations }) =>
      locations.some(({ root }) => root.readers.includes('codex') && root.kind !== 'built-in' && !root.plugin),
    )
    .map((skill) => ({ path: path.join(skill.path, SKILL_FILE_NAME), enabled: false }))
}

export function createEventParser(isTest: boolean): (line: unknown) => AgentRunResult | undefined {
  let text = ''
  return (line) => {
    const { data } = eventSchema.safeParse(line)
    if (data?.type === 'item.completed') text = data.item.text
    if (data?.type === 'turn.failed') return { error: data.error.message }
    if (data?.type !== 'turn.completed') return undefined
    const { input_tokens: inputTokens, output_tokens: outputTokens, cached_input_tokens: cachedTokens } = data.usage
    const usage = { calls: 1, inputTokens, outputTokens, cachedTokens }
    if (!isTest) return { picks: [], text, finishReason: 'done', usage }
    const picks = [...text.matchAll(/\bOPEN\b[ :`$*]{0,9}([\p{L}\p{N}_-]+)/gu)].map(([, name = '']) => name)
    return { picks, text, usage, finishReason: picks.length > 0 || text.includes('NO SKILL') ? 'done' : 'broken' }
  }
}

/** `features` contains the feature names that this Codex version supports. */
export function createCodexDriver(host: HostEnvironment, model: string, features: ReadonlySet<string>): AgentDriver {
  if (!features.has('shell_tool')) throw new ModelFailure('fatal', 'model.agentCannotLock', { agent: 'Codex' })
  const library = new Library(host, { alsoAgents: ['codex'] })
  return {
    skillsDirectory: '.agents/skills',
    prepareRun(isTest, directory) {
      const userSettings = readAgentUserSettings('codex', host)
      const provider = createProviderSettings(userSettings)
      const featureFlags = Object.entries({
        ...pickSettings(toFields(userSettings.features) ?? {}, ['omit_skill_descriptions']),
        ...Object.fromEntries(DISABLED_FEATURES.map((name) => [name, false])),
      })
      const settings = {
        ...pickSettings(userSettings, FORWARDED_SETTINGS),
        ...provider.settings,
        ...(model && { model }),
        ...(isTest && { developer_instructions: SKILL_SELECTION_INSTRUCTIONS }),
        features: Object.fromEntries(featureFlags.filter(([name]) => features.has(name))),
        approval_policy: 'never',
        web_search: 'disabled',
        'analytics.enabled': false,
      }
      const skillsConfig = createDisabledSkillsConfig(library)
      const inlineArgs = [...FLAGS.split(' '), ...toOverrideArgs({ ...settings, 'skills.config': skillsConfig }), '-']
      const parseEvent = createEventParser(isTest)
      if (fitsCommandLine(inlineArgs, host.platform)) return { args: inlineArgs, env: provider.env, parseEvent }
      const flags = FLAGS.split(' ').filter((flag) => flag !== '--ignore-user-config')
      return {
        args: [...flags, ...toOverrideArgs(settings), '-'],
        env: { ...provider.env, CODEX_HOME: createTemporaryCodexHome(host, directory, skillsConfig) },
        parseEvent,
      }
    },
  }
}
