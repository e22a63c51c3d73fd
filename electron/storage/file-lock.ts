import lockfile from 'proper-lockfile'
import { UserFacingError } from '../../shared/messages/message.ts'
import { getErrorCode } from '../platform/file-errors.ts'
import { retryWhileLockedSync, sleepSync } from '../platform/retry-locked.ts'

/** A synchronous holder sends no heartbeat, so this also bounds the duration of a critical section. */
const STALE_TIMEOUT_MS = 10_000
const ACQUIRE_TIMEOUT_MS = 30_000
const MAX_RETRY_DELAY_MS = 10

/**
 * Blocks the thread until it holds the inter-process lock of `file`, whose parent directory must exist. Bind the result
 * with `using`, and do not await while holding it. It is not reentrant.
 */
export function acquireFileLock(file: string): Disposable {
  const deadline = performance.now() + ACQUIRE_TIMEOUT_MS
  for (;;) {
    try {
      // On Windows, creating a lock directory that another process is deleting fails with EPERM.
      const acquire = () => lockfile.lockSync(file, { realpath: false, stale: STALE_TIMEOUT_MS })
      return { [Symbol.dispose]: retryWhileLockedSync(acquire) }
    } catch (error) {
      if (getErrorCode(error) !== 'ELOCKED') throw error
      if (performance.now() > deadline) throw new UserFacingError('write.busy')
      sleepSync(Math.random() * MAX_RETRY_DELAY_MS)
    }
  }
}
