import { getLineAtOffset, getLineNumber } from '../skill/lines.ts'
import { formatCodePoint } from '../escape-invisible.ts'
import type { FindingLocation } from './finding.ts'
import type { SourceRange } from './rule.ts'
import { maskSecrets } from '../secrets/mask.ts'
import { MAX_SECRET_CONTEXT_LENGTH } from '../secrets/find.ts'

const MAX_EXCERPT_CHARACTERS = 200
const INVISIBLE_CHARACTERS =
  /[\0-\x08\x0B-\x1F\x7F\u200B\u200C\u200E\u200F\u202A-\u202E\u2060-\u2069\uFEFF\u{E0000}-\u{E01EF}]/gu

/** How much text before an excerpt is searched, for the header of a private key or a table. */
const CONTEXT_LENGTH = 4000

/** Returns `line` for display: truncated around `offset`, with secrets masked and invisible characters escaped. */
function createExcerpt(line: string, offset = 0, linesAbove = ''): string {
  const from = line.length > MAX_EXCERPT_CHARACTERS ? Math.max(0, offset - MAX_EXCERPT_CHARACTERS / 4) : 0
  // Masks first, over a wider range, so that truncation never leaves a partial key unmasked.
  const start = Math.max(0, from - MAX_SECRET_CONTEXT_LENGTH)
  const context = start === 0 ? linesAbove : line.slice(Math.max(0, start - CONTEXT_LENGTH), start)
  const searched = line.slice(start, from + MAX_EXCERPT_CHARACTERS + MAX_SECRET_CONTEXT_LENGTH)
  const maskedText = maskSecrets(context + searched).slice(context.length)
  const visibleText = maskedText.slice(from - start, from - start + MAX_EXCERPT_CHARACTERS)
  const suffix = from + MAX_EXCERPT_CHARACTERS < line.length ? '…' : ''
  return `${from > 0 ? '…' : ''}${visibleText.replace(/•{9,}/g, '••••••••').replace(INVISIBLE_CHARACTERS, formatCodePoint).trim()}${suffix}`
}

/** Returns the first `maxLength` characters of `text`, sanitized for quoting in a message. */
export function formatQuote(text: string, maxLength = 60): string {
  const characters = [...createExcerpt(text.slice(0, 1000).replace(/\s+/g, ' '))]
  return characters.length > maxLength ? `${characters.slice(0, maxLength).join('').trimEnd()}…` : characters.join('')
}

const MAX_LISTED_NAMES = 5

/** Joins the first `MAX_LISTED_NAMES` of `names`, for a message that also gives their count. */
export const formatTruncatedList = (names: readonly string[]) =>
  names
    .slice(0, MAX_LISTED_NAMES)
    .map((name) => formatQuote(name, 80))
    .join(', ') + (names.length > MAX_LISTED_NAMES ? ', …' : '')

/** Filters `names` with an expensive `predicate`, stopping once `formatTruncatedList` has enough. */
export function filterUpToListLimit(names: readonly string[], predicate: (name: string) => boolean): string[] {
  const matches: string[] = []
  for (const name of names) if (matches.length <= MAX_LISTED_NAMES && predicate(name)) matches.push(name)
  return matches
}

export function toFindingLocation({ file, text, from, to }: SourceRange): FindingLocation {
  const line = getLineAtOffset(text, from)
  const linesAbove = text.slice(Math.max(0, line.from - CONTEXT_LENGTH), line.from)
  return {
    file,
    line: getLineNumber(text, from),
    from,
    to,
    excerpt: createExcerpt(line.text, from - line.from, linesAbove),
  }
}
