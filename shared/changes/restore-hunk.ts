import { decodeBytes } from '../skill/decode.ts'
import type { Hunk } from './hunks.ts'

const [CR, LF] = [0x0d, 0x0a]

/**
 * Returns the start offset of each line, followed by the end offset of the file. A byte-order mark belongs to no line.
 */
function findLineStarts(bytes: Uint8Array): number[] {
  const starts = [bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0]
  for (let offset = 0; offset < bytes.length; offset++) {
    if (bytes[offset] === LF || (bytes[offset] === CR && bytes[offset + 1] !== LF)) starts.push(offset + 1)
  }
  return starts.at(-1) === bytes.length ? starts : [...starts, bytes.length]
}

function stripLineEnding(line: Uint8Array): Uint8Array {
  const end = line.length - Number(line.at(-1) === LF)
  return line.subarray(0, end - Number(line[end - 1] === CR))
}

/**
 * Returns `after` with `hunk` reverted to `before`. All other bytes are preserved, and the restored lines use the line
 * endings of `after`. Returns undefined if the two encodings are incompatible.
 */
export function restoreHunk(before: Uint8Array, after: Uint8Array, hunk: Hunk): Uint8Array | undefined {
  const [decodedBefore, decodedAfter] = [decodeBytes(before), decodeBytes(after)]
  if (decodedBefore.encoding !== decodedAfter.encoding || !['utf-8', 'unknown'].includes(decodedAfter.encoding))
    return undefined
  const [beforeStarts, afterStarts] = [findLineStarts(before), findLineStarts(after)]
  if (hunk.beforeTo >= beforeStarts.length || hunk.afterTo >= afterStarts.length) return undefined
  const lineEnding = new TextEncoder().encode(
    /\r\n?|\n/.exec(decodedAfter.text)?.[0] ?? /\r\n?|\n/.exec(decodedBefore.text)?.[0] ?? '\n',
  )
  const lacksFinalLineEnding = (bytes: Uint8Array) => bytes.at(-1) !== LF && bytes.at(-1) !== CR
  const [head, tail] = [after.subarray(0, afterStarts[hunk.afterFrom]), after.subarray(afterStarts[hunk.afterTo])]

  const parts: Uint8Array[] = []
  for (let line = hunk.beforeFrom; line < hunk.beforeTo; line++) {
    parts.push(stripLineEnding(before.subarray(beforeStarts[line], beforeStarts[line + 1])), lineEnding)
  }
  if (tail.length === 0 && hunk.beforeTo === beforeStarts.length - 1 && lacksFinalLineEnding(before)) parts.pop()
  if (parts.length > 0 && hunk.afterFrom > 0 && lacksFinalLineEnding(head)) parts.unshift(lineEnding)
  return Uint8Array.from([head, ...parts, tail].flatMap((part) => [...part]))
}
