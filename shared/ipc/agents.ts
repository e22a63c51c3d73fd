import * as z from 'zod'
import type { AgentId, AgentRoot, AgentSettings } from '../agents/agent.ts'
import type { Budget, OmittedSkill, ListingRow } from '../agents/listing.ts'
import type { Activation } from '../agents/presentation.ts'
import type { Evidence } from '../agents/traits.ts'
import type { ChangePreview } from '../changes/change.ts'
import type { Message } from '../messages/message.ts'
import type { SkillId } from '../skill/skill.ts'
import { defineRequest } from './request.ts'

export interface AgentSummary {
  readonly id: AgentId
  readonly name: string
  readonly listedCount: number
  /** The number of skills in its directories that it cannot find or load. */
  readonly failedCount: number
  readonly misreadCount: number
  readonly isOverBudget: boolean
  readonly namesOnly: boolean
}

export interface ListingRowView extends Pick<ListingRow, 'name' | 'shown' | 'fullCost' | 'description'> {
  readonly skillId: SkillId
  readonly shownLength: number
  /** The listed description differs from the one that the author wrote. */
  readonly isMisread: boolean
  /** Set if a permission rule makes the agent refuse the skill. */
  readonly blockedExplanation?: Message
  readonly canToggle: boolean
}

export interface OmittedSkillView extends Pick<OmittedSkill, 'skillId' | 'name' | 'reason'> {
  readonly explanation: Message
  readonly isIntentional: boolean
  readonly canToggle: boolean
}

/**
 * The first rows that match a search. An agent can have thousands, so the renderer receives only those that it
 * displays.
 */
export interface RowPage<Item> {
  readonly rows: readonly Item[]
  readonly matchCount: number
}

/** One color of the budget usage bar. A slice is one row, or the sum of all rows too narrow to render. */
export interface BudgetBarSegment {
  readonly kind: 'builtIn' | 'command' | 'full' | 'cut' | 'name'
  readonly count: number
  readonly share: number
  readonly slices: readonly { readonly label: Message; readonly share: number }[]
}

export interface AgentDirectoryView {
  readonly id: string
  readonly location: string
  readonly kind: AgentRoot['kind']
  readonly plugin?: string
  readonly exists: boolean
  readonly skillCount: number
}

export interface AgentView {
  readonly id: AgentId
  readonly name: string
  /** No agent is installed, so the view simulates how one would list the skills. */
  readonly isPreview: boolean
  readonly evidence: Evidence
  readonly evidenceText: Message
  readonly summary: Message
  readonly tone: 'success' | 'info' | 'warning'
  readonly budget: Budget
  readonly budgetText: Message
  /** Undefined if no model is selected, configured or recorded. */
  readonly model?: { readonly id: string; readonly source: NonNullable<AgentSettings['modelSource']> }
  readonly namesOnly: boolean
  readonly isOverBudget: boolean
  readonly bar: readonly BudgetBarSegment[]
  readonly listedCount: number
  readonly omittedCount: number
  readonly hasBuiltInText: boolean
  readonly directories: readonly AgentDirectoryView[]
  readonly unreadableFiles: readonly string[]
  readonly activation: Activation
}

const agentId = z.string().max(64)
/** The id of a project directory in the settings. */
const projectId = z.string().max(64).optional()
const contextTokens = z.int().min(1_000).max(100_000_000).optional()
export const agentScopeShape = { agentId, projectId, contextTokens }

export type AgentScope = z.infer<z.ZodObject<typeof agentScopeShape>>

const rowPageShape = { ...agentScopeShape, search: z.string().max(1_000), count: z.int().min(1) }

export const agentsRequests = {
  listAgents: defineRequest<AgentSummary[]>().acceptInput({ projectId }),
  getAgentView: defineRequest<AgentView>().acceptInput(agentScopeShape),
  getListedSkills: defineRequest<RowPage<ListingRowView>>().acceptInput(rowPageShape),
  getOmittedSkills: defineRequest<RowPage<OmittedSkillView>>().acceptInput(rowPageShape),
  /** The listing exactly as the agent's model receives it. */
  getAgentListingText: defineRequest<string>().acceptInput(agentScopeShape),
  previewCodexDescriptions: defineRequest<ChangePreview>().acceptInput({ agentId: agentId.optional() }),
  revealAgentDirectory: defineRequest().acceptInput({ folderId: z.string().max(64) }),
}
