import { memoize } from '../memoize.ts'
import { computeSharedTermRatio } from './exclusions.ts'
import { parseClaims } from './claims.ts'
import type { OverlapExplanation, TextRange } from './matching.ts'
import { computeCosineSimilarity } from './indexed-text.ts'
import { extractClaimPhrases, type ClaimPhrase } from './phrases.ts'
import { MAX_MATCHED_CHARACTERS, type SkillProfile } from './profile.ts'
import { toExampleRequest, isRequestLike } from './request.ts'
import { extractTerms } from './terms.ts'

/** At or above this cosine similarity, two phrases are treated as paraphrases. */
const PARAPHRASE_SIMILARITY = 0.55
const MIN_SIMILARITY = 0.25
/** Ranges separated by such a gap are merged, so that “notes from a call” is one range. */
const MERGEABLE_GAP = /^[\p{L} /-]{0,10}$/u

const CODE_LIKE_TEXT = /[`<{]|\w-\w+-\w|\.md\b/

export const getClaimPhrases = memoize(extractClaimPhrases)

function findSharedTermRanges({ skill }: SkillProfile, other: SkillProfile): TextRange[] {
  const description = skill.description.slice(0, MAX_MATCHED_CHARACTERS)
  const otherTerms = new Set(other.claim.terms)
  return parseClaims(description, skill.name).claims.flatMap((claim) => {
    const sentence = description.slice(claim.from, claim.to)
    const ranges: TextRange[] = []
    let isPreviousShared = false
    for (const { term, from, to } of extractTerms(sentence)) {
      const last = ranges.at(-1)
      const isShared = otherTerms.has(term)
      if (
        isShared &&
        last &&
        (from <= last.to || (isPreviousShared && MERGEABLE_GAP.test(sentence.slice(last.to, from))))
      ) {
        ranges.splice(-1, 1, { from: last.from, to })
      } else if (isShared && to - from > 1) ranges.push({ from, to })
      isPreviousShared = isShared
    }
    return ranges.map(({ from, to }) => ({ from: claim.from + from, to: claim.from + to }))
  })
}

/** Returns the highest similarity between the phrase and `other` or any of its phrases. */
function computePhraseSimilarity({ indexedText }: ClaimPhrase, other: SkillProfile): number {
  const otherEmbeddings = [other.embeddings, ...getClaimPhrases(other).map((phrase) => phrase.indexedText)]
  return Math.max(0, ...otherEmbeddings.map((embeddings) => computeCosineSimilarity(indexedText, embeddings) ?? 0))
}

/** Returns the ranges of shared terms, and of entire phrases that `other` paraphrases. */
function findCompetingRanges(profile: SkillProfile, other: SkillProfile): TextRange[] {
  const termRanges = findSharedTermRanges(profile, other)
  const scoredPhrases = getClaimPhrases(profile).map((phrase) => ({
    phrase,
    similarity: computePhraseSimilarity(phrase, other),
  }))
  const maxSimilarity = Math.max(MIN_SIMILARITY, ...scoredPhrases.map(({ similarity }) => similarity))
  const phrases = scoredPhrases
    .filter(
      ({ phrase, similarity }) =>
        similarity >= Math.min(maxSimilarity, PARAPHRASE_SIMILARITY) &&
        computeSharedTermRatio(phrase.indexedText, other.claim.terms) < 0.25,
    )
    .map(({ phrase: { from, to } }) => ({ from, to }))
  const separateTermRanges = termRanges.filter(
    (termRange) => !phrases.some(({ from, to }) => termRange.from < to && from < termRange.to),
  )
  return [...phrases, ...separateTermRanges].sort((x, y) => x.from - y.from)
}

/** A request scores high if it is relevant to both skills and reads like natural user input. */
function scoreExampleRequest(phrase: ClaimPhrase, sourceProfile: SkillProfile, other: SkillProfile): number {
  const { indexedText } = phrase
  const computeRelevance = (profile: SkillProfile) =>
    (computeCosineSimilarity(indexedText, profile.embeddings) ?? 0) +
    0.5 * computeSharedTermRatio(indexedText, profile.claim.terms)
  const wordCount = indexedText.isEnglish ? indexedText.terms.length : indexedText.terms.length / 2
  const phrasingBonus =
    (isRequestLike(phrase) ? 0.35 : 0) + (phrase.isQuoted ? 0.05 : 0) + (phrase.startsSentence ? 0.03 : 0)
  return (
    Math.min(computeRelevance(sourceProfile), computeRelevance(other)) +
    phrasingBonus -
    (wordCount < 2 || CODE_LIKE_TEXT.test(indexedText.text) ? 0.3 : 0) -
    0.03 * Math.max(0, wordCount - 5)
  )
}

export function explainOverlap(a: SkillProfile, b: SkillProfile): OverlapExplanation {
  const [best] = [
    ...getClaimPhrases(a).map((phrase) => ({ phrase, profile: a, score: scoreExampleRequest(phrase, a, b) })),
    ...getClaimPhrases(b).map((phrase) => ({ phrase, profile: b, score: scoreExampleRequest(phrase, b, a) })),
  ].sort((x, y) => y.score - x.score)
  return {
    rangesA: findCompetingRanges(a, b),
    rangesB: findCompetingRanges(b, a),
    request: best ? toExampleRequest(best.phrase, best.profile.skill.name) : '',
  }
}
