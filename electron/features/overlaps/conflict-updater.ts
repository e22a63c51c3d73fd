import type { Rewording } from '../../../shared/ipc/overlaps.ts'
import { getAuthorText } from '../../../shared/overlaps/generated-sentences.ts'
import type { ConflictTest } from '../../../shared/overlaps/pair.ts'
import type { ReviewConflict } from '../../../shared/overlaps/review-prompt.ts'
import { isDescriptionChanged } from '../../../shared/overlaps/tracked-changes.ts'
import type { Skill, SkillId } from '../../../shared/skill/skill.ts'
import type { Library } from '../../library/library.ts'
import type { EventBus } from '../../platform/events.ts'
import type { AcceptedOverlapStore } from './accepted-overlap-store.ts'
import { getReviewDigest, upsertConflicts, type ReviewStore, type StoredConflict } from './review-store.ts'
import { findReviewedPairs } from './reviewed-pairs.ts'

/** Ignores the terminator and the separator that are inserted with a sentence. */
const normalizeAuthorText = (description: string) => getAuthorText(description).replace(/[\s.。]/g, '')

const toStoredConflict = ({ a, b, request, reason }: ReviewConflict<Skill>): StoredConflict => ({
  a: getReviewDigest(a),
  b: getReviewDigest(b),
  request,
  reason,
})

export interface ConflictUpdaterDependencies {
  readonly library: Library
  readonly store: ReviewStore
  readonly acceptedOverlaps: AcceptedOverlapStore
  readonly events: EventBus
}

/** Updates the conflicts of earlier reviews, without another review. */
export class ConflictUpdater {
  private readonly dependencies: ConflictUpdaterDependencies

  constructor(dependencies: ConflictUpdaterDependencies) {
    this.dependencies = dependencies
  }

  /**
   * A sentence about one overlap does not affect a skill's other conflicts. Call this before `rewordings` are saved, and
   * the returned function after, to retain the conflicts that are within none of `resolvedGroups`.
   */
  prepareCarryOver(rewordings: readonly Rewording[], resolvedGroups: readonly (readonly SkillId[])[]): () => void {
    const { library, store, acceptedOverlaps } = this.dependencies
    const isAccepted = acceptedOverlaps.createAcceptedPredicate()
    const pairs = findReviewedPairs(store.readReviews(), library.state.groups).filter(({ a, b, isOutdated }) => {
      const edits = rewordings.filter((entry) => [a, b].includes(entry.skillId) && isDescriptionChanged(entry))
      return (
        !isOutdated &&
        edits.length > 0 &&
        edits.every(({ before, after }) => normalizeAuthorText(before) === normalizeAuthorText(after)) &&
        !resolvedGroups.some((skillIds) => skillIds.includes(a) && skillIds.includes(b)) &&
        !isAccepted(library.getSkill(a), library.getSkill(b))
      )
    })
    return () =>
      this.saveConflicts(
        pairs.flatMap((pair) => {
          const [a, b] = [library.state.byId.get(pair.a), library.state.byId.get(pair.b)]
          return a && b ? toStoredConflict({ ...pair, a, b }) : []
        }),
      )
  }

  /** `conflict` holds the skills as they were tested, so a result is never attached to a later description. */
  saveTest(conflict: ReviewConflict<Skill>, { expectedSkillId, ...test }: ConflictTest): void {
    const expectedDigest = getReviewDigest(conflict.a.id === expectedSkillId ? conflict.a : conflict.b)
    this.saveConflicts([{ ...toStoredConflict(conflict), test: { ...test, expectedDigest } }])
  }

  private saveConflicts(conflicts: readonly StoredConflict[]): void {
    if (conflicts.length === 0) return
    this.dependencies.store.updateReviews((reviews) => upsertConflicts(reviews, conflicts))
    this.dependencies.events.emit('reviewSaved', null)
  }
}
