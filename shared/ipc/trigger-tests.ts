import * as z from 'zod'
import type { ChangePreview } from '../changes/change.ts'
import type { Message } from '../messages/message.ts'
import type { SkillId } from '../skill/skill.ts'
import { PROVIDER_IDS, type ModelChoice, type ProviderId } from '../trigger-tests/providers.ts'
import type { ImprovementResult } from '../trigger-tests/rewriting.ts'
import type { CaseDraft, CaseView } from '../trigger-tests/suite.ts'
import type { CostEstimate, TokenUsage } from '../skill/tokens.ts'
import { MAX_RUN_COUNT } from '../trigger-tests/test-outcome.ts'
import { defineRequest, skillId } from './request.ts'

/** Never contains the API key. */
export interface ModelStatus {
  readonly model?: ModelChoice & {
    /** The recipient of the prompts. Absent if they stay on the local host. */
    readonly sentTo?: string
    /** Whether the user has reviewed the data sent to `sentTo` and consented. */
    readonly isAllowed: boolean
    /** `session` if the system has no keyring, and `lost` after such a session has ended. */
    readonly key: 'none' | 'saved' | 'session' | 'lost'
  }
  readonly runs: number
  /** The agents whose executables are installed. */
  readonly installedAgents: readonly ProviderId[]
}

/** How skills are presented to the model: `open`, `retrieval`, or one agent's listing. */
export type PromptModeId = string

export type JobKind = 'test' | 'improve' | 'suggest'

export interface JobView {
  readonly kind: JobKind
  /** Absent for a job over all skills. */
  readonly skillId?: SkillId
  readonly form: PromptModeId
  readonly isRunning: boolean
  readonly done: number
  readonly total: number
  readonly waitingUntil?: number
  readonly usage: TokenUsage
  /** The reason that the job ended early. */
  readonly stopReason?: Message
  /** The cases, of any skill, whose outcome this run changed. */
  readonly changedCases: readonly CaseView[]
  readonly improvement?: ImprovementResult
  /** Set if the replies were pasted from a chat app. */
  readonly isPasted?: boolean
}

export interface TestsView {
  readonly form: PromptModeId
  readonly forms: readonly { readonly id: PromptModeId; readonly label: Message }[]
  /** The reason that the selected agent's model receives less than the skill's full description. */
  readonly notice?: Message
  /** Whether an unsaved draft is tested instead of the saved skill. */
  readonly isDraft: boolean
  readonly cases: readonly CaseView[]
  /** The number of listed skills with no cases. */
  readonly untestedSkillCount: number
  /** The number of cases excluded because their skill is not listed in this prompt mode. */
  readonly excludedCaseCount: number
  /** The running or latest job, which may belong to another skill. */
  readonly job?: JobView
}

const shortText = z.string().max(2000)
const endpointShape = { provider: z.enum(PROVIDER_IDS), address: shortText, key: z.string().max(10_000) }
const scopeShape = { skillId: skillId.optional() }
const jobShape = {
  ...scopeShape,
  kind: z.enum(['test', 'improve', 'suggest']),
  form: shortText,
  /** `resume` continues a stopped run, fresh or not, without repeating its completed requests. */
  answers: z.enum(['reuse', 'fresh', 'resume']).optional(),
}
export type JobRequest = z.infer<z.ZodObject<typeof jobShape>>

export const triggerTestsRequests = {
  getModelStatus: defineRequest<ModelStatus>().acceptInput({}),
  /** An empty `key` means the key already stored for that address. */
  listModels: defineRequest<string[]>().acceptInput(endpointShape),
  /** Saves the model only if it passes a tool-call test. */
  connectModel: defineRequest().acceptInput({ ...endpointShape, model: shortText }),
  cancelConnection: defineRequest().acceptInput({}),
  disconnectModel: defineRequest().acceptInput({}),
  allowDataTransfer: defineRequest().acceptInput({ sentTo: shortText }),
  setTestOptions: defineRequest().acceptInput({
    runs: z.int().min(1).max(MAX_RUN_COUNT).optional(),
    form: shortText.optional(),
  }),

  /** Returns the suite of `skillId`, or all suites. */
  getTestsView: defineRequest<TestsView>().acceptInput(scopeShape),

  estimateJobCost: defineRequest<CostEstimate>().acceptInput(jobShape),
  /** Resolves when the job ends, with the suggestions for one skill, which are not yet in its suite. */
  runJob: defineRequest<{ job: JobView; suggestions?: CaseDraft[] }>().acceptInput(jobShape),
  stopJob: defineRequest().acceptInput({}),
  dismissJob: defineRequest().acceptInput({}),
  previewImprovement: defineRequest<ChangePreview>().acceptInput({ skillId }),
}

export interface TriggerTestsEvents {
  modelChanged: null
  /** Suites, results or a job's progress changed. */
  testsChanged: null
  /** A run has stored its results, which can confirm an overlap. */
  testResultsSaved: null
}
