import { memoize } from '../memoize.ts'
import type { SkillProfile } from './profile.ts'

/** Name terms that give a model no information about when to select the skill. */
const GENERIC_NAME_TERM = /^(?:v?\d{1,3}|helper|tool|toolkit|util|assist|expert|pro|plu|new|old|copi|final|助手|工具)$/
const MIN_TYPO_NAME_LENGTH = 8

const getDistinctiveTerms = memoize(({ name }: SkillProfile) =>
  [...new Set(name.terms)].filter((term) => !GENERIC_NAME_TERM.test(term)).sort(),
)

/**
 * Two names are confusable if they share a key: the same terms in any inflection or order, or a one-letter difference.
 */
export function computeConfusionKeys(profile: SkillProfile): string[] {
  const letters = profile.nameKeys[0].replaceAll('-', '').slice(0, 64)
  const deletionVariants =
    letters.length < MIN_TYPO_NAME_LENGTH ? [] : [...letters].map((_, i) => letters.slice(0, i) + letters.slice(i + 1))
  return [...new Set([getDistinctiveTerms(profile).join(''), letters, ...deletionVariants])].filter((key) => key !== '')
}

function hasBroaderName(broad: SkillProfile, narrow: SkillProfile): boolean {
  const broadTerms = getDistinctiveTerms(broad)
  const narrowTerms = getDistinctiveTerms(narrow)
  return (
    broadTerms.length > 0 &&
    broadTerms.length < narrowTerms.length &&
    broadTerms.every((term) => narrowTerms.includes(term))
  )
}

/** Of two overlapping skills, returns the one that subsumes the other, if any. */
export function findBroaderProfile(a: SkillProfile, b: SkillProfile): SkillProfile | undefined {
  if (a.isCatchAll !== b.isCatchAll) return a.isCatchAll ? a : b
  if (hasBroaderName(a, b)) return a
  return hasBroaderName(b, a) ? b : undefined
}
