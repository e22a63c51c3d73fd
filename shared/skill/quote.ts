import { createInsertion, createReplacement, type Span, type TextEdit } from './text-edit.ts'

export const CONTROL_CHARACTER = /[\0-\x08\x0B\x0C\x0E-\x1F\x7F-\x9F\uFFFE\uFFFF]/

export const toUnicodeEscape = (codeUnit: string) => `\\u${codeUnit.charCodeAt(0).toString(16).padStart(4, '0')}`

function computeEscapeEdits(raw: string, from: number, specialPattern: RegExp): TextEdit[] {
  return [...raw.matchAll(new RegExp(`${specialPattern.source}|${CONTROL_CHARACTER.source}`, 'g'))].flatMap(
    ({ 0: match, index }) => {
      const offset = from + index
      if (!CONTROL_CHARACTER.test(match)) return match.length === 1 ? [createInsertion(offset, '\\')] : []
      return [createReplacement({ from: offset, to: offset + 1 }, toUnicodeEscape(match))]
    },
  )
}

/** `"Say "hi" to all"` is enclosed in its quotes, whereas `"Hi" or "Bye"` only starts and ends with one. */
function isEnclosedInQuotes(raw: string, quote: string): boolean {
  if (raw.length < 2 || !raw.endsWith(quote)) return false
  const inner = raw.slice(1, -1)
  const firstQuoteIndex = inner.indexOf(quote)
  const isPaired = inner.split(quote).length % 2 === 1
  return !(
    firstQuoteIndex > 0 &&
    isPaired &&
    /^\S.(?:[\s,;/、，]|[或和与]者?["'])/.test(inner.slice(firstQuoteIndex - 1, firstQuoteIndex + 4))
  )
}

/** Returns the minimal edits that make YAML parse the span as its literal text. */
export function computeQuoteEdits(text: string, { from, to }: Span): TextEdit[] {
  const raw = text.slice(from, to)
  const inner = raw.slice(1, -1)
  // An already escaped quote matches as a two-character sequence, so it is left unchanged.
  if (raw[0] === '"' && isEnclosedInQuotes(raw, '"')) return computeEscapeEdits(inner, from + 1, /\\["\\]|["\\]/)
  if (raw[0] === "'" && isEnclosedInQuotes(raw, "'") && !CONTROL_CHARACTER.test(raw)) {
    return [...inner.matchAll(/''?/g)].flatMap((match) =>
      match[0] === "'" ? createInsertion(from + 1 + match.index, "'") : [],
    )
  }
  if (/^(?:"[^"\\]+|'[^']+)$/.test(raw) && !CONTROL_CHARACTER.test(raw)) return [createInsertion(to, raw.charAt(0))]
  if (/["\\]/.test(raw) && !raw.includes("'") && !CONTROL_CHARACTER.test(raw))
    return [createInsertion(from, "'"), createInsertion(to, "'")]
  return [createInsertion(from, '"'), ...computeEscapeEdits(raw, from, /["\\]/), createInsertion(to, '"')]
}

/** Serializes `value` as a single-line YAML scalar. Escapes `---`, because Claude Code ends the front matter there. */
export function toYamlString(value: string): string {
  const isPlain = /^\p{L}[\p{L}\p{N}-]*$/u.test(value) && !/^(?:true|false|null|yes|no|on|off)$|---/i.test(value)
  return isPlain ? value : JSON.stringify(value).replace(/(?<=-)-(?=-)/g, '\\x2D')
}
