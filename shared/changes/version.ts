import type { Message } from '../messages/message.ts'
import type { ChangeReason, VersionLabel } from './change.ts'

/** `unsaved` is a text that was never written to disk. A `delete` version contains the skill's last state. */
export type VersionReason = ChangeReason | 'first' | 'outside' | 'unsaved'

export interface Version {
  /** Increments from 1 for each skill. */
  readonly id: string
  readonly time: string
  readonly reason: VersionReason
  readonly title: Message
  readonly label?: VersionLabel
  /** The files that differ from the previous version. Empty for the first. */
  readonly changed: readonly string[]
  /** Files that existed but were not stored, because they were too large or unreadable. */
  readonly notKept: readonly string[]
}

export interface DeletedSkill {
  readonly key: string
  /** The version that contains its last state. */
  readonly versionId: string
  readonly name: string
  readonly description: string
  readonly location: string
  readonly deletedAt: string
}

export interface HistorySize {
  readonly bytes: number
  readonly skills: number
  readonly versions: number
}

export interface SkillHistory {
  readonly key: string
  /** Newest first. */
  readonly versions: readonly Version[]
  /** The ids of versions that cannot be read. */
  readonly damaged: readonly string[]
  /** The version that matches the files on disk. */
  readonly currentId?: string
  /** The `version` field of the skill's front matter. */
  readonly versionNumber?: string
  /** The reason that the latest state could not be stored. */
  readonly snapshotError?: Message
}

export const MAX_NAME_CHARACTERS = 200
export const MAX_NOTE_CHARACTERS = 10_000
