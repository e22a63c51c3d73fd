import { execFile } from 'node:child_process'
import path from 'node:path'
import { onTestFinished } from 'vitest'
import { createTestEnvironment } from './environment.ts'

const CLI_PATH = path.resolve(import.meta.dirname, '../../dist/skilldesk.js')

/** Creates a test environment that is removed when the test ends. */
export function createTemporaryEnvironment(tree = {}) {
  const environment = createTestEnvironment(tree)
  onTestFinished(environment.remove)
  return environment
}

/** Runs the built CLI in a test environment, asynchronously so that mock servers in this process can respond. */
export function runCli(environment, args, env = {}) {
  const options = { env: { ...environment.env, ...env }, cwd: environment.base, maxBuffer: 2 ** 28 }
  return new Promise<any>((resolve) => {
    execFile(process.execPath, [CLI_PATH, ...args], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr, json: () => JSON.parse(stdout) }),
    )
  })
}
