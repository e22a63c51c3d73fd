import { spawn } from 'node:child_process'
import type { HostEnvironment } from './host-environment.ts'

/** Startup files that load a version manager take a second or two. One that waits for input never finishes. */
const SHELL_TIMEOUT_MS = 10_000
const DELIMITER = 'SKILLDESK_ENVIRONMENT'
/**
 * Startup files may write to stdout, so the variables are enclosed in `DELIMITER`. This works in sh, bash, zsh and
 * fish.
 */
const PRINT_VARIABLES_COMMAND = `/bin/echo ${DELIMITER}; /usr/bin/env -0; /bin/echo ${DELIMITER}`
const SHELL_INTERNAL_VARIABLES = new Set(['_', 'PWD', 'OLDPWD', 'SHLVL', 'TERM'])

function readShellEnvironment(shell: string, { env, home }: HostEnvironment): Promise<string> {
  return new Promise((resolve) => {
    const child = spawn(shell, ['-i', '-l', '-c', PRINT_VARIABLES_COMMAND], {
      env,
      cwd: home,
      // An interactive shell would otherwise take over the controlling terminal of the process that started the desktop
      // session.
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
      timeout: SHELL_TIMEOUT_MS,
      killSignal: 'SIGKILL',
    })
    let output = ''
    // A background process launched by the startup files can keep the pipe open, so this does not wait for EOF.
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      const [, variables = '', trailingOutput] = (output += chunk).split(`${DELIMITER}\n`)
      if (trailingOutput !== undefined) resolve(variables)
    })
    child.on('error', () => resolve('')).on('close', () => resolve(''))
  })
}

/** False on Windows, where every process gets the same variables, and in a terminal, which passes on the shell's. */
export const isMissingShellVariables = ({ env, platform }: HostEnvironment) =>
  platform !== 'win32' && Boolean(env.SHELL) && ['', 'dumb', 'linux'].includes(env.TERM ?? '')

/**
 * Returns the variables that the user's agents have but an app launched from the Dock or a desktop menu lacks: the
 * shell's `PATH`, and others such as `CODEX_HOME`.
 */
export async function readMissingShellVariables(host: HostEnvironment): Promise<Record<string, string>> {
  const { env } = host
  if (!env.SHELL || !isMissingShellVariables(host)) return {}
  const shellOutput = await readShellEnvironment(env.SHELL, host).catch(() => '')
  const variables = shellOutput.split('\0').flatMap((entry) => {
    const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(entry) ?? []
    const isMissing = name === 'PATH' || (name && env[name] === undefined && !SHELL_INTERNAL_VARIABLES.has(name))
    return isMissing ? [[name, value] as const] : []
  })
  return Object.fromEntries(variables)
}
