import type { Answer } from '../../../shared/evaluation/answer.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { CallOptions } from '../../llm/queue.ts'
import type { AnswerTask } from './answer-runner.ts'
import { createAnswerPrompt, ProviderRunner } from './provider-runner.ts'
import { hasExecutionClaim } from './script-need.ts'

/** The same on both sides. The chat app may have the skill installed, which would put it on the baseline side too. */
const CHAT_INSTRUCTIONS =
  'Use no tool, no installed skill and no memory of other chats. Any file that you need is in this message. Write the content of any requested file in your reply.'

/** Runs a case in a chat of its own, by copy and paste. The skill's references are inlined, because no tool can open them. */
export class PastedRunner extends ProviderRunner {
  override async produceAnswer(task: AnswerTask, options: CallOptions): Promise<Answer> {
    const prompt = createAnswerPrompt(task, false)
    const system = [prompt.system, CHAT_INSTRUCTIONS].join('\n\n')
    const { text, usage } = await this.model.sendPrompt({ ...prompt, system, isStandalone: true }, options)
    if (task.skill && hasExecutionClaim(text, task.skill))
      throw new UserFacingError('evaluation.cause.claimedExecution')
    return { text, files: [], usage, durationMs: 0, observations: [] }
  }
}
