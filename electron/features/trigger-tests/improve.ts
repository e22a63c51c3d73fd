import type { SkillMetadata } from '../../../shared/matching/matching.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import {
  MAX_ROUNDS,
  parseRewrite,
  createImprovementPrompt,
  splitDataset,
  type RewriteAttempt,
  type ImprovementResult,
  type SplitScore,
} from '../../../shared/trigger-tests/rewriting.ts'
import type { PromptSkill } from '../../../shared/trigger-tests/suggestions.ts'
import type { Expectation } from '../../../shared/trigger-tests/test-outcome.ts'
import { createTestQueries, type PromptContext } from './prompt-context.ts'
import type { QueryResult, TestQuery, TriggerTestRunner } from './test-runner.ts'

const MAX_QUOTED_CHARACTERS = 80
/** Each round takes two pastes. */
const MAX_PASTED_ROUNDS = 2

export const getMaxRounds = ({ isPasted }: TriggerTestRunner) => (isPasted ? MAX_PASTED_ROUNDS : MAX_ROUNDS)

export interface LabeledQuery {
  readonly query: string
  readonly expect: Expectation
  /** Whether the query should trigger the skill that is being improved. */
  readonly shouldTrigger: boolean
}

export interface ImproveTask {
  readonly skillId: SkillId
  readonly skill: PromptSkill
  readonly neighbors: readonly SkillMetadata[]
  readonly cases: readonly LabeledQuery[]
  /** Other skills' requests, which must not trigger the rewritten skill. */
  readonly neighborRequests: readonly string[]
  /** Returns the prompt context with `description` substituted for the skill's description. */
  createPromptContext(description: string): PromptContext
  onRound(round: number): void
}

type LabeledResult = QueryResult<TestQuery & LabeledQuery>

const countPassed = (results: readonly LabeledResult[]) => results.filter(({ outcome }) => outcome === 'pass').length
const createUnchangedResult = (...messageArguments: Parameters<typeof createMessage>): ImprovementResult => ({
  kind: 'unchanged',
  reason: createMessage(...messageArguments),
})

function collectFailures(results: readonly LabeledResult[]): RewriteAttempt['failures'] {
  return results
    .filter(({ outcome }) => outcome === 'fail')
    .map(({ testQuery: { query, shouldTrigger }, counts }) => ({
      query,
      shouldTrigger,
      winner: counts[0]?.name ?? null,
    }))
}

function computeScore(results: readonly QueryResult<TestQuery & LabeledQuery & { hasPassed: boolean }>[]): SplitScore {
  return {
    before: results.filter(({ testQuery }) => testQuery.hasPassed).length,
    after: countPassed(results),
    total: results.length,
  }
}

/** Throws unless every outcome is `pass` or `fail`, so that no comparison depends on a failed call. */
function assertMeasured(runner: TriggerTestRunner, results: readonly QueryResult[]): void {
  if (runner.stopReason) throw new UserFacingError(runner.stopReason.id, runner.stopReason.values)
  const unmeasuredResult = results.find(({ outcome }) => outcome === 'not-measured')
  if (!unmeasuredResult) return
  const { testQuery, cause = createMessage('trial.malformed') } = unmeasuredResult
  const characters = Array.from(testQuery.query)
  const request =
    characters.length > MAX_QUOTED_CHARACTERS
      ? `${characters.slice(0, MAX_QUOTED_CHARACTERS).join('')}…`
      : testQuery.query
  throw new UserFacingError('improve.notMeasured', { request, cause })
}

/**
 * Generates rewrites from the failures in the training set, selects the best on the validation set, and reports on the
 * holdout set, which can only reject it. Any failed call throws a `UserFacingError`. A second run with the same
 * `replyLog` resumes from that call.
 */
export async function improveDescription(runner: TriggerTestRunner, task: ImproveTask): Promise<ImprovementResult> {
  const { skill, skillId, neighbors } = task
  async function measureDescription<Item extends LabeledQuery>(description: string, labeledQueries: readonly Item[]) {
    if (runner.isPasted) {
      // One paste fills the cache for every set. The holdout results are still read only at the end.
      const allQueries = [...task.cases, ...task.neighborRequests.map((query) => ({ query }))]
      await runner.evaluateQueries(await createTestQueries(task.createPromptContext(description), allQueries))
    }
    const results = await runner.evaluateQueries(
      await createTestQueries(task.createPromptContext(description), labeledQueries),
    )
    assertMeasured(runner, results)
    return results
  }
  async function measureBaseline(labeledQueries: readonly LabeledQuery[]) {
    const results = await measureDescription(skill.description, labeledQueries)
    return results.map((result) => ({ ...result.testQuery, hasPassed: result.outcome === 'pass', result }))
  }

  const labeledQueries = await measureBaseline(task.cases)
  if (labeledQueries.every(({ hasPassed }) => hasPassed)) return createUnchangedResult('improve.allPass')
  const { learn: trainingSet, choose: validationSet, report: holdoutSet } = splitDataset(labeledQueries)
  // Neighbor requests that already trigger the skill are not regressions caused by a rewrite.
  const skillQueries = new Set(task.cases.map(({ query }) => query))
  const neighborQueries = task.neighborRequests.filter((query) => !skillQueries.has(query))
  const neighborBaseline = await measureBaseline(
    neighborQueries.map((query) => ({ query, expect: { forbiddenSkills: [skillId] }, shouldTrigger: false })),
  )
  const regressionQueries = neighborBaseline.filter(({ hasPassed }) => hasPassed)

  const baselineResults = {
    learn: trainingSet.map(({ result }) => result),
    choose: validationSet.map(({ result }) => result),
  }
  const attempts: RewriteAttempt[] = [
    { description: skill.description, failures: collectFailures(baselineResults.learn) },
  ]
  let bestPassCounts = { learn: countPassed(baselineResults.learn), choose: countPassed(baselineResults.choose) }
  let bestRewrite: { description: string; scores: Record<'learn' | 'choose' | 'neighbours', SplitScore> } | undefined
  let roundCount = 0
  let unusableReplyCount = 0
  let capturedNeighborQueries = false
  // Once the last attempt has no failures, the prompt has no feedback for another rewrite.
  const needsRewrite = () => !bestRewrite || attempts.at(-1)?.failures.length !== 0
  while (roundCount < getMaxRounds(runner) && needsRewrite()) {
    task.onRound(++roundCount)
    const description = await runner.generateParsedText(
      createImprovementPrompt(skill, neighbors, attempts),
      parseRewrite,
    )
    if (!description) unusableReplyCount++
    if (!description || attempts.some((attempt) => attempt.description === description)) continue
    const [trainingResults, validationResults] = [
      await measureDescription(description, trainingSet),
      await measureDescription(description, validationSet),
    ]
    const passCounts = { learn: countPassed(trainingResults), choose: countPassed(validationResults) }
    const isBetter = (passCounts.choose - bestPassCounts.choose || passCounts.learn - bestPassCounts.learn) > 0
    const regressionResults = isBetter ? await measureDescription(description, regressionQueries) : []
    attempts.push({ description, failures: collectFailures([...trainingResults, ...regressionResults]) })
    capturedNeighborQueries ||= collectFailures(regressionResults).length > 0
    if (!isBetter || countPassed(regressionResults) < regressionQueries.length) continue
    bestPassCounts = passCounts
    bestRewrite = {
      description,
      scores: {
        learn: computeScore(trainingResults),
        choose: computeScore(validationResults),
        neighbours: computeScore(regressionResults),
      },
    }
  }
  // The rounds that unusable replies consumed could have changed the outcome.
  if (unusableReplyCount > 0 && needsRewrite())
    throw new UserFacingError('improve.unusableReply', { count: unusableReplyCount })
  if (attempts.length === 1) return createUnchangedResult('improve.noRewrite')
  if (!bestRewrite)
    return createUnchangedResult(capturedNeighborQueries ? 'improve.tookNeighbours' : 'improve.nothingBetter', {
      count: attempts.length - 1,
    })

  const holdoutScore = computeScore(await measureDescription(bestRewrite.description, holdoutSet))
  if (holdoutScore.after < holdoutScore.before)
    return createUnchangedResult('improve.worseOnUnseen', { ...holdoutScore })
  const scores = { ...bestRewrite.scores, report: holdoutScore }
  return { kind: 'better', before: skill.description, after: bestRewrite.description, rounds: roundCount, scores }
}
