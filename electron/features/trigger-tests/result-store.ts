import * as z from 'zod'
import type { PromptModeId } from '../../../shared/ipc/trigger-tests.ts'
import { memoize } from '../../../shared/memoize.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill, SkillId } from '../../../shared/skill/skill.ts'
import { findConfirmedPairs, type ConfirmedPair } from '../../../shared/trigger-tests/matrix.ts'
import {
  formatModelLabel,
  isPastedModel,
  PASTED_MODEL,
  type ModelChoice,
} from '../../../shared/trigger-tests/providers.ts'
import type { TestCase, CaseResult, CaseView, StaleReason } from '../../../shared/trigger-tests/suite.ts'
import { StoredFile } from '../../storage/stored-file.ts'
import type { SkillKeyStore } from '../../changes/history/keys.ts'
import type { Library } from '../../library/library.ts'
import type { ModelService } from '../../llm/model-service.ts'
import type { EventBus } from '../../platform/events.ts'
import type { PromptContextProvider } from './prompt-modes.ts'
import type { SuiteStore } from './suite-store.ts'
import { getPromptFingerprint } from './answer-cache.ts'
import { computeJsonHash } from './json-hash.ts'
import { filterListedCases, type PromptContext } from './prompt-context.ts'
import type { QueryResult } from './test-runner.ts'
import { createSkillKeyMapper } from './skill-keys.ts'
import { mergeChangedEntries } from '../../storage/merge-entries.ts'

const outcomeSchema = z.enum(['pass', 'fail'])
const storedResultSchema = z.object({
  time: z.number(),
  model: z.string(),
  /** `listing` is the hash of the whole prompt, and `version` is the hash of the skill's name and description. */
  listing: z.string(),
  version: z.string(),
  outcome: outcomeSchema,
  before: outcomeSchema.optional(),
  counts: z.array(z.object({ name: z.string().nullable(), key: z.string().optional(), count: z.int() })),
})
/** Keyed by `getResultKey`: skill key and case id. */
const resultsByKeySchema = z.record(z.string(), storedResultSchema)
const schema = z.object({
  /** Results for the saved skills, by prompt mode. */
  forms: z.record(z.string(), resultsByKeySchema),
  /** Results for unsaved edits, by prompt mode and then by the key of the edited skill. */
  drafts: z.record(z.string(), z.record(z.string(), resultsByKeySchema)).optional(),
})
type LabeledModel = Pick<ModelChoice, 'provider' | 'model'>
type StoredResults = z.infer<typeof schema>
type StoredResult = z.infer<typeof storedResultSchema>

const getResultKey = (key: string, caseId: string) => `${key} ${caseId}`
const getFailureKey = (
  promptMode: PromptModeId,
  promptContext: PromptContext,
  choice: LabeledModel,
  resultKey: string,
) => [promptMode, getPromptFingerprint(promptContext.fullPrompt), formatModelLabel(choice), resultKey].join(' ')

/** The app and a command may both save results, so each writes only the results that it changed since `base`. */
function mergeResults(stored: StoredResults, base: StoredResults, local: StoredResults): StoredResults {
  const forms = mergeChangedEntries(stored.forms, base.forms, local.forms, 2)
  return {
    forms,
    drafts: local.drafts ? mergeChangedEntries(stored.drafts, base.drafts, local.drafts, 3) : stored.drafts,
  }
}

export interface TestResultStoreDependencies {
  readonly filePath: string
  readonly library: Library
  readonly skillKeys: SkillKeyStore
  readonly suites: SuiteStore
  readonly models: ModelService
  readonly promptContexts: PromptContextProvider
  readonly events: EventBus
}

/** Stores the latest measured result of each case, with the hashes of the prompt and skill that it was measured on. */
export class TestResultStore {
  private readonly dependencies: TestResultStoreDependencies
  private readonly file: StoredFile<StoredResults>
  private readonly state: StoredResults
  /** The state at the last read or save, from which `save` derives this process's changes. */
  private savedState: StoredResults
  /** Keyed by `getFailureKey`. Shown until the next run or launch, and never persisted. */
  private readonly failedAttempts = new Map<string, CaseResult>()

  constructor(dependencies: TestResultStoreDependencies) {
    this.dependencies = dependencies
    this.file = new StoredFile<StoredResults>(
      dependencies.filePath,
      { version: 1, schema, initial: { forms: {} } },
      (notice) => dependencies.events.emit('noticePosted', notice),
    )
    this.state = this.file.readOrInitial()
    this.savedState = structuredClone(this.state)
  }

  /** Like `getMeasuredCases`, but substitutes the failed attempt, if any, for a missing or stale result. */
  getCasesWithResults(
    cases: readonly TestCase[],
    promptMode: PromptModeId,
    promptContext: PromptContext,
    draftSkillId?: SkillId,
  ): CaseView[] {
    const measuredCases = this.getMeasuredCases(cases, promptMode, promptContext, draftSkillId)
    const { choice } = this.dependencies.models
    if (!choice || this.failedAttempts.size === 0) return measuredCases
    const { getKeyById } = this.createKeyMapper()
    return measuredCases.map((testCase) => {
      if (testCase.result && !testCase.result.stale) return testCase
      const failedAttempt = this.failedAttempts.get(
        getFailureKey(promptMode, promptContext, choice, getResultKey(getKeyById(testCase.skillId), testCase.id)),
      )
      return { ...testCase, result: failedAttempt ?? testCase.result }
    })
  }

  /** A result is stale unless it was measured on `promptContext`, which includes the unsaved edit of `draftSkillId`. */
  getMeasuredCases(
    cases: readonly TestCase[],
    promptMode: PromptModeId,
    promptContext: PromptContext,
    draftSkillId?: SkillId,
  ): CaseView[] {
    if (cases.length === 0) return []
    this.promoteSavedDrafts(promptMode)
    const { getKeyById, getIdByKey } = this.createKeyMapper()
    const draftKey = draftSkillId && getKeyById(draftSkillId)
    return cases.map((testCase) => {
      const savedResult = this.findResult(
        promptMode,
        promptContext,
        getResultKey(getKeyById(testCase.skillId), testCase.id),
        draftKey,
      )
      if (!savedResult) return { ...testCase, result: undefined }
      const { outcome, before, time, model } = savedResult
      const counts = savedResult.counts.map(({ name, key, count }) => ({ name, skillId: getIdByKey(key), count }))
      return {
        ...testCase,
        result: {
          outcome,
          before,
          time,
          model,
          counts,
          ...(model === PASTED_MODEL.model && { isEstimate: true, isPasted: true }),
          stale: this.getStaleness(savedResult, testCase, promptContext),
        },
      }
    })
  }

  /** Returns the pairs in which, according to up-to-date results, one skill was selected for a request of the other. */
  getConfirmedPairs(): ConfirmedPair[] {
    const promptModes = Object.keys({ ...this.state.forms, ...this.state.drafts })
    const cases = promptModes.length > 0 ? this.dependencies.suites.getCases() : []
    const views = promptModes.flatMap((promptMode) => {
      const promptContext = this.dependencies.promptContexts.getCachedPromptContext(promptMode)
      return promptContext
        ? this.getMeasuredCases(filterListedCases(promptContext, cases), promptMode, promptContext)
        : []
    })
    return findConfirmedPairs(views.filter(({ result }) => !result?.isPasted && (result?.stale ?? 'model') === 'model'))
  }

  /** Returns a function that records one result and returns whether a change to the skills flipped its outcome. */
  createRecorder(
    promptMode: PromptModeId,
    promptContext: PromptContext,
    choice: LabeledModel,
    draftSkillId?: SkillId,
  ): (testCase: TestCase, answer: Pick<QueryResult, 'outcome' | 'counts' | 'cause'>) => boolean {
    this.promoteSavedDrafts(promptMode)
    const { getKeyById } = this.createKeyMapper()
    const draftKey = draftSkillId && getKeyById(draftSkillId)
    const promptFingerprint = getPromptFingerprint(promptContext.fullPrompt)
    const model = formatModelLabel(choice)
    return (testCase, { outcome, counts, cause }) => {
      const resultKey = getResultKey(getKeyById(testCase.skillId), testCase.id)
      const failureKey = getFailureKey(promptMode, promptContext, choice, resultKey)
      if (outcome === 'not-measured') {
        // Cancellation is not a failed call, so the previous result stays visible.
        if (cause?.id !== 'trial.cancelled') this.failedAttempts.set(failureKey, { outcome, counts, cause })
        return false
      }
      this.failedAttempts.delete(failureKey)
      const previousResult = this.findResult(promptMode, promptContext, resultKey, draftKey)
      // Two pasted opinions can come from different models, so a difference shows nothing about an edit.
      const sameModelResult = previousResult?.model === model && !isPastedModel(choice) ? previousResult : undefined
      const results = this.getWritableResults(promptMode, draftKey)
      const isSamePrompt = sameModelResult?.listing === promptFingerprint
      results[resultKey] = {
        time: Date.now(),
        model,
        listing: promptFingerprint,
        version: getSkillVersion(promptContext.skills.get(testCase.skillId)),
        outcome,
        before: isSamePrompt ? sameModelResult.before : sameModelResult?.outcome,
        counts: counts.map(({ name, skillId, count }) => ({ name, key: skillId && getKeyById(skillId), count })),
      }
      return sameModelResult !== undefined && !isSamePrompt && sameModelResult.outcome !== outcome
    }
  }

  save(): void {
    const resultKeys = new Set(this.dependencies.suites.listStoredCaseIds().map(([key, id]) => getResultKey(key, id)))
    const drafts = Object.values(this.state.drafts ?? {}).flatMap((resultsByDraftKey) =>
      Object.values(resultsByDraftKey),
    )
    for (const results of [...Object.values(this.state.forms), ...drafts]) {
      for (const resultKey of Object.keys(results)) if (!resultKeys.has(resultKey)) delete results[resultKey]
    }
    this.file.update((stored) => mergeResults(stored, this.savedState, this.state))
    this.savedState = structuredClone(this.state)
    this.dependencies.events.emit('testResultsSaved', null)
  }

  private createKeyMapper() {
    return createSkillKeyMapper(this.dependencies.library.state, this.dependencies.skillKeys)
  }

  /**
   * If the draft has no result for `promptContext`, falls back to the saved skill's result and then to the draft's last
   * result.
   */
  private findResult(
    promptMode: PromptModeId,
    promptContext: PromptContext,
    resultKey: string,
    draftKey?: string,
  ): StoredResult | undefined {
    const draft = draftKey ? this.state.drafts?.[promptMode]?.[draftKey]?.[resultKey] : undefined
    return draft?.listing === getPromptFingerprint(promptContext.fullPrompt)
      ? draft
      : (this.state.forms[promptMode]?.[resultKey] ?? draft)
  }

  private getWritableResults(promptMode: PromptModeId, draftKey?: string): Record<string, StoredResult> {
    if (!draftKey) return (this.state.forms[promptMode] ??= {})
    const resultsByDraftKey = ((this.state.drafts ??= {})[promptMode] ??= {})
    return (resultsByDraftKey[draftKey] ??= {})
  }

  /** Once an edit is saved, moves the results that were measured on it to the saved skills' results. */
  private promoteSavedDrafts(promptMode: PromptModeId): void {
    const resultsByDraftKey = this.state.drafts?.[promptMode]
    const promptContext = resultsByDraftKey && this.dependencies.promptContexts.getCachedPromptContext(promptMode)
    if (!promptContext) return
    for (const results of Object.values(resultsByDraftKey)) {
      for (const [resultKey, result] of Object.entries(results)) {
        if (result.listing !== getPromptFingerprint(promptContext.fullPrompt)) continue
        this.getWritableResults(promptMode)[resultKey] = result
        delete results[resultKey]
      }
    }
  }

  private getStaleness(
    savedResult: StoredResult,
    { skillId }: TestCase,
    promptContext: PromptContext,
  ): StaleReason | undefined {
    if (getPromptFingerprint(promptContext.fullPrompt) !== savedResult.listing) {
      return getSkillVersion(promptContext.skills.get(skillId)) === savedResult.version ? 'rivals' : 'edited'
    }
    const { choice } = this.dependencies.models
    return choice && formatModelLabel(choice) !== savedResult.model ? 'model' : undefined
  }
}

const getMetadataHash = memoize((skill: Skill) =>
  computeJsonHash([getSkillDocument(skill).name, getSkillDocument(skill).description]),
)
const getSkillVersion = (skill?: Skill) => (skill ? getMetadataHash(skill) : '')
