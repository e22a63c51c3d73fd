import { execFile, execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { promisify } from 'node:util'
import { dump as stringifyYaml } from 'js-yaml'
import { parseJson5, parseSettings } from '../../electron/library/agents/settings-text.ts'
import { installTools } from '../support/tools.ts'

/** `CONFORMANCE_AGENTS_DIR` selects another installation, such as one of an earlier version. */
const TOOLS_DIRECTORY = path.resolve(import.meta.dirname, process.env.CONFORMANCE_AGENTS_DIR ?? '../../.cache/agents')
const RESOLVED_TOOLS_DIRECTORY = fs.existsSync(TOOLS_DIRECTORY) ? fs.realpathSync(TOOLS_DIRECTORY) : TOOLS_DIRECTORY
const AGENT_SEARCH_PATH = `${RESOLVED_TOOLS_DIRECTORY}/node_modules/.bin:${path.dirname(process.execPath)}`
/** Only these files are mounted, so that no globally installed agent next to Node is visible in the sandbox. */
const NODE_RUNTIME_FILES = [process.execPath, ...(process.report.getReport() as any).sharedObjects].filter((file) =>
  path.isAbsolute(file),
)
// Each sandbox has its own network namespace, so the port is always free.
const PORT = 8099
const RECORDER_URL = `http://127.0.0.1:${PORT}`
const TIMEOUT_MS = 300_000
const NOBODY_ID = 65534

const MOCK_CONTEXT_TOKENS = 200_000
const HERMES_PYTHON = `${RESOLVED_TOOLS_DIRECTORY}/hermes-agent/bin/python`

export const createOpenClawModels = (contextWindow: number) => ({
  providers: {
    mock: {
      baseUrl: `${RECORDER_URL}/v1`,
      apiKey: 'dummy',
      api: 'openai-completions',
      models: [{ id: 'm', name: 'm', contextWindow }],
    },
  },
})

/**
 * The configuration that directs each agent to the recorder. `root` is a user-level skills directory that it reads.
 * An agent with `hasOwnDirectory` is installed in a subdirectory named after its id.
 */
export const REAL_AGENTS = {
  'claude-code': {
    package: '@anthropic-ai/claude-code',
    root: '.claude/skills',
    env: {
      ANTHROPIC_BASE_URL: RECORDER_URL,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
    command: ['claude', '-p', 'hello'],
  },
  codex: {
    package: '@openai/codex',
    root: '.agents/skills',
    env: { MOCK_KEY: 'dummy' },
    command: [
      ...'codex exec --skip-git-repo-check -c model_provider=mock -c analytics.enabled=false -c'.split(' '),
      `model_providers.mock={name="mock",base_url="${RECORDER_URL}/v1",env_key="MOCK_KEY",wire_api="responses"}`,
      'hello',
    ],
  },
  'gemini-cli': {
    package: '@google/gemini-cli',
    root: '.gemini/skills',
    env: { GEMINI_API_KEY: 'dummy', GOOGLE_GEMINI_BASE_URL: RECORDER_URL, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    command: 'gemini -m gemini-2.5-flash --approval-mode yolo -p hello'.split(' '),
    files: {
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
      },
    },
  },
  opencode: {
    package: 'opencode-ai',
    root: '.config/opencode/skills',
    env: { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_DEFAULT_PLUGINS: '1' },
    command: 'opencode run -m mock/m hello'.split(' '),
    files: {
      '.config/opencode/opencode.json': {
        provider: {
          mock: { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${RECORDER_URL}/v1` }, models: { m: {} } },
        },
      },
    },
  },
  'copilot-cli': {
    package: '@github/copilot',
    root: '.copilot/skills',
    env: { COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_BASE_URL: `${RECORDER_URL}/v1`, COPILOT_MODEL: 'gpt-4.1' },
    command: 'copilot -p hello --allow-all-tools'.split(' '),
  },
  'kimi-code-cli': {
    package: '@moonshot-ai/kimi-code',
    hasOwnDirectory: true,
    root: '.kimi-code/skills',
    env: { KIMI_MODEL_NAME: 'm', KIMI_MODEL_API_KEY: 'dummy', KIMI_MODEL_BASE_URL: `${RECORDER_URL}/v1` },
    command: [`${RESOLVED_TOOLS_DIRECTORY}/kimi-code-cli/node_modules/.bin/kimi`, '-p', 'hello'],
  },
  'qwen-code': {
    package: '@qwen-code/qwen-code',
    hasOwnDirectory: true,
    root: '.qwen/skills',
    env: { OPENAI_API_KEY: 'dummy', OPENAI_BASE_URL: `${RECORDER_URL}/v1`, OPENAI_MODEL: 'm' },
    command: [`${RESOLVED_TOOLS_DIRECTORY}/qwen-code/node_modules/.bin/qwen`, '--auth-type', 'openai', '-p', 'hello'],
  },
  openclaw: {
    package: 'openclaw',
    hasOwnDirectory: true,
    root: '.openclaw/skills',
    env: {},
    command: [
      `${RESOLVED_TOOLS_DIRECTORY}/openclaw/node_modules/.bin/openclaw`,
      ...'agent --local --agent main --model mock/m --message hello'.split(' '),
    ],
    files: {
      '.openclaw/openclaw.json': { models: createOpenClawModels(MOCK_CONTEXT_TOKENS) },
    },
  },
  'hermes-agent': {
    pythonPackage: 'hermes-agent',
    hasOwnDirectory: true,
    root: '.hermes/skills',
    env: {},
    command: [HERMES_PYTHON, ...'-m hermes_cli.main chat -q hello'.split(' ')],
    files: {
      '.hermes/config.yaml': {
        model: {
          provider: 'custom',
          default: 'm',
          base_url: `${RECORDER_URL}/v1`,
          api_key: 'dummy',
          context_length: MOCK_CONTEXT_TOKENS,
        },
      },
    },
  },
}

const getInstallDirectory = (agent) =>
  path.join(RESOLVED_TOOLS_DIRECTORY, REAL_AGENTS[agent].hasOwnDirectory ? agent : '')

/** Hermes requires Python below 3.14, so it gets its own interpreter from conda-forge. */
function installPythonAgent(agent) {
  const runCommand = (program, args) => execFileSync(program, args, { stdio: ['ignore', 2, 2] })
  const prefix = getInstallDirectory(agent)
  if (!fs.existsSync(HERMES_PYTHON))
    runCommand('micromamba', ['create', '-qy', '-p', prefix, '-c', 'conda-forge', 'python=3.13', 'pip'])
  runCommand(HERMES_PYTHON, ['-m', 'pip', 'install', '-qU', REAL_AGENTS[agent].pythonPackage])
}

/** OpenClaw does not start until its install scripts have run. They get a scratch home. */
function installNodeAgent(agent, packageSpec) {
  const cwd = getInstallDirectory(agent)
  installTools(cwd, ['--ignore-scripts', packageSpec])
  using home = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'skilldesk-'))
  const env = { PATH: process.env.PATH, HOME: home.path }
  execFileSync('npm', ['rebuild', REAL_AGENTS[agent].package], { cwd, env, stdio: ['ignore', 2, 2] })
}

/** Installs the vendors' latest packages of `agents` into a git-ignored directory. */
export function installAgents(agents = Object.keys(REAL_AGENTS)) {
  const getPackageSpec = (agent) => `${REAL_AGENTS[agent].package}@latest`
  // npm removes the packages that it is not given, so agents that share a directory are installed together.
  const sharingAgents = Object.keys(REAL_AGENTS).filter((agent) => !REAL_AGENTS[agent].hasOwnDirectory)
  if (agents.some((agent) => sharingAgents.includes(agent)))
    installTools(TOOLS_DIRECTORY, sharingAgents.map(getPackageSpec))
  for (const agent of agents.filter((id) => !sharingAgents.includes(id))) {
    if (REAL_AGENTS[agent].pythonPackage) installPythonAgent(agent)
    else installNodeAgent(agent, getPackageSpec(agent))
  }
}

export function getInstalledAgentVersion(agent) {
  const { package: npmPackage, pythonPackage } = REAL_AGENTS[agent]
  if (pythonPackage) {
    const script = `import importlib.metadata as m; print(m.version('${pythonPackage}'))`
    return execFileSync(HERMES_PYTHON, ['-c', script], { encoding: 'utf8' }).trim()
  }
  const manifest = `${getInstallDirectory(agent)}/node_modules/${npmPackage}/package.json`
  return JSON.parse(fs.readFileSync(manifest, 'utf8')).version
}

/**
 * Runs `command` in a test environment, as another user and with no network, with the real agents on its PATH. The
 * working directory is `project`, next to the home. `readOnlyPaths` lists additional directories to mount read-only.
 * `allowsNesting` lets an agent start its own bubblewrap inside this one.
 */
export function runIsolated(
  environment,
  command: string[],
  { env = {}, readOnlyPaths = [] as string[], allowsNesting = false } = {},
) {
  const project = path.join(environment.base, 'project')
  fs.mkdirSync(project, { recursive: true })
  const variables = { HOME: environment.home, PATH: `${AGENT_SEARCH_PATH}:/usr/bin:/bin`, LANG: 'C.UTF-8', ...env }
  const systemDirectories = ['/usr/bin', '/usr/lib', '/usr/lib64', '/bin', '/lib', '/lib64', '/etc/ssl/certs']
  const sandboxArgs = [
    '--unshare-all --clearenv --die-with-parent --uid 1000 --gid 1000 --proc /proc --dev /dev --tmpfs /tmp'.split(' '),
    [...NODE_RUNTIME_FILES, ...systemDirectories, RESOLVED_TOOLS_DIRECTORY, ...readOnlyPaths].flatMap((directory) => [
      '--ro-bind-try',
      directory,
      directory,
    ]),
    ['--bind', environment.base, environment.base, '--chdir', project],
    Object.entries(variables).flatMap(([name, value]) => ['--setenv', name, value]),
    command,
  ]
  // For root, bubblewrap masks parts of /proc, and the kernel then rejects a nested mount of it.
  const user = allowsNesting && process.getuid() === 0 ? { uid: NOBODY_ID, gid: NOBODY_ID } : undefined
  if (user) execFileSync('chown', ['-R', `${NOBODY_ID}:${NOBODY_ID}`, environment.base])
  return promisify(execFile)('bwrap', sandboxArgs.flat() as string[], {
    timeout: TIMEOUT_MS,
    maxBuffer: 2 ** 26,
    ...user,
  })
}

/** Returns the request that the real `agent` sends to its model in this test environment. */
export async function recordRequest(agent, environment, { env = {} } = {}) {
  const { command, files = {}, env: recorderEnv } = REAL_AGENTS[agent]
  const outFile = path.join(environment.base, 'request.json')
  for (const [file, settings] of Object.entries<object>(files)) {
    const text = fs.existsSync(environment.path(file)) ? environment.read(file) : ''
    const existingSettings = file.endsWith('.yaml') ? parseSettings(file, text) : parseJson5(file, text)
    if (Object.keys(settings).every((key) => key in existingSettings)) continue
    // YAML is extended as text, so that the agent parses the existing lines as they were written.
    environment.write({
      [file]: file.endsWith('.yaml')
        ? `${text}\n${stringifyYaml(settings)}`
        : JSON.stringify({ ...settings, ...existingSettings }),
    })
  }
  const recorder = ['node', path.join(import.meta.dirname, 'recorder.mjs'), String(PORT), outFile]
  await runIsolated(environment, [...recorder, ...command], {
    env: { ...recorderEnv, ...env },
    readOnlyPaths: [import.meta.dirname],
  })
  return JSON.parse(fs.readFileSync(outFile, 'utf8'))
}
