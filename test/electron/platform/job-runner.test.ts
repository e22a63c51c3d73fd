import { EventEmitter, once } from 'node:events'
import { expect, test } from 'vitest'
import { JobRunner } from '../../../electron/platform/job-runner.ts'

function createRunner() {
  const events = new EventEmitter<any>()
  const states = []
  events.on('jobChanged', (state) => states.push(state))
  return { runner: new JobRunner(events as any), events, states }
}

async function waitForAbort({ signal }) {
  await once(signal, 'abort')
  signal.throwIfAborted()
}

test('coalesces progress, and always publishes the final state', async () => {
  const { runner, events, states } = createRunner()
  const result = await runner.runJob('backup', async ({ reportProgress }) => {
    for (let count = 1; count <= 1000; count++) reportProgress(count, 1000)
    await once(events, 'jobChanged')
    return 'result'
  })
  expect(result).toBe('result')
  expect(states.map(({ status, completedCount }) => `${status} ${completedCount}`)).toEqual([
    'running 0',
    'running 1000',
    'completed 1000',
  ])
  await expect(runner.resumeJob('backup')).rejects.toThrow('job.notResumable')
})

test('a resumed job repeats only the steps that did not finish', async () => {
  const { runner } = createRunner()
  const calls = []
  const task = async ({ checkpoint, isResumed }) => {
    const first = await checkpoint('first', async () => calls.push('first'))
    return checkpoint('second', async () => {
      calls.push('second')
      if (!isResumed) throw new Error('Connection reset')
      return first
    })
  }
  await expect(runner.runJob('backup', task)).rejects.toThrow('Connection reset')
  expect(runner.getJobState('backup')).toMatchObject({ status: 'failed', error: { id: 'error.unexpected' } })
  expect(await runner.resumeJob('backup')).toBe(1)
  expect(calls).toEqual(['first', 'second', 'second'])
})

test('rejects a second job of one id, and cancels on request', async () => {
  const { runner } = createRunner()
  const job = runner.runJob('backup', waitForAbort)
  await expect(runner.runJob('backup', waitForAbort)).rejects.toThrow('job.busy')
  runner.cancelJob('backup')
  await expect(job).rejects.toMatchObject({ name: 'AbortError' })
  expect(runner.getJobState('backup').status).toBe('canceled')
})

test('a replaced job publishes nothing over its successor, which disposal cancels', async () => {
  const { runner, states } = createRunner()
  const replacedJob = runner.runJob('download', waitForAbort)
  const successor = runner.runJob('download', waitForAbort, { ifRunning: 'replace' })
  await expect(replacedJob).rejects.toMatchObject({ name: 'AbortError' })
  expect(states.map(({ status }) => status)).toEqual(['running', 'running'])
  await Promise.all([expect(successor).rejects.toMatchObject({ name: 'AbortError' }), runner[Symbol.asyncDispose]()])
  expect(states.at(-1).status).toBe('canceled')
})
