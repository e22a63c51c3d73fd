import { hash } from 'node:crypto'

const MIN_CHUNK_BYTES = 32_768
const MAX_CHUNK_BYTES = 131_072
/** A boundary follows the minimum after 2^15 bytes on average. */
const BOUNDARY_SHIFT = 32 - 15

const GEAR_TABLE = Int32Array.from({ length: 256 }, (_, byte) => hash('sha256', String(byte), 'buffer').readInt32BE())

/** Content-defined chunking with a gear hash, so that an append, insertion or overwrite changes only nearby chunks. */
export function* splitIntoChunks(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length;) {
    const limit = Math.min(start + MAX_CHUNK_BYTES, bytes.length)
    let end = Math.min(start + MIN_CHUNK_BYTES, limit)
    for (let fingerprint = 0; end < limit;) {
      fingerprint = ((fingerprint << 1) + (GEAR_TABLE[bytes[end++] as number] as number)) | 0
      if (fingerprint >>> BOUNDARY_SHIFT === 0) break
    }
    yield bytes.subarray(start, end)
    start = end
  }
}
