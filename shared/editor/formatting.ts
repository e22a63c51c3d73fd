import type { Span, TextEdit } from '../skill/text-edit.ts'

const INLINE_MARKERS = { bold: '**', italic: '*', code: '`' } as const
const LINE_MARKERS = {
  heading: /^#{1,6} /,
  bullets: /^[-*+] (?!\[[ xX]\] )/,
  numbers: /^\d+[.)] /,
  checklist: /^[-*+] \[[ xX]\] /,
} as const
const ANY_LINE_MARKER = /^( *)(#{1,6} |[-*+] (?:\[[ xX]\] )?|\d+[.)] )?/

export type TextFormat = keyof typeof INLINE_MARKERS | keyof typeof LINE_MARKERS

/** Returns the lines that `selection` touches. `text` has only `\n` line endings. */
function getSelectedLines(text: string, { from, to }: Span): (Span & { text: string })[] {
  const start = from === 0 ? 0 : text.lastIndexOf('\n', from - 1) + 1
  const end = text.indexOf('\n', to > from && text[to - 1] === '\n' ? to - 1 : to)
  let offset = start
  return text
    .slice(start, end < 0 ? undefined : end)
    .split('\n')
    .map((line) => ({ text: line, from: offset, to: (offset += line.length + 1) - 1 }))
}

function toggleLineMarkers(text: string, selection: Span, format: keyof typeof LINE_MARKERS): TextEdit[] {
  const lines = getSelectedLines(text, selection)
    .filter((line, _index, allLines) => allLines.length === 1 || line.text.trim())
    .map((line) => {
      const [, indent = '', marker = ''] = ANY_LINE_MARKER.exec(line.text) ?? []
      return { from: line.from + indent.length, marker }
    })
  const isApplied = lines.every(({ marker }) => LINE_MARKERS[format].test(marker))
  return lines.map(({ from, marker }, index) => {
    const insert = { heading: '## ', bullets: '- ', numbers: `${index + 1}. `, checklist: '- [ ] ' }[format]
    return { from, to: from + marker.length, insert: isApplied ? '' : insert }
  })
}

/** Markdown applies a marker only within one block, and only next to a character that is not a space. */
function toggleInlineMarkers(text: string, selection: Span, marker: string): TextEdit[] {
  const character = marker.charAt(0)
  return getSelectedLines(text, selection).flatMap((line) => {
    let from = Math.max(selection.from, line.from + (ANY_LINE_MARKER.exec(line.text)?.[0].length ?? 0))
    let to = Math.max(from, Math.min(selection.to, line.to))
    const isPadding = (offset: number) => text[offset] === character || /\s/.test(text.charAt(offset))
    while (from < to && isPadding(from)) from++
    while (from < to && isPadding(to - 1)) to--
    if (from === to && selection.from !== selection.to) return []
    let depth = 0
    while (text[from - depth - 1] === character && text[to + depth] === character) depth++
    const isApplied = marker === '*' ? depth % 2 === 1 : depth >= marker.length
    const length = isApplied ? marker.length : 0
    const insert = isApplied ? '' : marker
    return [
      { from: from - length, to: from, insert },
      { from: to, to: to + length, insert },
    ]
  })
}

/** Returns the edits that apply `format` to `selection`, or remove it. They change only Markdown markers. */
export function toggleFormat(text: string, selection: Span, format: TextFormat): TextEdit[] {
  return format === 'bold' || format === 'italic' || format === 'code'
    ? toggleInlineMarkers(text, selection, INLINE_MARKERS[format])
    : toggleLineMarkers(text, selection, format)
}
