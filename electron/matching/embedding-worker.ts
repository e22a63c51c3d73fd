import { parentPort, workerData } from 'node:worker_threads'
import type { EmbeddingModel } from '../../shared/matching/indexed-text.ts'
import { quantizeVector } from '../../shared/matching/vector.ts'
import type { EmbeddingJob } from './embedder.ts'
import { loadEncoder, readFloats } from './encoder.ts'
import { getModelFilePaths } from './model-files.ts'

const modelsDirectory = workerData as string

async function loadModel(model: EmbeddingModel) {
  return {
    encode: await loadEncoder(modelsDirectory, model),
    centroid: readFloats(getModelFilePaths(modelsDirectory, model).centroid),
  }
}

const loadedModels: Partial<Record<EmbeddingModel, ReturnType<typeof loadModel>>> = {}

async function runEmbeddingJob({ model, text, maxTokens }: EmbeddingJob): Promise<void> {
  const { encode, centroid } = await (loadedModels[model] ??= loadModel(model))
  const values = await encode(text, maxTokens)
  parentPort?.postMessage(quantizeVector(values.map((value, i) => value - (centroid[i] as number))))
}

// Results are posted in request order. An error terminates the worker, and the parent thread receives an `error` event.
let previousJob = Promise.resolve()
parentPort?.on('message', (job: EmbeddingJob) => {
  previousJob = previousJob.then(() => runEmbeddingJob(job))
})
