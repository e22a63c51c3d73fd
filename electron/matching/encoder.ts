import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { Tokenizer } from '@huggingface/tokenizers'
import { env, InferenceSession, Tensor } from 'onnxruntime-web'
import type { EmbeddingModel } from '../../shared/matching/indexed-text.ts'
import { DIMENSIONS } from '../../shared/matching/vector.ts'
import { getModelFilePaths, RUNTIME_FILES } from './model-files.ts'

export const readFloats = (file: string) => new Float32Array(new Uint8Array(fs.readFileSync(file)).buffer)

/** Returns the mean-pooled token embedding of `text`, normalized to unit length. */
export type TextEncoderFunction = (text: string, maxTokens: number) => Promise<Float32Array>

export async function loadEncoder(directory: string, model: EmbeddingModel): Promise<TextEncoderFunction> {
  env.wasm.numThreads = 1
  env.wasm.wasmPaths = { mjs: pathToFileURL(path.join(directory, RUNTIME_FILES.mjs)).href }
  env.wasm.wasmBinary ??= fs.readFileSync(path.join(directory, RUNTIME_FILES.wasm))
  const files = getModelFilePaths(directory, model)
  const session = await InferenceSession.create(fs.readFileSync(files.graph), { graphOptimizationLevel: 'disabled' })
  const tokenizer = new Tokenizer(JSON.parse(fs.readFileSync(files.tokenizer, 'utf8')) as object, {})
  const tokenBytes = fs.readFileSync(files.tokens)
  const tokens = new Int8Array(tokenBytes.buffer, tokenBytes.byteOffset, tokenBytes.length)
  const scales = readFloats(files.scales)
  const positions = readFloats(files.positions)

  // One text per run: in a batch, rounding would make a text's vector depend on the other texts.
  return async (text, maxTokens) => {
    const { ids } = tokenizer.encode(text)
    ids.splice(maxTokens - 1, ids.length - maxTokens)
    const input = positions.slice(0, ids.length * DIMENSIONS)
    for (const [position, id] of ids.entries()) {
      for (let i = 0; i < DIMENSIONS; i++) {
        const offset = position * DIMENSIONS + i
        input[offset] = (input[offset] as number) + (tokens[id * DIMENSIONS + i] as number) * (scales[id] as number)
      }
    }
    const { mean } = await session.run({ embeddings: new Tensor(input, [1, ids.length, DIMENSIONS]) })
    const values = mean?.data as Float32Array
    const norm = Math.hypot(...values)
    return values.map((value) => value / norm)
  }
}
