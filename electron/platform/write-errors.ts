import fs from 'node:fs'
import {
  createMessage,
  toErrorMessage,
  UserFacingError,
  type Message,
  type MessageId,
} from '../../shared/messages/message.ts'
import { getErrorCode } from './file-errors.ts'
import { getPathAndAncestors } from './paths.ts'

const MESSAGE_IDS_BY_ERROR_CODE: Readonly<Record<string, MessageId>> = {
  ENOSPC: 'write.diskFull',
  EDQUOT: 'write.diskFull',
  EFBIG: 'write.diskFull',
  EROFS: 'write.readOnlyDisk',
  EACCES: 'write.forbidden',
  EPERM: 'write.locked',
  EBUSY: 'write.locked',
  ETXTBSY: 'write.locked',
  ENAMETOOLONG: 'write.badName',
  EINVAL: 'write.badName',
  EXDEV: 'write.otherDisk',
}

/** macOS reports EPERM for a locked file too, but only a privacy denial also prevents listing the directories above it. */
function isPrivacyDenial(error: unknown, location: string): boolean {
  if (process.platform !== 'darwin' || getErrorCode(error) !== 'EPERM') return false
  return getPathAndAncestors(location).some((directory) => {
    try {
      fs.readdirSync(directory)
      return false
    } catch (listingError) {
      return getErrorCode(listingError) === 'EPERM'
    }
  })
}

/**
 * Returns a user-facing message with the cause and the next step. `file` is the file being changed, not a temporary
 * file.
 */
export function describeWriteError(error: unknown, file?: string): Message {
  const id = MESSAGE_IDS_BY_ERROR_CODE[getErrorCode(error) ?? '']
  if (!id) return toErrorMessage(error)
  const location = file ?? (error as NodeJS.ErrnoException).path ?? ''
  return createMessage(isPrivacyDenial(error, location) ? 'write.privacyDenied' : id, { file: location })
}

export function toUserFacingWriteError(error: unknown, file?: string): UserFacingError {
  const { id, values } = describeWriteError(error, file)
  return error instanceof UserFacingError ? error : new UserFacingError(id, values)
}
