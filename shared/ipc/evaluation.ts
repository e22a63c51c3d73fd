import * as z from 'zod'
import type { Version } from '../changes/version.ts'
import { caseDefinitionSchema, type CaseDefinition, type OutputCase, type TextFile } from '../evaluation/case.ts'
import type { Price, PricedEstimate } from '../evaluation/prices.ts'
import type { CaseResult, EvaluationSummary } from '../evaluation/report.ts'
import type { Verdict } from '../evaluation/verdict.ts'
import type { Message } from '../messages/message.ts'
import type { SkillId } from '../skill/skill.ts'
import type { JobState } from './jobs.ts'
import { defineRequest, skillId as installedSkillId } from './request.ts'

export interface OutputResultView {
  /** The start of the evaluation, which also identifies it. */
  readonly time: string
  readonly modelLabel: string
  readonly price?: Price
  readonly baselineVersionId?: string
  /** The skill has changed since. */
  readonly isStale: boolean
  /** Some runs have not been attempted or graded, because the test was stopped or its cases changed. */
  readonly hasPendingRuns: boolean
  readonly summary: EvaluationSummary
  readonly notes: readonly Message[]
  readonly cases: readonly (Pick<CaseResult, 'verdict' | 'passRate' | 'baselinePassRate'> & {
    readonly id: string
    readonly cause?: Message
    /** The first script of the tested skill that failed, hung or flooded the context. */
    readonly scriptProblem?: Message
  })[]
}

export interface OutputTestsView {
  readonly cases: readonly OutputCase[]
  /** The reason that `evals/evals.json` cannot be read. */
  readonly shippedError?: Message
  readonly isDraft: boolean
  /** False for a new skill's draft, which the editor cannot open. */
  readonly isPublished: boolean
  /** The versions that differ from the tested files, newest first. */
  readonly baselineVersions: readonly Pick<Version, 'id' | 'title' | 'label'>[]
  readonly result?: OutputResultView
  /** The running test, which may be another skill's. */
  readonly job?: JobState
}

export interface SkillOutputResult {
  readonly skillId: SkillId
  readonly verdict: Verdict
  readonly baselineVersionId?: string
  readonly isStale: boolean
  readonly isComplete: boolean
}

export interface VersionOutputResult {
  readonly versionId: string
  readonly summary: EvaluationSummary
  /** The comparison with the nearest earlier version that has results. */
  readonly change?: { readonly verdict: Verdict; readonly sinceVersionId: string }
}

/** An installed skill, or an unpublished draft. */
const skillId = z.union([installedSkillId, z.uuid()])
const caseId = z.string().max(100)
const runOptions = { skillId, baselineVersionId: z.string().max(20).optional(), isFresh: z.boolean().optional() }
const caseResultAddress = { skillId, time: z.string(), caseId }

export const evaluationRequests = {
  getOutputTests: defineRequest<OutputTestsView>().acceptInput({ skillId }),
  getOutputCaseResult: defineRequest<CaseResult | null>().acceptInput(caseResultAddress),
  listOutputResults: defineRequest<SkillOutputResult[]>().acceptInput({}),
  listVersionOutputResults: defineRequest<VersionOutputResult[]>().acceptInput({ skillId: installedSkillId }),

  saveOutputCases: defineRequest().acceptInput({
    skillId,
    cases: z.array(caseDefinitionSchema),
    replacedCaseId: caseId.optional(),
  }),
  removeOutputCase: defineRequest().acceptInput({ skillId, caseId }),
  setOutputCasesDisabled: defineRequest().acceptInput({ skillId, caseIds: z.array(caseId), isDisabled: z.boolean() }),
  /** Opens a file dialog, and returns the text of the chosen files, with what their conversion left out. */
  pickOutputInputs: defineRequest<(TextFile & { omissions: readonly Message[] })[]>().acceptInput({}),
  estimateOutputDrafting: defineRequest<PricedEstimate>().acceptInput({ skillId }),
  draftOutputCases: defineRequest<CaseDefinition[]>().acceptInput({ skillId }),

  estimateOutputTests: defineRequest<PricedEstimate>().acceptInput(runOptions),
  /** Resolves when the job `output-test` ends. */
  runOutputTests: defineRequest().acceptInput({ ...runOptions, allowsScripts: z.boolean().optional() }),
  /** An undefined `passed` restores the automatic grade. */
  overrideOutputGrade: defineRequest().acceptInput({
    ...caseResultAddress,
    side: z.enum(['candidate', 'baseline']),
    runIndex: z.int().min(0),
    check: z.string(),
    passed: z.boolean().optional(),
  }),
  /** Returns the display path of the new directory, or null if the dialog was canceled. */
  exportOutputTests: defineRequest<string | null>().acceptInput({ skillId }),
}

export interface EvaluationEvents {
  /** The cases or the results of an output test changed. */
  outputTestsChanged: null
}
