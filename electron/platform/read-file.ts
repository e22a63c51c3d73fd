import fs from 'node:fs'
import { MAX_SKILL_FILE_BYTES } from '../../shared/skill/skill.ts'

const { O_RDONLY, O_NONBLOCK, O_NOFOLLOW } = fs.constants

const sharedBuffer = Buffer.allocUnsafeSlow(MAX_SKILL_FILE_BYTES + 1)

/**
 * Reads `file` without a preceding `stat`, whose cost adds up over thousands of small files. Returns undefined above
 * `MAX_SKILL_FILE_BYTES`. Throws for a symlink, pipe or directory. The returned buffer is valid only until the next
 * call.
 */
export function readIntoSharedBuffer(file: string): Buffer | undefined {
  // Windows has neither `O_NOFOLLOW` nor `O_NONBLOCK`.
  if (!O_NOFOLLOW && !fs.lstatSync(file).isFile()) throw new TypeError('not an ordinary file')
  const descriptor = fs.openSync(file, O_RDONLY | O_NONBLOCK | O_NOFOLLOW)
  try {
    let size = 0
    for (let bytesRead = -1; bytesRead !== 0 && size < sharedBuffer.length; size += bytesRead) {
      bytesRead = fs.readSync(descriptor, sharedBuffer, size, sharedBuffer.length - size, size)
    }
    return size < sharedBuffer.length ? sharedBuffer.subarray(0, size) : undefined
  } finally {
    fs.closeSync(descriptor)
  }
}
