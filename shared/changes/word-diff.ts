import { computeMinimalEdit } from '../editor/line-endings.ts'
import { computeHunks } from './hunks.ts'
import { splitIntoWords } from './words.ts'

export interface DiffSegment {
  readonly text: string
  readonly isChanged: boolean
}

/** Below this ratio of unchanged text, word-level highlights are noise. */
const MIN_UNCHANGED_RATIO = 0.25
/** A longer differing range is treated as one token. */
const MAX_COMPARED_CHARACTERS = 20_000
/** Long enough to include the word in which a difference starts or ends. */
const MARGIN_CHARACTERS = 64

const isLowSurrogate = (text: string, index: number) => (text.charCodeAt(index) & 0xfc00) === 0xdc00

/** Returns the lengths of the common prefix and suffix that need no tokenizing. */
function measureEqualEnds(before: string, after: string): [number, number] {
  const { from, to } = computeMinimalEdit(before, after)
  const head = Math.max(0, from - MARGIN_CHARACTERS)
  const tail = Math.max(0, before.length - to - MARGIN_CHARACTERS)
  return [
    head - Number(head > 0 && isLowSurrogate(before, head)),
    tail - Number(isLowSurrogate(before, before.length - tail)),
  ]
}

function createSegments(words: readonly string[], ranges: readonly (readonly [number, number])[]): DiffSegment[] {
  const segments: DiffSegment[] = []
  let index = 0
  for (const [from, to] of [...ranges.filter(([from, to]) => from < to), [words.length, words.length] as const]) {
    const [unchangedText, changedText] = [words.slice(index, from).join(''), words.slice(from, to).join('')]
    // Merge changes separated only by spaces: one highlight is more readable than one per word.
    const previousText =
      changedText && /^ +$/.test(unchangedText) && segments.at(-1)?.isChanged ? segments.pop()?.text : undefined
    if (unchangedText && previousText === undefined) segments.push({ text: unchangedText, isChanged: false })
    if (changedText)
      segments.push({
        text: previousText === undefined ? changedText : previousText + unchangedText + changedText,
        isChanged: true,
      })
    index = to
  }
  return segments
}

/** Splits both texts into segments and flags the words that differ. Chinese is segmented into words too. */
export function diffWords(before: string, after: string): { before: DiffSegment[]; after: DiffSegment[] } {
  const [head, tail] = measureEqualEnds(before, after)
  const tokenizeText = (text: string) => {
    const middle = text.slice(head, text.length - tail)
    const words = middle.length > MAX_COMPARED_CHARACTERS ? [middle] : splitIntoWords(middle)
    return [text.slice(0, head), ...words, text.slice(text.length - tail)]
  }
  const [left, right] = [tokenizeText(before), tokenizeText(after)]
  const hunks = computeHunks(left, right)
  const segmentsBySide = {
    before: createSegments(
      left,
      hunks.map((hunk) => [hunk.beforeFrom, hunk.beforeTo]),
    ),
    after: createSegments(
      right,
      hunks.map((hunk) => [hunk.afterFrom, hunk.afterTo]),
    ),
  }
  const unchangedLength = segmentsBySide.before.reduce(
    (sum, segment) => sum + (segment.isChanged ? 0 : segment.text.length),
    0,
  )
  if (unchangedLength >= MIN_UNCHANGED_RATIO * Math.min(before.length, after.length) && unchangedLength > 0)
    return segmentsBySide
  return { before: [{ text: before, isChanged: false }], after: [{ text: after, isChanged: false }] }
}

/** Returns one list of segments per line. */
export function splitSegmentsByLine(segments: readonly DiffSegment[]): DiffSegment[][] {
  const lines: DiffSegment[][] = [[]]
  for (const { text, isChanged } of segments) {
    for (const [index, part] of text.split('\n').entries()) {
      if (index > 0) lines.push([])
      if (part) lines.at(-1)?.push({ text: part, isChanged })
    }
  }
  return lines
}
