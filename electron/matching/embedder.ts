import os from 'node:os'
import path from 'node:path'
import { Worker } from 'node:worker_threads'
import type { EmbeddingModel } from '../../shared/matching/indexed-text.ts'
import { MODELS_DIRECTORY } from './model-files.ts'

export interface EmbeddingJob {
  readonly model: EmbeddingModel
  readonly text: string
  readonly maxTokens: number
}

interface QueuedJob {
  readonly job: EmbeddingJob
  resolve(values: Int8Array): void
  reject(error: Error): void
}

interface Thread {
  readonly worker: Worker
  readonly running: QueuedJob[]
}

const MAX_THREADS = Math.min(os.availableParallelism(), 3)
/** Starting a thread takes about as long as running this many jobs. */
const QUEUED_JOBS_PER_NEW_THREAD = 80
/** Enough to keep a worker busy while its parent thread is blocked, and few enough for an urgent job to start soon. */
const MAX_IN_FLIGHT_JOBS = 4
const REQUEST_IDLE_TIMEOUT_FACTOR = 10

/** Runs the embedding models in worker threads: one while in use, more for a long queue, and none when idle. */
export class Embedder {
  private readonly bundleDir: string
  private readonly idleTimeoutMs: number
  private readonly priorityQueue: QueuedJob[] = []
  private readonly backlog: QueuedJob[] = []
  private readonly threads = new Set<Thread>()
  private idleTimer?: NodeJS.Timeout
  private keepAliveUntilMs = 0

  constructor(bundleDir: string, idleTimeoutMs: number) {
    this.bundleDir = bundleDir
    this.idleTimeoutMs = idleTimeoutMs
  }

  get isLoaded(): boolean {
    return this.threads.size > 0
  }

  embed(job: EmbeddingJob, isUrgent: boolean): Promise<Int8Array> {
    return new Promise((resolve, reject) => {
      const queue = isUrgent ? this.priorityQueue : this.backlog
      queue.push({ job, resolve, reject })
      this.dispatch()
    })
  }

  /** Extends the idle timeout, because a user who has typed one request is likely to type another. */
  extendKeepAlive(): void {
    this.keepAliveUntilMs = Date.now() + this.idleTimeoutMs * REQUEST_IDLE_TIMEOUT_FACTOR
  }

  /** Moves `job` to the priority queue if it is still in the backlog. */
  prioritizeJob(job: EmbeddingJob): void {
    const index = this.backlog.findIndex((queuedJob) => queuedJob.job === job)
    if (index >= 0) this.priorityQueue.push(...this.backlog.splice(index, 1))
  }

  async close(cause = new Error('The matcher was closed.')): Promise<void> {
    clearTimeout(this.idleTimer)
    const threads = [...this.threads]
    const unfinishedQueues = [this.priorityQueue, this.backlog, ...threads.map(({ running }) => running)]
    for (const queuedJob of unfinishedQueues.flatMap((queue) => queue.splice(0))) queuedJob.reject(cause)
    await Promise.all(threads.map((thread) => this.stopThread(thread)))
  }

  private dispatch(): void {
    clearTimeout(this.idleTimer)
    const queuedCount = this.priorityQueue.length + this.backlog.length
    if (queuedCount > this.threads.size * QUEUED_JOBS_PER_NEW_THREAD && this.threads.size < MAX_THREADS)
      this.startThread()
    for (const thread of this.threads) {
      while (thread.running.length < MAX_IN_FLIGHT_JOBS) {
        const nextJob = this.priorityQueue.shift() ?? this.backlog.pop()
        if (!nextJob) break
        thread.running.push(nextJob)
        thread.worker.postMessage(nextJob.job)
      }
      if (thread.running.length === 0 && this.threads.size > 1) void this.stopThread(thread)
    }
    if ([...this.threads].every(({ running }) => running.length === 0)) {
      this.idleTimer = setTimeout(
        () => void this.close(),
        Math.max(this.idleTimeoutMs, this.keepAliveUntilMs - Date.now()),
      ).unref()
    }
  }

  private startThread(): void {
    const worker = new Worker(path.join(this.bundleDir, 'embedding-worker.mjs'), {
      workerData: path.join(this.bundleDir, MODELS_DIRECTORY),
      execArgv: [],
    })
    const thread: Thread = { worker, running: [] }
    worker.on('message', (values: Int8Array) => {
      thread.running.shift()?.resolve(values)
      this.dispatch()
    })
    worker.on('error', (error: Error) => void this.close(error))
    this.threads.add(thread)
  }

  private async stopThread(thread: Thread): Promise<void> {
    this.threads.delete(thread)
    await thread.worker.terminate()
  }
}
