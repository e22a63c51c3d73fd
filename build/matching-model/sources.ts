import { createHash } from 'node:crypto'
import type { EmbeddingModel } from '../../shared/matching/indexed-text.ts'

export interface ModelSource {
  readonly repository: string
  readonly revision: string
  readonly layers: number
  readonly sha256: { readonly 'model.safetensors': string; readonly 'tokenizer.json': string }
}

/** Both models are under the Apache License 2.0. */
export const MODEL_SOURCES: Record<EmbeddingModel, ModelSource> = {
  english: {
    repository: 'sentence-transformers/all-MiniLM-L6-v2',
    revision: '1110a243fdf4706b3f48f1d95db1a4f5529b4d41',
    layers: 6,
    sha256: {
      'model.safetensors': '53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db',
      'tokenizer.json': 'be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037',
    },
  },
  multilingual: {
    repository: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
    revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
    layers: 12,
    sha256: {
      'model.safetensors': 'eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b',
      'tokenizer.json': '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8',
    },
  },
}

/** Downloads `file` and verifies its SHA-256. `HF_ENDPOINT` selects a mirror, as in Hugging Face's own clients. */
export async function downloadModelFile(
  source: ModelSource,
  file: keyof ModelSource['sha256'],
  hubUrl = process.env.HF_ENDPOINT || 'https://huggingface.co',
) {
  const response = await fetch(`${hubUrl}/${source.repository}/resolve/${source.revision}/${file}`)
  if (!response.ok) throw new Error(`${source.repository}/${file} was answered with status ${response.status}`)
  const bytes = Buffer.from(await response.arrayBuffer())
  if (createHash('sha256').update(bytes).digest('hex') !== source.sha256[file]) {
    throw new Error(`${source.repository}/${file} is not the file that this release was made with`)
  }
  return bytes
}
