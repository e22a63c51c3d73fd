import { createZstdDecompress, zstdCompressSync, type ZstdDecompress } from 'node:zlib'

/** Bounds the output that is buffered at once, because compressed data expands many times over. */
const MAX_INPUT_BYTES = 2 ** 15
const END_MARKER = Buffer.from('end of input')

/** Returns the output for `input`, and the part of `input` after the frame at which `decompressor` stopped. */
async function decompressChunk(decompressor: ZstdDecompress, input: Buffer) {
  const previousBytesWritten = decompressor.bytesWritten
  const outputChunks: Buffer[] = []
  const collectOutput = (chunk: Buffer) => void outputChunks.push(chunk)
  const { promise, resolve, reject } = Promise.withResolvers<unknown>()
  decompressor
    .on('data', collectOutput)
    .once('error', reject)
    .write(input, (error) => error ?? resolve(undefined))
  await promise
  decompressor.off('data', collectOutput).off('error', reject)
  return { outputChunks, remainingInput: input.subarray(decompressor.bytesWritten - previousBytesWritten) }
}

/**
 * Decompresses a sequence of Zstandard frames, and throws if it is corrupt or truncated. The stream of Node 24, which
 * the app runs on, stops after the first frame of a chunk and accepts a truncated frame, so it cannot simply be piped.
 */
export async function* decompressZstd(chunks: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncGenerator<Buffer> {
  let decompressor = createZstdDecompress()
  try {
    for await (let input of chunks) {
      while (input.length > 0) {
        const slice = input.subarray(0, MAX_INPUT_BYTES)
        const { outputChunks, remainingInput } = await decompressChunk(decompressor, slice)
        yield* outputChunks
        input = input.subarray(slice.length - remainingInput.length)
        if (remainingInput.length === 0) continue
        decompressor.destroy()
        decompressor = createZstdDecompress()
      }
    }
    // An additional frame decodes correctly only at a frame boundary.
    const { outputChunks } = await decompressChunk(decompressor, zstdCompressSync(END_MARKER))
    if (!Buffer.concat(outputChunks).equals(END_MARKER)) throw new Error('The last Zstandard frame is truncated')
  } finally {
    decompressor.destroy()
  }
}
