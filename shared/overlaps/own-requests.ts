import { extractTerms } from '../matching/terms.ts'
import { getAuthorText } from './generated-sentences.ts'
import { isQuotablePhrase, parsePhraseLists } from './phrases.ts'
import { capitalizeFirstLetter, findSentenceEnds } from './sentence-templates.ts'

const MAX_SENTENCE_CHARACTERS = 300

const getStems = (text: string) => extractTerms(text).map(({ term }) => term)

/** Tokenizes `other` once, and returns a function that computes the fraction of a text's stems that occur in it. */
function createSharedStemScorer(other: string): (text: string) => number {
  const otherStems = new Set(getStems(other))
  return (text) => {
    const stems = getStems(text)
    return stems.filter((stem) => otherStems.has(stem)).length / Math.max(1, stems.length)
  }
}

export const computeSharedStemRatio = (text: string, other: string) => createSharedStemScorer(other)(text)

/**
 * Returns the requests that the author lists in `description` and that `contestedText` does not cover, least similar
 * first. If there are none, returns the first sentence, which states the skill's purpose.
 */
export function extractOwnRequests(description: string, contestedText: string): string[] {
  const authorText = getAuthorText(description)
  const computeRatio = createSharedStemScorer(contestedText)
  const requests = parsePhraseLists({ name: '', description: authorText })
    .flat()
    .filter((phrase) => phrase.isRequest && isQuotablePhrase(phrase))
    .map(({ text }) => ({ text: capitalizeFirstLetter(text), ratio: computeRatio(text) }))
    .filter(({ ratio }) => ratio < 1)
    .sort((a, b) => a.ratio - b.ratio)
    .map(({ text }) => text)
  if (requests.length > 0) return [...new Set(requests)]
  const prefix = authorText.slice(0, MAX_SENTENCE_CHARACTERS)
  return prefix ? [prefix.slice(0, findSentenceEnds(prefix)[0])] : []
}
