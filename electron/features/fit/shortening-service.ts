import type { ChangePreview } from '../../../shared/changes/change.ts'
import {
  appendBoundarySentences,
  createShorteningPrompt,
  removeOptionalSentences,
  TARGET_LENGTH,
} from '../../../shared/fit/shorten.ts'
import { computeShorteningCheck, type CaseComparison } from '../../../shared/fit/shortening-check.ts'
import type { AgentScope } from '../../../shared/ipc/agents.ts'
import type {
  DescriptionDraft,
  ShorteningCandidate,
  ShorteningJobResult,
  ShorteningRequest,
} from '../../../shared/ipc/fit.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { isReadOnly, type Skill } from '../../../shared/skill/skill.ts'
import { addCost, estimateGenerationCost, ZERO_COST, type CostEstimate } from '../../../shared/skill/tokens.ts'
import { parseRewrite } from '../../../shared/trigger-tests/rewriting.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import type { Library } from '../../library/library.ts'
import { ModelFailure } from '../../llm/failure.ts'
import type { JobContext, JobRunner } from '../../platform/job-runner.ts'
import { resolveAgentListing } from '../agents/listings.ts'
import { createDescriptionChange, replaceDescription } from '../trigger-tests/plan-improve.ts'
import { toPromptSkill } from '../trigger-tests/plan.ts'
import { createCaseQueries, filterListedCases } from '../trigger-tests/prompt-context.ts'
import type { PromptContextProvider } from '../trigger-tests/prompt-modes.ts'
import type { TestRunnerFactory } from '../trigger-tests/runner-factory.ts'
import type { SuiteStore } from '../trigger-tests/suite-store.ts'
import type { TriggerTestRunner } from '../trigger-tests/test-runner.ts'

const JOB_ID = 'description-shortening'

export interface ShorteningServiceDependencies {
  readonly library: Library
  readonly suites: SuiteStore
  readonly promptContexts: PromptContextProvider
  readonly runnerFactory: TestRunnerFactory
  readonly pendingChanges: PendingChangeStore
  readonly jobRunner: JobRunner
}

/** Proposes shorter descriptions for the skills of one listing, and compares their trigger test results. */
export class ShorteningService {
  private readonly dependencies: ShorteningServiceDependencies

  constructor(dependencies: ShorteningServiceDependencies) {
    this.dependencies = dependencies
  }

  /** Returns the writable skills whose description exceeds `TARGET_LENGTH`, largest saving first. */
  listCandidates(scope: AgentScope): ShorteningCandidate[] {
    const testedIds = new Set(this.dependencies.suites.getCases().map(({ skillId }) => skillId))
    return this.getListedSkills(scope)
      .flatMap((skill) => {
        const { name, description: before, encoding } = getSkillDocument(skill)
        if (isReadOnly(skill) || encoding !== 'utf-8' || before.length <= TARGET_LENGTH) return []
        return {
          skillId: skill.id,
          name,
          before,
          after: removeOptionalSentences(before),
          hasTests: testedIds.has(skill.id),
        }
      })
      .sort((a, b) => b.before.length - b.after.length - (a.before.length - a.after.length))
  }

  async estimateCost({ task, ...request }: ShorteningRequest): Promise<CostEstimate> {
    if (task === 'rewrite')
      return request.drafts.map((draft) => estimateGenerationCost(this.createPrompt(draft))).reduce(addCost, ZERO_COST)
    const { before, after } = await this.createComparisonQueries(request)
    return (await this.dependencies.runnerFactory.createDryRunner()).estimateCost([...before, ...after])
  }

  /** Resolves with the partial results if the model fails or the job is canceled. */
  runTask(request: ShorteningRequest): Promise<ShorteningJobResult> {
    return this.dependencies.jobRunner.runJob(JOB_ID, async (job) => {
      const runner = await this.dependencies.runnerFactory.createRunner({ signal: job.signal })
      return request.task === 'rewrite'
        ? this.rewriteDrafts(runner, request, job)
        : this.checkDrafts(runner, request, job)
    })
  }

  previewDrafts(drafts: readonly DescriptionDraft[]): ChangePreview {
    return this.dependencies.pendingChanges.previewChange({
      reason: 'improve',
      title: createMessage('shorten.change.title', { count: drafts.length }),
      steps: drafts.flatMap((draft) => createDescriptionChange(this.getUnchangedSkill(draft), draft.after).steps),
    })
  }

  private getListedSkills(scope: AgentScope): Skill[] {
    const { state } = this.dependencies.library
    return resolveAgentListing(state, scope).listing.entries.flatMap(({ skillId }) => state.byId.get(skillId) ?? [])
  }

  /** Throws if the description was edited after `draft` was derived from it. */
  private getUnchangedSkill({ skillId, before }: DescriptionDraft): Skill {
    const skill = this.dependencies.library.getSkill(skillId)
    const { name, description } = getSkillDocument(skill)
    if (description !== before) throw new UserFacingError('shorten.outdated', { name })
    return skill
  }

  private createPrompt(draft: DescriptionDraft) {
    return createShorteningPrompt(toPromptSkill(this.getUnchangedSkill(draft)))
  }

  private async rewriteDrafts(runner: TriggerTestRunner, { drafts }: ShorteningRequest, job: JobContext) {
    const results: ShorteningJobResult['results'][number][] = []
    let error: Message | undefined
    const rewriteDraft = async (draft: DescriptionDraft, index: number) => {
      if (runner.stopReason) return
      job.reportProgress(index, drafts.length)
      try {
        const text = await runner.generateParsedText(this.createPrompt(draft), parseRewrite)
        const after = text && appendBoundarySentences(text, draft.before)
        if (after && after.length < draft.before.length) results.push({ skillId: draft.skillId, after })
        else error = createMessage('shorten.notShorter')
      } catch (cause) {
        if (!(cause instanceof ModelFailure)) throw cause
        error = cause.reason
      }
    }
    // Concurrent calls share one pasted prompt.
    if (runner.isPasted) await Promise.all(drafts.map(rewriteDraft))
    else for (const [index, draft] of drafts.entries()) await rewriteDraft(draft, index)
    return { results, error: runner.stopReason ?? error }
  }

  /** Both prompts use the open form, because a full listing would hide the descriptions that are being compared. */
  private async createComparisonQueries({ drafts, ...scope }: Omit<ShorteningRequest, 'task'>) {
    const { promptContexts, suites } = this.dependencies
    const skills = this.getListedSkills(scope)
    const texts = drafts.map((draft) => ({
      skillId: draft.skillId,
      text: replaceDescription(this.getUnchangedSkill(draft), draft.after),
    }))
    const beforeContext = promptContexts.resolvePromptContext('open', [], skills)
    const afterContext = promptContexts.resolvePromptContext('open', texts, skills)
    const cases = filterListedCases(beforeContext, suites.getCases())
    return {
      before: await createCaseQueries(beforeContext, cases),
      after: await createCaseQueries(afterContext, cases),
      shownDescriptions: new Map(
        afterContext.fullPrompt.entries.map(({ skillId, description }) => [skillId, description]),
      ),
    }
  }

  private async checkDrafts(runner: TriggerTestRunner, request: ShorteningRequest, job: JobContext) {
    const { before, after, shownDescriptions } = await this.createComparisonQueries(request)
    let completedCount = 0
    const results = await runner.evaluateQueries([...before, ...after], () =>
      job.reportProgress(++completedCount, before.length + after.length),
    )
    const comparisons = results.slice(before.length).map(({ testQuery, outcome, counts }, index): CaseComparison => ({
      testCase: testQuery.testCase,
      before: results[index]?.outcome ?? 'not-measured',
      after: outcome,
      selections: counts,
    }))
    return {
      results: request.drafts.map(({ skillId, after: description }) => {
        // An installed agent that serves as the model applies its own budget.
        const isShown = shownDescriptions.get(skillId)?.replace(/\s/g, '').includes(description.replace(/\s/g, ''))
        const check = isShown ? computeShorteningCheck(skillId, comparisons) : { status: 'not-measured' as const }
        return { skillId, after: description, check: runner.isPasted ? { ...check, isPasted: true } : check }
      }),
      error: runner.stopReason ?? results.find(({ cause }) => cause)?.cause,
    }
  }
}
