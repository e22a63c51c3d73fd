import { zstdCompressSync } from 'node:zlib'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { decompressZstd } from '../../../electron/transcripts/zstd.ts'

const SKIPPABLE_FRAME = Buffer.from('502a4d18020000000102', 'hex')
const decompressToText = async (chunks) => Buffer.concat(await Array.fromAsync(decompressZstd(chunks))).toString()

test('decompresses every frame regardless of chunk boundaries', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.string()),
    fc.integer({ min: 1, max: 80 }),
    async (texts, chunkSize) => {
      const input = Buffer.concat([SKIPPABLE_FRAME, ...texts.map((text) => zstdCompressSync(text))])
      const chunks = Array.from({ length: Math.ceil(input.length / chunkSize) }, (_, index) =>
        input.subarray(index * chunkSize, (index + 1) * chunkSize),
      )
      expect(await decompressToText(chunks)).toBe(texts.join(''))
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 40 })
})

test('decompresses frames that exceed the input and output buffers', async () => {
  const text = Array.from({ length: 100_000 }, (_, index) => `${Math.sin(index)}\n`).join('')
  const frame = zstdCompressSync(text)
  expect((await decompressToText([Buffer.concat([frame, frame])])) === text + text).toBe(true)
})

test('rejects a frame that is truncated at any offset, and input that is not compressed', async () => {
  const frame = zstdCompressSync('A line of a transcript.\n')
  for (let length = 1; length < frame.length; length++)
    await expect(decompressToText([frame, frame.subarray(0, length)])).rejects.toThrow()
  await expect(decompressToText([Buffer.from('plain text')])).rejects.toThrow()
})
