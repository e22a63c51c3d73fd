import path from 'node:path'
import lockfile from 'proper-lockfile'
import { UserFacingError } from '../../shared/messages/message.ts'
import { getErrorCode } from '../platform/file-errors.ts'
import { createPrivateDirectory } from './private-file.ts'
import { retryWhileLocked } from '../platform/retry-locked.ts'

/** A lock whose holder has sent no heartbeat for this long is stale: the holder was killed. */
const STALE_TIMEOUT_MS = 5_000
const HEARTBEAT_INTERVAL_MS = 1_000
const RETRY_DELAY_MS = 25
const ACQUIRE_TIMEOUT_MS = 30_000

/** A mutex within this process and between the app and the CLI. It is not reentrant. */
export class HistoryLock {
  private readonly directory: string
  private queue: Promise<unknown> = Promise.resolve()

  constructor(directory: string) {
    this.directory = directory
  }

  runExclusive<Result>(job: () => Result | Promise<Result>): Promise<Result> {
    const result = this.queue.then(async () => {
      const releaseLock = await this.acquireLock()
      try {
        return await job()
      } finally {
        await releaseLock().catch(() => {})
      }
    })
    this.queue = result.catch(() => {})
    return result
  }

  private async acquireLock(): Promise<() => Promise<void>> {
    createPrivateDirectory(this.directory)
    const deadline = performance.now() + ACQUIRE_TIMEOUT_MS
    for (;;) {
      try {
        return await retryWhileLocked(() =>
          lockfile.lock(this.directory, {
            lockfilePath: path.join(this.directory, 'lock'),
            stale: STALE_TIMEOUT_MS,
            update: HEARTBEAT_INTERVAL_MS,
            // The lock may be lost after a system suspend. Every write compares the file first, so no change is
            // overwritten.
            onCompromised: () => {},
          }),
        )
      } catch (error) {
        if (getErrorCode(error) !== 'ELOCKED') throw error
        if (performance.now() > deadline) throw new UserFacingError('write.busy')
        await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS * (0.5 + Math.random())))
      }
    }
  }
}
