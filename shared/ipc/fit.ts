import * as z from 'zod'
import type { ListingRow } from '../agents/listing.ts'
import type { ChangePreview } from '../changes/change.ts'
import type { ShorteningCheck } from '../fit/shortening-check.ts'
import type { FitSummary } from '../fit/steps.ts'
import type { Message } from '../messages/message.ts'
import type { SkillId } from '../skill/skill.ts'
import type { CostEstimate } from '../skill/tokens.ts'
import { agentScopeShape, type AgentScope } from './agents.ts'
import { defineRequest, skillId } from './request.ts'

export interface FitSkillView {
  readonly skillId: SkillId
  readonly name: string
  /** `omitted` means that even the name exceeds the budget. */
  readonly shown: ListingRow['shown'] | 'omitted'
  readonly isPinned: boolean
}

export interface FitPreview extends FitSummary {
  readonly preview: ChangePreview
}

const fitRequestShape = {
  ...agentScopeShape,
  pinnedIds: z.array(skillId),
  unpinnedIds: z.array(skillId).optional(),
  maxPercent: z.int().min(1).max(100).optional(),
  allowsDisabling: z.boolean().optional(),
}

export type FitRequest = z.infer<z.ZodObject<typeof fitRequestShape>>

const draftSchema = z.strictObject({ skillId, before: z.string(), after: z.string().max(100_000) })
const drafts = z.array(draftSchema)
const shorteningRequestShape = { ...agentScopeShape, task: z.enum(['rewrite', 'check']), drafts }

/** `before` is the saved description, and `after` the proposed one. */
export type DescriptionDraft = z.infer<typeof draftSchema>
export type ShorteningRequest = z.infer<z.ZodObject<typeof shorteningRequestShape>>

export interface ShorteningCandidate extends DescriptionDraft {
  readonly name: string
  readonly hasTests: boolean
}

export interface ShorteningJobResult {
  readonly results: readonly { readonly skillId: SkillId; readonly after: string; readonly check?: ShorteningCheck }[]
  /** Why some results are missing or not measured. */
  readonly error?: Message
}

export const fitRequests = {
  listShorteningCandidates: defineRequest<ShorteningCandidate[]>().acceptInput(agentScopeShape),
  estimateShorteningCost: defineRequest<CostEstimate>().acceptInput(shorteningRequestShape),
  /** Progress is emitted for the job `description-shortening`. */
  runShorteningTask: defineRequest<ShorteningJobResult>().acceptInput(shorteningRequestShape),
  previewShorterDescriptions: defineRequest<ChangePreview>().acceptInput({ drafts }),
  listFitSkills: defineRequest<FitSkillView[]>().acceptInput(agentScopeShape),
  findOverBudgetScope: defineRequest<AgentScope>().acceptInput({ agentId: agentScopeShape.agentId }),
  previewFit: defineRequest<FitPreview>().acceptInput(fitRequestShape),
  selectAgentModel: defineRequest().acceptInput({
    agentId: agentScopeShape.agentId,
    modelId: z.string().max(64).optional(),
  }),
}
