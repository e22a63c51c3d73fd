import * as z from 'zod'
import type { AgentId } from '../agents/agent.ts'
import type { ChangePreview } from '../changes/change.ts'
import type { CellState } from '../enablement/cell.ts'
import { MAX_LABEL_CHARACTERS, MAX_SETS_PER_REQUEST } from '../enablement/labels.ts'
import type { SkillId } from '../skill/skill.ts'
import { defineRequest, skillId } from './request.ts'

/** A plugin that its agent switches only as a whole. */
export interface PluginView {
  readonly agentId: string
  readonly key: string
  readonly name: string
  readonly isEnabled: boolean
}

export interface GridView {
  readonly agents: readonly { id: AgentId; name: string }[]
  /** One state per agent. A tracked copy has no row, because it is shown in the row of its original. */
  readonly cells: Readonly<Record<SkillId, readonly CellState[]>>
}

export interface SkillSet {
  readonly name: string
  readonly skillIds: readonly SkillId[]
}

export interface SkillLabels {
  readonly sets: readonly SkillSet[]
}

const agentId = z.string().max(64)
const agentIds = z.array(agentId).min(1).max(200)
const skillIds = z.array(skillId).min(1).max(20_000)
const label = z.string().max(MAX_LABEL_CHARACTERS)
const setNames = z.array(label).max(MAX_SETS_PER_REQUEST)

export const enablementRequests = {
  getEnablementGrid: defineRequest<GridView>().acceptInput({}),
  /** `on` also shares a skill with an agent that lacks it. `only` disables every other skill of these agents. */
  previewEnablement: defineRequest<ChangePreview>().acceptInput({
    skillIds,
    agentIds,
    on: z.boolean(),
    only: z.boolean().optional(),
    /** The project whose settings are edited too, where they affect the skills. */
    projectId: z.string().max(64).optional(),
  }),
  listPlugins: defineRequest<PluginView[]>().acceptInput({}),
  previewPluginSwitch: defineRequest<ChangePreview>().acceptInput({
    agentId,
    key: z.string().max(1_000),
    on: z.boolean(),
  }),
  previewCopyUpdate: defineRequest<ChangePreview>().acceptInput({ skillId, agentId }),
  /** Without `projectId`, moves to the user-level directories. */
  previewMove: defineRequest<ChangePreview>().acceptInput({ skillIds, projectId: z.string().max(64).optional() }),
  previewBulkDelete: defineRequest<ChangePreview>().acceptInput({ skillIds }),

  listLabels: defineRequest<SkillLabels>().acceptInput({}),
  /** Adds the skills to the sets `add`, creating missing ones, and removes them from the sets `remove`. */
  previewSetMembership: defineRequest<ChangePreview>().acceptInput({ skillIds, add: setNames, remove: setNames }),
  previewSetEdit: defineRequest<ChangePreview>().acceptInput({
    name: label,
    edit: z.discriminatedUnion('kind', [
      z.strictObject({ kind: z.literal('remove'), skillIds }),
      z.strictObject({ kind: z.literal('rename'), to: label }),
      z.strictObject({ kind: z.literal('delete') }),
    ]),
  }),
}

export interface EnablementEvents {
  /** Sets or tracked copies changed. */
  labelsChanged: null
}
