import { hash } from 'node:crypto'
import { hasOppositeDirections } from '../../shared/matching/direction.ts'
import { computeExclusionEffect } from '../../shared/matching/exclusions.ts'
import type { FeatureValues } from '../../shared/matching/pair-classifier.ts'
import { isSameDescription, type SkillProfile } from '../../shared/matching/profile.ts'
import { SimilarityIndex } from '../../shared/matching/similarity-index.ts'
import { toPairKey, type LabelledLibrary, type LabelledSkill } from './libraries.ts'

export interface PairExample {
  readonly profiles: readonly [SkillProfile, SkillProfile]
  /** Empty for a pair of short-skills.txt. */
  readonly repositories: readonly string[]
  /** Undefined for a whole library. */
  readonly sampleSize: number | undefined
  readonly libraryName: string
  readonly features: FeatureValues
  readonly isConflict: boolean
  /** True if a rule of `isPairFlagged` decides the flag, so that the pair is not used for training. */
  readonly isDecidedByRule: boolean
}

/** The rank features and IDF depend on library size, so random subsets of each library are also used. */
export const SAMPLE_SIZES = [3, 8, 20]
/** The expected fraction of a library's pairs that occur in its subsets of one size. */
const SAMPLED_PAIR_RATIO = 0.4

function createPairExamples(library: LabelledLibrary, profiles: SkillProfile[], sampleSize?: number): PairExample[] {
  const index = new SimilarityIndex(profiles)
  const examples = new Map<string, PairExample>()
  for (const [member, a] of profiles.entries()) {
    for (const neighbor of index.findNearestNeighbors(member)) {
      const b = profiles[neighbor.member] as SkillProfile
      const key = toPairKey([a.skill.name, b.skill.name])
      if (examples.has(key) || library.borderline.has(key)) continue
      examples.set(key, {
        profiles: [a, b],
        repositories: [a, b].flatMap(({ skill }) => (skill as LabelledSkill).repository ?? []),
        sampleSize,
        libraryName: library.name,
        features: index.computeFeatures(member, neighbor),
        isConflict: library.conflicts.has(key),
        isDecidedByRule: isSameDescription(a, b) || computeExclusionEffect(a, b).isNamed || hasOppositeDirections(a, b),
      })
    }
  }
  return [...examples.values()]
}

/** Partitions `profiles` repeatedly, in an order that depends only on the names, so that training is reproducible. */
function* generateSubsets(profiles: SkillProfile[], size: number): Generator<SkillProfile[]> {
  const partitionCount = Math.round((SAMPLED_PAIR_RATIO * profiles.length) / (size - 1))
  for (let seed = 0; seed < partitionCount; seed++) {
    const shuffledProfiles = profiles
      .map((profile) => ({ profile, key: hash('sha1', `${size} ${seed} ${profile.skill.name}`) }))
      .sort((a, b) => (a.key < b.key ? -1 : 1))
      .map(({ profile }) => profile)
    for (let start = 0; start + size <= profiles.length; start += size)
      yield shuffledProfiles.slice(start, start + size)
  }
}

/** Returns the pairs that the matcher retrieves in `library` and in its subsets. */
export function createExamples(library: LabelledLibrary, profiles: SkillProfile[]): PairExample[] {
  return [
    ...createPairExamples(library, profiles),
    ...SAMPLE_SIZES.flatMap((size) =>
      [...generateSubsets(profiles, size)].flatMap((subset) => createPairExamples(library, subset, size)),
    ),
  ]
}
