import * as z from 'zod'
import type { AgentId } from '../agents/agent.ts'
import type { ChangePreview } from '../changes/change.ts'
import type { Finding } from '../checks/finding.ts'
import type { Message } from '../messages/message.ts'
import { defineRequest, skillId } from './request.ts'

/** The status of one skill in one agent. */
export interface AgentSkillStatus {
  readonly agentId: AgentId
  readonly agentName: string
  readonly state: 'full' | 'shortened' | 'name-only' | 'misread' | 'off' | 'unseen'
  readonly explanation: Message
  /** Whether this was tested against the real agent, and which version. */
  readonly evidence: Message
  /** Absent if the skill cannot be disabled, or could not be listed anyway. */
  readonly isEnabled?: boolean
  /** Set on an additional status for a project whose own settings disable or block the skill. */
  readonly project?: { readonly id: string; readonly name: string }
}

export interface SkillOverview {
  /** Sorted by descending severity, including tips. */
  readonly findings: readonly Finding[]
  readonly dismissedErrors: readonly Finding[]
  readonly agentStatuses: readonly AgentSkillStatus[]
  /** The installed agents that scan none of the skill's locations. */
  readonly agentsWithoutAccess: readonly string[]
  /** The other paths that resolve to the skill. */
  readonly links: readonly string[]
  readonly fileCount: number
  readonly tokens: { readonly always: number; readonly onUse: number }
}

const findingKey = z.string().max(200_000)

export const checksRequests = {
  getSkillOverview: defineRequest<SkillOverview>().acceptInput({ skillId }),
  /** Returns one preview for each available fix. */
  previewFixes: defineRequest<ChangePreview[]>().acceptInput({ findingKey }),
  previewFixAll: defineRequest<ChangePreview>().acceptInput({}),
  previewSkillToggle: defineRequest<ChangePreview>().acceptInput({
    skillId,
    agentId: z.string().max(64),
    on: z.boolean(),
    projectId: z.string().max(64).optional(),
  }),
  setFindingsDismissed: defineRequest().acceptInput({ keys: z.array(findingKey).max(20_000), dismissed: z.boolean() }),
  listDismissedFindings: defineRequest<Finding[]>().acceptInput({}),
}
