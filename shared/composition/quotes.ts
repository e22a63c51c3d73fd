/** A shorter quote, such as "the", occurs in any file. */
const MIN_QUOTE_CHARACTERS = 4
const MAX_QUOTE_CHARACTERS = 1000

/** Models drop Markdown emphasis and reflow lines when they quote. */
const SIGNIFICANT_CHARACTER = /[^\s*`]/g

const normalizeText = (text: string) =>
  text
    .replace(/[\s*`]/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')

/** Returns the passage of `text` that `quote` reproduces, as `text` spells it. Undefined if there is none. */
export function findQuote(text: string, quote: string): string | undefined {
  const normalizedQuote = normalizeText(quote)
  if (normalizedQuote.length < MIN_QUOTE_CHARACTERS || !/[\p{L}\p{N}]/u.test(normalizedQuote)) return undefined
  const start = normalizeText(text).indexOf(normalizedQuote)
  if (start < 0) return undefined
  const matches = [...text.matchAll(SIGNIFICANT_CHARACTER).drop(start).take(normalizedQuote.length)]
  const passage = text.includes(quote) ? quote : text.slice(matches[0]?.index, (matches.at(-1)?.index ?? 0) + 1)
  return passage.trim().slice(0, MAX_QUOTE_CHARACTERS).toWellFormed()
}
