import { setTimeout as delay } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { createBirpc, type BirpcReturn } from 'birpc'
import type { IpcResponse } from '../../shared/ipc/contract.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { GRACE_PERIOD_MS } from '../platform/grace-period.ts'
import {
  BACKGROUND_SCRIPT,
  NO_TIMEOUT,
  type BackgroundWorkerData,
  type BackgroundRpc,
  type MainProcessRpc,
} from './thread-contract.ts'
import { logMainProcessError } from './main-logger.ts'

/** Above this crash rate the worker is no longer restarted. */
const MAX_CRASHES_PER_MINUTE = 3
/** Exceeds the grace period, so that an agent that ignores SIGTERM is killed and its directory removed before the exit. */
const CLOSE_TIMEOUT_MS = GRACE_PERIOD_MS + 3_000

/** Owns the background worker thread: starts it lazily and restarts it after a crash. */
export class BackgroundThread {
  private readonly mainRpc: MainProcessRpc
  private readonly workerData: BackgroundWorkerData
  private rpc?: BirpcReturn<BackgroundRpc, MainProcessRpc>
  private crashTimesMs: number[] = []
  private lastCrashMessage = ''
  private isClosing = false

  constructor(mainRpc: MainProcessRpc, workerData: BackgroundWorkerData) {
    this.mainRpc = mainRpc
    this.workerData = workerData
  }

  ensureStarted(): BirpcReturn<BackgroundRpc, MainProcessRpc> {
    return (this.rpc ??= this.spawnWorker())
  }

  async handleRequest(name: unknown, input: unknown): Promise<IpcResponse> {
    try {
      return await this.ensureStarted().handleRequest(name, input)
    } catch {
      return { ok: false, reason: createMessage('error.backgroundStopped', { detail: this.lastCrashMessage }) }
    }
  }

  receiveFiles(paths: readonly string[]): void {
    this.ensureStarted().receiveFiles(paths).catch(logMainProcessError)
  }

  /** Waits up to `CLOSE_TIMEOUT_MS` for a write in progress and the canceled jobs to finish. */
  async close(): Promise<void> {
    this.isClosing = true
    await Promise.race([this.rpc?.close().catch(() => {}), delay(CLOSE_TIMEOUT_MS)])
  }

  private spawnWorker(): BirpcReturn<BackgroundRpc, MainProcessRpc> {
    const worker = new Worker(BACKGROUND_SCRIPT, { workerData: this.workerData })
    const rpc = createBirpc<BackgroundRpc, MainProcessRpc>(this.mainRpc, {
      post: (payload) => worker.postMessage(payload),
      on: (listener) => worker.on('message', listener),
      timeout: NO_TIMEOUT,
    })
    worker.on('error', (error: Error) => {
      logMainProcessError(error)
      this.lastCrashMessage = error.message
    })
    worker.on('exit', () => {
      rpc.$close()
      if (!this.isClosing) this.restartWorker()
    })
    return rpc
  }

  private restartWorker(): void {
    this.crashTimesMs = [...this.crashTimesMs.filter((crashTimeMs) => Date.now() - crashTimeMs < 60_000), Date.now()]
    if (this.crashTimesMs.length <= MAX_CRASHES_PER_MINUTE) this.rpc = this.spawnWorker()
    this.mainRpc.emit('workerRestarted', null)
  }
}
