import type { ApplyResult } from '../../../shared/changes/change.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { getErrorCode } from '../../platform/file-errors.ts'
import { ChangedOnDiskError } from './operation.ts'
import { describeWriteError, toUserFacingWriteError } from '../../platform/write-errors.ts'

/** For a failure in the data directory, which the user would not suspect unless the message names it. */
export function toHistoryError(error: unknown, directory: string): UserFacingError {
  if (error instanceof UserFacingError || describeWriteError(error).id === 'write.diskFull')
    return toUserFacingWriteError(error, directory)
  return new UserFacingError('history.unavailable', { folder: directory, detail: getErrorCode(error) ?? String(error) })
}

export function toFailureResult(error: unknown): Exclude<ApplyResult, { kind: 'applied' }> {
  if (error instanceof ChangedOnDiskError) return { kind: 'changed-on-disk', path: error.path, message: error.reason }
  return { kind: 'failed', message: describeWriteError(error) }
}
