import { createDraftingPrompt, parseDraftedCases } from '../../../shared/evaluation/case-drafting.ts'
import { DEFAULT_OUTPUT_RUNS, type CaseDefinition } from '../../../shared/evaluation/case.ts'
import { computeDollars, findPrice, type PricedEstimate } from '../../../shared/evaluation/prices.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { estimateTokens, ZERO_USAGE } from '../../../shared/skill/tokens.ts'
import { isPastedModel } from '../../../shared/trigger-tests/providers.ts'
import type { History } from '../../changes/history/history.ts'
import type { Model } from '../../llm/model.ts'
import type { EventBus } from '../../platform/events.ts'
import type { JobRunner } from '../../platform/job-runner.ts'
import type { DraftStore } from '../editor/draft-store.ts'
import type { OutputCaseStore } from './case-store.ts'
import type { EvaluationPlan, EvaluationResult, Evaluator } from './evaluator.ts'
import { formatFile, listReferences } from './provider-runner.ts'
import { createAnswerRunner } from './runner-factory.ts'
import { createFileContent, createSkillSnapshot, readInstructions } from './skill-files.ts'
import { readSkillFiles, readVersionSnapshot, type FileMap } from './skill-files.ts'
import { computeCaseId } from './suites-file.ts'
import { MAX_READ_BYTES } from './workspace.ts'

const EXPECTED_DRAFTING_REPLY_TOKENS = 1500
const MAX_DRAFTING_REPLY_TOKENS = 8000

export interface EvaluationServiceDependencies {
  readonly history: History
  /** Undefined on the command line, which tests the files on disk. */
  readonly drafts?: DraftStore
  readonly caseStore: OutputCaseStore
  readonly evaluator: Evaluator
  readonly jobRunner: JobRunner
  readonly events: EventBus
}

export interface EvaluationOptions {
  readonly runCount?: number
  /** Undefined compares with no skill. */
  readonly baselineVersionId?: string
  readonly isFresh?: boolean
  /** The user's consent for an installed agent to run scripts. */
  readonly allowsScripts?: boolean
}

/** A draft that no agent has, and that therefore has no directory and no history. */
export interface UnpublishedSkill {
  /** Its cases and runs are stored under this. */
  readonly storageKey: string
  readonly name: string
  readonly files: FileMap
}
export type TestedSkill = Skill | UnpublishedSkill
export const isUnpublished = (skill: TestedSkill) => 'storageKey' in skill

/** Plans and runs the output tests of a skill. */
export class EvaluationService {
  private readonly dependencies: EvaluationServiceDependencies

  constructor(dependencies: EvaluationServiceDependencies) {
    this.dependencies = dependencies
  }

  getStorageKey(skill: TestedSkill): string {
    return isUnpublished(skill) ? skill.storageKey : this.dependencies.history.keys.getKey(skill.path)
  }

  /** Returns the files of `skill` with its unsaved edits applied, and its cases. */
  loadSkill(skill: TestedSkill) {
    const key = this.getStorageKey(skill)
    const unsavedFiles = (isUnpublished(skill) ? [] : (this.dependencies.drafts?.listSkillDrafts(skill) ?? [])).map(
      ({ file, text }) => [file, createFileContent(text)] as const,
    )
    const files: FileMap = new Map([...(isUnpublished(skill) ? skill.files : readSkillFiles(skill)), ...unsavedFiles])
    const { cases, shippedError } = this.dependencies.caseStore.loadCases(key, files)
    return {
      key,
      snapshot: createSkillSnapshot(files),
      isDraft: unsavedFiles.length > 0,
      cases,
      enabledCases: cases.filter(({ testCase }) => !testCase.isDisabled),
      shippedError,
    }
  }

  /** Refuses to overwrite the checklist of any case but `replacedCaseId`. */
  saveCases(skill: TestedSkill, definitions: readonly CaseDefinition[], replacedCaseId?: string): void {
    const { key, cases } = this.loadSkill(skill)
    const casesById = new Map(cases.map(({ testCase }) => [testCase.id, testCase]))
    if (definitions.map(computeCaseId).some((id) => casesById.has(id) && !replacedCaseId?.startsWith(id)))
      throw new UserFacingError('evaluation.case.duplicate')
    this.dependencies.caseStore.saveCases(key, definitions, casesById.get(replacedCaseId ?? ''))
  }

  planEvaluation(skill: TestedSkill, model: Model, options: EvaluationOptions): EvaluationPlan {
    const { key, snapshot, enabledCases: cases, shippedError } = this.loadSkill(skill)
    if (shippedError) throw new UserFacingError(shippedError.id, shippedError.values)
    readInstructions(snapshot)
    if (cases.length === 0) throw new UserFacingError('evaluation.noCases')
    const { baselineVersionId: versionId } = options
    const baseline =
      versionId === undefined ? undefined : readVersionSnapshot(this.dependencies.history, key, versionId)
    const runCount = isPastedModel(model.choice) ? 1 : (options.runCount ?? DEFAULT_OUTPUT_RUNS)
    return {
      ...options,
      runCount,
      key,
      cases,
      candidate: snapshot,
      baseline,
      runner: createAnswerRunner(model, options.allowsScripts),
      judge: model,
    }
  }

  runEvaluation(plan: EvaluationPlan): Promise<EvaluationResult> {
    const { jobRunner, evaluator, events } = this.dependencies
    const emitChange = () => events.emit('outputTestsChanged', null)
    const result = jobRunner.runJob('output-test', (context) => evaluator.evaluate(plan, context))
    emitChange()
    return result.finally(emitChange)
  }

  estimateDraftingCost(skill: TestedSkill, model: Model): PricedEstimate {
    const { system, request } = this.createDraftingPrompt(skill)
    const [inputTokens, outputTokens] = [estimateTokens(system + request).expected, EXPECTED_DRAFTING_REPLY_TOKENS]
    const dollars = computeDollars({ ...ZERO_USAGE, inputTokens, outputTokens }, findPrice(model.choice))
    return { calls: 1, mostCalls: 1, tokens: inputTokens + outputTokens, dollars }
  }

  /** Returns suggestions, and saves nothing. */
  draftCases(skill: TestedSkill, model: Model): Promise<CaseDefinition[]> {
    const prompt = { ...this.createDraftingPrompt(skill), maxReplyTokens: MAX_DRAFTING_REPLY_TOKENS }
    return this.dependencies.jobRunner.runJob('output-case-drafting', async ({ signal }) =>
      parseDraftedCases((await model.sendPrompt(prompt, { signal })).text),
    )
  }

  private createDraftingPrompt(skill: TestedSkill) {
    const { snapshot, cases } = this.loadSkill(skill)
    const existingPrompts = cases.map(({ testCase }) => testCase.prompt)
    const referenceNames = new Set(listReferences(snapshot))
    // A skill's rules are often in its references.
    const references = [...snapshot.files]
      .filter(([name, { size }]) => referenceNames.has(name) && size <= MAX_READ_BYTES)
      .map(formatFile)
    return createDraftingPrompt([readInstructions(snapshot), ...references].join('\n\n'), existingPrompts)
  }
}
