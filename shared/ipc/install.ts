import * as z from 'zod'
import type { AgentId } from '../agents/agent.ts'
import type { Budget } from '../agents/listing.ts'
import type { DraftSource } from '../authoring/source.ts'
import type { ChangePreview } from '../changes/change.ts'
import type { FileDiff } from '../changes/file-diff.ts'
import type { Finding } from '../checks/finding.ts'
import type { MergeConflict } from '../install/merge.ts'
import type { Message } from '../messages/message.ts'
import { MAX_SKILL_FILE_BYTES, type SkillId } from '../skill/skill.ts'
import { defineRequest, skillId } from './request.ts'

export interface SourceView {
  readonly id: string
  /** Empty for pasted text. */
  readonly label: string
  /** Other requests identify a skill by its index in this array. */
  readonly skills: readonly SourceSkillView[]
  /** Symlinks and unreadable entries outside every skill. */
  readonly skipped: readonly string[]
  readonly agents: readonly { id: AgentId; name: string; isSuggested: boolean }[]
}

export interface SourceSkillView {
  readonly name: string
  readonly description: string
  readonly path: string
  readonly fileCount: number
  readonly leftOut: readonly string[]
  readonly problem?: Message
  readonly isSuggested: boolean
}

/** The effects of installing one skill. */
export interface SkillInstallView {
  readonly index: number
  /** Differs from the name in the source under the `keep-both` policy. */
  readonly name: string
  readonly location: string
  readonly dangers: readonly Finding[]
  readonly findings: readonly Finding[]
  readonly nameConflict?: { id: SkillId; location: string; isIdentical: boolean }
  readonly needsChoice: boolean
  /** The files that are retained, replaced or removed, and the shared files that are installed with the skill. */
  readonly fileEffects: readonly Message[]
}

export interface BudgetCost extends Pick<Budget, 'unit' | 'required' | 'limit'> {
  readonly agent: AgentId
  readonly amount: number
  readonly adds: Message
  readonly afterwards: Message
  /** The number of skills that are listed in full now and would no longer be. */
  readonly crowdedOut: number
  /** New skills that this agent would not list for its model. */
  readonly unseen: readonly { name: string; why: Message }[]
}

export interface AddPreview {
  readonly additions: readonly SkillInstallView[]
  readonly costs: readonly BudgetCost[]
  readonly alsoReaches: readonly AgentId[]
}

export interface NewOverlap {
  readonly name: string
  /** The other skill is part of the same installation. */
  readonly isNew: boolean
  readonly request: string
}

export interface RegistrySearchResult {
  readonly name: string
  readonly repository: string
  readonly installs: number
}

export interface SkillSource {
  readonly label: string
  readonly link?: string
  readonly time?: string
  readonly isFromInstaller: boolean
  /** The reason that updates cannot be checked. */
  readonly uncheckableReason?: Message
}

export interface UpdateStatus {
  readonly skillId: SkillId
  readonly name: string
  readonly source: string
  readonly kind: 'current' | 'available' | 'failed'
  readonly cause?: Message
}

export interface UpdatePreview {
  readonly change: ChangePreview
  readonly merged: readonly string[]
  readonly kept: readonly string[]
  /** `diff` is from the user's version to the author's. */
  readonly conflicts: readonly (MergeConflict & { diff: FileDiff })[]
  readonly dangers: readonly Finding[]
  readonly findings: readonly Finding[]
}

const nameConflictPolicy = z.enum(['keep-both', 'replace'])
export type NameConflictPolicy = z.infer<typeof nameConflictPolicy>

const sourceId = z.uuid()
const index = z.int().min(0)
const shortText = z.string().max(300)
const installSelectionShape = {
  sourceId,
  picks: z.array(z.strictObject({ index, conflictPolicy: nameConflictPolicy.optional() })).max(20_000),
  agents: z.array(z.string().max(64)).max(200),
  /** A project's id in the settings. Without it, the user-level directories are used. */
  projectId: z.string().max(64).optional(),
}

export const installRequests = {
  /** Returns `draftSource` for a prompt or a document, and undefined if the user cancels the file dialog. */
  openSource: defineRequest<SourceView | { draftSource: DraftSource } | undefined>().acceptInput({
    from: z.discriminatedUnion('kind', [
      z.strictObject({
        kind: z.literal('text'),
        text: z.string().max(2 * MAX_SKILL_FILE_BYTES),
        skill: shortText.optional(),
      }),
      z.strictObject({ kind: z.enum(['files', 'folder']) }),
      z.strictObject({ kind: z.literal('arrived'), id: z.uuid() }),
    ]),
  }),
  /** Frees the source's memory. */
  closeSource: defineRequest().acceptInput({ sourceId }),
  stopDownloads: defineRequest().acceptInput({}),
  searchRegistry: defineRequest<RegistrySearchResult[]>().acceptInput({ query: shortText }),
  assessInstall: defineRequest<AddPreview>().acceptInput(installSelectionShape),
  /** Keyed by the skill's index. */
  getInstallOverlaps: defineRequest<{ overlaps: Record<number, NewOverlap[]>; isFinal: boolean }>().acceptInput(
    installSelectionShape,
  ),
  /** Returns the package's files or, with `against`, their diffs against that skill's files. */
  getPackageFiles: defineRequest<FileDiff[]>().acceptInput({ sourceId, index, against: skillId.optional() }),
  previewInstall: defineRequest<ChangePreview>().acceptInput({ ...installSelectionShape, acceptsDangers: z.boolean() }),

  getSkillSource: defineRequest<SkillSource | null>().acceptInput({ skillId }),
  previewSourceRemoval: defineRequest<ChangePreview>().acceptInput({ skillId }),
  /** Without `skillId`, checks every skill with a known source. */
  checkUpdates: defineRequest<UpdateStatus[]>().acceptInput({ skillId: skillId.optional() }),
  /** Returns one change for the updates among `skillIds` that have no conflict and no new danger finding. */
  previewSafeUpdates: defineRequest<{ change: ChangePreview; skillIds: SkillId[] }>().acceptInput({
    skillIds: z.array(skillId).max(10_000),
  }),
  previewUpdate: defineRequest<UpdatePreview>().acceptInput({
    skillId,
    takeTheirs: z.array(z.string().max(4_096)).max(10_000),
  }),
}

export interface InstallEvents {
  /** Files were dropped on the window or opened with the app. The id is a handle for their paths. */
  filesReceived: string
  skillsAdded: readonly SkillId[]
  sourcesChanged: null
}
