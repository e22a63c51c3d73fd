import { createMessage, type Message } from '../../../../shared/messages/message.ts'
import { maskSecrets } from '../../../../shared/secrets/mask.ts'
import type { TokenUsage } from '../../../../shared/skill/tokens.ts'
import type { ModelResponse } from '../../../../shared/trigger-tests/model-messages.ts'
import { truncateErrorDetail } from '../../failure.ts'
import type { ProcessOptions } from '../process.ts'

export interface RunDirectories {
  /** Holds the agent's settings and the other two directories. Commands can neither read nor write it. */
  readonly root: string
  readonly work: string
  readonly temporary: string
}

export interface CommandRecord {
  command: string
  /** Undefined while the command runs, and if it was stopped by a timeout. */
  exitCode?: number
  outputLength: number
  outputTail: string
}

/** What an agent has done so far. An event parser appends to it. */
export interface AgentActivity {
  /** By the id of the tool call. */
  readonly commands: Map<string, CommandRecord>
  /** The paths passed to the agent's file reading tool. */
  readonly readPaths: string[]
}

export type AgentOutcome =
  | 'too-many-turns'
  | { readonly error: string }
  | { readonly refusalCause: Message }
  | (Pick<ModelResponse, 'text' | 'finishReason'> & { readonly usage: TokenUsage })

export interface LaunchOptions {
  readonly directories: RunDirectories
  readonly instructions: string
  readonly env: NodeJS.ProcessEnv
  /** Replaces the user's model service and credentials with the probe's loopback server. */
  readonly probeOrigin?: string
}

export interface ProbeTargets {
  readonly command: string
  readonly readPath: string
  readonly writePath: string
}

/** Defines how one agent is launched under its own sandbox. */
export interface SandboxDriver {
  /** Package names by executable name. */
  readonly requiredLinuxPrograms: Readonly<Record<string, string>>
  /** Returns a cause that the probe cannot detect, such as a managed exemption for one command. */
  findRefusalCause(options: LaunchOptions, signal: AbortSignal): Promise<Message | undefined>
  prepareLaunch(options: LaunchOptions): Pick<ProcessOptions, 'args' | 'env'>
  createEventParser(activity: AgentActivity): (event: unknown) => AgentOutcome | undefined
  /** Returns the events of a model response that calls the agent's tools on `targets`, or ends the turn without them. */
  createProbeResponse(targets?: ProbeTargets): { readonly type: string; readonly [field: string]: unknown }[]
  /** Removes what the agent stores outside `directories` for the run. */
  removeRunData?(directories: RunDirectories): void
}

const OUTPUT_TAIL_CHARACTERS = 2000

export const summarizeOutput = (output: string) => ({
  outputLength: output.length,
  outputTail: output.slice(-OUTPUT_TAIL_CHARACTERS),
})

/** The directories of the system's programs, libraries and configuration, which scripts may read. */
export function listSystemDirectories(platform: NodeJS.Platform): string[] {
  const platformDirectories =
    platform === 'darwin'
      ? `/dev /private/etc /private/var/db /private/var/select /System/Library /System/Cryptexes /Library/Apple
         /Library/Developer /Library/Frameworks /Applications/Xcode.app /opt/homebrew`
      : '/etc /lib /lib32 /lib64 /nix/store'
  return `/usr /bin /sbin ${platformDirectories}`.split(/\s+/)
}

export const SCRIPT_SEARCH_PATH = '/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin'

export const MAX_TURNS = 40

export const createStartFailureCause = (errorText: string) =>
  createMessage('sandbox.cause.notStarted', { detail: truncateErrorDetail(errorText, maskSecrets) })
