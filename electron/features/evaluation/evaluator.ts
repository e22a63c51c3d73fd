import type { AnswerContent } from '../../../shared/evaluation/answer.ts'
import { listScoredChecks, parseCheck } from '../../../shared/evaluation/check.ts'
import { createJudgePrompt, type JudgeInput } from '../../../shared/evaluation/judge.ts'
import { computeDollars, findPrice, type PricedEstimate } from '../../../shared/evaluation/prices.ts'
import { SIDES, type EvaluationReport } from '../../../shared/evaluation/report.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { addUsage, estimateTokens, ZERO_USAGE, type TokenUsage } from '../../../shared/skill/tokens.ts'
import { ModelFailure } from '../../llm/failure.ts'
import type { Model } from '../../llm/model.ts'
import type { CallOptions } from '../../llm/queue.ts'
import type { JobContext } from '../../platform/job-runner.ts'
import { createYielder } from '../../platform/yielder.ts'
import { computeJsonHash } from '../trigger-tests/json-hash.ts'
import type { AnswerRunner, AnswerTask } from './answer-runner.ts'
import type { LoadedCase } from './case-store.ts'
import { Grader, MAX_JUDGE_ATTEMPTS } from './grader.ts'
import { EXPECTED_ANSWER_TOKENS } from './provider-runner.ts'
import { computeGradeKey, EMPTY_RUN, type EvaluationSetup, type RunAddress, type RunStore } from './run-store.ts'
import { createConsentNotice } from './script-consent.ts'
import { isScriptMandatory, isScriptRequired } from './script-need.ts'
import { readInstructions, type SkillSnapshot } from './skill-files.ts'
import { readRedactedText } from './workspace.ts'

const EXPECTED_TOKENS_PER_GRADE = 80

export interface EvaluationPlan {
  /** The runs are stored under this: a skill's history key, or the storage key of an unpublished skill. */
  readonly key: string
  readonly cases: readonly LoadedCase[]
  readonly candidate: SkillSnapshot
  /** Undefined for no skill. */
  readonly baseline?: SkillSnapshot
  /** For display, if `baseline` is a version in history. */
  readonly baselineVersionId?: string
  readonly runCount: number
  readonly runner: AnswerRunner
  readonly judge: Model
  /** Discards the stored answers of both sides. */
  readonly isFresh?: boolean
}

export interface EvaluationResult extends EvaluationReport {
  readonly setup: EvaluationSetup
  /** The calls of this evaluation that produced an answer or a grading reply. */
  readonly usage: TokenUsage
}

interface PendingRun extends RunAddress {
  readonly task: AnswerTask
  /** The reason that the run is not attempted. */
  readonly blockingCause?: Message
}

const createSetup = (plan: EvaluationPlan): EvaluationSetup => ({
  time: new Date().toISOString(),
  runnerId: plan.runner.id,
  judgeId: computeJsonHash(plan.judge.choice),
  modelLabel: plan.runner.label,
  price: plan.runner.price,
  runCount: plan.runCount,
  candidate: plan.candidate.digest,
  baseline: plan.baseline?.digest ?? null,
  baselineVersionId: plan.baselineVersionId,
})

function createJudgeInput({ testCase, inputs }: LoadedCase, answer: AnswerContent, checks: string[]): JudgeInput {
  const textInputs = [...inputs].map(([name, content]) => ({ name, text: readRedactedText(name, content) ?? '' }))
  return { prompt: testCase.prompt, reference: testCase.reference, inputs: textInputs, answer, checks }
}

function findBlockingCause({ runner, candidate, baseline }: EvaluationPlan, { testCase, inputs }: LoadedCase) {
  const needsScript = (skill?: SkillSnapshot) =>
    skill && (isScriptRequired(testCase, skill) || isScriptMandatory(skill))
  if (!runner.canRunScripts && [candidate, baseline].some(needsScript))
    return createMessage('evaluation.cause.needsScript')
  return runner.findInputError(inputs)
}

/** Compares any two sets of skill files on any cases. It produces only the answers and grades that are not stored. */
export class Evaluator {
  private readonly runStore: RunStore

  constructor(runStore: RunStore) {
    this.runStore = runStore
  }

  estimateCost(plan: EvaluationPlan): PricedEstimate {
    let [answerUsage, judgeUsage, mostCalls] = [ZERO_USAGE, ZERO_USAGE, 0]
    for (const run of this.listPendingRuns(plan, createSetup(plan))) {
      if (run.blockingCause) continue
      const { answer, checks } = plan.isFresh
        ? { answer: undefined, checks: listScoredChecks(run.loadedCase.testCase) }
        : this.readProgress(run)
      if (!answer) {
        const { usage, maxCalls } = plan.runner.estimateUsage(run.task)
        answerUsage = addUsage(answerUsage, usage)
        mostCalls += maxCalls
      }
      const judgedChecks = checks.filter((check) => parseCheck(check).kind === 'judged')
      if (judgedChecks.length === 0) continue
      const { system, request } = createJudgePrompt(
        createJudgeInput(run.loadedCase, answer ?? { text: '', files: [] }, judgedChecks),
      )
      const inputTokens = estimateTokens(system + request).expected + (answer ? 0 : EXPECTED_ANSWER_TOKENS)
      const outputTokens = judgedChecks.length * EXPECTED_TOKENS_PER_GRADE
      judgeUsage = addUsage(judgeUsage, { ...ZERO_USAGE, calls: 1, inputTokens, outputTokens })
      mostCalls += MAX_JUDGE_ATTEMPTS
    }
    const { calls, inputTokens, outputTokens } = addUsage(answerUsage, judgeUsage)
    const answerDollars = computeDollars(answerUsage, plan.runner.price)
    const judgeDollars = computeDollars(judgeUsage, findPrice(plan.judge.choice))
    const dollars = answerDollars === undefined || judgeDollars === undefined ? undefined : answerDollars + judgeDollars
    return {
      calls,
      mostCalls,
      tokens: inputTokens + outputTokens,
      dollars,
      consentNotice: createConsentNotice(plan.runner, [plan.candidate, plan.baseline]),
    }
  }

  /** Call inside a job. After cancellation or a fatal model failure, it resolves with what has been measured. */
  async evaluate(
    plan: EvaluationPlan,
    { signal, reportProgress }: Pick<JobContext, 'signal' | 'reportProgress'>,
  ): Promise<EvaluationResult> {
    const setup = createSetup(plan)
    const runs = this.listPendingRuns(plan, setup)
    if (plan.isFresh)
      for (const run of runs) this.runStore.openRunFile(run).update(() => EMPTY_RUN, { deletesIfInitial: true })
    this.runStore.addSetup(plan.key, setup)
    const grader = new Grader(plan.judge)
    const failureController = new AbortController()
    const options = { signal: AbortSignal.any([signal, failureController.signal]) }
    const queue = runs.values()
    const yieldIfNeeded = createYielder()
    let [completedCount, answerUsage] = [0, ZERO_USAGE]
    const addAnswerUsage = (usage: TokenUsage) => void (answerUsage = addUsage(answerUsage, usage))

    const processQueue = async () => {
      for (const run of queue) {
        try {
          options.signal.throwIfAborted()
          await this.completeRun(run, plan.runner, grader, options, addAnswerUsage)
        } catch (error) {
          if (signal.aborted) return
          if (!(error instanceof UserFacingError) || (error instanceof ModelFailure && error.kind === 'fatal'))
            failureController.abort(error)
          const failure: unknown = failureController.signal.reason ?? error
          if (!(failure instanceof UserFacingError)) throw failure
          this.runStore.openRunFile(run).update((stored) => ({ ...stored, cause: failure.reason }))
        }
        reportProgress(++completedCount, runs.length)
        await yieldIfNeeded()
      }
    }
    reportProgress(0, runs.length)
    const outcomes = await Promise.allSettled(Array.from({ length: plan.runner.concurrency }, processQueue))
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
    const report = this.runStore.readReport(plan.key, setup, plan.cases)
    return { ...report, setup, usage: addUsage(answerUsage, grader.usage) }
  }

  /** The sides alternate, so that an interruption or a change in the provider affects both alike. */
  private listPendingRuns(plan: EvaluationPlan, setup: EvaluationSetup): PendingRun[] {
    // Identical sides share their runs.
    const sides = setup.candidate === setup.baseline ? SIDES.slice(0, 1) : SIDES
    for (const skill of [plan.candidate, plan.baseline]) if (skill) readInstructions(skill)
    return plan.cases.flatMap((loadedCase) => {
      const { testCase, inputs } = loadedCase
      if (testCase.error) return []
      const blockingCause = findBlockingCause(plan, loadedCase)
      return Array.from({ length: plan.runCount }, (_, runIndex) =>
        sides.map((side) => {
          const task = { prompt: testCase.prompt, inputs, skill: plan[side] }
          return { key: plan.key, setup, side, loadedCase, runIndex, task, blockingCause }
        }),
      )
        .flat()
        .filter((run) => plan.isFresh || this.runStore.readRun(run).cause)
    })
  }

  /** Returns the stored answer, and the checks that have no grade yet. */
  private readProgress(run: RunAddress) {
    const { answer, grades } = this.runStore.readRun(run)
    return { answer, checks: listScoredChecks(run.loadedCase.testCase).filter((_, index) => !grades[index]) }
  }

  private async completeRun(
    run: PendingRun,
    runner: AnswerRunner,
    grader: Grader,
    options: CallOptions,
    onAnswerUsage: (usage: TokenUsage) => void,
  ): Promise<void> {
    if (run.blockingCause) throw new UserFacingError(run.blockingCause.id, run.blockingCause.values)
    const file = this.runStore.openRunFile(run)
    const { answer: storedAnswer, checks } = this.readProgress(run)
    const answer = storedAnswer ?? (await runner.produceAnswer(run.task, options))
    if (!storedAnswer) {
      onAnswerUsage(answer.usage)
      file.update(() => ({ ...EMPTY_RUN, answer }))
    }
    const hadNoTools = answer.observations.some(({ id }) => id === 'evaluation.observation.noTools')
    if (hadNoTools && checks.some((check) => parseCheck(check).kind === 'file-exists'))
      throw new UserFacingError('evaluation.cause.cannotSaveFiles')
    const grades = { ...EMPTY_RUN.grades }
    try {
      for await (const [check, grade] of grader.gradeAnswer(createJudgeInput(run.loadedCase, answer, checks), options))
        grades[computeGradeKey(run, check)] = grade
    } finally {
      // Another process may have replaced the answer, to which these grades would not apply.
      file.update((stored) =>
        stored.answer?.text === answer.text
          ? { ...stored, grades: { ...stored.grades, ...grades }, cause: undefined }
          : stored,
      )
    }
  }
}
