import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import { toFields } from '../../../shared/skill/yaml.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import type { AgentDriver, AgentRunResult } from './driver.ts'
import { readAgentUserSettings, pickSettings } from './user-settings.ts'

const FORWARDED_SETTINGS = [
  'model',
  'apiKeyHelper',
  'disableBundledSkills',
  'skillOverrides',
  'skillListingMaxDescChars',
  'skillListingBudgetFraction',
]

const FLAGS = [
  ...'-p --output-format stream-json --verbose --max-turns 1 --no-session-persistence'.split(' '),
  // Excludes the user's skills, plugins, hooks, memory and MCP servers.
  ...'--setting-sources project --strict-mcp-config --permission-mode dontAsk'.split(' '),
]
const TEST_FLAGS = ['--tools', 'Skill', '--append-system-prompt', 'If you use no skill, answer in one short sentence.']
const TEXT_FLAGS = ['--tools=', '--disable-slash-commands']

export const usageSchema = z
  .object({
    input_tokens: z.number().default(0),
    cache_creation_input_tokens: z.number().nullish(),
    cache_read_input_tokens: z.number().nullish(),
    output_tokens: z.number().default(0),
  })
  .transform((rawUsage) => ({
    calls: 1,
    inputTokens:
      rawUsage.input_tokens + (rawUsage.cache_creation_input_tokens ?? 0) + (rawUsage.cache_read_input_tokens ?? 0),
    outputTokens: rawUsage.output_tokens,
    cachedTokens: rawUsage.cache_read_input_tokens ?? 0,
  }))

const contentBlockSchema = z.object({
  name: z.string().optional(),
  input: z.object({ skill: z.string().optional() }).optional(),
})
const eventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('assistant'),
    message: z.object({ content: z.array(contentBlockSchema), usage: usageSchema }),
  }),
  z.object({
    type: z.literal('result'),
    subtype: z.string(),
    is_error: z.boolean(),
    result: z.string().default(''),
    stop_reason: z.string().nullish(),
    usage: usageSchema,
  }),
])

function parseEvent(line: unknown): AgentRunResult | undefined {
  const { data } = eventSchema.safeParse(line)
  if (data?.type === 'assistant') {
    const picks = data.message.content.flatMap(({ name, input }) => (name === 'Skill' && input?.skill) || [])
    return picks.length > 0 ? { picks, text: '', finishReason: 'done', usage: data.message.usage } : undefined
  }
  if (!data) return undefined
  const { subtype, is_error, result: text, stop_reason: reason, usage } = data
  // The single turn was spent on another tool, so the result says nothing about skill selection.
  if (subtype === 'error_max_turns') return { picks: [], text, finishReason: 'broken', usage }
  if (is_error) return { error: text || subtype }
  return {
    picks: [],
    text,
    usage,
    finishReason: reason === 'max_tokens' ? 'cut-off' : reason === 'refusal' ? 'refused' : 'done',
  }
}

export function getUserSettingsEnv(userSettings: Record<string, unknown>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(toFields(userSettings.env) ?? {}).map(([name, value]) => [name, String(value)]),
  )
}

export const ISOLATION_ENV = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
  CLAUDE_CODE_MAX_RETRIES: '2',
}

/** The only available tool is `Skill`, and every call to it is denied, so no skill is loaded or counted as used. */
export function createClaudeCodeDriver(host: HostEnvironment, model: string): AgentDriver {
  return {
    skillsDirectory: '.claude/skills',
    prepareRun(isTest, directory) {
      const userSettings = readAgentUserSettings('claude-code', host)
      const settingsPath = path.join(directory, '.claude', 'test-settings.json')
      const enforcedSettings = { disableAllHooks: true, permissions: { ask: ['Skill'] }, ...(model && { model }) }
      fs.mkdirSync(path.dirname(settingsPath), { recursive: true })
      fs.writeFileSync(
        settingsPath,
        JSON.stringify({ ...pickSettings(userSettings, FORWARDED_SETTINGS), ...enforcedSettings }),
      )
      return {
        args: [...FLAGS, ...(isTest ? TEST_FLAGS : TEXT_FLAGS), '--settings', settingsPath],
        env: { ...getUserSettingsEnv(userSettings), ...ISOLATION_ENV },
        parseEvent,
      }
    },
  }
}
