import type { ChildProcess } from 'node:child_process'
import { createInterface } from 'node:readline'
import { spawn } from 'cross-spawn'

const MAX_STDERR_CHARACTERS = 2000

export interface ProcessOptions {
  readonly program: string
  readonly args: readonly string[]
  readonly cwd: string
  readonly env: NodeJS.ProcessEnv
  /** Written to stdin, so user text is never part of a command line. */
  readonly input: string
  /** The delay between SIGTERM and SIGKILL, in which an agent ends the commands that run in other process groups. */
  readonly gracePeriodMs?: number
}

/** The agents' npm packages are wrappers, so the actual program is a child process that must be killed too. */
function killProcessTree({ pid }: ChildProcess, signal: NodeJS.Signals = 'SIGKILL'): void {
  if (pid === undefined) return
  try {
    if (process.platform === 'win32') spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true })
    else process.kill(-pid, signal)
  } catch {
    // The process has already exited.
  }
}

/** Runs `program` without a window, and kills it as soon as `parseLine` returns a result for a line of stdout. */
export function runProcessUntilResult<Result>(
  { program, args, cwd, env, input, gracePeriodMs }: ProcessOptions,
  parseLine: (line: string) => Result | undefined,
  signal: AbortSignal,
): Promise<{ result?: Result; stderr: string }> {
  signal.throwIfAborted()
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd, env, windowsHide: true, detached: process.platform !== 'win32' })
    let killTimer: NodeJS.Timeout | undefined
    const killChild = () => {
      if (!gracePeriodMs) return killProcessTree(child)
      killProcessTree(child, 'SIGTERM')
      killTimer ??= setTimeout(() => killProcessTree(child), gracePeriodMs)
    }
    let result: Result | undefined
    let stderr = ''
    signal.addEventListener('abort', killChild)
    if (child.stdout) {
      createInterface(child.stdout).on('line', (line) => {
        if (result === undefined && (result = parseLine(line)) !== undefined) killChild()
      })
    }
    child.stderr?.on('data', (chunk) => (stderr = (stderr + String(chunk)).slice(-MAX_STDERR_CHARACTERS)))
    // A program that fails immediately does not read stdin, and reports the cause on stderr.
    child.stdin?.on('error', () => {}).end(input)
    child.on('error', reject).on('close', () => {
      signal.removeEventListener('abort', killChild)
      clearTimeout(killTimer)
      if (gracePeriodMs) killProcessTree(child)
      if (signal.aborted) reject(signal.reason)
      else resolve({ result, stderr })
    })
  })
}
