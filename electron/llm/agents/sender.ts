import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { maskSecrets } from '../../../shared/secrets/mask.ts'
import type { ModelPrompt, ModelResponse } from '../../../shared/trigger-tests/model-messages.ts'
import { PROVIDERS, type ModelChoice } from '../../../shared/trigger-tests/providers.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import type { PromptSender } from '../connection.ts'
import { ModelFailure, truncateErrorDetail, type FailureKind } from '../failure.ts'
import { createClaudeCodeDriver } from './claude-code.ts'
import { createCodexDriver, listCodexFeatures } from './codex.ts'
import type { AgentDriver, AgentRunResult } from './driver.ts'
import { getAgentOrigin } from './user-settings.ts'
import { runProcessUntilResult, type ProcessOptions } from './process.ts'
import { getProgramSearchPaths } from '../../platform/program-paths.ts'
import { findAgentProgram } from './program.ts'
import { writeSkillStubs } from './skill-stubs.ts'
import { removePath } from '../../platform/retry-locked.ts'

const FATAL_ERROR_PATTERN = /log ?(ged )?in|sign ?in|auth|api key|\b40[1-4]\b|\b429\b|credit|limit|quota|model/i

/**
 * The agents parse `/x` as a command, `@x` as a file attachment and `$x` as a skill. A word joiner (U+2060) keeps each
 * as literal text.
 */
export const escapeAgentSyntax = (text: string) => text.trimStart().replace(/^\/|@|\$(?!\d)/g, '\u2060$&\u2060')

export function tryParseJson(line: string): unknown {
  try {
    return JSON.parse(line)
  } catch {
    return undefined
  }
}

async function createDriver(
  { provider, model }: ModelChoice,
  host: HostEnvironment,
  baseOptions: Omit<ProcessOptions, 'args' | 'input'>,
  signal: AbortSignal,
) {
  if (provider !== 'codex') return createClaudeCodeDriver(host, model)
  return createCodexDriver(host, model, await listCodexFeatures(baseOptions, signal))
}

function toReply(
  runResult: Exclude<AgentRunResult, { error: string }>,
  { tool }: ModelPrompt,
  originalNames: Map<string, string>,
): ModelResponse {
  const calls = runResult.picks.flatMap((name, index) =>
    tool
      ? { id: String(index), tool: tool.name, input: JSON.stringify({ [tool.field]: originalNames.get(name) ?? name }) }
      : [],
  )
  return { ...runResult, calls }
}

export const createAgentEnv = (host: HostEnvironment): NodeJS.ProcessEnv => ({
  ...host.env,
  PATH: getProgramSearchPaths(host).join(path.delimiter),
  SKILLDESK_API_KEY: undefined,
})

export function createAgentFailure(
  { provider }: ModelChoice,
  errorText: string,
  kind: FailureKind = FATAL_ERROR_PATTERN.test(errorText) ? 'fatal' : 'silent',
): ModelFailure {
  const detail = truncateErrorDetail(errorText, maskSecrets)
  return new ModelFailure(kind, 'model.agentFailed', { agent: PROVIDERS[provider].name, detail })
}

/** Throws if the agent is not installed, or no longer uses the address in `choice`. */
export function resolveAgentProgram(choice: ModelChoice, host: HostEnvironment): string {
  const agent = PROVIDERS[choice.provider].name
  const program = findAgentProgram(choice.provider, host)
  if (!program) throw new ModelFailure('fatal', 'model.agentMissing', { agent })
  const address = getAgentOrigin(choice.provider, host)
  if (address !== choice.address)
    throw new ModelFailure('fatal', 'model.agentMoved', { agent, host: new URL(address).host })
  return program
}

/** Sends prompts to the user's installed agent, in a temporary directory that contains only skill stubs. */
export function createAgentSender(choice: ModelChoice, host: HostEnvironment): PromptSender {
  const env = createAgentEnv(host)
  let driver: AgentDriver | undefined

  async function runAgent(program: string, cwd: string, prompt: ModelPrompt, signal: AbortSignal) {
    driver ??= await createDriver(choice, host, { program, cwd, env }, signal)
    // The agents search ancestor directories for skills and instruction files, up to the repository root.
    fs.mkdirSync(path.join(cwd, '.git'))
    const originalNames = writeSkillStubs(path.join(cwd, driver.skillsDirectory), prompt.skills ?? [])
    const { args, env: driverEnv, parseEvent } = driver.prepareRun(prompt.tool !== undefined, cwd)
    const input = escapeAgentSyntax(prompt.tool ? prompt.request : `${prompt.system}\n\n${prompt.request}`)
    const processOptions = { program, args, cwd, input, env: { ...env, ...driverEnv } }
    const { result, stderr } = await runProcessUntilResult(
      processOptions,
      (line) => parseEvent(tryParseJson(line)),
      signal,
    )
    if (!result) throw createAgentFailure(choice, stderr.trim().split('\n').at(-1) ?? '', 'fatal')
    if ('error' in result) throw createAgentFailure(choice, result.error)
    return toReply({ ...result, text: result.text.replaceAll('\u2060', '') }, prompt, originalNames)
  }

  return async (prompt, signal) => {
    const program = resolveAgentProgram(choice, host)
    const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-run-'))
    try {
      return await runAgent(program, directory, prompt, signal)
    } catch (error) {
      throw error instanceof ModelFailure || signal.aborted
        ? error
        : createAgentFailure(choice, (error as Error).message, 'fatal')
    } finally {
      removePath(directory, { recursive: true, force: true })
    }
  }
}
