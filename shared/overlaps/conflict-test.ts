import type { SkillId } from '../skill/skill.ts'
import { countRuns } from '../trigger-tests/matrix.ts'
import type { ConflictTest } from './pair.ts'
import type { Measurement } from './verification.ts'

export interface ConflictMeasurement extends Measurement {
  readonly query: string
  /** Undefined for the request that both skills claim. */
  readonly ownerId?: SkillId
}

/** Returns undefined unless `measurements` confirm the conflict between `a` and `b`, or are all complete. */
export function computeConflictTest(
  a: SkillId,
  b: SkillId,
  measurements: readonly ConflictMeasurement[],
): ConflictTest | undefined {
  const results = measurements
    .filter(({ outcome }) => outcome !== 'not-measured')
    .map(({ query, ownerId, counts }) => {
      const countWins = (id: SkillId) => counts.find(({ skillId }) => skillId === id)?.count ?? 0
      const expectedSkillId = ownerId ?? (countWins(a) >= countWins(b) ? a : b)
      const expectedWinCount = countWins(expectedSkillId)
      const competitorWinCount = countWins(expectedSkillId === a ? b : a)
      return {
        ownerId,
        test: { query, expectedSkillId, runs: countRuns(counts), expectedWinCount, competitorWinCount },
      }
    })
  const contested = results.find(({ ownerId }) => !ownerId)?.test
  if (contested && contested.competitorWinCount > 0) return { ...contested, outcome: 'split' }
  const misrouted = results.find(({ test }) => test.competitorWinCount > 0)?.test
  if (misrouted) return { ...misrouted, outcome: 'misrouted' }
  if (!contested || results.length < measurements.length) return undefined
  return { ...contested, outcome: contested.expectedWinCount > 0 ? 'consistent' : 'unselected' }
}
