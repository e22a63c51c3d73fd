import { computeHunks } from '../changes/hunks.ts'
import { splitIntoWords } from '../changes/words.ts'
import { computeMinimalEdit } from '../editor/line-endings.ts'
import type { TextRange } from '../matching/matching.ts'
import { findSentenceEnds } from './sentence-templates.ts'

/** A range of the new text, which may be empty, and the old text that it replaces. */
export interface TrackedChange extends TextRange {
  readonly removed: string
}

const SENTENCE_PREFIX_LENGTH = 8
/** The word diff is quadratic, so a longer text is reported as a single change. */
const MAX_WORD_DIFF_CHARACTERS = 4_000

export const isDescriptionChanged = ({ before, after }: { before: string; after: string }) => after.trim() !== before

function splitSentences(text: string): string[] {
  const boundaries = [0, ...findSentenceEnds(text), text.length]
  return boundaries.slice(1).map((to, i) => text.slice(boundaries[i], to))
}

function diffWords(before: string, after: string, offset: number): TrackedChange[] {
  if (before === after) return []
  if (Math.max(before.length, after.length) > MAX_WORD_DIFF_CHARACTERS) {
    const { from, to, insert } = computeMinimalEdit(before, after)
    return [{ from: offset + from, to: offset + from + insert.length, removed: before.slice(from, to) }]
  }
  const [oldWords, newWords] = [splitIntoWords(before), splitIntoWords(after)]
  const getPrefixLength = (words: string[], count: number) => words.slice(0, count).join('').length
  const changes: TrackedChange[] = []
  for (const hunk of computeHunks(oldWords, newWords)) {
    const [from, to] = [
      offset + getPrefixLength(newWords, hunk.afterFrom),
      offset + getPrefixLength(newWords, hunk.afterTo),
    ]
    const removed = oldWords.slice(hunk.beforeFrom, hunk.beforeTo).join('')
    const last = changes.at(-1)
    const gapText = last ? after.slice(last.to - offset, from - offset) : ''
    // Merges two changes that are separated only by a space or a short gap such as "or a", for readability.
    if (last && gapText.replace(/\p{sc=Han}/gu, '$&$&$&').trim().length <= 4)
      changes.splice(-1, 1, { from: last.from, to, removed: last.removed + gapText + removed })
    else changes.push({ from, to, removed })
  }
  return changes
}

/**
 * Aligns sentences by their prefixes before diffing words. Otherwise a phrase that moves from a list into a new
 * sentence would count as unchanged and fragment that sentence.
 */
export function computeTrackedChanges(before: string, after: string): TrackedChange[] {
  const [oldSentences, newSentences] = [splitSentences(before), splitSentences(after)]
  const getSentencePrefixes = (sentences: string[]) =>
    sentences.map((sentence) =>
      sentence
        .trim()
        .replace(/\p{sc=Han}/gu, '$&$&')
        .slice(0, SENTENCE_PREFIX_LENGTH),
    )
  const changes: TrackedChange[] = []
  let [i, j, offset] = [0, 0, 0]
  function diffSentenceRange(oldEnd: number, newEnd: number) {
    const text = newSentences.slice(j, newEnd).join('')
    changes.push(...diffWords(oldSentences.slice(i, oldEnd).join(''), text, offset))
    ;[i, j, offset] = [oldEnd, newEnd, offset + text.length]
  }
  for (const hunk of computeHunks(getSentencePrefixes(oldSentences), getSentencePrefixes(newSentences))) {
    while (i < hunk.beforeFrom) diffSentenceRange(i + 1, j + 1)
    diffSentenceRange(hunk.beforeTo, hunk.afterTo)
  }
  while (i < oldSentences.length) diffSentenceRange(i + 1, j + 1)
  return changes
}
