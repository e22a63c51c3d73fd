import * as z from 'zod'
import type { AgentId } from '../agents/agent.ts'
import type { ChangePreview } from '../changes/change.ts'
import type { MatcherStatus, TextRange } from '../matching/matching.ts'
import type { Message } from '../messages/message.ts'
import { MAX_INTENT_CHARACTERS } from '../overlaps/sentence-templates.ts'
import { MAX_OVERLAP_GROUP_SIZE, type OverlapGroup } from '../overlaps/overlap-groups.ts'
import type { Cluster } from '../overlaps/clusters.ts'
import type { OverlapPair } from '../overlaps/pair.ts'
import type { Measurement, VerificationRow } from '../overlaps/verification.ts'
import { MAX_SKILL_FILE_BYTES, type SkillId } from '../skill/skill.ts'
import type { CostEstimate, TokenUsage } from '../skill/tokens.ts'
import { defineRequest, skillId } from './request.ts'
import { MAX_REQUEST_LENGTH } from './routing.ts'

export interface OverlapsView {
  /** Sorted by descending severity. */
  readonly pairs: readonly OverlapPair[]
  /** The pairs that the user accepted ("either is fine"). */
  readonly accepted: readonly OverlapPair[]
}

export interface OverlapMap extends OverlapsView {
  readonly clusters: readonly (Cluster & { readonly topic: Message })[]
}

/**
 * The groups that overlap cards show. Copies and name conflicts are excluded, because they are already reported as
 * findings.
 */
export interface OverlapGroupList {
  readonly count: number
  readonly topGroups: readonly OverlapGroup[]
}

export interface SkillOverlapList extends OverlapGroupList {
  /** The highest-scoring pairs whose only evidence is similarity. */
  readonly relatedPairs: readonly OverlapPair[]
}

export interface OverlapsSummary extends OverlapGroupList {
  /** The most recent pair to appear since launch. Transient pairs during indexing are ignored. */
  readonly newestPair?: Pick<OverlapPair, 'a' | 'b'>
}

export interface OverlapGroupMember {
  readonly skillId: SkillId
  readonly name: string
  readonly description: string
  /** The phrases that overlap with another member. */
  readonly ranges: readonly TextRange[]
}

export interface OverlapGroupView {
  readonly members: readonly OverlapGroupMember[]
  /** A request that matches all members. Empty if they have no descriptions. */
  readonly request: string
  /** The agents that load them together. */
  readonly agents: readonly AgentId[]
}

export interface OverlapTrend {
  readonly skillId: SkillId
  /**
   * Relative to the saved description: newly overlapping, still overlapping, more similar but not overlapping, or no
   * longer overlapping.
   */
  readonly trend: 'new' | 'still' | 'closer' | 'clear'
}

/** One description, as saved and as proposed. */
export interface Rewording {
  readonly skillId: SkillId
  readonly before: string
  readonly after: string
}

/** The user's answer to "Which one should handle this?". A null `winner` means that no skill should. */
export interface RoutingDecision {
  readonly request: string
  readonly winner: SkillId | null
  readonly losers: SkillId[]
  /** The author's sentences whose deletion the user has accepted. */
  readonly deletedSentences?: string[]
  /** The agent whose listing verification uses. */
  readonly agentId?: AgentId
  /** Whether `request` comes from a private conversation. */
  readonly isPrivate?: boolean
  /** The kind of request, as the user typed or reviewed it. It replaces the phrase derived from `request`. */
  readonly intent?: string
}

/** What saving a set of rewordings would affect. */
export interface RewordingPrediction {
  readonly warnings: readonly Message[]
  /** The author's sentences that contradict the decision, and that stay unless the user accepts their deletion. */
  readonly opposingSentences: readonly { readonly name: string; readonly sentence: string }[]
  /** The names of the reworded skills that have no recorded source. */
  readonly untrackedNames: readonly string[]
  /** Whether no agent would send the changed text to its model. */
  readonly isHidden: boolean
  readonly skills: readonly {
    readonly skillId: SkillId
    /** In characters. */
    readonly limit?: number
    /** The agents whose listing does not include the changed part of the description. */
    readonly unaffectedAgents: readonly AgentId[]
  }[]
  /** Every agent that loads a reworded skill. */
  readonly agents: readonly AgentId[]
}

export type { Measurement, VerificationRow }

export interface VerificationResult {
  readonly changeId: string
  /** The agent whose listing the model received. */
  readonly agent?: AgentId
  readonly rows: readonly VerificationRow[]
  /** The reason that the paraphrases are missing from `rows`. */
  readonly paraphraseError?: Message
  /** Present once the verification has finished. */
  readonly usage?: TokenUsage
}

/** A resolution other than rewording, with its effect on each agent. Without `preview` it cannot be applied. */
export interface RemovalPreview {
  readonly preview?: ChangePreview
  readonly effects: readonly { readonly isWarning: boolean; readonly text: Message }[]
}

export interface BatchResolutionPreview {
  readonly preview: ChangePreview
  /** For each decision, the id that `verifyResolution` takes once `preview` is applied. */
  readonly resolutionIds: readonly string[]
}

const skillIds = z.array(skillId).min(1).max(MAX_OVERLAP_GROUP_SIZE)
const agentId = z.string().max(100)
const skillText = z.string().max(MAX_SKILL_FILE_BYTES)

const request = z.string().max(MAX_REQUEST_LENGTH)
const routingDecisionSchema = z.strictObject({
  request: request.regex(/\S/),
  winner: skillId.nullable(),
  losers: z.array(skillId).max(MAX_OVERLAP_GROUP_SIZE),
  deletedSentences: z.array(skillText).max(100).optional(),
  agentId: agentId.optional(),
  isPrivate: z.boolean().optional(),
  intent: z.string().max(MAX_INTENT_CHARACTERS).optional(),
})
const changeId = z.uuid()
const rewordings = z
  .array(z.strictObject({ skillId, before: skillText, after: skillText }))
  .max(MAX_OVERLAP_GROUP_SIZE + 1)

export const overlapsRequests = {
  /** Restarts the `overlapsChanged` and `matcherStatusChanged` events. */
  subscribeToOverlaps: defineRequest().acceptInput({}),
  /** Null until the first `overlapsChanged` event. Without `agent`, covers all agents. */
  getOverlapMap: defineRequest<OverlapMap | null>().acceptInput({ agent: agentId.optional() }),
  listAcceptedOverlaps: defineRequest<readonly OverlapPair[]>().acceptInput({}),
  getOverlapGroups: defineRequest<SkillOverlapList>().acceptInput({ skillId }),
  /** Null if no pair of `skillIds` was flagged. */
  findWorstPair: defineRequest<OverlapPair | null>().acceptInput({ skillIds }),
  explainOverlapGroup: defineRequest<OverlapGroupView>().acceptInput({ skillIds }),
  setOverlapAccepted: defineRequest().acceptInput({ skillIds, isAccepted: z.boolean() }),
  /** The editable skills, losers first. */
  suggestRewordings: defineRequest<Rewording[]>().acceptInput({ decision: routingDecisionSchema }),
  predictRewordingEffects: defineRequest<RewordingPrediction>().acceptInput({
    decision: routingDecisionSchema,
    rewordings,
  }),
  previewRewordings: defineRequest<ChangePreview>().acceptInput({ decision: routingDecisionSchema, rewordings }),
  /** Plans `decisions` in order, as one change. Rejects decisions that contradict each other or cannot be expressed. */
  previewBatchResolution: defineRequest<BatchResolutionPreview>().acceptInput({
    decisions: z.array(routingDecisionSchema).min(1).max(100),
  }),
  estimateRewordingCost: defineRequest<CostEstimate>().acceptInput({ decision: routingDecisionSchema }),
  generateRewordings: defineRequest<Rewording[]>().acceptInput({ decision: routingDecisionSchema }),
  generateIntent: defineRequest<string>().acceptInput({ decision: routingDecisionSchema }),
  estimateDraftVerificationCost: defineRequest<CostEstimate>().acceptInput({
    decision: routingDecisionSchema,
    rewordings,
  }),
  estimateVerificationCost: defineRequest<CostEstimate>().acceptInput({ changeId }),
  /** For an applied change from `previewRewordings`. Partial results are emitted as `verificationUpdated` events. */
  verifyResolution: defineRequest<VerificationResult>().acceptInput({ changeId }),
  previewSkillDisable: defineRequest<RemovalPreview>().acceptInput({ skillId, competitorIds: skillIds }),
  previewDuplicateRemoval: defineRequest<RemovalPreview>().acceptInput({ keep: skillId, remove: skillId }),
  saveMapImage: defineRequest<boolean>().acceptInput({
    format: z.enum(['png', 'svg']),
    bytes: z.instanceof(Uint8Array),
  }),
  getOverlapTrends: defineRequest<OverlapTrend[]>().acceptInput({ skillId, name: skillText, description: skillText }),
}

export interface OverlapsEvents {
  /** Emitted whenever a name, a description or a pair changes. */
  overlapsChanged: OverlapsSummary
  /** Emitted when a resolution is saved, verified or undone. */
  resolutionsChanged: null
  matcherStatusChanged: MatcherStatus
  /**
   * Progress only. Events and responses use separate channels, so one can arrive after `verifyResolution` has returned.
   */
  verificationUpdated: VerificationResult
}
