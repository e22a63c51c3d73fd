import type { ChangePreview } from '../../../shared/changes/change.ts'
import type { JobKind, JobRequest, JobView } from '../../../shared/ipc/trigger-tests.ts'
import { toErrorMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import { ZERO_USAGE, type CostEstimate } from '../../../shared/skill/tokens.ts'
import type { CaseDraft } from '../../../shared/trigger-tests/suite.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import type { Library } from '../../library/library.ts'
import type { Model } from '../../llm/model.ts'
import type { EventBus } from '../../platform/events.ts'
import type { JobContext, JobRunner } from '../../platform/job-runner.ts'
import { createDescriptionChange } from './plan-improve.ts'
import type { JobPlan, JobPlanner } from './plan.ts'
import { createCaseQueries, filterListedCases, type PromptContext } from './prompt-context.ts'
import type { TestRunnerFactory } from './runner-factory.ts'
import type { SuiteStore } from './suite-store.ts'
import { TriggerTestRunner, type ReplyLog, type TestQuery, type TestRunnerOptions } from './test-runner.ts'

const JOB_ID = 'trigger-test'

/** The getters are lazy, so that a run with an explicit model reads none of the window's settings or results. */
export interface TriggerTestServiceDependencies {
  readonly library: Library
  readonly suites: SuiteStore
  readonly jobRunner: JobRunner
  readonly events: EventBus
  readonly getRunnerFactory: () => Promise<TestRunnerFactory>
  readonly getPlanners: () => Promise<Record<JobKind, JobPlanner>>
  readonly getPendingChanges: () => PendingChangeStore
}

export interface ExplicitRunOptions extends Pick<TestRunnerOptions, 'runs' | 'onWait'> {
  /** Ignores cached model responses. */
  readonly isFresh?: boolean
}

/** Runs trigger tests, improvements and suggestions, one job at a time. */
export class TriggerTestService {
  private readonly dependencies: TriggerTestServiceDependencies
  /** The running or latest job of `runJob`, until it is dismissed. */
  jobView?: JobView
  private lastFreshSince = 0

  constructor(dependencies: TriggerTestServiceDependencies) {
    this.dependencies = dependencies
    const { events } = dependencies
    events.on('jobChanged', ({ id }) => id === JOB_ID && events.emit('testsChanged', null))
  }

  /**
   * Creates the queries of the saved suites of `skillIds`, or of every skill that `promptContext` lists.
   * `excludedCaseCount` counts the cases of the skills that it does not list.
   */
  async createSuiteQueries(promptContext: PromptContext, skillIds?: readonly SkillId[]) {
    const { suites } = this.dependencies
    const savedCases = skillIds?.flatMap((id) => suites.getCases(id)) ?? suites.getCases()
    const cases =
      skillIds?.flatMap((id) => filterListedCases(promptContext, suites.getCases(id), id)) ??
      filterListedCases(promptContext, savedCases)
    return {
      testQueries: await createCaseQueries(promptContext, cases),
      excludedCaseCount: savedCases.length - cases.length,
    }
  }

  estimateQueriesCost(model: Model, testQueries: readonly TestQuery[], options: ExplicitRunOptions): CostEstimate {
    return this.createExplicitRunner(model, options, AbortSignal.abort()).estimateCost(testQueries)
  }

  /** Measures `testQueries` with `model` instead of the model in the settings. Only the response cache is written. */
  runQueries<Query extends TestQuery>(model: Model, testQueries: readonly Query[], options: ExplicitRunOptions) {
    return this.dependencies.jobRunner.runJob(JOB_ID, async (job) => {
      const runner = this.createExplicitRunner(model, options, job.signal)
      let completedCount = 0
      const results = await runner.evaluateQueries(testQueries, () =>
        job.reportProgress(++completedCount, testQueries.length),
      )
      return { results, usage: runner.usage }
    })
  }

  async estimateJobCost(request: JobRequest): Promise<CostEstimate> {
    const runnerFactory = await this.dependencies.getRunnerFactory()
    const runner = await runnerFactory.createDryRunner({ freshSince: this.getFreshSince(request) })
    return (await this.createPlan(request)).estimateCost(runner)
  }

  /** Resolves when the job ends. The cause of an early end is in `job.stopReason`. */
  async runJob(request: JobRequest): Promise<{ job: JobView; suggestions?: CaseDraft[] }> {
    const { jobRunner } = this.dependencies
    const status = jobRunner.getJobState(JOB_ID)?.status
    if (status === 'running') throw new UserFacingError('tests.busy')
    const { kind, skillId, form } = this.jobView ?? {}
    const isSameJob = request.kind === kind && request.skillId === skillId && request.form === form
    const isResumed = request.answers === 'resume' && isSameJob && status !== 'completed'
    const attempt = isResumed
      ? jobRunner.resumeJob(JOB_ID)
      : jobRunner.runJob(JOB_ID, (job) => this.executeJob(request, job))
    const suggestions = (await attempt.catch(() => undefined)) as CaseDraft[] | undefined
    // `executeJob` sets `jobView` synchronously, and stores its error there.
    return { job: this.jobView as JobView, suggestions }
  }

  stopJob(): void {
    this.dependencies.jobRunner.cancelJob(JOB_ID)
  }

  dismissJob(): void {
    if (!this.jobView?.isRunning) this.jobView = undefined
    this.dependencies.events.emit('testsChanged', null)
  }

  previewImprovement(skillId: SkillId): ChangePreview {
    const { library, getPendingChanges } = this.dependencies
    const skill = library.getSkill(skillId)
    const { improvement, form: promptMode = '' } = this.jobView?.skillId === skillId ? this.jobView : {}
    if (improvement?.kind !== 'better' || improvement.before !== getSkillDocument(skill).description) {
      throw new UserFacingError('improve.outdated')
    }
    // The rewrite has already been measured, so its results are usually cached and need no model calls.
    const showResults = async () => {
      const request = { kind: 'test' as const, skillId, form: promptMode }
      this.dismissJob()
      if (!this.jobView && (await this.estimateJobCost(request)).calls === 0) await this.runJob(request)
    }
    const onApplied = () => showResults().catch(() => {})
    return getPendingChanges().previewChange(createDescriptionChange(skill, improvement.after), { onApplied })
  }

  private createExplicitRunner(model: Model, { isFresh, ...options }: ExplicitRunOptions, signal: AbortSignal) {
    return new TriggerTestRunner(model, {
      ...options,
      signal,
      freshSince: isFresh ? Date.now() : 0,
      notify: (notice) => this.dependencies.events.emit('noticePosted', notice),
    })
  }

  private getFreshSince({ answers }: JobRequest): number {
    return answers === 'fresh' ? Date.now() : answers === 'resume' ? this.lastFreshSince : 0
  }

  private async createPlan(request: JobRequest): Promise<JobPlan> {
    return (await this.dependencies.getPlanners())[request.kind].createPlan(request)
  }

  /** Throws if the job ends early, so that the job runner retains its checkpoints for a resume. */
  private async executeJob(request: JobRequest, job: JobContext): Promise<CaseDraft[] | undefined> {
    const { kind, skillId, form } = request
    const changedCases = (job.isResumed && this.jobView?.changedCases) || []
    let view: JobView = { kind, skillId, form, isRunning: true, done: 0, total: 0, usage: ZERO_USAGE, changedCases }
    let runner: TriggerTestRunner | undefined
    const updateView = (patch: Partial<JobView>) => {
      this.jobView = view = { ...view, usage: runner?.usage ?? ZERO_USAGE, isPasted: runner?.isPasted, ...patch }
      job.reportProgress(view.done, view.total)
    }
    updateView({})
    try {
      this.lastFreshSince = await job.checkpoint('freshSince', async () => this.getFreshSince(request))
      runner = await (
        await this.dependencies.getRunnerFactory()
      ).createRunner({
        signal: job.signal,
        freshSince: this.lastFreshSince,
        replyLog: await job.checkpoint('replyLog', async (): Promise<ReplyLog> => new Map()),
        onWait: (waitingUntil) => updateView({ waitingUntil }),
      })
      const plan = await this.createPlan(request)
      const { suggestions, ...outcome } = await plan.run(
        runner,
        (done, total) => updateView({ done, total }),
        changedCases,
      )
      const stopReason = runner.stopReason ?? outcome.stopReason
      updateView({ ...outcome, isRunning: false })
      if (stopReason) throw new UserFacingError(stopReason.id, stopReason.values)
      return suggestions
    } catch (error) {
      updateView({ isRunning: false, stopReason: toErrorMessage(error) })
      throw error
    }
  }
}
