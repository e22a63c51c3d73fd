import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { computeDollars, findPrice, type PricedEstimate } from '../../../shared/evaluation/prices.ts'
import { isMeasured } from '../../../shared/evaluation/report.ts'
import { findCopiedText } from '../../../shared/improvement/copied-text.ts'
import { assessGain, partitionFailedCases } from '../../../shared/improvement/gain.ts'
import { applyRewrite, createRewritePrompt } from '../../../shared/improvement/rewrite.ts'
import type { ImprovementOutcome } from '../../../shared/ipc/improvement.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { SKILL_FILE_NAME, type Skill } from '../../../shared/skill/skill.ts'
import { addCost, estimateTokens, ZERO_USAGE } from '../../../shared/skill/tokens.ts'
import { isPastedModel } from '../../../shared/trigger-tests/providers.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import type { Model } from '../../llm/model.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import type { JobContext, JobRunner } from '../../platform/job-runner.ts'
import type { DraftStore } from '../editor/draft-store.ts'
import { requireRewritableSkill } from '../editor/rewritable-skill.ts'
import type { EvaluationService } from '../evaluation/evaluation-service.ts'
import { Evaluator, type EvaluationPlan } from '../evaluation/evaluator.ts'
import { RunStore } from '../evaluation/run-store.ts'
import { createFileContent, createSkillSnapshot } from '../evaluation/skill-files.ts'
import { createSkillFileStep } from '../restructuring/skill-entries.ts'
import { TriggerTestRunner } from '../trigger-tests/test-runner.ts'

const MAX_REPLY_TOKENS = 8000
const EXPECTED_REPLY_TOKENS = 800
const MAX_QUOTED_CHARACTERS = 120

export interface ImprovementServiceDependencies {
  readonly host: HostEnvironment
  readonly drafts: DraftStore
  readonly evaluation: EvaluationService
  readonly runStore: RunStore
  readonly pendingChanges: PendingChangeStore
  readonly jobRunner: JobRunner
}

/** Compares `skillText` with the version that `plan` tests. */
function createComparisonPlan(plan: EvaluationPlan, skillText: string): EvaluationPlan {
  const files = new Map([...plan.candidate.files, [SKILL_FILE_NAME, createFileContent(skillText)]])
  return { ...plan, candidate: createSkillSnapshot(files), baseline: plan.candidate, isFresh: true }
}

/** Has a model rewrite a skill from its failed output tests, and offers the rewrite only if it measures better. */
export class ImprovementService {
  private readonly dependencies: ImprovementServiceDependencies

  constructor(dependencies: ImprovementServiceDependencies) {
    this.dependencies = dependencies
  }

  estimateCost(skill: Skill, model: Model): PricedEstimate {
    const { plan, prompt } = this.planImprovement(skill, model)
    const comparisonPlan = createComparisonPlan(plan, `${getSkillDocument(skill).text}\n`)
    const testCost = new Evaluator(this.dependencies.runStore).estimateCost(comparisonPlan)
    const inputTokens = estimateTokens(prompt.system + prompt.request).expected
    const rewriteDollars = computeDollars(
      { ...ZERO_USAGE, inputTokens, outputTokens: EXPECTED_REPLY_TOKENS },
      findPrice(model.choice),
    )
    return {
      ...testCost,
      ...addCost(testCost, { calls: 1, mostCalls: 1, tokens: inputTokens + EXPECTED_REPLY_TOKENS }),
      dollars: testCost.dollars === undefined ? undefined : testCost.dollars + (rewriteDollars ?? 0),
    }
  }

  improveInstructions(skill: Skill, model: Model, allowsScripts?: boolean): Promise<ImprovementOutcome> {
    const { jobRunner, pendingChanges } = this.dependencies
    const { plan, prompt, results, partition } = this.planImprovement(skill, model, allowsScripts)
    const { name, text, body } = getSkillDocument(skill)
    return jobRunner.runJob('instruction-improvement', async (job) => {
      const runner = new TriggerTestRunner(model, { signal: job.signal })
      const rewrite = applyRewrite(body, await runner.generateText({ ...prompt, maxReplyTokens: MAX_REPLY_TOKENS }))
      const copiedText = findCopiedText(rewrite.addedText, text, results)?.slice(0, MAX_QUOTED_CHARACTERS)
      if (copiedText) return { conclusion: createMessage('improvement.copied', { text: copiedText }) }
      const newText = text.slice(0, text.length - body.length) + rewrite.body
      const { cases } = await this.measurePlan(createComparisonPlan(plan, newText), job)
      if (job.signal.aborted) throw new UserFacingError('trial.cancelled')
      const { isGain, ...assessment } = assessGain(cases, partition)
      if (!isGain) return assessment
      const title = createMessage('improvement.change', { name })
      const preview = pendingChanges.previewChange({
        reason: 'improve',
        title,
        steps: [createSkillFileStep(skill, newText)],
      })
      return { ...assessment, preview }
    })
  }

  /** Runs in a temporary store, so that the user's results and overruled grades are neither reused nor replaced. */
  private async measurePlan(plan: EvaluationPlan, job: JobContext) {
    using directory = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'skilldesk-improvement-'))
    const runStore = new RunStore({ ...this.dependencies.host, dataDir: directory.path }, () => {})
    return await new Evaluator(runStore).evaluate(plan, job)
  }

  /** Uses the cases that the latest test of the current files could measure. */
  private planImprovement(skill: Skill, model: Model, allowsScripts?: boolean) {
    // One pasted answer per side supports no verdict.
    if (isPastedModel(model.choice)) throw new UserFacingError('improvement.pasted')
    const { drafts, evaluation, runStore } = this.dependencies
    const fullPlan = evaluation.planEvaluation(requireRewritableSkill(skill, drafts), model, { allowsScripts })
    const setup = runStore.listSetups(fullPlan.key).find(({ candidate }) => candidate === fullPlan.candidate.digest)
    const allResults = setup ? runStore.readReport(fullPlan.key, setup, fullPlan.cases).cases : []
    const results = allResults.filter(({ candidate }) => candidate.some(isMeasured))
    const partition = partitionFailedCases(results)
    if (partition.seenCases.length === 0)
      throw new UserFacingError(results.length > 0 ? 'improvement.noFailures' : 'improvement.noResults')
    const cases = fullPlan.cases.filter(({ testCase }) => results.some((result) => result.testCase.id === testCase.id))
    const prompt = createRewritePrompt(getSkillDocument(skill).body, partition.seenCases)
    return { plan: { ...fullPlan, cases }, prompt, results, partition }
  }
}
