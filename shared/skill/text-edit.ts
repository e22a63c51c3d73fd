export interface Span {
  readonly from: number
  readonly to: number
}

/** Replaces a span of a text. It has CodeMirror's change shape, so the editor applies it without conversion. */
export interface TextEdit extends Span {
  readonly insert: string
}

export const createInsertion = (offset: number, insert: string): TextEdit => ({ from: offset, to: offset, insert })
export const createReplacement = ({ from, to }: Span, insert: string): TextEdit => ({ from, to, insert })

/**
 * Returns `span` of `text` (by default all of it) with `edits` applied. Edits at the same offset keep their order; an
 * overlapping edit is skipped.
 */
export function applyEdits(text: string, edits: readonly TextEdit[], span: Span = { from: 0, to: text.length }) {
  let result = ''
  let cursor = span.from
  for (const { from, to, insert } of edits.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    if (from < cursor) continue
    result += text.slice(cursor, from) + insert
    cursor = to
  }
  return result + text.slice(cursor, span.to)
}
