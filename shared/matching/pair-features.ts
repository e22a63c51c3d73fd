import { memoize } from '../memoize.ts'
import { computeCosineSimilarity } from './indexed-text.ts'
import { findBroaderProfile } from './kinds.ts'
import type { LexicalComparison } from './lexical-similarity.ts'
import type { SkillProfile } from './profile.ts'
import { computeSharedTemplateRatio, findTemplateTrigrams } from './template-wording.ts'

/** The library size of the labelled data. The classifier does not extrapolate above it. */
const LABELLED_LIBRARY_SIZE = 100
/** At or above this `termDice`, too little distinguishes two skills to discount their prefix or template wording. */
const NEAR_COPY_DICE = 0.8
const LONG_CLAIM_TERMS = 18
/** Claim lengths are clamped to the range that is common in the training data. */
const CLAIM_TERM_RANGE = { min: 6, max: 120 }

/** The classifier inputs that do not depend on the two skills' other neighbors. */
export type PairFeatures = ReturnType<typeof computePairFeatures>

/** For each similarity: the sum, over both skills, of the logarithm of the other skill's rank among its neighbors. */
export type RankFeatures = {
  readonly lexicalRank: number
  readonly semanticRank: number
}

export interface LibraryContext {
  readonly skillCount: number
  /** The number of skills in the library, by `getNamePrefix`. */
  readonly prefixCounts: ReadonlyMap<string, number>
  readonly templateTrigrams: ReadonlySet<number>
}

const getNamePrefix = memoize(({ nameKeys }: SkillProfile) => nameKeys[0].split(/[-:]/, 1)[0] as string)

export function createLibraryContext(profiles: readonly SkillProfile[]): LibraryContext {
  return {
    skillCount: profiles.length,
    prefixCounts: new Map([...Map.groupBy(profiles, getNamePrefix)].map(([prefix, { length }]) => [prefix, length])),
    templateTrigrams: findTemplateTrigrams(profiles),
  }
}

/** The features whose names start with `semantic` are 0 unless both skills have embeddings. */
export function computePairFeatures(
  a: SkillProfile,
  b: SkillProfile,
  { textCosine, claimCosine, termDice, distinctNameCoverage }: LexicalComparison,
  { skillCount, prefixCounts, templateTrigrams }: LibraryContext,
) {
  const semanticText = computeCosineSimilarity(a.embeddings, b.embeddings) ?? 0
  // Uninformative or pinyin names must not mask identical claims.
  const semanticBest = Math.max(semanticText, computeCosineSimilarity(a.claim, b.claim) ?? 0)
  const claimLength = Math.min(
    CLAIM_TERM_RANGE.max,
    Math.max(CLAIM_TERM_RANGE.min, a.claim.terms.length, b.claim.terms.length),
  )
  const brevity = Math.max(0, 1 - claimLength / LONG_CLAIM_TERMS)
  const nonEnglish = Number(!a.claim.isEnglish && !b.claim.isEnglish)
  const crossLanguage = Number(a.claim.isEnglish !== b.claim.isEnglish)
  const smallLibrary = Math.log(LABELLED_LIBRARY_SIZE / Math.min(skillCount, LABELLED_LIBRARY_SIZE))
  const isNearCopy = termDice >= NEAR_COPY_DICE
  const sharedPrefix = Number(!isNearCopy && getNamePrefix(a) === getNamePrefix(b))
  return {
    lexicalText: Math.sqrt(textCosine),
    lexicalClaim: claimCosine,
    distinctNameCoverage,
    broaderName: Number(a.isCatchAll === b.isCatchAll && findBroaderProfile(a, b) !== undefined),
    catchAll: Number(a.isCatchAll || b.isCatchAll),
    sharedPrefix,
    prefixFamilySize:
      sharedPrefix && Math.log(Math.min(prefixCounts.get(getNamePrefix(a)) ?? 2, LABELLED_LIBRARY_SIZE) - 1),
    templateWording: isNearCopy ? 0 : computeSharedTemplateRatio(a, b, templateTrigrams),
    claimLength: Math.log(claimLength),
    brevity,
    lexicalShortClaim: claimCosine * brevity,
    nonEnglish,
    lexicalNonEnglish: claimCosine * nonEnglish,
    smallLibrary,
    lexicalSmallLibrary: claimCosine * smallLibrary,
    semanticText,
    semanticBest,
    semanticShortClaim: semanticBest * brevity,
    semanticSmallLibrary: semanticBest * smallLibrary,
    semanticCrossLanguage: semanticBest * crossLanguage,
  }
}
