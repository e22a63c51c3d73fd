import * as z from 'zod'
import type { AgentId } from '../agents/agent.ts'
import type { Message } from '../messages/message.ts'
import type { Measurement } from '../overlaps/verification.ts'
import type { SkillId } from '../skill/skill.ts'
import type { CostEstimate, TokenUsage } from '../skill/tokens.ts'
import { defineRequest, skillId } from './request.ts'

export interface SkillMatch {
  /** Absent for a skill or command that is built into an agent. */
  readonly skillId?: SkillId
  readonly name: string
  readonly score: number
}

/** The predicted selection for a request, for a set of agents or for a directory that no agent reads. */
export interface PredictedSelection {
  readonly id: string
  readonly agents: readonly AgentId[]
  /** The name of the project or directory. */
  readonly scopeName?: string
  readonly pick: SkillMatch | null
  /** The reason that the best match in the library is not selected here. */
  readonly explanation?: Message
}

export interface RequestEstimate {
  readonly request: string
  /** Ranked by full descriptions, over the entire library. */
  readonly matches: readonly SkillMatch[]
  /** Whether the first match reaches the selection threshold. */
  readonly meetsThreshold: boolean
  readonly picks: readonly PredictedSelection[]
}

export const MAX_REQUEST_LENGTH = 4_000

const agentId = z.string().max(100)
const request = z.string().max(MAX_REQUEST_LENGTH)

export const routingRequests = {
  estimateRequest: defineRequest<RequestEstimate>().acceptInput({ request }),
  /** Null if one of `agents` shows the skill's description to its model. */
  getOmissionReason: defineRequest<Message | null>().acceptInput({ skillId, agents: z.array(agentId).max(200) }),
  estimateMeasurementCost: defineRequest<CostEstimate>().acceptInput({ request }),
  /** Keyed by `PredictedSelection.id`. */
  measureRequest: defineRequest<{ picks: Record<string, Measurement>; usage: TokenUsage }>().acceptInput({ request }),
  stopMeasurement: defineRequest().acceptInput({}),
}
