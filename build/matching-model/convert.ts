import fs from 'node:fs'
import { loadEncoder } from '../../electron/matching/encoder.ts'
import { getModelFilePaths } from '../../electron/matching/model-files.ts'
import { isEnglish, type EmbeddingModel } from '../../shared/matching/indexed-text.ts'
import { DIMENSIONS } from '../../shared/matching/vector.ts'
import { buildEncoderGraph } from './graph.ts'
import { quantizeRows, readSafetensors } from './safetensors.ts'
import { downloadModelFile, MODEL_SOURCES } from './sources.ts'
import { TYPICAL_CLAIMS } from './typical-claims.ts'

const MAX_POSITIONS = 128
/** The vocabulary is sorted by token frequency. */
const COMMON_TOKEN_COUNT = 40_000
const REQUIRED_TOKEN_PATTERN = /^▁?(?:[!-~]*|.)$|\p{sc=Han}/u

interface TokenizerFile {
  added_tokens: { id: number }[]
  model: { vocab: [piece: string, score: number][] | Record<string, number> }
}

/**
 * Halves a multilingual vocabulary. English and Chinese are unaffected; rare words in other scripts split into more
 * tokens.
 */
function pruneVocabulary(tokenizer: TokenizerFile): number[] {
  const { vocab } = tokenizer.model
  if (!Array.isArray(vocab)) return Object.values(vocab).sort((a, b) => a - b)
  const retainedTokenIds = vocab.flatMap(([piece], id) =>
    id < COMMON_TOKEN_COUNT || REQUIRED_TOKEN_PATTERN.test(piece) ? id : [],
  )
  tokenizer.model.vocab = retainedTokenIds
    .flatMap((id) => vocab.slice(id, id + 1))
    .map(([piece, score]) => [piece, Number(score.toFixed(3))])
  for (const token of tokenizer.added_tokens) token.id = retainedTokenIds.indexOf(token.id)
  return retainedTokenIds
}

async function computeCentroid(directory: string, model: EmbeddingModel): Promise<Float32Array> {
  const encode = await loadEncoder(directory, model)
  const claims = TYPICAL_CLAIMS.filter((claim) => model === 'multilingual' || isEnglish(claim))
  let centroid = new Float32Array(DIMENSIONS)
  for (const claim of claims) {
    const values = await encode(claim, MAX_POSITIONS)
    centroid = centroid.map((sum, i) => sum + (values[i] as number) / claims.length)
  }
  return centroid
}

/** Downloads `model` and writes it to `directory`, quantized to between 1/8 and 1/4 of its size. */
export async function convertModel(model: EmbeddingModel, directory: string): Promise<void> {
  const source = MODEL_SOURCES[model]
  const files = getModelFilePaths(directory, model)
  const tokenizer = JSON.parse(String(await downloadModelFile(source, 'tokenizer.json'))) as TokenizerFile
  const getTensor = readSafetensors(await downloadModelFile(source, 'model.safetensors'))

  const retainedTokenIds = pruneVocabulary(tokenizer)
  const wordEmbeddings = getTensor('embeddings.word_embeddings.weight').values
  const values = new Float32Array(retainedTokenIds.length * DIMENSIONS)
  for (const [row, id] of retainedTokenIds.entries())
    values.set(wordEmbeddings.subarray(id * DIMENSIONS, (id + 1) * DIMENSIONS), row * DIMENSIONS)
  const { bytes, scales } = quantizeRows({ shape: [retainedTokenIds.length, DIMENSIONS], values })
  // Every token has type 0, so that type's embedding is added to the position embeddings.
  const tokenTypeEmbeddings = getTensor('embeddings.token_type_embeddings.weight').values
  const positions = getTensor('embeddings.position_embeddings.weight')
    .values.slice(0, MAX_POSITIONS * DIMENSIONS)
    .map((value, index) => value + (tokenTypeEmbeddings[index % DIMENSIONS] as number))

  fs.writeFileSync(files.tokenizer, JSON.stringify(tokenizer))
  fs.writeFileSync(files.tokens, bytes)
  fs.writeFileSync(files.scales, scales)
  fs.writeFileSync(files.positions, positions)
  fs.writeFileSync(files.graph, buildEncoderGraph(getTensor, source.layers))
  fs.writeFileSync(files.centroid, await computeCentroid(directory, model))
}
