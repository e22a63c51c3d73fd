import * as z from 'zod'
import type { AgentId } from '../agents/agent.ts'
import type { ChangePreview } from '../changes/change.ts'
import type { Finding } from '../checks/finding.ts'
import type { DraftFix } from '../checks/fixes.ts'
import type { Message } from '../messages/message.ts'
import type { SkillId } from '../skill/skill.ts'
import { defineRequest, skillId } from './request.ts'

/**
 * Only the `text` kind is editable. Its `text` is the entire file, with any byte-order mark and the original line
 * endings.
 */
export type FileContents =
  | { readonly kind: 'text'; readonly text: string }
  /** Not UTF-8, so saving this text would not reproduce the original bytes. */
  | { readonly kind: 'other-encoding'; readonly text: string }
  | { readonly kind: 'image'; readonly url: string; readonly size: number }
  | { readonly kind: 'binary' | 'too-large'; readonly size: number }
  | { readonly kind: 'link'; readonly target: string }
  | { readonly kind: 'missing' | 'unreadable' }

/** Unsaved edits to one file. `base` is the text before the edits. */
export interface DraftText {
  readonly base: string
  readonly text: string
}

export interface OpenedFile {
  /** The skill's stable key, under which drafts persist even after the skill is deleted. */
  readonly key: string
  readonly directoryName: string
  /** The file name as spelled on disk. */
  readonly fileName: string
  readonly contents: FileContents
  readonly draft?: DraftText
}

export interface DraftSummary {
  readonly key: string
  readonly file: string
  readonly skillName: string
  /** Absent if the skill no longer exists. */
  readonly skillId?: SkillId
}

export interface DraftFinding {
  readonly finding: Finding
  readonly fixes: readonly DraftFix[]
}

export interface FileEntry {
  readonly file: string
  /** Absent for a file that exists only as a draft. */
  readonly size?: number
  readonly isSkillFile: boolean
}

/** A directory in which a new skill can be created. */
export interface SkillDestination {
  readonly id: string
  readonly label: Message
  readonly location: string
  readonly agents: readonly AgentId[]
}

/**
 * How one installed agent accesses a skill. `own` means that the skill directory itself is in a root that the agent
 * scans.
 */
export interface AgentAccess {
  readonly agentId: AgentId
  readonly accessKind: 'own' | 'link' | 'none'
  readonly location: string
  /** The other agents that would gain or lose access together with this one. */
  readonly coupledAgents: readonly AgentId[]
}

/** Far above the maximum file size, so that an oversized paste is still stored as a draft. */
const MAX_DRAFT_CHARACTERS = 20_000_000

const text = z.string().max(MAX_DRAFT_CHARACTERS)
/** Relative to the skill. `SKILL.md` denotes the skill file, regardless of its name on disk. */
const file = z.string().max(1_000)
const name = z.string().max(1_000)
const key = skillId
const destinationId = z.string().max(64)

export const editorRequests = {
  openFile: defineRequest<OpenedFile>().acceptInput({ skillId, file }),
  checkDraft: defineRequest<DraftFinding[]>().acceptInput({ skillId, file, text }),
  /** Without `base`, overwrites the file on disk, whose content history retains. */
  previewSave: defineRequest<ChangePreview>().acceptInput({ skillId, file, text, base: text.optional() }),
  /** Stores the draft's text in history, then deletes the draft. */
  archiveDraft: defineRequest().acceptInput({ skillId, file, text }),

  /** A draft whose `text` equals its `base` is deleted. */
  saveDraft: defineRequest().acceptInput({ key, file, skillName: name, base: text, text }),
  listDrafts: defineRequest<DraftSummary[]>().acceptInput({}),
  readDraft: defineRequest<DraftText>().acceptInput({ key, file }),

  listFiles: defineRequest<{ files: FileEntry[]; isComplete: boolean }>().acceptInput({ skillId }),
  previewNewFile: defineRequest<ChangePreview>().acceptInput({ skillId, file }),
  /** Returns undefined if the user cancels the file dialog. */
  previewFileImport: defineRequest<ChangePreview | undefined>().acceptInput({ skillId }),
  previewFileRename: defineRequest<ChangePreview>().acceptInput({ skillId, file, to: file }),
  previewFileDelete: defineRequest<ChangePreview>().acceptInput({ skillId, file }),
  revealFile: defineRequest().acceptInput({ skillId, file }),

  /** The default is first: the root that contains `near`, or one that every installed agent scans. */
  listDestinations: defineRequest<SkillDestination[]>().acceptInput({ near: skillId.optional() }),
  /** The current name of `skillId` does not count as a conflict. */
  suggestName: defineRequest<string>().acceptInput({ title: name, skillId: skillId.optional() }),
  previewSkillCopy: defineRequest<ChangePreview>().acceptInput({ skillId, name, destinationId }),
  previewSkillFromDraft: defineRequest<ChangePreview>().acceptInput({ key, name, destinationId }),
  previewSkillRename: defineRequest<ChangePreview>().acceptInput({ skillId, name }),
  previewSkillDelete: defineRequest<ChangePreview>().acceptInput({ skillId }),
  listAgentAccess: defineRequest<AgentAccess[]>().acceptInput({ skillId }),
  previewAgentAccess: defineRequest<ChangePreview>().acceptInput({
    skillId,
    agentId: z.string().max(100),
    hasAccess: z.boolean(),
  }),
}

export interface EditorEvents {
  /** A draft was created or deleted. */
  draftsChanged: null
  skillCreated: SkillId
  skillMoved: { from: SkillId; to: SkillId }
}
