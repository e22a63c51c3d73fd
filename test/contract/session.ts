import { execFile } from 'node:child_process'
import { createTestEnvironment } from '../support/environment.ts'

/** Runs `scenario` against the build at `cliPath` in a temporary home, and returns its outputs by label. */
export async function runScenario(scenario, cliPath) {
  const environment = createTestEnvironment()
  await using disposables = new AsyncDisposableStack()
  disposables.defer(environment.remove)
  const outputs = {}

  /** `commandLine` is an argument array, or a string that is split at spaces. Relative paths start at the home. */
  function runCommand(commandLine, env = {}) {
    const args = Array.isArray(commandLine) ? commandLine : commandLine.split(' ')
    const options = { env: { ...environment.env, ...env }, cwd: environment.home }
    return new Promise<any>((resolve) => {
      execFile(process.execPath, [cliPath, ...args, '--json'], options, (error, stdout, stderr) => {
        const status = error?.code ?? 0
        resolve({ status, stdout, stderr })
      })
    })
  }

  function recordValue(label, value) {
    const normalizeString = (text) =>
      text.includes(environment.base) ? text.replaceAll(environment.base, '<base>').replaceAll('\\', '/') : text
    outputs[label] = JSON.parse(JSON.stringify(value), (_, item) =>
      typeof item === 'string' ? normalizeString(item).replace(/^~\\.*/, (text) => text.replaceAll('\\', '/')) : item,
    )
  }

  async function recordCommand(label, commandLine = label, env = {}) {
    const { status, stdout, stderr } = await runCommand(commandLine, env)
    const json = stdout === '' ? null : JSON.parse(stdout)
    recordValue(label, { status, json, stderr: status === 2 ? { text: stderr } : undefined })
  }

  await scenario({ environment, cliPath, disposables, runCommand, recordCommand, recordValue })
  return outputs
}
