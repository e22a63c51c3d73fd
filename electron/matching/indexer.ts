import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { MatcherStatus } from '../../shared/matching/matching.ts'
import type { EmbeddingModel, IndexedText } from '../../shared/matching/indexed-text.ts'
import { createVector } from '../../shared/matching/vector.ts'
import type { Message } from '../../shared/messages/message.ts'
import { runWithYield } from '../platform/yielder.ts'
import { Embedder, type EmbeddingJob } from './embedder.ts'
import { readModelVersion, MODELS_DIRECTORY } from './model-files.ts'
import { computeVectorCacheKey, VectorCache } from './vector-cache.ts'

/**
 * For English text the multilingual model reads only the first tokens, which match other languages as well as the full
 * text does.
 */
const MAX_TOKENS = { english: 80, nonEnglish: 128, englishForOtherLanguages: 24 }
/** Enough for a few skills. A larger batch runs in the background unless `waitForCompletion` is set. */
const MAX_URGENT_JOBS = 100
const LOOKUPS_PER_STEP = 500
const SAVE_INTERVAL_MS = 5000
const PROGRESS_INTERVAL_MS = 200

export interface WaitOptions {
  /** Maximum time to wait for a small batch. */
  readonly timeoutMs?: number
  readonly waitForCompletion?: boolean
}

interface MissingEmbedding {
  readonly indexedText: IndexedText
  readonly job: EmbeddingJob
  readonly key: string
}

/** Assigns embeddings to texts, from the cache or the models, and reports progress. */
export class Indexer {
  status: MatcherStatus
  readonly listeners = new Set<(status: MatcherStatus) => void>()
  readonly embedder: Embedder
  readonly modelVersion?: string
  private readonly cache: VectorCache
  private readonly pendingJobs = new Map<string, { job: EmbeddingJob; result: Promise<Int8Array> }>()
  /** Keys of jobs that were still pending when a result was returned without them. */
  private readonly backgroundKeys = new Set<string>()
  private completedCount = 0
  private lastEmitMs = 0
  private saveTimer?: NodeJS.Timeout

  constructor(dataDir: string, bundleDir: string, idleTimeoutMs: number, notify: (notice: Message) => void) {
    this.modelVersion = readModelVersion(path.join(bundleDir, MODELS_DIRECTORY))
    this.status = { kind: this.modelVersion ? 'ready' : 'words-only' }
    this.cache = new VectorCache(path.join(dataDir, 'cache', 'vectors-1'), notify)
    this.embedder = new Embedder(bundleDir, idleTimeoutMs)
  }

  private get isLexicalOnly(): boolean {
    return this.status.kind === 'words-only'
  }

  /** Returns false if the embeddings are not ready yet. `status` then reports when they are. */
  async embedTexts(
    indexedTexts: readonly IndexedText[],
    models: readonly EmbeddingModel[],
    waitOptions: WaitOptions = {},
  ): Promise<boolean> {
    const missingEmbeddings = this.isLexicalOnly
      ? []
      : await runWithYield(this.loadCachedEmbeddings(indexedTexts, models))
    // The indexer may have been closed during the `await`.
    if (this.isLexicalOnly) return false
    if (missingEmbeddings.length === 0) return true
    const isLargeBatch = missingEmbeddings.length > MAX_URGENT_JOBS
    const completion = Promise.all(
      missingEmbeddings.map(async ({ indexedText, job, key }) => {
        indexedText.vectors[job.model] = createVector(await this.getOrStartJob(job, key, !isLargeBatch))
      }),
    ).then(
      () => true,
      (error: Error) => this.fallBackToLexical(error),
    )
    if (!isLargeBatch) {
      const { timeoutMs } = waitOptions
      if (timeoutMs === undefined) return completion
      const outcome = await Promise.race([completion, sleep(timeoutMs, undefined, { ref: false })])
      if (outcome !== undefined) return outcome
    }
    this.trackBackgroundJobs(missingEmbeddings.map(({ key }) => key))
    return waitOptions.waitForCompletion ? completion : false
  }

  /** Bypasses the cache, so user input is never stored. */
  async embedRequest(request: IndexedText, models: readonly EmbeddingModel[]): Promise<void> {
    this.embedder.extendKeepAlive()
    try {
      for (const model of models.filter((candidate) => needsEmbedding(request, candidate))) {
        const job = { model, text: request.text, maxTokens: MAX_TOKENS.nonEnglish }
        request.vectors[model] = createVector(await this.embedder.embed(job, true))
      }
    } catch (error) {
      this.fallBackToLexical(error as Error)
    }
  }

  async close(): Promise<void> {
    this.listeners.clear()
    this.status = { kind: 'words-only' }
    this.save()
    await this.embedder.close()
  }

  private *loadCachedEmbeddings(
    indexedTexts: readonly IndexedText[],
    models: readonly EmbeddingModel[],
  ): Generator<void, MissingEmbedding[]> {
    const missingEmbeddings: MissingEmbedding[] = []
    let lookupCount = 0
    for (const model of models) {
      for (const indexedText of indexedTexts) {
        if (!needsEmbedding(indexedText, model)) continue
        if (lookupCount === 0) this.cache.load()
        const job = createJob(indexedText, model)
        const key = computeVectorCacheKey(`${this.modelVersion} ${model} ${job.maxTokens} ${job.text}`)
        const cachedVector = this.cache.get(key)
        if (cachedVector) indexedText.vectors[model] = createVector(cachedVector)
        else missingEmbeddings.push({ indexedText, job, key })
        if (++lookupCount % LOOKUPS_PER_STEP === 0) yield
      }
    }
    return missingEmbeddings
  }

  private getOrStartJob(job: EmbeddingJob, key: string, isUrgent: boolean): Promise<Int8Array> {
    const pendingJob = this.pendingJobs.get(key)
    if (pendingJob && isUrgent) this.embedder.prioritizeJob(pendingJob.job)
    if (pendingJob) return pendingJob.result
    const result = this.embedder.embed(job, isUrgent).then((values) => {
      this.pendingJobs.delete(key)
      this.cache.set(key, values)
      this.saveTimer ??= setTimeout(() => this.save(), SAVE_INTERVAL_MS).unref()
      if (this.backgroundKeys.delete(key)) this.recordProgress()
      return values
    })
    this.pendingJobs.set(key, { job, result })
    return result
  }

  private trackBackgroundJobs(keys: readonly string[]): void {
    for (const key of keys) if (this.pendingJobs.has(key)) this.backgroundKeys.add(key)
    if (this.status.kind === 'ready' && this.backgroundKeys.size > 0)
      this.emitStatus({ kind: 'indexing', done: 0, total: this.backgroundKeys.size })
  }

  private recordProgress(): void {
    this.completedCount++
    if (this.backgroundKeys.size === 0) {
      this.completedCount = 0
      this.save()
      this.emitStatus({ kind: 'ready' })
    } else if (Date.now() - this.lastEmitMs >= PROGRESS_INTERVAL_MS) {
      this.emitStatus({
        kind: 'indexing',
        done: this.completedCount,
        total: this.completedCount + this.backgroundKeys.size,
      })
    }
  }

  private fallBackToLexical({ message: detail }: Error): false {
    this.emitStatus({ kind: 'words-only', detail })
    return false
  }

  private emitStatus(status: MatcherStatus): void {
    if (this.isLexicalOnly) return
    this.status = status
    this.lastEmitMs = Date.now()
    for (const listener of this.listeners) listener(status)
  }

  private save(): void {
    clearTimeout(this.saveTimer)
    this.saveTimer = undefined
    this.cache.save()
  }
}

const needsEmbedding = ({ isEnglish, vectors }: IndexedText, model: EmbeddingModel) =>
  !vectors[model] && (isEnglish || model !== 'english')

function createJob({ text, isEnglish }: IndexedText, model: EmbeddingModel): EmbeddingJob {
  const multilingualTokens = isEnglish ? MAX_TOKENS.englishForOtherLanguages : MAX_TOKENS.nonEnglish
  return { model, text, maxTokens: model === 'english' ? MAX_TOKENS.english : multilingualTokens }
}
