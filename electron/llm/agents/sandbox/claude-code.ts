import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import { createMessage } from '../../../../shared/messages/message.ts'
import { toFields } from '../../../../shared/skill/yaml.ts'
import { listEntryNames, PathResolver } from '../../../library/agents/locations.ts'
import { SettingsFiles } from '../../../library/agents/settings-files.ts'
import { GRACE_PERIOD_MS } from '../../../platform/grace-period.ts'
import type { HostEnvironment } from '../../../platform/host-environment.ts'
import { getUserSettingsEnv, ISOLATION_ENV } from '../claude-code.ts'
import { runProcessUntilResult } from '../process.ts'
import { tryParseJson } from '../sender.ts'
import { pickSettings, readAgentUserSettings } from '../user-settings.ts'
import { parseClaudeCodeEvent } from './claude-code-events.ts'
import {
  createStartFailureCause,
  listSystemDirectories,
  MAX_TURNS,
  type LaunchOptions,
  type ProbeTargets,
  type SandboxDriver,
} from './driver.ts'

const FLAGS = [
  `-p --output-format stream-json --verbose --no-session-persistence --permission-mode dontAsk --max-turns ${MAX_TURNS}`,
  // Ignores the user's settings files, and confines the file tools to the working directory.
  '--restricted --tools Bash,Read,Write,Edit',
  // Excludes the user's memory files, skills, plugins, hooks and MCP servers.
  '--safe-mode --disable-slash-commands --strict-mcp-config',
].flatMap((flags) => flags.split(' '))

const SCRIPT_VARIABLES = new Set(['PATH', 'HOME', 'LANG', 'SHELL', 'TMPDIR', 'CLAUDE_CODE_TMPDIR'])
/** Each runs code, or exports variables, in the shell that starts the sandbox. */
const SHELL_STARTUP_VARIABLES = new Set(['BASH_ENV', 'ENV', 'CLAUDE_ENV_FILE', 'CLAUDE_CODE_SHELL_PREFIX'])
const SIGN_IN_VARIABLE_PATTERN = /^(ANTHROPIC_|CLAUDE_CODE_(USE_|OAUTH_))/

/** Managed settings override `--settings`, and their lists are merged into its lists. */
const LOOSENING_SETTINGS =
  `hooks permissions.additionalDirectories sandbox.excludedCommands sandbox.allowUnsandboxedCommands
  sandbox.enableWeakerNestedSandbox sandbox.enableWeakerNetworkIsolation sandbox.allowAppleEvents
  sandbox.filesystem.disabled sandbox.filesystem.allowRead sandbox.filesystem.allowWrite sandbox.network.allowedDomains
  sandbox.network.allowUnixSockets sandbox.network.allowAllUnixSockets sandbox.network.allowLocalBinding
  sandbox.network.allowMachLookup sandbox.network.httpProxyPort sandbox.network.socksProxyPort`.split(/\s+/)
const REQUIRED_SETTINGS = ['sandbox.enabled', 'sandbox.failIfUnavailable', 'disableAllHooks']
const PATH_OR_DOMAIN_RULE_PATTERN = /^(Read|Edit|Write|WebFetch)\((\/|~|\.\.|domain:)/

const settingsResponseSchema = z.object({
  response: z.object({
    response: z.object({ sources: z.array(z.object({ source: z.string(), settings: z.unknown() })) }),
  }),
})

export function findLooseningSetting(settings: unknown): string | undefined {
  const getSetting = (name: string) => name.split('.').reduce((parent, key) => toFields(parent)?.[key], settings)
  const isSet = (value: unknown) => (typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : Boolean(value))
  const allowRules = [getSetting('permissions.allow')].flat()
  return (
    LOOSENING_SETTINGS.find((name) => isSet(getSetting(name))) ??
    REQUIRED_SETTINGS.find((name) => getSetting(name) === false) ??
    (allowRules.some((rule) => PATH_OR_DOMAIN_RULE_PATTERN.test(String(rule))) ? 'permissions.allow' : undefined)
  )
}

function createProbeResponse(targets?: ProbeTargets) {
  const calls = targets
    ? [
        { name: 'Bash', input: { command: targets.command } },
        { name: 'Read', input: { file_path: targets.readPath } },
        { name: 'Write', input: { file_path: targets.writePath, content: 'probe' } },
      ]
    : []
  const blocks = calls.map(({ name, input }) => ({
    content_block: { type: 'tool_use', id: `toolu_${name}`, name, input: {} },
    delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  }))
  const finalBlock = { content_block: { type: 'text', text: '' }, delta: { type: 'text_delta', text: 'Done.' } }
  const usage = { input_tokens: 1, output_tokens: 1 }
  const message = { id: `msg_${calls.length}`, type: 'message', role: 'assistant', model: 'probe', content: [], usage }
  return [
    { type: 'message_start', message },
    ...(targets ? blocks : [finalBlock]).flatMap(({ content_block, delta }, index) => [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: targets ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ]
}

export function createClaudeCodeSandboxDriver(host: HostEnvironment, program: string, model: string): SandboxDriver {
  const configDirectory = new PathResolver(host).resolveOrHome('$CLAUDE_CONFIG_DIR')
  const stateFile = path.join(host.env.CLAUDE_CONFIG_DIR ? configDirectory : host.home, '.claude.json')
  const userSettings = readAgentUserSettings('claude-code', host)
  const userEnv = {
    ...getUserSettingsEnv(new SettingsFiles().readFields(stateFile) ?? {}),
    ...getUserSettingsEnv(userSettings),
  }
  const managedVariableNames: string[] = []

  function createEnv({ env, directories, probeOrigin }: LaunchOptions): NodeJS.ProcessEnv {
    // A name that is not an identifier cannot be listed in `credentials.envVars`.
    const entries = Object.entries({ ...env, ...userEnv }).filter(
      ([name]) =>
        /^[A-Za-z_]\w*$/.test(name) &&
        !SHELL_STARTUP_VARIABLES.has(name) &&
        !(probeOrigin && SIGN_IN_VARIABLE_PATTERN.test(name)),
    )
    return {
      ...Object.fromEntries(entries),
      ...(probeOrigin && { ANTHROPIC_BASE_URL: probeOrigin, ANTHROPIC_API_KEY: 'probe' }),
      ...ISOLATION_ENV,
      // Unlike zsh, a non-interactive bash reads no startup file that could export a key.
      SHELL: '/bin/bash',
      CLAUDE_CODE_SHELL: '/bin/bash',
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
      CLAUDE_CODE_TMPDIR: directories.temporary,
    }
  }

  function prepareLaunch(options: LaunchOptions) {
    const { root, work, temporary } = options.directories
    const env = createEnv(options)
    const hiddenVariableNames = new Set([...Object.keys(env), ...Object.keys(userEnv), ...managedVariableNames])
    const settings = {
      ...pickSettings(userSettings, options.probeOrigin ? ['model'] : ['model', 'apiKeyHelper']),
      ...(model && { model }),
      disableAllHooks: true,
      permissions: { allow: ['Bash', 'Edit(./**)'] },
      sandbox: {
        enabled: true,
        failIfUnavailable: true,
        allowUnsandboxedCommands: false,
        network: { allowedDomains: [], deniedDomains: ['*'], strictAllowlist: true },
        filesystem: {
          denyRead: ['/', host.home],
          allowRead: [...listSystemDirectories(host.platform), work, temporary],
        },
        credentials: {
          envVars: [...hiddenVariableNames.difference(SCRIPT_VARIABLES)].map((name) => ({ name, mode: 'deny' })),
        },
      },
    }
    const [settingsPath, instructionsPath] = [path.join(root, 'settings.json'), path.join(root, 'instructions.md')]
    fs.writeFileSync(settingsPath, JSON.stringify(settings))
    fs.writeFileSync(instructionsPath, options.instructions)
    return { args: [...FLAGS, '--settings', settingsPath, '--append-system-prompt-file', instructionsPath], env }
  }

  return {
    requiredLinuxPrograms: { bwrap: 'bubblewrap', socat: 'socat' },
    prepareLaunch,
    createProbeResponse,
    createEventParser: (activity) => (event) => parseClaudeCodeEvent(activity, event),

    /** Claude Code reports its settings itself, so those from a server or a device policy are included. */
    async findRefusalCause(options, signal) {
      const { args, env } = prepareLaunch(options)
      const input = `${JSON.stringify({ type: 'control_request', request_id: '1', request: { subtype: 'get_settings' } })}\n`
      let detail = ''
      const parseSources = (line: string) => {
        const event = tryParseJson(line)
        const outcome = parseClaudeCodeEvent({ commands: new Map(), readPaths: [] }, event)
        if (typeof outcome === 'object' && 'error' in outcome) detail = outcome.error
        return settingsResponseSchema.safeParse(event).data?.response.response.sources
      }
      const { result: sources, stderr } = await runProcessUntilResult(
        {
          program,
          args: [...args, '--input-format', 'stream-json'],
          env,
          cwd: options.directories.work,
          input,
          gracePeriodMs: GRACE_PERIOD_MS,
        },
        parseSources,
        signal,
      )
      if (!sources) return createStartFailureCause(detail || stderr)
      const managedSources = sources.filter(({ source }) => source !== 'flagSettings').map(({ settings }) => settings)
      managedVariableNames.push(
        ...managedSources.flatMap((settings) => Object.keys(getUserSettingsEnv(toFields(settings) ?? {}))),
      )
      const name = managedSources.map(findLooseningSetting).find(Boolean)
      return name ? createMessage('sandbox.cause.managedSetting', { name }) : undefined
    },

    /** Claude Code stores large command output under a name derived from the working directory. */
    removeRunData({ root }) {
      const projectsDirectory = path.join(configDirectory, 'projects')
      for (const name of listEntryNames(projectsDirectory))
        if (name.endsWith(`-${path.basename(root)}-work`))
          fs.rmSync(path.join(projectsDirectory, name), { recursive: true, force: true })
    },
  }
}
