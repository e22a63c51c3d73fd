import fs from 'node:fs'
import path from 'node:path'
import type { EmbeddingModel } from '../../shared/matching/indexed-text.ts'

/** The layout of the models directory, which the build writes next to the bundles. */
export const MODELS_DIRECTORY = 'matching-model'
export const RUNTIME_FILES = { mjs: 'ort-wasm-simd-threaded.mjs', wasm: 'ort-wasm-simd-threaded.wasm' }
/** Written last, so a directory that contains it is complete. It identifies the exact models, for cache keys. */
export const MODEL_VERSION_FILE = 'edition.txt'

export function getModelFilePaths(directory: string, model: EmbeddingModel) {
  const getFilePath = (name: string) => path.join(directory, `${model}.${name}`)
  return {
    /** The transformer's layers. */
    graph: getFilePath('onnx'),
    tokenizer: getFilePath('tokenizer.json'),
    /** One row of bytes per token, and each row's scale. */
    tokens: getFilePath('tokens.i8'),
    scales: getFilePath('scales.f32'),
    positions: getFilePath('positions.f32'),
    /** The mean embedding of skill descriptions. */
    centroid: getFilePath('centre.f32'),
  }
}

export function readModelVersion(directory: string): string | undefined {
  const file = path.join(directory, MODEL_VERSION_FILE)
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined
}
