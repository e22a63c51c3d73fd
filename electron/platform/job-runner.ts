import type { JobId, JobState } from '../../shared/ipc/jobs.ts'
import { toErrorMessage, UserFacingError } from '../../shared/messages/message.ts'
import type { EventBus } from './events.ts'

const PROGRESS_INTERVAL_MS = 200

export interface JobContext {
  /** Aborted by `cancelJob`, by a job that replaces this one, and on shutdown. */
  readonly signal: AbortSignal
  readonly isResumed: boolean
  reportProgress(completedCount: number, totalCount: number): void
  /** Returns the result of `compute`. A resumed job reuses the result that an earlier attempt stored under `key`. */
  checkpoint<Value>(key: string, compute: () => Promise<Value>): Promise<Value>
}

export type JobTask<Result> = (context: JobContext) => Promise<Result>

interface Job {
  state: JobState
  readonly abortController: AbortController
  /** Cleared on completion, because a task's closure may hold large buffers. */
  resumeData?: { readonly task: JobTask<unknown>; readonly checkpoints: Map<string, unknown> }
  settled?: Promise<unknown>
}

/** Runs every long task, at most one per id, and publishes its state as `jobChanged` events. */
export class JobRunner {
  private readonly events: EventBus
  private readonly jobs = new Map<JobId, Job>()
  private readonly activeJobs = new Set<Job>()

  constructor(events: EventBus) {
    this.events = events
  }

  getJobState(id: JobId): JobState | undefined {
    return this.jobs.get(id)?.state
  }

  /** Settles as `task` does. If job `id` is running, `ifRunning` either rejects the new job or cancels the old one. */
  async runJob<Result>(
    id: JobId,
    task: JobTask<Result>,
    { ifRunning = 'reject' }: { ifRunning?: 'reject' | 'replace' } = {},
  ): Promise<Result> {
    if (ifRunning === 'reject' && this.getJobState(id)?.status === 'running') throw new UserFacingError('job.busy')
    this.cancelJob(id)
    return this.startJob(id, task, new Map(), false)
  }

  /** Runs the task of a failed or canceled job again, with its checkpoints. */
  async resumeJob(id: JobId): Promise<unknown> {
    const { state, resumeData } = this.jobs.get(id) ?? {}
    if (state?.status === 'running') throw new UserFacingError('job.busy')
    if (!resumeData) throw new UserFacingError('job.notResumable')
    return this.startJob(id, resumeData.task, resumeData.checkpoints, true)
  }

  cancelJob(id: JobId): void {
    const job = this.jobs.get(id)
    if (job?.state.status === 'running') job.abortController.abort()
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const job of this.activeJobs) job.abortController.abort()
    await Promise.allSettled([...this.activeJobs].map(async (job) => job.settled))
  }

  private startJob<Result>(id: JobId, task: JobTask<Result>, checkpoints: Map<string, unknown>, isResumed: boolean) {
    const job: Job = {
      state: { id, status: 'running', completedCount: 0, totalCount: 0 },
      abortController: new AbortController(),
      resumeData: { task, checkpoints },
    }
    const { signal } = job.abortController
    let timer: NodeJS.Timeout | undefined
    const emitState = () => {
      clearTimeout(timer)
      timer = undefined
      // A replaced job must not overwrite the state of its successor.
      if (this.jobs.get(id) === job) this.events.emit('jobChanged', job.state)
    }
    const context: JobContext = {
      signal,
      isResumed,
      reportProgress(completedCount, totalCount) {
        job.state = { ...job.state, completedCount, totalCount }
        timer ??= setTimeout(emitState, PROGRESS_INTERVAL_MS)
      },
      async checkpoint<Value>(key: string, compute: () => Promise<Value>) {
        if (!checkpoints.has(key)) checkpoints.set(key, await compute())
        return checkpoints.get(key) as Value
      },
    }
    const executeTask = async () => {
      try {
        const result = await task(context)
        job.state = { ...job.state, status: signal.aborted ? 'canceled' : 'completed' }
        if (!signal.aborted) job.resumeData = undefined
        return result
      } catch (error) {
        const failure = { status: 'failed', error: toErrorMessage(error) } as const
        job.state = { ...job.state, ...(signal.aborted ? { status: 'canceled' } : failure) }
        throw error
      } finally {
        this.activeJobs.delete(job)
        emitState()
      }
    }
    this.jobs.set(id, job)
    this.activeJobs.add(job)
    emitState()
    const result = executeTask()
    // A finished job stays in `jobs`, so it must not retain its result, which may hold large buffers.
    job.settled = Promise.allSettled([result]).then(() => undefined)
    return result
  }
}
