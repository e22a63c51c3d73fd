import { memoize } from '../../../shared/memoize.ts'
import type { SkillPrompt, PromptEntry } from '../../../shared/trigger-tests/skill-prompt.ts'
import { getCaseExpectation, type CaseView } from '../../../shared/trigger-tests/suite.ts'
import { countWinners, isPassingRun } from '../../../shared/trigger-tests/test-outcome.ts'
import type { Matcher } from '../../matching/matcher.ts'
import type { EventBus } from '../../platform/events.ts'
import { computeJsonHash } from './json-hash.ts'

/**
 * A prediction takes 10 to 30 ms. A request awaits at most this many; larger sets are computed in batches, each
 * followed by an event.
 */
const PREDICTION_BATCH_SIZE = 25

const getEntriesHash = memoize(({ entries }: SkillPrompt) => computeJsonHash(entries))

interface PredictionCache {
  readonly key: string
  readonly picks: Map<string, PromptEntry | null>
  isPredicting: boolean
}

/** Caches the matcher's predictions for the most recently shown listing, until a name or description in it changes. */
export class TestEstimateService {
  private readonly matcher: Matcher
  private readonly events: EventBus
  private predictions?: PredictionCache

  constructor(matcher: Matcher, events: EventBus) {
    this.matcher = matcher
    this.events = events
    // Invalidate the predictions when indexing ends, because embeddings make them more accurate.
    matcher.onChange(({ kind }) => {
      if (kind === 'indexing') return
      this.predictions = undefined
      events.emit('testsChanged', null)
    })
  }

  async addEstimates(cases: readonly CaseView[], skillPrompt: SkillPrompt): Promise<CaseView[]> {
    const key = getEntriesHash(skillPrompt)
    if (this.predictions?.key !== key) this.predictions = { key, picks: new Map(), isPredicting: false }
    const predictions = this.predictions
    const pendingQueries = [
      ...new Set(cases.flatMap(({ query, result }) => (result || predictions.picks.has(query) ? [] : query))),
    ]
    if (pendingQueries.length <= PREDICTION_BATCH_SIZE)
      await this.predictPicks(pendingQueries, skillPrompt, predictions)
    else if (!predictions.isPredicting) void this.predictNextBatch(pendingQueries, skillPrompt, predictions)
    return cases.map((testCase) => {
      const pick = predictions.picks.get(testCase.query)
      if (testCase.result || pick === undefined) return testCase
      const run = pick ? [pick] : []
      const outcome = isPassingRun(run, getCaseExpectation(testCase)) ? 'pass' : 'fail'
      return { ...testCase, result: { outcome, counts: countWinners([run]), isEstimate: true } }
    })
  }

  private async predictPicks(
    queries: readonly string[],
    { entries }: SkillPrompt,
    { picks }: PredictionCache,
  ): Promise<void> {
    if (queries.length === 0) return
    const rankings = await this.matcher.rankEach(queries, entries, { limit: 1 })
    for (const [index, query] of queries.entries()) picks.set(query, rankings[index]?.pick ?? null)
  }

  /**
   * The event makes a screen that still shows the cases refetch, which starts the next batch. Prediction stops when the
   * user leaves that screen.
   */
  private async predictNextBatch(
    queries: readonly string[],
    skillPrompt: SkillPrompt,
    predictions: PredictionCache,
  ): Promise<void> {
    predictions.isPredicting = true
    try {
      await this.predictPicks(queries.slice(0, PREDICTION_BATCH_SIZE), skillPrompt, predictions)
      this.events.emit('testsChanged', null)
    } catch (error) {
      this.events.emit('backgroundErrorOccurred', error)
    } finally {
      predictions.isPredicting = false
    }
  }
}
