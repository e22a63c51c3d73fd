import type { Span } from './text-edit.ts'

/** `to` is the offset before the line ending, and `next` is the offset after it. */
export interface Line extends Span {
  readonly text: string
  readonly next: number
}

export function getLineAtOffset(text: string, offset: number): Line {
  const from = offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0
  return readLine(text, from)
}

function readLine(text: string, from: number): Line {
  const newlineIndex = text.indexOf('\n', from)
  const end = newlineIndex < 0 ? text.length : newlineIndex
  const to = end > from && text[end - 1] === '\r' ? end - 1 : end
  return { from, to, next: newlineIndex < 0 ? end : end + 1, text: text.slice(from, to) }
}

export function getLines(text: string, from = 0, to = text.length): Line[] {
  const lines: Line[] = []
  for (let offset = from; offset < to;) {
    const line = readLine(text, offset)
    lines.push(line)
    offset = line.next
  }
  return lines
}

/** Returns the 1-based line number at `offset`. */
export function getLineNumber(text: string, offset: number): number {
  let lineNumber = 1
  for (
    let newlineIndex = text.indexOf('\n');
    newlineIndex >= 0 && newlineIndex < offset;
    newlineIndex = text.indexOf('\n', newlineIndex + 1)
  )
    lineNumber++
  return lineNumber
}

export const detectLineEnding = (text: string) => (text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n')
export const isBlank = (line: Line) => line.text.trim() === ''
export const getIndent = (line: Line) => line.text.slice(0, line.text.length - line.text.trimStart().length)
/** Returns the span of `line`, including its line ending. */
export const getFullLineSpan = (line: Line): Span => ({ from: line.from, to: line.next })
