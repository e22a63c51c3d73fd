import { computeCosineSimilarity, selectEmbeddingModel } from './indexed-text.ts'
import type { SkillProfile } from './profile.ts'

/**
 * Semantic similarity above `threshold` substitutes for shared terms, which paraphrases and translations lack. Short
 * claims have less chance similarity than long ones, so they use the lower `shortClaimThreshold`.
 */
const PARAPHRASE_PARAMETERS = {
  english: { threshold: 0.3, shortClaimThreshold: 0.15, weight: 1.2 },
  multilingual: { threshold: 0.4, shortClaimThreshold: 0.33, weight: 2 },
}
const LONG_CLAIM_TERMS = 30
/** Scales the similarity of a pair without embeddings to the range of pairs that have them. */
export const LEXICAL_ONLY_WEIGHT = 2.2
/** Chinese descriptions get lower lexical scores: they do not repeat their names, and they have many bigrams. */
const NON_ENGLISH_LEXICAL_WEIGHT = 1.6
/** A small library is scored as if padded to `librarySize` with unrelated skills that have this `standardDeviation`. */
const VARIANCE_PRIOR = { standardDeviation: 0.1, librarySize: 40, minWeight: 15 }
/** The approximate fraction of a pair's squared similarity that is included in its skills' squared deviations. */
const PAIR_VARIANCE_SHARE = 0.5
/** The number of standard deviations at which a pair scores 0.5. */
const HALF_SCORE_DEVIATIONS = 5

/** Combines the lexical and semantic similarity of two skills. `semanticBest` is the pair feature of that name. */
export function computeSimilarity(
  a: SkillProfile,
  b: SkillProfile,
  lexicalScore: number,
  semanticBest: number,
): number {
  const lexicalSimilarity = lexicalScore * (a.claim.isEnglish || b.claim.isEnglish ? 1 : NON_ENGLISH_LEXICAL_WEIGHT)
  const semanticSimilarity = computeCosineSimilarity(a.embeddings, b.embeddings)
  if (semanticSimilarity === undefined) return lexicalSimilarity * LEXICAL_ONLY_WEIGHT
  const brevity = Math.max(0, 1 - Math.max(a.claim.terms.length, b.claim.terms.length) / LONG_CLAIM_TERMS)
  const { threshold, shortClaimThreshold, weight } = PARAPHRASE_PARAMETERS[selectEmbeddingModel(a.claim, b.claim)]
  const paraphraseSimilarity = weight * (semanticBest - threshold + (threshold - shortClaimThreshold) * brevity)
  return semanticSimilarity + Math.max(lexicalSimilarity, paraphraseSimilarity)
}

/**
 * Returns a skill's standard deviation without the pair whose similarity is `similarity`; otherwise a true overlap
 * would inflate the deviation in a small library and mask itself.
 */
export function computeStandardDeviation(squaredDeviation: number, similarity: number, otherCount: number): number {
  const priorWeight = Math.max(VARIANCE_PRIOR.minWeight, VARIANCE_PRIOR.librarySize - otherCount)
  const remainder = Math.max(0, squaredDeviation - PAIR_VARIANCE_SHARE * similarity ** 2)
  return Math.sqrt((remainder + priorWeight * VARIANCE_PRIOR.standardDeviation ** 2) / (otherCount + priorWeight))
}

export const convertZScoreToScore = (zScore: number) => zScore ** 2 / (zScore ** 2 + HALF_SCORE_DEVIATIONS ** 2)
