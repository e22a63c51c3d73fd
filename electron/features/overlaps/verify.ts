import type { VerificationResult, VerificationRow, Rewording, RoutingDecision } from '../../../shared/ipc/overlaps.ts'
import { memoize } from '../../../shared/memoize.ts'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import { PARAPHRASE_COUNT, parseParaphrases, createParaphrasePrompt } from '../../../shared/overlaps/prompts.ts'
import { computeVerificationOutcome, toResolutionStatus } from '../../../shared/overlaps/verification.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { addCost, estimateGenerationCost, type CostEstimate } from '../../../shared/skill/tokens.ts'
import type { Expectation } from '../../../shared/trigger-tests/test-outcome.ts'
import { ModelFailure } from '../../llm/failure.ts'
import type { Model } from '../../llm/model.ts'
import { createCaseQueries, createTestQueries, type PromptContext } from '../trigger-tests/prompt-context.ts'
import type { ReplyLog, TriggerTestRunner } from '../trigger-tests/test-runner.ts'
import type { AgentId } from '../../../shared/agents/agent.ts'
import type { Library } from '../../library/library.ts'
import type { EventBus } from '../../platform/events.ts'
import type { JobContext, JobRunner } from '../../platform/job-runner.ts'
import { toMeasurement } from '../routing/measurement.ts'
import { getPromptModeId } from '../trigger-tests/prompt-mode-id.ts'
import type { PromptContextProvider } from '../trigger-tests/prompt-modes.ts'
import type { TestResultStore } from '../trigger-tests/result-store.ts'
import type { TestRunnerFactory } from '../trigger-tests/runner-factory.ts'
import type { SuiteStore } from '../trigger-tests/suite-store.ts'
import { selectTestListing } from './test-listing.ts'
import { formatRewordedText, getDecisionSkills } from './reword.ts'
import type { OverlapResolution, ResolutionService } from './resolutions.ts'

const JOB_ID = 'overlap-verification'

function createVerificationRows(
  { decision: { request, winner }, exclusiveRequests }: OverlapResolution,
  paraphrases: readonly string[],
): VerificationRow[] {
  return [
    { kind: 'settled', request: request.trim(), expectedSkillId: winner },
    ...paraphrases.map((paraphrase): VerificationRow => ({
      kind: 'reworded',
      request: paraphrase,
      expectedSkillId: winner,
    })),
    ...exclusiveRequests.map((exclusiveRequest): VerificationRow => ({ kind: 'own', ...exclusiveRequest })),
  ]
}

function createVerificationQueries(promptContext: PromptContext, rows: readonly VerificationRow[]) {
  const getExpectation = ({ expectedSkillId }: VerificationRow): Expectation =>
    expectedSkillId ? { expectedSkills: [expectedSkillId] } : { forbiddenSkills: 'any' }
  return createTestQueries(
    promptContext,
    rows.map((row) => ({ query: row.request, expect: getExpectation(row) })),
  )
}

/**
 * If no paraphrases are generated, the other rows are still measured, but `cause` makes the verification inconclusive.
 */
async function generateParaphrases(
  runner: TriggerTestRunner,
  request: string,
  descriptions: readonly string[],
): Promise<{ paraphrases: string[]; cause?: Message }> {
  try {
    const paraphrases = await runner.generateParsedText(createParaphrasePrompt(request), (reply) => {
      const parsed = parseParaphrases(reply, request, descriptions)
      return parsed.length > 0 ? parsed : undefined
    })
    return paraphrases ? { paraphrases } : { paraphrases: [], cause: createMessage('trial.malformed') }
  } catch (error) {
    if (error instanceof ModelFailure) return { paraphrases: [], cause: error.reason }
    throw error
  }
}

interface VerificationPlan {
  readonly resolution: OverlapResolution
  readonly agent?: AgentId
  readonly promptMode: string
  readonly promptContexts: Record<'before' | 'after', PromptContext>
}

export interface VerificationServiceDependencies {
  readonly library: Library
  readonly resolutions: ResolutionService
  readonly suites: SuiteStore
  readonly resultStore: TestResultStore
  readonly promptContextProvider: PromptContextProvider
  readonly runnerFactory: TestRunnerFactory
  readonly jobRunner: JobRunner
  readonly events: EventBus
}

/** Measures with the model whether an applied resolution routes its request to the winner. */
export class VerificationService {
  /** A repeated verification reuses its paraphrases, and therefore their cached results. */
  private readonly getReplyLog = memoize((_resolution: OverlapResolution): ReplyLog => new Map())
  private lastChangeId?: string
  private readonly dependencies: VerificationServiceDependencies

  constructor(dependencies: VerificationServiceDependencies) {
    this.dependencies = dependencies
    dependencies.resolutions.on('resolutionUndone', (changeId) => {
      if (changeId === this.lastChangeId) dependencies.jobRunner.cancelJob(JOB_ID)
    })
  }

  estimateVerificationCost(changeId: string): Promise<CostEstimate> {
    return this.estimateCost(this.planVerification(this.dependencies.resolutions.getResolution(changeId)))
  }

  /** Estimates the verification of `rewordings` that are not saved yet. */
  estimateDraftVerificationCost(decision: RoutingDecision, rewordings: readonly Rewording[]): Promise<CostEstimate> {
    const { library, resolutions } = this.dependencies
    const drafts = rewordings.map((rewording) => ({
      skillId: rewording.skillId,
      text: formatRewordedText(library, rewording),
    }))
    return this.estimateCost(this.planVerification(resolutions.createResolution(decision), drafts))
  }

  private async estimateCost({ resolution, promptContexts }: VerificationPlan): Promise<CostEstimate> {
    const { request } = resolution.decision
    const rows = createVerificationRows(
      resolution,
      Array.from({ length: PARAPHRASE_COUNT }, (_, i) => `${request} ${i}`),
    )
    const testQueries = [
      ...(await createVerificationQueries(promptContexts.before, rows)),
      ...(await createVerificationQueries(promptContexts.after, rows)),
    ]
    return addCost(
      (await this.dependencies.runnerFactory.createDryRunner()).estimateCost(testQueries),
      estimateGenerationCost(createParaphrasePrompt(request)),
    )
  }

  /** Cancels the previous verification. `model` defaults to the one in the settings. */
  verifyResolution(changeId: string, model?: Model): Promise<VerificationResult> {
    const plan = this.planVerification(this.dependencies.resolutions.getResolution(changeId))
    this.lastChangeId = changeId
    return this.dependencies.jobRunner.runJob(JOB_ID, (job) => this.executeVerification(changeId, plan, job, model), {
      ifRunning: 'replace',
    })
  }

  private async executeVerification(
    changeId: string,
    { resolution, agent, promptMode, promptContexts }: VerificationPlan,
    job: JobContext,
    model?: Model,
  ): Promise<VerificationResult> {
    const { library, resolutions, runnerFactory, events } = this.dependencies
    const { decision } = resolution
    const runnerOptions = { signal: job.signal, replyLog: this.getReplyLog(resolution) }
    const runner = model
      ? runnerFactory.createModelRunner(model, runnerOptions)
      : await runnerFactory.createRunner(runnerOptions)
    let rows = createVerificationRows(resolution, [])
    const createSnapshot = (): VerificationResult => ({ changeId, agent, rows })
    events.emit('verificationUpdated', createSnapshot())
    const descriptions = getDecisionSkills(library, decision).allSkills.map(
      (skill) => getSkillDocument(skill).description,
    )
    const { paraphrases, cause: paraphraseError } = await generateParaphrases(runner, decision.request, descriptions)
    rows = createVerificationRows(resolution, paraphrases)
    let completedCount = 0
    for (const phase of ['after', 'before'] as const) {
      await runner.evaluateQueries(await createVerificationQueries(promptContexts[phase], rows), (result, index) => {
        rows = rows.map((row, i) => (i === index ? { ...row, [phase]: toMeasurement(result) } : row))
        job.reportProgress(++completedCount, 2 * rows.length)
        events.emit('verificationUpdated', createSnapshot())
      })
    }
    if (!job.signal.aborted && rows[0]?.after?.outcome !== 'not-measured') {
      // A failure to write the results file must not discard the measured rows.
      await this.recordRegressionTest(runner, promptMode, decision).catch((error: unknown) =>
        events.emit('backgroundErrorOccurred', error),
      )
    }
    if (
      !job.signal.aborted &&
      !runner.isPasted &&
      toResolutionStatus(computeVerificationOutcome(rows, paraphraseError)) === 'verified'
    )
      resolutions.markVerified(decision)
    return { ...createSnapshot(), paraphraseError, usage: runner.usage }
  }

  private planVerification(
    resolution: OverlapResolution,
    drafts?: OverlapResolution['originalTexts'],
  ): VerificationPlan {
    const { library, promptContextProvider } = this.dependencies
    const { decision } = resolution
    const listing = selectTestListing(library.state, getDecisionSkills(library, decision).allSkills, decision.agentId)
    const promptMode = getPromptModeId(listing ?? {})
    const promptContexts = {
      before: promptContextProvider.resolvePromptContext(promptMode, resolution.originalTexts),
      after: promptContextProvider.resolvePromptContext(promptMode, drafts),
    }
    return { resolution, agent: listing?.agent, promptMode, promptContexts }
  }

  /**
   * Records the first result of the test case that the resolution added, so that a pair that still overlaps stays on the
   * map as confirmed.
   */
  private async recordRegressionTest(
    runner: TriggerTestRunner,
    promptMode: string,
    decision: RoutingDecision,
  ): Promise<void> {
    const { library, suites, resultStore, promptContextProvider, events } = this.dependencies
    const promptContext = promptContextProvider.resolvePromptContext(promptMode)
    const recordResult = resultStore.createRecorder(promptMode, promptContext, runner.modelChoice)
    const regressionCases = getDecisionSkills(library, decision)
      .allSkills.flatMap(({ id }) => suites.getCases(id))
      .filter(({ query }) => query === decision.request.trim())
    await runner.evaluateQueries(await createCaseQueries(promptContext, regressionCases), (result) =>
      recordResult(result.testQuery.testCase, result),
    )
    resultStore.save()
    events.emit('testsChanged', null)
  }
}
