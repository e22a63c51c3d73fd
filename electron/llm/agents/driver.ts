import type { ModelResponse } from '../../../shared/trigger-tests/model-messages.ts'
import type { TokenUsage } from '../../../shared/skill/tokens.ts'
import type { ProcessOptions } from './process.ts'

export type AgentRunResult =
  | { readonly error: string }
  | (Pick<ModelResponse, 'text' | 'finishReason'> & { readonly picks: readonly string[]; readonly usage: TokenUsage })

/** Defines how an agent is launched for one request and how its output is parsed. */
export interface AgentDriver {
  /** The directory where the agent looks for project skills. */
  readonly skillsDirectory: string
  /** `isTest` is false for plain text generation. `directory` is the run's temporary working directory. */
  prepareRun(
    isTest: boolean,
    directory: string,
  ): Pick<ProcessOptions, 'args' | 'env'> & { parseEvent(event: unknown): AgentRunResult | undefined }
}
