import * as z from 'zod'
import type { AgentId } from '../agents/agent.ts'
import type { UploadStatus } from '../agents/chat-apps.ts'
import type { Finding } from '../checks/finding.ts'
import type { CommandId } from '../commands.ts'
import type { Language, Message } from '../messages/message.ts'
import { preferencesShape, type Settings } from '../settings.ts'
import type { LabeledSkill } from '../skill/label.ts'
import type { RootKind, SkillId } from '../skill/skill.ts'
import { defineRequest, skillId } from './request.ts'

export interface SourceSummary {
  /** `collection` is a directory of skills inside a root, whose origin is not recorded. */
  readonly kind: 'repository' | 'file' | 'collection'
  readonly id: string
  readonly name: string
}

export interface SkillSummary extends LabeledSkill {
  readonly id: SkillId
  /** For display, with bidirectional control characters escaped. */
  readonly name: string
  readonly description: string
  /** For display only, with `~` for the home directory. */
  readonly location: string
  readonly agents: readonly AgentId[]
  readonly origin: RootKind
  /** The plugin or project that it belongs to. */
  readonly originName?: string
  /** The project's path, for display only. */
  readonly project?: string
  readonly source?: SourceSummary
  readonly readOnly: boolean
  /** Set for a chat app's copy of an upload, which an editable copy of the same name replaces. */
  readonly isAccountCopy?: boolean
  /** One per chat app that the skill is meant for. */
  readonly uploads?: readonly UploadStatus[]
  /** Set if no agent offers the skill to its model or to the user. */
  readonly isUnused?: boolean
  /** Whether there is a skill file to open. */
  readonly hasFile: boolean
  /** `dismissed` means that the skill has no inbox finding, but has a dismissed error. */
  readonly status: 'error' | 'warning' | 'dismissed' | 'fine'
  /** Changes whenever anything inside the skill directory changes. */
  readonly revision: number
}

export interface DirectoryView {
  readonly id: string
  readonly kind: 'project' | 'custom' | 'home'
  /** Set for a home directory. */
  readonly home?: { readonly name: string; readonly agentNames: readonly string[] }
  readonly location: string
  readonly skillCount: number
}

export interface SettingsView extends Pick<Settings, keyof typeof preferencesShape> {
  /** `language`, with `system` resolved. */
  readonly resolvedLanguage: Language
  readonly directories: readonly DirectoryView[]
}

/** The changes since the previous event. The first update contains the full state. */
export interface LibraryUpdate {
  readonly isFirst: boolean
  readonly skills: Delta<SkillSummary>
  /** Errors and warnings that were not dismissed, by key. */
  readonly inbox: Delta<Finding>
  readonly dismissedCount: number
  readonly agents: readonly { id: AgentId; name: string; isSelectedOnly?: boolean }[]
  readonly settings: SettingsView
}

export interface Delta<Item> {
  readonly changed: readonly Item[]
  readonly removed: readonly string[]
}

export const libraryRequests = {
  /** Restarts the `libraryChanged` events, beginning with the full state. */
  subscribeToLibrary: defineRequest().acceptInput({}),
  verifyLibrary: defineRequest().acceptInput({}),
  /** Returns the skills whose instructions contain all of `words`. */
  searchInstructions: defineRequest<SkillId[]>().acceptInput({ words: z.array(z.string().max(200)).max(20) }),
  setPreferences: defineRequest().acceptInput(z.object(preferencesShape).partial().shape),
  addDirectory: defineRequest().acceptInput({ kind: z.enum(['project', 'custom', 'home']) }),
  removeDirectory: defineRequest().acceptInput({ id: z.string().max(64) }),
  copyDiagnostics: defineRequest().acceptInput({}),
  revealDataDirectory: defineRequest().acceptInput({}),
  /** Shows an OS notification, only while the window is in the background. */
  showSystemNotification: defineRequest().acceptInput({ title: z.string().max(500), body: z.string().max(500) }),
  revealSkill: defineRequest().acceptInput({ skillId }),
  openWebLink: defineRequest().acceptInput({ url: z.url({ protocol: /^https?$/ }).max(4_000) }),
  copyText: defineRequest().acceptInput({ text: z.string().max(10_000_000) }),
}

export interface LibraryEvents {
  libraryChanged: LibraryUpdate
  noticePosted: Message
  /** A command was selected in a native menu. */
  commandInvoked: CommandId
  /** The worker thread crashed and was restarted. */
  workerRestarted: null
}
