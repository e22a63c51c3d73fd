import { memoize } from '../memoize.ts'
import type { SkillProfile } from './profile.ts'

/** Wording that only two skills share indicates a copy, not a template. */
const MIN_TEMPLATE_SKILL_COUNT = 3
/** Prevents one shared trigram in a short claim from giving a high ratio. */
const TRIGRAM_SMOOTHING = 10

function computeStringHash(text: string): number {
  let hash = 0
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193)
  return hash
}

/** Returns the distinct hashes of the claim's term trigrams, sorted. */
const getTrigramHashes = memoize(({ claim: { terms } }: SkillProfile) =>
  Int32Array.from(
    new Set(terms.slice(2).map((term, i) => computeStringHash(`${terms[i]} ${terms[i + 1]} ${term}`))),
  ).sort(),
)

/** Returns the hashes of the trigrams that at least `MIN_TEMPLATE_SKILL_COUNT` of `profiles` contain. */
export function findTemplateTrigrams(profiles: readonly SkillProfile[]): Set<number> {
  const hashLists = profiles.map(getTrigramHashes)
  const hashes = new Int32Array(hashLists.reduce((sum, { length }) => sum + length, 0))
  let offset = 0
  for (const hashList of hashLists) {
    hashes.set(hashList, offset)
    offset += hashList.length
  }
  return new Set(hashes.sort().filter((hash, i) => hash === hashes[i + MIN_TEMPLATE_SKILL_COUNT - 1]))
}

/** Returns the fraction of the shorter claim's trigrams that are in both claims and in `templateTrigrams`. */
export function computeSharedTemplateRatio(
  a: SkillProfile,
  b: SkillProfile,
  templateTrigrams: ReadonlySet<number>,
): number {
  const hashesA = getTrigramHashes(a)
  const hashesB = getTrigramHashes(b)
  let sharedCount = 0
  for (let i = 0, j = 0; i < hashesA.length && j < hashesB.length;) {
    const difference = (hashesA[i] as number) - (hashesB[j] as number)
    if (difference === 0 && templateTrigrams.has(hashesA[i] as number)) sharedCount++
    if (difference <= 0) i++
    if (difference >= 0) j++
  }
  return sharedCount / (Math.min(hashesA.length, hashesB.length) + TRIGRAM_SMOOTHING)
}
