import type { SkillId } from '../skill/skill.ts'
import { getExpectedSkillId, type CaseView } from './suite.ts'
import type { SelectionCount } from './test-outcome.ts'

/** One request with an expected skill, and the skill that was selected most often. */
export interface MeasuredRequest {
  readonly query: string
  readonly expectedSkillId: SkillId
  readonly winner: SelectionCount
  readonly counts: readonly SelectionCount[]
}

/** Two skills of which one was selected, at least once, for a request that expects the other. */
export interface ConfirmedPair {
  /** `a` sorts before `b`. */
  readonly a: SkillId
  readonly b: SkillId
  /** Sorted by descending misrouting rate. */
  readonly requests: readonly {
    readonly query: string
    readonly expectedSkillId: SkillId
    readonly runs: number
    readonly expectedWinCount: number
    readonly competitorWinCount: number
  }[]
}

export const countRuns = (counts: readonly SelectionCount[]) => counts.reduce((total, { count }) => total + count, 0)

function listMeasuredRequests(cases: readonly CaseView[]): MeasuredRequest[] {
  return cases.flatMap((testCase) => {
    const { query, result } = testCase
    const expectedSkillId = getExpectedSkillId(testCase)
    const winner = result?.counts[0]
    return expectedSkillId && winner && result.outcome !== 'not-measured'
      ? { query, expectedSkillId, winner, counts: result.counts }
      : []
  })
}

const removeDuplicates = <Request extends Pick<MeasuredRequest, 'expectedSkillId' | 'query'>>(
  requests: readonly Request[],
) =>
  [...Map.groupBy(requests, ({ expectedSkillId, query }) => expectedSkillId + query).values()].flatMap((group) =>
    group.slice(0, 1),
  )

/** A request that occurs in two suites counts once. */
export function listUniqueMeasuredRequests(cases: readonly CaseView[]): MeasuredRequest[] {
  return removeDuplicates(listMeasuredRequests(cases))
}

/**
 * A request with results in several prompt modes keeps its worst, so that a pass in one agent does not hide an overlap
 * in another.
 */
export function findConfirmedPairs(cases: readonly CaseView[]): ConfirmedPair[] {
  const misroutes = listMeasuredRequests(cases).flatMap(({ query, expectedSkillId, counts }) => {
    const expectedWinCount = counts.find(({ skillId }) => skillId === expectedSkillId)?.count ?? 0
    return counts.flatMap(({ skillId: competitorId, count: competitorWinCount }) => {
      if (!competitorId || competitorId === expectedSkillId) return []
      const [a, b] = expectedSkillId < competitorId ? [expectedSkillId, competitorId] : [competitorId, expectedSkillId]
      return {
        a,
        b,
        request: { query, expectedSkillId, runs: countRuns(counts), expectedWinCount, competitorWinCount },
      }
    })
  })
  return [...Map.groupBy(misroutes, ({ a, b }) => a + b).values()].flatMap((group) => {
    const requests = group
      .map(({ request }) => request)
      .sort((x, y) => y.competitorWinCount / y.runs - x.competitorWinCount / x.runs)
    return group[0] ? { a: group[0].a, b: group[0].b, requests: removeDuplicates(requests) } : []
  })
}
