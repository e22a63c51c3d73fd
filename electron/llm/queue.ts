import { setTimeout as sleep } from 'node:timers/promises'
import { ModelFailure } from './failure.ts'

const INITIAL_BACKOFF_MS = 250
/**
 * Without a retry delay from the server, seven doublings of the backoff outlast a per-minute limit. Before any success,
 * five are allowed.
 */
const RATE_LIMIT_RETRIES = { afterSuccess: 7, fromTheStart: 5 }
const TRANSIENT_ERROR_RETRIES = 2
/** A longer delay indicates a daily or monthly limit, which is reported to the user instead of awaited. */
const MAX_WAIT_MS = 10 * 60_000
/** After this many consecutive failures, an error is no longer treated as transient. */
const MAX_CONSECUTIVE_FAILURES = 4
const SUCCESSES_PER_EXTRA_SLOT = 10

export interface CallOptions {
  readonly signal: AbortSignal
  /** Called when the provider rate-limits the queue. `untilMs` is the time at which the pause ends. */
  readonly onWait?: (untilMs: number) => void
}

/** Queues all calls to one provider, with limited concurrency, and pauses while rate-limited. */
export class RequestQueue {
  readonly concurrency: number
  private runningCount = 0
  private slotCount: number
  private pausedUntilMs = 0
  private successCount = 0
  private consecutiveFailures = 0
  private readonly waiters = new Set<() => void>()

  constructor(concurrency: number) {
    this.concurrency = concurrency
    this.slotCount = concurrency
  }

  async run<Result>(call: () => Promise<Result>, callOptions: CallOptions): Promise<Result> {
    for (let retryCount = 0; ; retryCount++) {
      await this.acquireSlot(callOptions)
      let backoffMs: number
      try {
        const result = await call()
        this.consecutiveFailures = 0
        if (++this.successCount % SUCCESSES_PER_EXTRA_SLOT === 0)
          this.slotCount = Math.min(this.concurrency, this.slotCount + 1)
        return result
      } catch (error) {
        if (!(error instanceof ModelFailure)) throw error
        backoffMs = this.computeRetryDelay(error, retryCount)
      } finally {
        this.runningCount--
        for (const resumeWaiter of this.waiters) resumeWaiter()
      }
      await sleep(backoffMs, undefined, { signal: callOptions.signal })
    }
  }

  /** Returns the backoff in milliseconds. Throws if `failure` should not be retried. */
  private computeRetryDelay(failure: ModelFailure, retryCount: number): number {
    const backoffMs = INITIAL_BACKOFF_MS * 2 ** retryCount * (1 + Math.random() / 4)
    const toFatalFailure = () => new ModelFailure('fatal', failure.reason.id, failure.reason.values)
    if (failure.kind === 'rate-limit') {
      const maxRetries = RATE_LIMIT_RETRIES[this.successCount > 0 ? 'afterSuccess' : 'fromTheStart']
      if (retryCount >= maxRetries || (failure.waitMs ?? 0) > MAX_WAIT_MS) throw toFatalFailure()
      const waitMs = failure.waitMs === undefined ? 2 * backoffMs : failure.waitMs + Math.random() * INITIAL_BACKOFF_MS
      this.pausedUntilMs = Math.max(this.pausedUntilMs, Date.now() + waitMs)
      this.slotCount = Math.ceil(this.slotCount / 2)
      return 0
    }
    const isFailureLimitReached = this.consecutiveFailures >= MAX_CONSECUTIVE_FAILURES
    if (failure.kind === 'flaky' && retryCount < TRANSIENT_ERROR_RETRIES && !isFailureLimitReached) return backoffMs
    if (failure.kind === 'flaky' || failure.kind === 'silent') this.consecutiveFailures++
    throw failure.kind === 'silent' && isFailureLimitReached ? toFatalFailure() : failure
  }

  private async acquireSlot({ signal, onWait }: CallOptions): Promise<void> {
    for (;;) {
      signal.throwIfAborted()
      const pauseMs = this.pausedUntilMs - Date.now()
      if (pauseMs > 0) {
        onWait?.(this.pausedUntilMs)
        await sleep(pauseMs, undefined, { signal })
      } else if (this.runningCount < this.slotCount) {
        this.runningCount++
        return
      } else {
        await this.waitForFreeSlot(signal)
      }
    }
  }

  private waitForFreeSlot(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const resumeWaiter = () => {
        this.waiters.delete(resumeWaiter)
        signal.removeEventListener('abort', resumeWaiter)
        resolve()
      }
      this.waiters.add(resumeWaiter)
      signal.addEventListener('abort', resumeWaiter)
    })
  }
}
