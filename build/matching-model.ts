import { hash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import {
  MODEL_VERSION_FILE,
  readModelVersion,
  MODELS_DIRECTORY,
  RUNTIME_FILES,
} from '../electron/matching/model-files.ts'
import { EMBEDDING_MODELS } from '../shared/matching/indexed-text.ts'
import { MODEL_SOURCES } from './matching-model/sources.ts'
import { TYPICAL_CLAIMS } from './matching-model/typical-claims.ts'

/** Increment when the conversion changes, to invalidate converted models and cached vectors. */
const CONVERSION_VERSION = 1
const MODEL_VERSION = hash('sha256', JSON.stringify([CONVERSION_VERSION, MODEL_SOURCES, TYPICAL_CLAIMS])).slice(0, 16)

const NOTICE = [
  'These models were converted to eight-bit weights, and the multilingual vocabulary was shortened.',
  'They are under the Apache License 2.0 (https://www.apache.org/licenses/LICENSE-2.0):',
  ...EMBEDDING_MODELS.map((model) => `https://huggingface.co/${MODEL_SOURCES[model].repository}`),
  'The ort-wasm files are ONNX Runtime, copyright Microsoft Corporation, under the MIT License.',
  '',
].join('\n')

/**
 * Hard-links `file` into `directory`, or copies it if linking fails. The files are large and every build needs them.
 */
function linkOrCopyFile(file: string, directory: string): void {
  const target = path.join(directory, path.basename(file))
  try {
    fs.linkSync(file, target)
  } catch {
    fs.copyFileSync(file, target)
  }
}

function installOnnxRuntime(directory: string): void {
  for (const name of Object.values(RUNTIME_FILES))
    linkOrCopyFile(fileURLToPath(import.meta.resolve(`onnxruntime-web/${name}`)), directory)
}

async function convertModels(modelCacheDirectory: string): Promise<void> {
  console.error('Downloading the matching models (570 MB, once) and converting them…')
  const { convertModel } = await import('./matching-model/convert.ts')
  fs.mkdirSync(path.dirname(modelCacheDirectory), { recursive: true })
  const stagingDirectory = fs.mkdtempSync(`${modelCacheDirectory}-unfinished-`)
  try {
    installOnnxRuntime(stagingDirectory)
    for (const model of EMBEDDING_MODELS) await convertModel(model, stagingDirectory)
    for (const name of Object.values(RUNTIME_FILES)) fs.rmSync(path.join(stagingDirectory, name))
    fs.writeFileSync(path.join(stagingDirectory, MODEL_VERSION_FILE), MODEL_VERSION)
    if (!readModelVersion(modelCacheDirectory)) fs.renameSync(stagingDirectory, modelCacheDirectory)
  } finally {
    fs.rmSync(stagingDirectory, { recursive: true, force: true })
  }
}

/** Adds the embedding models to `bundleDir`. Without them the build still works, with lexical matching only. */
export async function addMatchingModel(bundleDir: string): Promise<void> {
  const cacheDir = process.env.SKILLDESK_MODEL_CACHE || 'node_modules/.cache/skill-desk'
  const modelCacheDirectory = path.resolve(cacheDir, `${MODELS_DIRECTORY}-${MODEL_VERSION}`)
  try {
    if (!readModelVersion(modelCacheDirectory)) await convertModels(modelCacheDirectory)
  } catch (error) {
    const cause = error instanceof Error ? (error.cause ?? error) : error
    console.error(`Could not get the matching models, so this build compares words alone. ${String(cause)}`)
    return
  }
  const directory = path.join(bundleDir, MODELS_DIRECTORY)
  fs.mkdirSync(directory, { recursive: true })
  installOnnxRuntime(directory)
  fs.writeFileSync(path.join(directory, 'NOTICE.txt'), NOTICE)
  for (const name of fs.readdirSync(modelCacheDirectory))
    linkOrCopyFile(path.join(modelCacheDirectory, name), directory)
}

/** Throws unless `bundleDir` has the current models. Users of a distributed build cannot add them afterwards. */
export function requireMatchingModel(bundleDir: string): void {
  if (readModelVersion(path.join(bundleDir, MODELS_DIRECTORY)) === MODEL_VERSION) return
  throw new Error('This build has no matching models, so it is not packaged. `npm run build` says why.')
}
