import { setMaxListeners } from 'node:events'
import { memoize } from '../../../shared/memoize.ts'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import { findEntriesByName, type SkillPrompt } from '../../../shared/trigger-tests/skill-prompt.ts'
import {
  createToolTurn,
  getPromptText,
  UNKNOWN_TOOL_RESULT,
  type ModelPrompt,
  type ModelResponse,
  type ToolTurn,
} from '../../../shared/trigger-tests/model-messages.ts'
import { isPastedModel, type ModelChoice } from '../../../shared/trigger-tests/providers.ts'
import { parseReply, type ParsedReply } from '../../../shared/trigger-tests/parse-reply.ts'
import {
  addCost,
  addUsage,
  estimateTokens,
  ZERO_COST,
  ZERO_USAGE,
  type CostEstimate,
} from '../../../shared/skill/tokens.ts'
import {
  countWinners,
  DEFAULT_RUN_COUNT,
  computeTestOutcome,
  countRemainingRuns,
  type SelectionCount,
  type Expectation,
  type TestOutcome,
  type RunSelection,
} from '../../../shared/trigger-tests/test-outcome.ts'
import { ModelFailure } from '../../llm/failure.ts'
import type { Model } from '../../llm/model.ts'
import { AnswerCache, getPromptFingerprint, type Picks } from './answer-cache.ts'
import { computeJsonHash } from './json-hash.ts'

/** The maximum number of turns in which the model may call tools that do not exist. */
const MAX_UNKNOWN_TOOL_TURNS = 2
const ESTIMATED_REPLY_TOKENS = 60

export interface TestQuery {
  readonly query: string
  readonly skillPrompt: SkillPrompt
  /** Undefined if the query only measures which skill is selected. */
  readonly expect?: Expectation
}

export interface QueryResult<Query extends TestQuery = TestQuery> {
  readonly testQuery: Query
  /** The measured runs. */
  readonly runs: readonly RunSelection[]
  readonly counts: readonly SelectionCount[]
  /** Without an expectation, `pass` only means that the query was measured. */
  readonly outcome: TestOutcome
  /** The reason for a `not-measured` outcome. */
  readonly cause?: Message
  readonly isPasted?: boolean
}

/** The accepted text replies of one job, in order, by hash of model and prompt. */
export type ReplyLog = Map<string, string[]>

export interface TestRunnerOptions {
  /** The maximum number of runs per query. */
  readonly runs?: number
  /** Cached results older than this timestamp are measured again. */
  readonly freshSince?: number
  /**
   * `generateParsedText` replays it and appends to it, so that a resumed job gets the same texts without a model call.
   */
  readonly replyLog?: ReplyLog
  readonly signal?: AbortSignal
  readonly onWait?: (untilMs: number) => void
  /** Called when a cache file is corrupt. */
  readonly notify?: (notice: Message) => void
}

const estimatePromptTokens = memoize(
  ({ prompt }: SkillPrompt) => estimateTokens(getPromptText({ ...prompt, request: '' })).expected,
)

/**
 * Sends one job's model calls and accumulates their usage. Makes no further call after cancellation or a fatal error.
 */
export class TriggerTestRunner {
  private readonly model: Model
  private readonly options: TestRunnerOptions
  usage = ZERO_USAGE
  /** Set if the run ended early. */
  stopReason?: Message
  private attemptCount = 0
  private readonly maxRuns: number
  private readonly cache: AnswerCache
  private readonly replyIndexByPrompt = new Map<string, number>()
  private readonly abortController = new AbortController()

  constructor(model: Model, options: TestRunnerOptions = {}) {
    this.model = model
    this.options = options
    this.maxRuns = this.isPasted ? 1 : (options.runs ?? DEFAULT_RUN_COUNT)
    this.cache = new AnswerCache(model.host.dataDir, model.choice, options.notify ?? (() => {}))
    setMaxListeners(0, this.abortController.signal)
    const cancel = () => this.stop(createMessage('trial.cancelled'))
    if (options.signal?.aborted) cancel()
    options.signal?.addEventListener('abort', cancel, { once: true })
  }

  get modelChoice(): ModelChoice {
    return this.model.choice
  }

  /** Whether the user relays each batch of concurrent calls to a chat app, so that every sequential step costs a paste. */
  get isPasted(): boolean {
    return isPastedModel(this.model.choice)
  }

  get concurrency(): number {
    return this.model.queue.concurrency
  }

  estimateCost(testQueries: readonly TestQuery[]): CostEstimate {
    return groupIdenticalQueries(testQueries).reduce((total, { skillPrompt, query, members }) => {
      const runs = toRuns(skillPrompt, this.getCachedPicks(skillPrompt, query))
      const minCalls = Math.max(
        ...new Set(members.map(({ testQuery }) => countRemainingRuns(runs, testQuery.expect, this.maxRuns))),
      )
      const maxCalls = minCalls > 0 ? this.maxRuns - runs.length : 0
      const calls = Math.min(maxCalls, Math.max(minCalls, runs.length > 0 ? 0 : Math.floor(this.maxRuns / 2) + 1))
      const tokens =
        calls * (estimatePromptTokens(skillPrompt) + estimateTokens(query).expected + ESTIMATED_REPLY_TOKENS)
      return addCost(total, { calls, mostCalls: maxCalls, tokens })
    }, ZERO_COST)
  }

  /** Returns results in the order of `testQueries`. A model failure is reported in `cause` instead of being thrown. */
  async evaluateQueries<Query extends TestQuery>(
    testQueries: readonly Query[],
    onResult?: (result: QueryResult<Query>, index: number) => void,
  ): Promise<QueryResult<Query>[]> {
    const results: QueryResult<Query>[] = []
    const pendingGroups = groupIdenticalQueries(testQueries).values()
    const runWorker = async (shouldPause = () => false) => {
      for (let next = pendingGroups.next(); !next.done; next = pendingGroups.next()) {
        const { runs, cause } = await this.measureQueryGroup(next.value)
        for (const { testQuery, index } of next.value.members) {
          const result = { testQuery, ...this.scoreRuns(runs, testQuery.expect, cause) }
          results[index] = result
          onResult?.(result, index)
        }
        if (shouldPause()) return
      }
    }
    // Send the first request alone: it warms the provider's prompt cache, and an invalid API key then costs only one
    // call.
    const initialAttemptCount = this.attemptCount
    if (!this.isPasted) await runWorker(() => this.attemptCount > initialAttemptCount)
    await Promise.all(Array.from({ length: this.concurrency }, () => runWorker()))
    return results
  }

  /** Requests plain text, without tools. Throws `ModelFailure`. */
  async generateText({
    system,
    request,
    maxReplyTokens,
  }: Pick<ModelPrompt, 'system' | 'request' | 'maxReplyTokens'>): Promise<string> {
    const { text, finishReason } = await this.sendPrompt({ system, request, maxReplyTokens })
    if (finishReason === 'cut-off') throw new ModelFailure('request', 'trial.cutOff')
    if (finishReason !== 'done')
      throw new ModelFailure('request', finishReason === 'refused' ? 'trial.refused' : 'trial.malformed')
    // Some servers include a reasoning model's `<think>` block in the text.
    const reply = text.split('</think>').at(-1)?.trim()
    if (!reply) throw new ModelFailure('request', 'trial.empty')
    return reply
  }

  /**
   * Calls `generateText`, cached in `replyLog`. A reply for which `parse` returns undefined is not logged, so it is
   * requested again.
   */
  async generateParsedText<Value>(
    prompt: Pick<ModelPrompt, 'system' | 'request'>,
    parse: (reply: string) => Value | undefined,
  ): Promise<Value | undefined> {
    const key = computeJsonHash([this.model.choice, prompt])
    const index = this.replyIndexByPrompt.get(key) ?? 0
    const replies = this.options.replyLog?.get(key) ?? []
    const reply = replies[index] ?? (await this.generateText(prompt))
    const value = parse(reply)
    if (value === undefined) return undefined
    replies[index] = reply
    this.options.replyLog?.set(key, replies)
    this.replyIndexByPrompt.set(key, index + 1)
    return value
  }

  private stop(reason: Message): void {
    this.stopReason ??= reason
    this.abortController.abort()
  }

  private getCachedPicks(skillPrompt: SkillPrompt, query: string): Picks {
    return this.cache.readPicks(skillPrompt, query, this.options.freshSince).slice(0, this.maxRuns)
  }

  private scoreRuns(
    runs: readonly RunSelection[],
    expect: Expectation | undefined,
    cause: Message | undefined,
  ): Omit<QueryResult, 'testQuery'> {
    const isDecided = countRemainingRuns(runs, expect, this.maxRuns) === 0
    const outcome = expect ? computeTestOutcome(runs, expect, this.maxRuns) : isDecided ? 'pass' : 'not-measured'
    return {
      runs,
      counts: countWinners(runs, expect),
      outcome,
      cause: isDecided ? undefined : cause,
      ...(this.isPasted && { isPasted: true }),
    }
  }

  /** Repeats one query until the outcome of every member is decided, or cannot be decided within `maxRuns`. */
  private async measureQueryGroup({
    skillPrompt,
    query,
    members,
  }: QueryGroup): Promise<{ runs: RunSelection[]; cause?: Message }> {
    let picks = this.getCachedPicks(skillPrompt, query)
    let cause: Message | undefined
    for (let remainingRuns = this.maxRuns - picks.length; ; remainingRuns--) {
      const runs = toRuns(skillPrompt, picks)
      const requiredRunCounts = members.map(({ testQuery }) => countRemainingRuns(runs, testQuery.expect, this.maxRuns))
      if (!requiredRunCounts.some((requiredRuns) => requiredRuns > 0 && requiredRuns <= remainingRuns))
        return { runs, cause }
      try {
        const parsedReply = await this.runOnce(skillPrompt, query)
        if (parsedReply.kind === 'unclear') cause = parsedReply.cause
        else this.cache.writePicks(skillPrompt, query, (picks = [...picks, parsedReply.names]))
      } catch (error) {
        if (!(error instanceof ModelFailure)) throw error
        return { runs, cause: error.reason }
      }
    }
  }

  private async runOnce(skillPrompt: SkillPrompt, request: string): Promise<Exclude<ParsedReply, { kind: 'detour' }>> {
    const toolTurns: ToolTurn[] = []
    while (toolTurns.length <= MAX_UNKNOWN_TOOL_TURNS) {
      const reply = await this.sendPrompt({ ...skillPrompt.prompt, request, toolTurns })
      const parsedReply = parseReply(reply, skillPrompt)
      if (parsedReply.kind !== 'detour') return parsedReply
      toolTurns.push(createToolTurn(reply, () => UNKNOWN_TOOL_RESULT))
    }
    return { kind: 'unclear', cause: createMessage('trial.otherTools') }
  }

  private async sendPrompt(prompt: ModelPrompt): Promise<ModelResponse> {
    this.attemptCount++
    try {
      const reply = await this.model.sendPrompt(prompt, {
        signal: this.abortController.signal,
        onWait: this.options.onWait,
      })
      this.usage = addUsage(this.usage, reply.usage)
      return reply
    } catch (error) {
      if (error instanceof ModelFailure) {
        if (!this.isPasted) this.usage = addUsage(this.usage, { ...ZERO_USAGE, calls: 1 })
        if (error.kind === 'fatal') this.stop(error.reason)
      }
      throw this.stopReason ? new ModelFailure('fatal', this.stopReason.id, this.stopReason.values) : error
    }
  }
}

interface QueryGroup<Query extends TestQuery = TestQuery> {
  readonly skillPrompt: SkillPrompt
  readonly query: string
  readonly members: readonly { testQuery: Query; index: number }[]
}

/** One call yields a result for every skill, so cases with the same prompt and query share their runs. */
function groupIdenticalQueries<Query extends TestQuery>(testQueries: readonly Query[]): QueryGroup<Query>[] {
  const indexedQueries = testQueries.map((testQuery, index) => ({ testQuery, index }))
  return [
    ...Map.groupBy(indexedQueries, ({ testQuery }) => getPromptFingerprint(testQuery.skillPrompt)).values(),
  ].flatMap((samePromptQueries) =>
    [...Map.groupBy(samePromptQueries, ({ testQuery }) => testQuery.query)].flatMap(([query, members]) =>
      members[0] ? { skillPrompt: members[0].testQuery.skillPrompt, query, members } : [],
    ),
  )
}

function toRuns(skillPrompt: SkillPrompt, picks: Picks): RunSelection[] {
  return picks.map((names) => names.flatMap((name) => findEntriesByName(skillPrompt, name)))
}
