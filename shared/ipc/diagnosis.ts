import * as z from 'zod'
import type { AgentId } from '../agents/agent.ts'
import type { ChangePreview } from '../changes/change.ts'
import type { PastedCheckResult } from '../diagnosis/check-prompt.ts'
import type { Diagnosis } from '../diagnosis/diagnosis.ts'
import type { Message } from '../messages/message.ts'
import { MAX_INTENT_CHARACTERS } from '../overlaps/sentence-templates.ts'
import type { SkillId } from '../skill/skill.ts'
import { agentScopeShape } from './agents.ts'
import type { Rewording, RoutingDecision } from './overlaps.ts'
import { defineRequest, skillId } from './request.ts'
import { MAX_REPLY_CHARACTERS } from './review.ts'
import { MAX_REQUEST_LENGTH } from './routing.ts'

export interface RecentRequest {
  readonly id: string
  readonly agentId: AgentId
  readonly time: string
  readonly text: string
  readonly usedSkillNames: readonly string[]
  /** The added project that the conversation ran in. */
  readonly projectId?: string
}

/** A recent request that used no skill, although the matcher finds one that fits well. */
export interface MissedRequest extends RecentRequest {
  readonly skillId: SkillId
}

export interface DisabledPluginView {
  readonly key: string
  readonly name: string
  readonly skillNames: readonly string[]
}

export interface DiagnosisView extends Diagnosis {
  readonly skillId: SkillId
  /** The alternatives of a `ChangeCure`. Empty for a `ViewCure`. */
  readonly previews: readonly ChangePreview[]
  /** The reason that the usual cure is not available. */
  readonly cureError?: Message
  /** Present if the cure is `reword` or `write-wording`. */
  readonly rewording?: {
    readonly decision: RoutingDecision
    readonly rewordings: readonly Rewording[]
    readonly warnings: readonly Message[]
    /** The kind of request that the new sentences name. */
    readonly intent?: string
  }
}

const text = z.string().max(MAX_REQUEST_LENGTH).regex(/\S/)
const queryShape = {
  skillId,
  agentId: z.string().max(64),
  projectId: z.string().max(64).optional(),
  text,
  /** Set if `text` comes from a recorded conversation. */
  requestId: z.string().max(64).optional(),
  /** The number of cures applied so far. After one, the record no longer applies. */
  cureCount: z.int().min(0).optional(),
  /** See `RoutingDecision.intent`. */
  intent: z.string().max(MAX_INTENT_CHARACTERS).optional(),
}
export type DiagnosisQuery = z.infer<z.ZodObject<typeof queryShape>>

export const diagnosisRequests = {
  listRecentRequests: defineRequest<{ requests: RecentRequest[]; failureCount: number }>().acceptInput({}),
  listMissedRequests: defineRequest<MissedRequest[]>().acceptInput({}),
  /** The skills that fit `text` best, including those that no agent can load. */
  listLikelySkills: defineRequest<SkillId[]>().acceptInput({ text }),
  diagnoseRequest: defineRequest<DiagnosisView>().acceptInput(queryShape),
  listUnscannedPlugins: defineRequest<DisabledPluginView[]>().acceptInput(agentScopeShape),
  previewEnablePlugin: defineRequest<ChangePreview>().acceptInput({ ...agentScopeShape, key: z.string().max(1_000) }),
  keepRequestAsTest: defineRequest().acceptInput({ skillId, text, isPrivate: z.boolean() }),
  createCureCheckPrompt: defineRequest<{ id: string; text: string }>().acceptInput(queryShape),
  submitCureCheckReply: defineRequest<PastedCheckResult>().acceptInput({
    ...queryShape,
    reply: z.string().max(MAX_REPLY_CHARACTERS),
  }),
}
