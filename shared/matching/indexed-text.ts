import { extractTerms } from './terms.ts'
import { computeCosine, type Vector } from './vector.ts'

/**
 * Two English texts are compared with the English model, which is faster and more accurate; any other pair with the
 * multilingual model.
 */
export const EMBEDDING_MODELS = ['english', 'multilingual'] as const
export type EmbeddingModel = (typeof EMBEDDING_MODELS)[number]

export interface Embeddings {
  readonly isEnglish: boolean
  /** Populated incrementally as the embeddings are computed. */
  readonly vectors: Partial<Record<EmbeddingModel, Vector>>
}

/** A text that is compared both lexically (`terms`) and semantically (`vectors`). */
export interface IndexedText extends Embeddings {
  readonly text: string
  readonly terms: readonly string[]
}

/** Exceeds the input length of both models. */
const MAX_EMBEDDED_CHARACTERS = 1000
const NON_LATIN_LETTER = /(?!\p{sc=Latin})\p{L}/gu
const NON_ENGLISH_STOP_WORD =
  /(?<!\p{L})(?:der|die|das|und|für|eine?|wenn|les?|des|une|pour|avec|et|el|los|las|una|para|que|con|uma|de|di|della|het|een|và|của|yang|untuk)(?!\p{L})/gu
/** One Chinese character carries about as much information as three letters. */
const MAX_NON_LATIN_RATIO = 0.06

export function isEnglish(text: string): boolean {
  const nonLatinCount = text.match(NON_LATIN_LETTER)?.length ?? 0
  return nonLatinCount <= text.length * MAX_NON_LATIN_RATIO && new Set(text.match(NON_ENGLISH_STOP_WORD)).size < 2
}

export function createIndexedText(text: string, isEnglishText = isEnglish(text)): IndexedText {
  return {
    // Strips trailing punctuation, which does not affect the meaning and may be added when a later sentence is
    // appended.
    text: text
      .slice(0, MAX_EMBEDDED_CHARACTERS)
      .trim()
      .replace(/[.。;；,，(（]$/, '')
      .replace(/\s+/g, ' '),
    terms: extractTerms(text).map(({ term }) => term),
    isEnglish: isEnglishText,
    vectors: {},
  }
}

export const selectEmbeddingModel = (a: Embeddings, b: Embeddings): EmbeddingModel =>
  a.isEnglish && b.isEnglish ? 'english' : 'multilingual'

/** The baseline similarity that the multilingual model gives any two Chinese texts. */
const NON_ENGLISH_BIAS = 0.16

/** Returns undefined while either vector is missing. */
export function computeCosineSimilarity(a: Embeddings, b: Embeddings): number | undefined {
  const model = selectEmbeddingModel(a, b)
  const vectorA = a.vectors[model]
  const vectorB = b.vectors[model]
  if (!vectorA || !vectorB) return undefined
  const bias = a.isEnglish || b.isEnglish ? 0 : NON_ENGLISH_BIAS
  return (computeCosine(vectorA, vectorB) - bias) / (1 - bias)
}
