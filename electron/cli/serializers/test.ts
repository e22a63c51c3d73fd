import type { Translate } from '../../../shared/messages/translator.ts'
import type { CostEstimate, TokenUsage } from '../../../shared/skill/tokens.ts'
import { getRunWinner, summarizeOutcomes, type Expectation } from '../../../shared/trigger-tests/test-outcome.ts'
import type { QueryResult, TestQuery } from '../../features/trigger-tests/test-runner.ts'

/** A query with the names of the skills in its expectation. */
export type NamedTestQuery = TestQuery & { readonly skill?: string | null; readonly expectedSkill?: string }

export type TestReport = ReturnType<typeof serializeTestReport>

function formatExpectation(
  { expectedSkills, forbiddenSkills }: Expectation,
  name: string,
  competitorName: string,
  t: Translate,
): string {
  if (expectedSkills === 'any') return t('test.expected.any')
  if (expectedSkills) return forbiddenSkills || !name ? competitorName : name
  return forbiddenSkills === 'any' ? t('trial.noSkill') : t('test.expected.not', { name })
}

function serializeQueryResult(queryResult: QueryResult<NamedTestQuery>, t: Translate) {
  const { query, expect = {}, skill, expectedSkill } = queryResult.testQuery
  return {
    query,
    outcome: queryResult.outcome,
    picks: queryResult.runs.map((run) => getRunWinner(run, expect)?.name ?? null),
    expected: formatExpectation(expect, skill ?? '', expectedSkill ?? '', t),
    winners: queryResult.counts.map(({ name, count }) => ({ name, count })),
    cause: queryResult.cause && t(queryResult.cause),
  }
}

export function serializeTestReport(results: readonly QueryResult<NamedTestQuery>[], usage: TokenUsage, t: Translate) {
  const { passed, failed, notMeasured } = summarizeOutcomes(results.map(({ outcome }) => outcome))
  const { calls, inputTokens, outputTokens, cachedTokens } = usage
  return {
    results: results.map((result) => serializeQueryResult(result, t)),
    summary: { passed, failed, notMeasured },
    usage: { calls, inputTokens, outputTokens, cachedTokens },
  }
}

export const serializeDryRun = ({ calls, mostCalls, tokens }: CostEstimate) => ({
  expected: { calls, mostCalls, tokens },
})
