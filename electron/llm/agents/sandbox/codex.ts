import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { createMessage } from '../../../../shared/messages/message.ts'
import { listEntryNames, PathResolver } from '../../../library/agents/locations.ts'
import { SettingsFiles } from '../../../library/agents/settings-files.ts'
import { Library } from '../../../library/library.ts'
import type { HostEnvironment } from '../../../platform/host-environment.ts'
import { createDisabledSkillsConfig, createProviderSettings, DISABLED_FEATURES, FORWARDED_SETTINGS } from '../codex.ts'
import { listCodexFeatures, toOverrideArgs } from '../codex.ts'
import { pickSettings, readAgentUserSettings } from '../user-settings.ts'
import { createCodexEventParser } from './codex-events.ts'
import {
  listSystemDirectories,
  SCRIPT_SEARCH_PATH,
  type ProbeTargets,
  type RunDirectories,
  type SandboxDriver,
} from './driver.ts'

/** `--sandbox` is absent because it would replace the permission profile with a mode that can read every file. */
const FLAGS = 'exec --json --ephemeral --ignore-user-config --ignore-rules --skip-git-repo-check'.split(' ')
/** Current models call the shell through code mode, whose JavaScript has no file or network access. */
const SHELL_FEATURES = new Set(['shell_tool', 'unified_exec', 'code_mode_host'])
const MEMORY_FILES = ['AGENTS.override.md', 'AGENTS.md']
const SIGN_IN_FILES = ['auth.json', '.env']
/** Each starts a program outside the sandbox, or replaces the permission profile. */
const LOOSENING_SETTINGS = ['mcp_servers', 'hooks', 'notify', 'sandbox_mode', 'experimental_network']

/** Codex starts its own executable inside the sandbox. Its npm package is a wrapper around a platform package. */
function findExecutablePath(program: string, { platform }: HostEnvironment): string {
  const realPath = fs.realpathSync(program)
  try {
    return path.dirname(createRequire(realPath).resolve(`@openai/codex-${platform}-${process.arch}/package.json`))
  } catch {
    return realPath
  }
}

function findManagedSetting(host: HostEnvironment): string | undefined {
  const [directory] = new PathResolver(host).resolveAll('/etc/codex')
  if (!directory) return undefined
  // A rule that allows a command also exempts it from the sandbox.
  if (listEntryNames(path.join(directory, 'rules')).length > 0) return path.join(directory, 'rules')
  const readFields = (file: string) => new SettingsFiles().readFields(path.join(directory, file)) ?? {}
  // In requirements.toml, `mcp_servers` is an allowlist and starts nothing.
  const { mcp_servers: _allowlist, ...requirements } = readFields('requirements.toml')
  const layers = [readFields('config.toml'), readFields('managed_config.toml'), requirements]
  return LOOSENING_SETTINGS.find((name) => layers.some((layer) => name in layer))
}

function createProbeResponse(targets?: ProbeTargets) {
  const items = targets
    ? [
        {
          type: 'function_call',
          call_id: 'command',
          name: 'exec_command',
          arguments: JSON.stringify({ cmd: targets.command, yield_time_ms: 30_000 }),
        },
        {
          type: 'custom_tool_call',
          call_id: 'write',
          name: 'apply_patch',
          input: `*** Begin Patch\n*** Add File: ${targets.writePath}\n+probe\n*** End Patch`,
        },
      ]
    : [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] }]
  const response = { id: `resp_${items.length}`, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } }
  return [
    { type: 'response.created', response },
    ...items.map((item) => ({ type: 'response.output_item.done', item })),
    { type: 'response.completed', response },
  ]
}

export function createCodexSandboxDriver(host: HostEnvironment, program: string, model: string): SandboxDriver {
  const userHome = new PathResolver(host).resolveOrHome('$CODEX_HOME')
  const userSettings = readAgentUserSettings('codex', host)
  const library = new Library(host, { alsoAgents: ['codex'] })
  // A keyring entry is named after CODEX_HOME, so a temporary one cannot sign in with it.
  const usesKeyring = ['keyring', 'auto'].includes(String(userSettings.cli_auth_credentials_store))
  let features = new Set<string>()

  /** No setting disables `$CODEX_HOME/AGENTS.md`, so the run gets a home that links only to the sign-in. */
  function prepareCodexHome({ root }: RunDirectories): string {
    if (usesKeyring) return userHome
    const home = path.join(root, 'codex-home')
    fs.mkdirSync(home)
    for (const name of SIGN_IN_FILES)
      if (fs.existsSync(path.join(userHome, name))) fs.symlinkSync(path.join(userHome, name), path.join(home, name))
    return home
  }

  return {
    // Codex ships its own bubblewrap.
    requiredLinuxPrograms: {},
    createProbeResponse,
    createEventParser: createCodexEventParser,

    async findRefusalCause({ directories, env }, signal) {
      const name = findManagedSetting(host)
      if (name) return createMessage('sandbox.cause.managedSetting', { name })
      const memoryFile = MEMORY_FILES.map((file) => path.join(userHome, file)).find(
        (file) => fs.statSync(file, { throwIfNoEntry: false })?.size,
      )
      if (usesKeyring && memoryFile) return createMessage('sandbox.cause.memoryFile', { path: memoryFile })
      const codexEnv = { ...env, CODEX_HOME: prepareCodexHome(directories) }
      features = await listCodexFeatures({ program, cwd: directories.work, env: codexEnv }, signal)
      return undefined
    },

    prepareLaunch({ directories, instructions, env, probeOrigin }) {
      const { work, temporary } = directories
      const probeProvider = { name: 'probe', base_url: `${probeOrigin}/v1`, wire_api: 'responses' }
      const provider = createProviderSettings(
        probeOrigin ? { model_provider: 'probe', model_providers: { probe: probeProvider } } : userSettings,
      )
      // A unique name cannot be extended by a managed profile of the same name.
      const profile = `skilldesk-${randomUUID()}`
      const readablePaths = [
        ':minimal',
        ...listSystemDirectories(host.platform).filter((directory) => fs.existsSync(directory)),
        findExecutablePath(program, host),
      ]
      const filesystem = {
        ...Object.fromEntries(readablePaths.map((name) => [name, 'read'])),
        [work]: 'write',
        [temporary]: 'write',
      }
      const settings = {
        ...pickSettings(userSettings, FORWARDED_SETTINGS),
        ...provider.settings,
        ...(model && { model }),
        developer_instructions: instructions,
        default_permissions: profile,
        permissions: { [profile]: { filesystem, network: { enabled: false } } },
        approval_policy: 'never',
        allow_login_shell: false,
        shell_environment_policy: {
          inherit: 'none',
          set: { PATH: SCRIPT_SEARCH_PATH, HOME: temporary, TMPDIR: temporary },
        },
        features: Object.fromEntries(
          DISABLED_FEATURES.filter((name) => features.has(name)).map((name) => [name, SHELL_FEATURES.has(name)]),
        ),
        web_search: 'disabled',
        project_doc_max_bytes: 0,
        'agents.enabled': false,
        'analytics.enabled': false,
        'skills.include_instructions': false,
        'skills.bundled.enabled': false,
        'skills.config': createDisabledSkillsConfig(library),
      }
      return {
        args: [...FLAGS, ...toOverrideArgs(settings), '-'],
        // Codex creates its helper programs only if its home is outside TMPDIR.
        env: { ...env, ...provider.env, CODEX_HOME: prepareCodexHome(directories), TMPDIR: temporary },
      }
    },
  }
}
