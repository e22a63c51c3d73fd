import type { ReviewOutcome } from '../../../shared/ipc/review.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Library } from '../../library/library.ts'

/** Orders the two skills of each conflict by name. Copies of one skill yield one entry. */
export function serializeReview(library: Library, outcome: ReviewOutcome) {
  const conflicts = outcome.conflicts.map(({ a, b, request, reason }) => {
    const names = [a, b].map((id) => getSkillDocument(library.getSkill(id)).name).sort()
    return { a: names[0] as string, b: names[1] as string, request, reason }
  })
  return {
    conflicts: [...new Map(conflicts.map((conflict) => [JSON.stringify(conflict), conflict])).values()],
    complete: outcome.isComplete,
    unreviewed: outcome.unreviewedCount,
  }
}
