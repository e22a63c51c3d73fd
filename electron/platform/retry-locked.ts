// Virus scanners, indexers and sync tools hold files open briefly, especially on Windows.
import fs from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { getErrorCode } from './file-errors.ts'

const RETRY_DELAYS_MS = [50, 100, 200, 400, 750, 1500]

export const sleepSync = (durationMs: number) =>
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, durationMs)

/** Rethrows `error` if it is not transient, or if `attemptIndex` was the last attempt. */
function getRetryDelayOrThrow(error: unknown, attemptIndex: number): number {
  const transientCodes = process.platform === 'win32' ? ['EPERM', 'EBUSY', 'EACCES'] : ['EBUSY']
  const delayMs = RETRY_DELAYS_MS[attemptIndex]
  if (delayMs === undefined || !transientCodes.includes(getErrorCode(error) ?? '')) throw error
  return delayMs
}

/** `write` must be idempotent. */
export async function retryWhileLocked<Result>(write: () => Promise<Result>): Promise<Result> {
  for (let attemptIndex = 0; ; attemptIndex++) {
    try {
      return await write()
    } catch (error) {
      await setTimeout(getRetryDelayOrThrow(error, attemptIndex))
    }
  }
}

/** Blocks the thread between attempts. `write` must be idempotent. */
export function retryWhileLockedSync<Result>(write: () => Result): Result {
  for (let attemptIndex = 0; ; attemptIndex++) {
    try {
      return write()
    } catch (error) {
      sleepSync(getRetryDelayOrThrow(error, attemptIndex))
    }
  }
}

export const renamePath = (from: string, to: string) => retryWhileLockedSync(() => fs.renameSync(from, to))

export const removePath = (location: string, options?: fs.RmOptions) =>
  retryWhileLockedSync(() => fs.rmSync(location, options))

export const appendToFile = (file: string, text: string, options?: fs.WriteFileOptions) =>
  retryWhileLockedSync(() => fs.appendFileSync(file, text, options))
