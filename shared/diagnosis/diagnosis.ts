import type { Message } from '../messages/message.ts'
import type { SkillId } from '../skill/skill.ts'

/** In order: a diagnosis reports the first that holds. */
export type Cause =
  | 'not-installed'
  | 'not-loadable'
  | 'disabled'
  | 'not-sent'
  | 'out-of-date'
  | 'description-hidden'
  | 'outranked'
  | 'description-mismatch'
  | 'none'

/** The cures that are a proposed change, and those that open another view. */
export type ChangeCure =
  | 'install'
  | 'enable'
  | 'enable-plugin'
  | 'move'
  | 'fix'
  | 'allow-automatic-use'
  | 'show-descriptions'
  | 'reword'
export type ViewCure =
  | 'send'
  | 'enable-in-app'
  | 'fit'
  | 'write-wording'
  | 'rename'
  | 'copy-skill'
  | 'edit-skill'
  | 'open-skill'
  | 'retry'
export type Cure = ChangeCure | ViewCure

export interface CauseFinding {
  readonly cause: Cause
  /** `files` is derived from skills and settings, `record` is from the conversation, and `estimate` from the matcher. */
  readonly evidence: 'files' | 'record' | 'estimate'
  readonly message: Message
  readonly cure: Cure
  /** The skill that wins instead. A built-in skill has no `skillId`. */
  readonly rival?: { readonly name: string; readonly skillId?: SkillId }
}

export interface Diagnosis extends CauseFinding {
  readonly title: Message
  /** What the conversation's record and History add. */
  readonly notes: readonly Message[]
  /** The agent's own copy of the expected skill. Absent if no skill has the requested name. */
  readonly skillId?: SkillId
}
