import { memoize } from '../memoize.ts'
import { computeCosineSimilarity, type IndexedText } from './indexed-text.ts'
import { MAX_MATCHED_CHARACTERS, toNameKey, type SkillProfile } from './profile.ts'
import { extractTerms } from './terms.ts'

const HYPHENATED_NAME = /[\p{sc=Latin}\d]{1,60}(?:[-_][\p{sc=Latin}\d]{1,60}){1,12}/gu
const REFERRAL_PATTERN =
  /(?:\b(?:use|see|to|try|prefer|by) (?:the )?|[用给见走] ?)[`"“「/$]?(?:[\w-]{1,60}:)?([\p{sc=Latin}\d_ -]{1,80}|\p{sc=Han}{1,20})/giu
const PRECEDENCE_PATTERN =
  /(?:\b(?:use|prefer) (?:this skill|this|it) (?:rather than|instead of|over) |[本此]技能，?而(?:非|不是) ?)`?(?:[\w-]{1,60}:)?([\p{L}\d_-]{1,80})/giu
const MAX_NAME_WORDS = 5

/** Returns every possible skill name in an exclusion. An unhyphenated word counts only after a verb such as “use”. */
const findCandidateNames = memoize(({ text }: IndexedText) => {
  const referredNames = [...text.matchAll(REFERRAL_PATTERN)].flatMap(([, referralTarget = '']) => {
    const words = referralTarget.split(' ').slice(0, MAX_NAME_WORDS)
    return [referralTarget.replace(/技能$/, ''), ...words.map((_, i) => words.slice(0, i + 1).join(' '))]
  })
  return new Set([...(text.match(HYPHENATED_NAME) ?? []), ...referredNames].map(toNameKey))
})

/** Returns the names of the skills over which a description claims precedence, as in “use this skill rather than X”. */
const findOutrankedNames = memoize(({ skill }: SkillProfile) => {
  const matches = skill.description.slice(0, MAX_MATCHED_CHARACTERS).matchAll(PRECEDENCE_PATTERN)
  return new Set([...matches].map(([, name = '']) => toNameKey(name)))
})

const hasNameKeyInSet = (names: ReadonlySet<string>, { nameKeys }: SkillProfile) =>
  nameKeys.some((key) => names.has(key))

export const mentionsSkill = (exclusion: IndexedText, other: SkillProfile) =>
  hasNameKeyInSet(findCandidateNames(exclusion), other)

const getTermSet = memoize((terms: readonly string[]) => new Set(terms))

/** Returns the fraction of the exclusion's terms that occur in `terms`. */
export function computeSharedTermRatio(exclusion: IndexedText, terms: readonly string[]): number {
  const termSet = getTermSet(terms)
  return exclusion.terms.filter((term) => termSet.has(term)).length / (exclusion.terms.length + 1)
}

const splitExclusionItems = memoize(({ text }: IndexedText) =>
  text.split(/["“”「」,;:()，；：、（）]| or /).map((item) => [...new Set(extractTerms(item).map(({ term }) => term))]),
)

/** Returns the highest Dice coefficient, from 0 to 1, between `requestTerms` and any item that the exclusion lists. */
export function computeBestItemMatch(exclusion: IndexedText, requestTerms: ReadonlySet<string>): number {
  const computeDiceCoefficient = (item: string[]) =>
    (2 * item.filter((term) => requestTerms.has(term)).length) / (item.length + requestTerms.size || 1)
  return Math.max(...splitExclusionItems(exclusion).map(computeDiceCoefficient))
}

const NAMED_EXCLUSION_FACTOR = 0.55
const MAX_UNNAMED_REDUCTION = 0.45

/**
 * Returns the fraction of two skills' overlap that remains after their exclusions, and whether either names the other.
 */
export function computeExclusionEffect(a: SkillProfile, b: SkillProfile): { overlapFactor: number; isNamed: boolean } {
  let overlapFactor = 1
  let isNamed = false
  for (const [skill, other] of [
    [a, b],
    [b, a],
  ] as const) {
    if (hasNameKeyInSet(findOutrankedNames(skill), other)) {
      overlapFactor *= NAMED_EXCLUSION_FACTOR
      isNamed = true
    }
    for (const exclusion of skill.exclusions) {
      const namesOtherSkill = mentionsSkill(exclusion, other)
      const similarity = Math.max(
        computeCosineSimilarity(exclusion, other.embeddings) ?? 0,
        computeSharedTermRatio(exclusion, other.claim.terms),
      )
      overlapFactor *= namesOtherSkill ? NAMED_EXCLUSION_FACTOR : 1 - MAX_UNNAMED_REDUCTION * similarity ** 2
      isNamed ||= namesOtherSkill
    }
  }
  return { overlapFactor, isNamed }
}
