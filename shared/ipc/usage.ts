import type { SkillId } from '../skill/skill.ts'
import type { AgentUsage } from '../usage/wording.ts'
import { agentScopeShape } from './agents.ts'
import { defineRequest, skillId } from './request.ts'

export type { AgentUsage }

export interface UsageView {
  readonly agents: readonly AgentUsage[]
  /** The counts are partial, because some transcripts are not yet indexed. */
  readonly isIndexing: boolean
}

export interface UnusedSkills {
  readonly since: string
  readonly activeDays: number
  /** `isTruncated` means that the agent lists only part of the description, which may be why the skill is unused. */
  readonly skills: readonly { skillId: SkillId; name: string; isTruncated: boolean }[]
}

export interface RelatedSkill {
  readonly skillId: SkillId
  readonly name: string
  readonly isRequired: boolean
}

export const usageRequests = {
  getSkillUsage: defineRequest<UsageView>().acceptInput({ skillId }),
  getSkillCalls: defineRequest<{ callees: RelatedSkill[]; callers: RelatedSkill[] }>().acceptInput({ skillId }),
  getUnusedSkills: defineRequest<UnusedSkills | null>().acceptInput(agentScopeShape),
}

export interface UsageEvents {
  usageChanged: null
}
