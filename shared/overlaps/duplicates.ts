import { diffArrays } from 'diff'
import type { SkillMetadata } from '../matching/matching.ts'
import { memoize } from '../memoize.ts'

/** The share of the tokens of both descriptions that may differ. */
const MAX_EDIT_RATIO = 0.15
const MAX_TOKEN_COUNT = 1000
/** A capitalized word that does not start a sentence. */
const PROPER_NOUN = /(?<=[\p{L},] )\p{Lu}\p{L}+/gu

const tokenize = (text: string): string[] =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}+#])+/gu) ?? []

const getDescriptionTokens = memoize((skill: SkillMetadata) => tokenize(skill.description).slice(0, MAX_TOKEN_COUNT))

/**
 * Returns true if `a` and `b` have nearly the same description. Two skills from one template are not duplicates: there,
 * the substituted token is the subject of the skill.
 */
export function areNearDuplicates(a: SkillMetadata, b: SkillMetadata): boolean {
  const [tokensA, tokensB] = [getDescriptionTokens(a), getDescriptionTokens(b)]
  const maxEditLength = Math.floor((tokensA.length + tokensB.length) * MAX_EDIT_RATIO)
  if (tokensA.length === 0 || Math.abs(tokensA.length - tokensB.length) > maxEditLength) return false
  const changes = diffArrays(tokensA, tokensB, { maxEditLength })
  if (!changes) return false
  const removedTokens = changes.flatMap(({ removed, value }) => (removed ? value : []))
  const addedTokens = changes.flatMap(({ added, value }) => (added ? value : []))
  if (removedTokens.length === 0 || addedTokens.length === 0) return true
  // A name is rarely in Chinese, so any substituted Han character may be the subject.
  const hasSubject = (tokens: readonly string[], { name, description }: SkillMetadata) => {
    const subjectTokens = tokenize([name, ...(description.match(PROPER_NOUN) ?? [])].join(' '))
    return tokens.some((token) => /[\p{sc=Han}\p{N}]/u.test(token) || subjectTokens.includes(token))
  }
  return !hasSubject(removedTokens, a) && !hasSubject(addedTokens, b)
}
