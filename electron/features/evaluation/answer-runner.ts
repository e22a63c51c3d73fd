import type { Answer } from '../../../shared/evaluation/answer.ts'
import type { Price } from '../../../shared/evaluation/prices.ts'
import type { Message } from '../../../shared/messages/message.ts'
import type { TokenUsage } from '../../../shared/skill/tokens.ts'
import type { CallOptions } from '../../llm/queue.ts'
import type { FileMap, SkillSnapshot } from './skill-files.ts'

/** Everything that a run may see. It has no checklist and no reference answer. */
export interface AnswerTask {
  readonly prompt: string
  readonly inputs: FileMap
  /** Undefined for the baseline without a skill. */
  readonly skill?: SkillSnapshot
}

/** Produces one answer for a case. Caching, grading and comparison are the same for every runner. */
export interface AnswerRunner {
  /** Answers are reused only between runners with equal ids. */
  readonly id: string
  readonly label: string
  readonly concurrency: number
  readonly price?: Price
  /** If false, a case that needs a script is not measured. */
  readonly canRunScripts: boolean
  /** Returns the reason that this runner cannot use `inputs`, if there is one. */
  findInputError(inputs: FileMap): Message | undefined
  estimateUsage(task: AnswerTask): { readonly usage: TokenUsage; readonly maxCalls: number }
  /**
   * Throws `UserFacingError` if the run yields no complete answer, which leaves it unmeasured. A fatal `ModelFailure`
   * stops the whole evaluation.
   */
  produceAnswer(task: AnswerTask, options: CallOptions): Promise<Answer>
}
