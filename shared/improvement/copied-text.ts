import { getFullText } from '../evaluation/answer.ts'
import { parseCheck } from '../evaluation/check.ts'
import { listRuns, type CaseResult } from '../evaluation/report.ts'

/** A run of this many words is not repeated by chance. */
const MIN_COPIED_WORDS = 8
/** A shorter check, such as "Is polite", is an ordinary phrase. */
const MIN_CHECK_WORDS = 3

const splitWords = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .match(/\p{sc=Han}|[^\P{L}\p{sc=Han}]+|\p{N}+/gu) ?? []

const joinWords = (words: readonly string[]) => ` ${words.join(' ')} `

/** A Chinese character counts as half a word. */
const countWords = (words: readonly string[]) =>
  words.reduce((sum, word) => sum + (/\p{sc=Han}/u.test(word) ? 0.5 : 1), 0)

/**
 * Returns test material that `addedText` repeats and `originalText` lacks: a whole check, a value that only one case
 * expects, a whole reference answer, or a passage of a request, check or answer.
 */
export function findCopiedText(
  addedText: string,
  originalText: string,
  cases: readonly CaseResult[],
): string | undefined {
  const addedWords = splitWords(addedText)
  const [added, original] = [joinWords(addedWords), joinWords(splitWords(originalText))]
  const isAdded = (words: readonly string[]) =>
    words.length > 0 && added.includes(joinWords(words)) && !original.includes(joinWords(words))

  const checks = cases.flatMap((result) => result.checks)
  // A value that several cases expect, such as a heading, is a convention that the skill should state.
  const uniqueValues = [
    ...Map.groupBy(
      checks.map(parseCheck).filter(({ kind }) => kind === 'contains'),
      ({ value }) => value,
    ),
  ]
    .filter(([, repeats]) => repeats.length === 1)
    .map(([value]) => value)
  const references = cases.flatMap(({ testCase }) => testCase.reference ?? [])
  const wholeCopy = [
    ...checks.filter((check) => countWords(splitWords(check)) >= MIN_CHECK_WORDS),
    ...uniqueValues,
    ...references,
  ].find((text) => isAdded(splitWords(text)))
  if (wholeCopy) return wholeCopy

  const answers = cases.flatMap(listRuns).flatMap(({ answer }) => (answer ? getFullText(answer) : []))
  const sources = [...checks, ...references, ...cases.map(({ testCase }) => testCase.prompt), ...answers]
  const material = sources.map((text) => joinWords(splitWords(text))).join('\n')
  for (let start = 0, end = 0; start < addedWords.length; start++) {
    while (end < addedWords.length && countWords(addedWords.slice(start, end)) < MIN_COPIED_WORDS) end++
    const words = addedWords.slice(start, end)
    if (countWords(words) >= MIN_COPIED_WORDS && isAdded(words) && material.includes(joinWords(words)))
      return words.join(' ')
  }
  return undefined
}
