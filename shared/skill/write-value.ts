import { toUnicodeEscape, toYamlString } from './quote.ts'

/** The current formatting of a value in the file, so that its replacement can match it. */
export interface ValueFormat {
  /** The source text of the value, excluding any trailing comment. */
  readonly raw: string
  /** The indent of continuation lines. */
  readonly indent: string
  readonly lineEnding: string
}

/** The header line of a block scalar, such as `>-`, including any comment. */
export const BLOCK_SCALAR_HEADER = /^[|>][+\d-]{0,2}([ \t]+#[^\r\n]*)?[ \t]*(?=\r?\n|$)/

const MIN_WRAP_WIDTH = 72
/** Characters that some parsers reject or treat as a line break. */
const UNPRINTABLE = /[\0-\x08\x0B-\x1F\x7F-\x9F\u2028\u2029\uFEFF\uFFFE\uFFFF\uD800-\uDFFF]/gu
/**
 * Matches values that remain strings when unquoted. Older parsers read `yes`, `no`, `on` and `off` as booleans, and
 * most values that start with a digit as numbers or dates.
 */
const SAFE_PLAIN_SCALAR = /^(?!(?:y|n|yes|no|on|off)$)(?:[^\d\s.+=<?:-]|\d+\.\d+\.\d|\d+[ -]\p{L})/iu

export function toDoubleQuoted(value: string): string {
  const line = toYamlString(value)
  return line.startsWith('"') ? line.replace(UNPRINTABLE, toUnicodeEscape) : `"${line}"`
}

function wrapText(text: string, width: number): string[] {
  const lines: string[] = []
  for (const word of text.split(/(?<=\S) (?=[^\s#-])/)) {
    const last = lines.at(-1)
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`
    else lines.push(word)
  }
  return lines
}

/** Wraps `paragraph` at the line breaks of `oldLines` where possible, so that a small change affects few lines. */
function rewrapParagraph(paragraph: string, oldLines: readonly string[]): string[] {
  if (oldLines.length < 2) return [paragraph]
  let rest = ` ${paragraph} `
  const [leadingLines, trailingLines]: [string[], string[]] = [[], []]
  for (const line of oldLines) {
    if (!rest.startsWith(` ${line} `)) continue
    leadingLines.push(line)
    rest = rest.slice(line.length + 1)
  }
  for (const line of oldLines.toReversed()) {
    if (!rest.endsWith(` ${line} `)) continue
    trailingLines.unshift(line)
    rest = rest.slice(0, -line.length - 1)
  }
  const width = oldLines.reduce((widest, line) => Math.max(widest, line.length), MIN_WRAP_WIDTH)
  return [...leadingLines, ...(rest.length > 1 ? wrapText(rest.slice(1, -1), width) : []), ...trailingLines]
}

/** In a folded scalar, a newline in `value` is written as an empty line. */
function foldLines(value: string, oldText: string): string[] {
  const oldLines = oldText.split('\n').flatMap((line) => line.trim() || [])
  return value
    .split('\n')
    .flatMap((paragraph, index) => [
      ...(index > 0 ? [''] : []),
      ...(paragraph ? rewrapParagraph(paragraph, oldLines) : []),
    ])
}

/**
 * Returns candidate serializations of `value`, closest to the current format first. The caller uses the first that
 * round-trips.
 */
export function getSerializationCandidates(value: string, { raw, indent, lineEnding }: ValueFormat): string[] {
  const joinLines = (lines: readonly string[]) =>
    lines.map((line, index) => (index > 0 && line ? indent + line : line)).join(lineEnding)
  const doubleQuotedValue = toDoubleQuoted(value)
  // Claude Code ends the front matter at any `---`, and only a double-quoted scalar can escape it.
  if (value.includes('---') || value.search(UNPRINTABLE) >= 0 || value.trim() === '') return [doubleQuotedValue]
  const blockHeader = BLOCK_SCALAR_HEADER.exec(raw)?.[0]
  if (blockHeader) {
    const literal = joinLines([blockHeader.replace('>', '|'), ...value.split('\n')])
    return [
      ...(blockHeader[0] === '>' ? [joinLines([blockHeader, ...foldLines(value, raw.slice(blockHeader.length))])] : []),
      literal,
      doubleQuotedValue,
    ]
  }
  if (raw[0] === '"') return [joinLines(foldLines(doubleQuotedValue, raw)), doubleQuotedValue]
  if (raw[0] === "'") return [joinLines(foldLines(`'${value.replaceAll("'", "''")}'`, raw)), doubleQuotedValue]
  const mayBePlain =
    SAFE_PLAIN_SCALAR.test(value) && !value.includes('\t') && (raw.includes('\n') || !value.includes('\n'))
  return mayBePlain ? [joinLines(foldLines(value, raw)), doubleQuotedValue] : [doubleQuotedValue]
}
