import { createMessage, UserFacingError, type Message } from '../../../../shared/messages/message.ts'
import { maskSecrets } from '../../../../shared/secrets/mask.ts'
import type { TokenUsage } from '../../../../shared/skill/tokens.ts'
import { MESSAGE_BY_FINISH_REASON } from '../../../../shared/trigger-tests/parse-reply.ts'
import { PROVIDERS, type ModelChoice } from '../../../../shared/trigger-tests/providers.ts'
import { GRACE_PERIOD_MS } from '../../../platform/grace-period.ts'
import type { HostEnvironment } from '../../../platform/host-environment.ts'
import { ModelFailure, truncateErrorDetail } from '../../failure.ts'
import { runProcessUntilResult } from '../process.ts'
import { findProgram } from '../program.ts'
import { createAgentEnv, createAgentFailure, escapeAgentSyntax, resolveAgentProgram, tryParseJson } from '../sender.ts'
import { createClaudeCodeSandboxDriver } from './claude-code.ts'
import { createCodexSandboxDriver } from './codex.ts'
import {
  createStartFailureCause,
  type AgentActivity,
  type LaunchOptions,
  type RunDirectories,
  type SandboxDriver,
} from './driver.ts'
import { probeSandbox } from './probe.ts'
import { createRunDirectories, detachWorkDirectory, removeRunDirectories } from './run-directories.ts'

const VERIFICATION_TIMEOUT_SECONDS = 120

export interface SandboxLimits {
  readonly timeoutSeconds: number
  readonly maxCommands: number
}

export interface AgentReply {
  /** The working directory's path after the run. */
  readonly outputDirectory: string
  readonly text: string
  readonly usage: TokenUsage
  readonly activity: AgentActivity
  readonly durationMs: number
}

export interface SandboxTask<Result> {
  readonly request: string
  /** Populates `workDirectory`, and returns the text that is appended to the agent's system prompt. */
  prepareWorkspace(workDirectory: string): string
  /** Called after the agent has exited, and before its files are removed. */
  collectResult(workDirectory: string, reply: AgentReply): Result
}

interface BoundDriver extends SandboxDriver {
  readonly program: string
}

/** Runs the user's installed agent, with its tools, under its own sandbox. The sandbox is verified before the first run. */
export class SandboxedAgent {
  private readonly choice: ModelChoice
  private readonly host: HostEnvironment
  private readonly limits: SandboxLimits
  private verification?: Promise<BoundDriver>

  constructor(choice: ModelChoice, host: HostEnvironment, limits: SandboxLimits) {
    this.choice = choice
    this.host = host
    this.limits = limits
  }

  /** Throws a fatal `ModelFailure` if the sandbox is not enforced, and `UserFacingError` if the run yields no reply. */
  async runTask<Result>(task: SandboxTask<Result>, signal: AbortSignal): Promise<Result> {
    const driver = await (this.verification ??= this.verifySandbox(signal))
    // Throws if the user has changed the agent's service since the verification.
    resolveAgentProgram(this.choice, this.host)
    return this.useDirectories(driver, async (directories) => {
      const { timeoutSeconds, maxCommands } = this.limits
      const options = {
        directories,
        env: createAgentEnv(this.host),
        instructions: task.prepareWorkspace(directories.work),
      }
      const activity: AgentActivity = { commands: new Map(), readPaths: [] }
      const timeoutSignal = AbortSignal.timeout(timeoutSeconds * 1000)
      const startMs = performance.now()
      const { result, stderr } = await this.launchAgent(
        driver,
        options,
        task.request,
        activity,
        AbortSignal.any([signal, timeoutSignal]),
      ).catch((error: Error) => {
        signal.throwIfAborted()
        throw timeoutSignal.aborted
          ? this.createTimeoutError(activity)
          : createAgentFailure(this.choice, error.message, 'fatal')
      })
      if (!result) throw createAgentFailure(this.choice, stderr.trim().split('\n').at(-1) ?? '', 'silent')
      if (result === 'too-many-turns')
        throw new UserFacingError('evaluation.cause.tooManyTurns', { limit: maxCommands })
      if ('refusalCause' in result) throw this.createRefusal(result.refusalCause)
      if ('error' in result) throw createAgentFailure(this.choice, result.error)
      if (result.finishReason !== 'done') throw new UserFacingError(MESSAGE_BY_FINISH_REASON[result.finishReason])
      const text = result.text.replaceAll('\u2060', '')
      const durationMs = Math.round(performance.now() - startMs)
      return task.collectResult(directories.work, {
        outputDirectory: detachWorkDirectory(directories),
        text,
        usage: result.usage,
        activity,
        durationMs,
      })
    })
  }

  private async verifySandbox(cancelSignal: AbortSignal): Promise<BoundDriver> {
    const { host, choice } = this
    if (host.platform !== 'linux' && host.platform !== 'darwin')
      throw this.createRefusal(createMessage('sandbox.cause.platform'))
    const program = resolveAgentProgram(choice, host)
    const createDriver = choice.provider === 'codex' ? createCodexSandboxDriver : createClaudeCodeSandboxDriver
    const driver = { ...createDriver(host, program, choice.model), program }
    for (const [executable, name] of host.platform === 'linux' ? Object.entries(driver.requiredLinuxPrograms) : [])
      if (!findProgram([executable], host))
        throw this.createRefusal(createMessage('sandbox.cause.missingProgram', { name }))
    const signal = AbortSignal.any([cancelSignal, AbortSignal.timeout(VERIFICATION_TIMEOUT_SECONDS * 1000)])
    const cause = await this.findRefusalCause(driver, signal).catch((error: Error) => {
      cancelSignal.throwIfAborted()
      return createStartFailureCause(error.message)
    })
    if (cause) throw this.createRefusal(cause)
    return driver
  }

  private async findRefusalCause(driver: BoundDriver, signal: AbortSignal): Promise<Message | undefined> {
    const baseOptions = { env: createAgentEnv(this.host), instructions: 'This is a check of the sandbox.' }
    const settingsCause = await this.useDirectories(driver, (directories) =>
      driver.findRefusalCause({ ...baseOptions, directories }, signal),
    )
    if (settingsCause) return settingsCause
    return this.useDirectories(driver, (directories) => {
      const runAgent = async (probeOrigin: string, probeEnv: NodeJS.ProcessEnv) => {
        const options = { ...baseOptions, directories, probeOrigin, env: { ...baseOptions.env, ...probeEnv } }
        const activity: AgentActivity = { commands: new Map(), readPaths: [] }
        const { result, stderr } = await this.launchAgent(driver, options, 'Reply with one word.', activity, signal)
        if (typeof result === 'object' && 'error' in result) return result.error
        return [...activity.commands.values()][0]?.outputTail || stderr.replace(/^warning:.*/gim, '')
      }
      return probeSandbox({ driver, directories, userDirectory: this.host.dataDir, runAgent })
    })
  }

  private launchAgent(
    driver: BoundDriver,
    options: LaunchOptions,
    request: string,
    activity: AgentActivity,
    signal: AbortSignal,
  ) {
    const parseEvent = driver.createEventParser(activity)
    const parseLine = (line: string) => {
      // The events of the shutdown would hide which command was running.
      if (signal.aborted) return undefined
      return (
        parseEvent(tryParseJson(line)) ??
        (activity.commands.size > this.limits.maxCommands ? 'too-many-turns' : undefined)
      )
    }
    const processOptions = {
      program: driver.program,
      cwd: options.directories.work,
      input: escapeAgentSyntax(request),
      gracePeriodMs: GRACE_PERIOD_MS,
    }
    return runProcessUntilResult({ ...processOptions, ...driver.prepareLaunch(options) }, parseLine, signal)
  }

  private async useDirectories<Result>(
    driver: SandboxDriver,
    runAction: (directories: RunDirectories) => Promise<Result>,
  ): Promise<Result> {
    const directories = createRunDirectories()
    try {
      return await runAction(directories)
    } finally {
      removeRunDirectories(directories)
      driver.removeRunData?.(directories)
    }
  }

  private createTimeoutError({ commands }: AgentActivity): UserFacingError {
    const seconds = this.limits.timeoutSeconds
    const command = [...commands.values()].findLast(({ exitCode }) => exitCode === undefined)?.command
    return command
      ? new UserFacingError('sandbox.run.commandTimedOut', {
          command: truncateErrorDetail(command, maskSecrets),
          seconds,
        })
      : new UserFacingError('sandbox.run.timedOut', { agent: PROVIDERS[this.choice.provider].name, seconds })
  }

  private createRefusal(cause: Message): ModelFailure {
    return new ModelFailure('fatal', 'sandbox.refused', { agent: PROVIDERS[this.choice.provider].name, cause })
  }
}
