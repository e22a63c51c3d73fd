import { getPairKey, type ConflictTest } from '../../../shared/overlaps/pair.ts'
import type { ReviewConflict } from '../../../shared/overlaps/review-prompt.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { SkillGroup } from '../../library/state.ts'
import { getNameHash, getReviewDigest, type StoredReviews } from './review-store.ts'

export interface ReviewedPair extends ReviewConflict<SkillId> {
  /** True if a description has changed since the review, and the pair has not been reviewed again. */
  readonly isOutdated: boolean
  readonly test?: ConflictTest
}

/** Maps the stored conflicts to the pairs of skills that share one of `groups`. `a` sorts before `b`. */
export function findReviewedPairs(reviews: StoredReviews, groups: readonly SkillGroup[]): ReviewedPair[] {
  if (reviews.conflicts.length === 0) return []
  const reviewedSets = reviews.reviewedSets.map((digests) => new Set(digests))
  const pairsByKey = new Map<string, ReviewedPair>()
  for (const { skills } of groups) {
    const skillsByNameHash = Map.groupBy(skills, (skill) => getNameHash(getReviewDigest(skill)))
    const findNamedSkills = (digest: string) => skillsByNameHash.get(getNameHash(digest)) ?? []
    for (const conflict of reviews.conflicts) {
      for (const first of findNamedSkills(conflict.a)) {
        for (const second of findNamedSkills(conflict.b)) {
          const [firstDigest, secondDigest] = [getReviewDigest(first), getReviewDigest(second)]
          const isOutdated = firstDigest !== conflict.a || secondDigest !== conflict.b
          const [a, b] = first.id < second.id ? [first.id, second.id] : [second.id, first.id]
          const key = getPairKey({ a, b })
          const isSuperseded =
            isOutdated &&
            (pairsByKey.has(key) ||
              reviewedSets.some((digests) => digests.has(firstDigest) && digests.has(secondDigest)))
          const { request, reason, test: storedTest } = conflict
          const expectedSkillId = storedTest?.expectedDigest === conflict.a ? first.id : second.id
          const test = storedTest && { test: { ...storedTest, expectedSkillId } }
          if (a !== b && !isSuperseded) pairsByKey.set(key, { a, b, request, reason, isOutdated, ...test })
        }
      }
    }
  }
  return [...pairsByKey.values()]
}
