import type { TextEdit } from '../skill/text-edit.ts'

// An editor normalizes every line ending to `\n`. These functions map its edits back to the file, which may have mixed
// line endings.

export const normalizeLineEndings = (text: string) => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text)

export const toNormalizedOffset = (text: string, offset: number) => normalizeLineEndings(text.slice(0, offset)).length

/** Returns a function that maps offsets in the normalized text to offsets in `text`. Call it with ascending offsets. */
function createOffsetMapper(text: string): (normalizedOffset: number) => number {
  let removedCount = 0
  let nextCrlfIndex = text.indexOf('\r\n')
  return (normalizedOffset) => {
    for (
      ;
      nextCrlfIndex >= 0 && nextCrlfIndex < normalizedOffset + removedCount;
      nextCrlfIndex = text.indexOf('\r\n', nextCrlfIndex + 2)
    )
      removedCount++
    return normalizedOffset + removedCount
  }
}

/**
 * Returns a function that gets the line ending of the line at an offset; call it with ascending offsets. The last line
 * uses the first line's ending.
 */
function createLineEndingLookup(text: string): (offset: number) => string | undefined {
  const firstLineEnding = /\r\n?|\n/.exec(text)?.[0]
  const lineEndingPattern = /\r\n?|\n/g
  let match: RegExpExecArray | null | undefined
  return (offset) => {
    lineEndingPattern.lastIndex = offset
    if (match === undefined || (match && match.index < offset)) match = lineEndingPattern.exec(text)
    return match?.[0] ?? firstLineEnding
  }
}

/**
 * `edits` must be sorted, with offsets into the normalized text. An inserted line gets the line ending of the line that
 * it splits.
 */
export function applyNormalizedEdits(text: string, edits: readonly TextEdit[], defaultLineEnding = '\n'): string {
  const [toRawOffset, getLineEndingAt] = [createOffsetMapper(text), createLineEndingLookup(text)]
  const parts: string[] = []
  function appendPart(part: string) {
    // A lone `\r` followed by `\n` would merge into one CRLF, and a line would be lost.
    if (part) parts.push(part.startsWith('\n') && parts.at(-1)?.endsWith('\r') ? `\n${part}` : part)
  }
  let cursor = 0
  for (const { from, to, insert } of edits) {
    const start = toRawOffset(from)
    appendPart(text.slice(cursor, start))
    appendPart(insert.includes('\n') ? insert.replaceAll('\n', getLineEndingAt(start) ?? defaultLineEnding) : insert)
    cursor = toRawOffset(to)
  }
  appendPart(text.slice(cursor))
  return parts.join('')
}

/** Returns one edit that turns `before` into `after`, excluding their common prefix and suffix. */
export function computeMinimalEdit(before: string, after: string): TextEdit {
  const minLength = Math.min(before.length, after.length)
  let from = 0
  while (from < minLength && before[from] === after[from]) from++
  let suffixLength = 0
  while (suffixLength < minLength - from && before.at(-1 - suffixLength) === after.at(-1 - suffixLength)) suffixLength++
  return { from, to: before.length - suffixLength, insert: after.slice(from, after.length - suffixLength) }
}
