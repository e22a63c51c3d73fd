import { createMessage, type Message } from '../messages/message.ts'
import type { SkillId } from '../skill/skill.ts'

export const EXPORT_FORMATS = ['skill', 'zip'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

export const EXPORT_RECIPIENTS = ['colleague', 'claude'] as const
export type ExportRecipient = (typeof EXPORT_RECIPIENTS)[number]

/** A file that is not exported unchanged. `masked` files are exported with their keys masked. */
export interface ExportOmission {
  readonly file: string
  readonly why:
    | 'keys'
    | 'masked'
    | 'working'
    | 'link'
    | 'unreadable'
    | 'litter'
    | 'name'
    | 'outside'
    | 'other-skill'
    | 'not-uploaded'
  /** The line number of each masked secret. */
  readonly lines?: readonly number[]
}

export interface ExportedSkill {
  readonly skillId: SkillId
  readonly name: string
  /** Its directory name in the archive. */
  readonly exportedAs: string
  readonly files: readonly string[]
  /** Files outside the skill that it references and that are exported with it, by their paths relative to the skill. */
  readonly sharedFiles: readonly string[]
  readonly bytes: number
  readonly omissions: readonly ExportOmission[]
  /** Set in an export for Claude, which would invoke the skill automatically. */
  readonly isManualOnly?: boolean
  /** The other differences between the exported copy and the original. */
  readonly adjustments: readonly Message[]
  /** The reason that it cannot be exported. */
  readonly blockingError?: Message
}

export const describeOmission = ({ file, why, lines = [] }: ExportOmission): Message =>
  lines.length > 0
    ? createMessage('omission.maskedLines', { file, lines: lines.map(String), count: lines.length })
    : createMessage(`omission.${why}`, { file })
