import vm from 'node:vm'
import { findUnreadableDocument, type Grade } from '../../../shared/evaluation/answer.ts'
import { compilePattern, parseCheck } from '../../../shared/evaluation/check.ts'
import { createJudgePrompt, parseJudgeReply, type JudgeInput } from '../../../shared/evaluation/judge.ts'
import { gradeRule } from '../../../shared/evaluation/rules.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { addUsage, ZERO_USAGE } from '../../../shared/skill/tokens.ts'
import type { Model } from '../../llm/model.ts'
import type { CallOptions } from '../../llm/queue.ts'

const PATTERN_TIMEOUT_MS = 1000
export const MAX_JUDGE_ATTEMPTS = 2
const MAX_JUDGE_REPLY_TOKENS = 8000

/** Grades the answers of one evaluation. */
export class Grader {
  usage = ZERO_USAGE
  private readonly judge: Model
  /** Not tried again, so that one pattern cannot cost a timeout for each run. */
  private readonly timedOutPatterns = new Set<string>()

  constructor(judge: Model) {
    this.judge = judge
  }

  /**
   * Yields the grade of each of `input.checks`, first those that need no model. Throws `UserFacingError` once it is
   * clear that a check will remain without a grade.
   */
  async *gradeAnswer(input: JudgeInput, options: CallOptions): AsyncGenerator<[check: string, grade: Grade]> {
    const file = findUnreadableDocument(input.answer)?.name
    let undecidedCheck: string | undefined
    for await (const [check, grade] of this.gradeChecks(input, options)) {
      // A grade without a quote rests on an absence or a count, and the unreadable file could contradict either.
      if (file && !grade.quote && !/file-exists|json/.test(parseCheck(check).kind)) undecidedCheck ??= check
      else yield [check, grade]
    }
    if (file && undecidedCheck)
      throw new UserFacingError('sandbox.run.unreadableOutput', { file, check: undecidedCheck })
  }

  private async *gradeChecks(input: JudgeInput, options: CallOptions): AsyncGenerator<[check: string, grade: Grade]> {
    let checks: string[] = []
    for (const check of input.checks) {
      const { kind, value } = parseCheck(check)
      if (kind === 'judged') checks.push(check)
      else yield [check, gradeRule(kind, value, input.answer, (source, text) => this.matchPattern(source, text))]
    }
    for (let attempt = 1; checks.length > 0; attempt++) {
      const judgeInput = { ...input, checks }
      const prompt = createJudgePrompt(judgeInput, attempt > 1)
      const reply = await this.judge.sendPrompt(
        { ...prompt, maxReplyTokens: MAX_JUDGE_REPLY_TOKENS, allowsMasksInReply: true },
        options,
      )
      this.usage = addUsage(this.usage, reply.usage)
      const results = parseJudgeReply(reply.finishReason === 'done' ? reply.text : '', judgeInput)
      for (const [index, check] of checks.entries()) {
        const result = results[index]
        if (typeof result === 'object') yield [check, result]
      }
      checks = checks.filter((_, index) => typeof results[index] === 'string')
      const failure = results.find((result) => typeof result === 'string')
      if (failure && attempt === MAX_JUDGE_ATTEMPTS)
        throw new UserFacingError(`evaluation.cause.judge.${failure}`, { check: checks[0] ?? '' })
    }
  }

  /** `vm` is used only for its timeout, which interrupts catastrophic backtracking. */
  private matchPattern(source: string, text: string): string | undefined {
    try {
      if (!this.timedOutPatterns.has(source)) {
        const context = { pattern: compilePattern(source), text }
        const options = { timeout: PATTERN_TIMEOUT_MS }
        return vm.runInNewContext('pattern.exec(text)?.[0]', context, options) as string | undefined
      }
    } catch (error) {
      // The error belongs to the new context, so `instanceof Error` is false.
      if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
      this.timedOutPatterns.add(source)
    }
    throw new UserFacingError('evaluation.cause.slowPattern', { pattern: source })
  }
}
