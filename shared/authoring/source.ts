import type { Message } from '../messages/message.ts'

/** At three bytes per character, the text still fits in `MAX_SKILL_FILE_BYTES`. */
export const MAX_SOURCE_CHARACTERS = 300_000
export const MAX_SOURCE_MEGABYTES = 50
export const MAX_PDF_PAGES = 500

/** The extensions that the file dialog offers. The format of a file is detected from its content. */
export const SOURCE_EXTENSIONS = ['docx', 'pdf', 'md', 'markdown', 'txt', 'doc']

/** The text from which a skill is made. */
export interface DraftSource {
  readonly title: string
  /** Markdown, or plain text exactly as the user wrote it. */
  readonly text: string
  /** Describes each part of the document that is not in `text`. */
  readonly omissions: readonly Message[]
}

const MAX_TITLE_CHARACTERS = 60

/** Returns the heading or bold text that is the first line of `text`, if it is short enough for a title. */
export function findTitle(text: string): string | undefined {
  const title = /^\s*(?:#{1,2} +(.+)|\*\*(.+)\*\*\r?\n)/
    .exec(text.slice(0, 500))
    ?.slice(1)
    .join('')
    .replace(/[*`]/g, '')
    .trim()
  return title && title.length <= MAX_TITLE_CHARACTERS ? title : undefined
}

/** Whether pasted `text` is prose, as opposed to a mistyped address, command or path. */
export function isPromptText(text: string): boolean {
  const trimmedText = text.trim()
  const isAddressOrCommand =
    /^(?:(?:\$ *)?(?:npx|npm|pnpm|bunx|yarn|git|gh) |\S*:\/\/|(?:[.~]{0,2}|[a-z]:)[\\/])/i.test(trimmedText)
  if (isAddressOrCommand && !trimmedText.includes('\n')) return false
  return /\S\s+\S+\s+\S|\p{sc=Han}{4}/u.test(trimmedText.slice(0, 2_000))
}
