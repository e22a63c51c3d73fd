import type { en } from './en/index.ts'

export const LANGUAGES = ['en', 'zh'] as const
export type Language = (typeof LANGUAGES)[number]

export const getLanguageForLocale = (locale: string): Language => (/^zh/i.test(locale) ? 'zh' : 'en')

type StripPluralSuffix<Key> = Key extends `${infer Id}_${'one' | 'other'}` ? Id : Key
export type MessageId = StripPluralSuffix<keyof typeof en>

/** A list is joined according to the display language, and a nested message is translated first. */
export type MessageValue = string | number | Message | readonly string[]
export type MessageValues = Readonly<Record<string, MessageValue>>

/** Text that is translated only when displayed. A `count` value selects the `_one` or `_other` form. */
export interface Message {
  readonly id: MessageId
  readonly values?: MessageValues
}

/** A message catalog for a language without singular forms. */
export type Translation<English> = Record<Exclude<keyof English, `${string}_one`>, string>

export function createMessage(id: MessageId, values?: MessageValues): Message {
  return values ? { id, values } : { id }
}

/** An error with a cause that the user can act on. The renderer and the CLI both display `reason`. */
export class UserFacingError extends Error {
  readonly reason: Message

  constructor(id: MessageId, values?: MessageValues) {
    super(values ? `${id} ${JSON.stringify(values)}` : id)
    this.reason = createMessage(id, values)
  }
}

export function toErrorMessage(error: unknown): Message {
  if (error instanceof UserFacingError) return error.reason
  return createMessage('error.unexpected', { detail: error instanceof Error ? error.message : String(error) })
}
