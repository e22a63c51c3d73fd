import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { Model } from '../../../../electron/llm/model.ts'
import { TriggerTestRunner } from '../../../../electron/features/trigger-tests/test-runner.ts'
import {
  createTestSkillPrompt,
  createTriggerQueries,
  startTemporaryModelServer,
  createScriptedModel,
  createTriggerQuery,
} from '../../../support/scripted-model.ts'

const getOutcomes = (results) => results.map(({ outcome }) => outcome)
const createReplySequence =
  (...replies) =>
  ({ index }) =>
    replies[index]

describe('repeated runs', () => {
  test('20 unanimous requests take 40 calls, as estimated', async () => {
    const { server, createRunner } = await createScriptedModel(() => 'notes')
    const runner = createRunner()
    expect(runner.estimateCost(createTriggerQueries(20))).toMatchObject({ calls: 40, mostCalls: 60 })
    await runner.evaluateQueries(createTriggerQueries(20))
    expect([server.calls.length, runner.usage.calls]).toEqual([40, 40])
    expect(new Set(server.calls.map(({ system, tools }) => JSON.stringify([system, tools]))).size).toBe(1)
  })

  test('a split vote triggers another run, and reports the competitor', async () => {
    const { createRunner } = await createScriptedModel(createReplySequence('notes', 'sql', 'sql'))
    const counts = [
      { name: 'sql', count: 2 },
      { name: 'notes', count: 1 },
    ]
    expect(await createRunner().evaluateQueries([createTriggerQuery('a')])).toMatchObject([{ outcome: 'fail', counts }])
  })

  test('an inconclusive run does not count as a vote', async () => {
    const truncatedReply = { text: 'Hm', finish: 'length' }
    const { createRunner } = await createScriptedModel(
      createReplySequence(truncatedReply, 'notes', 'notes', 'notes', null, truncatedReply),
    )
    expect(getOutcomes(await createRunner().evaluateQueries([createTriggerQuery('a')]))).toEqual(['pass'])
    expect(getOutcomes(await createRunner().evaluateQueries([createTriggerQuery('b')]))).toEqual(['not-measured'])
  })

  test('one call evaluates a request for every skill', async () => {
    const { server, createRunner } = await createScriptedModel(() => 'notes')
    expect(
      getOutcomes(await createRunner().evaluateQueries([createTriggerQuery('a'), createTriggerQuery('a', 'sql')])),
    ).toEqual(['pass', 'fail'])
    expect(server.calls).toHaveLength(2)
  })

  test('a skill called after another tool in the same reply counts', async () => {
    const calls = [
      { tool: 'Bash', input: { command: 'ls' } },
      { tool: 'load_skill', input: { name: 'notes' } },
    ]
    const { createRunner } = await createScriptedModel(() => ({ calls }))
    expect(getOutcomes(await createRunner().evaluateQueries([createTriggerQuery('a')]))).toEqual(['pass'])
  })

  test('a model that only calls other tools is not measured', async () => {
    const { createRunner } = await createScriptedModel(() => ({ calls: [{ tool: 'Bash', input: {} }] }))
    expect(await createRunner().evaluateQueries([createTriggerQuery('a')])).toMatchObject([
      { outcome: 'not-measured', cause: { id: 'trial.otherTools' } },
    ])
  })
})

describe('the response cache', () => {
  test('an unchanged rerun makes no call, unless freshSince is set', async () => {
    const { server, createRunner } = await createScriptedModel(() => 'notes')
    await createRunner().evaluateQueries([createTriggerQuery('a')])
    server.script = () => 'sql'
    expect(createRunner().estimateCost([createTriggerQuery('a')])).toEqual({ calls: 0, mostCalls: 0, tokens: 0 })
    expect(getOutcomes(await createRunner().evaluateQueries([createTriggerQuery('a')]))).toEqual(['pass'])
    expect(server.calls).toHaveLength(2)
    await sleep(2)
    expect(
      getOutcomes(await createRunner({ freshSince: Date.now() }).evaluateQueries([createTriggerQuery('a')])),
    ).toEqual(['fail'])
    expect(getOutcomes(await createRunner().evaluateQueries([createTriggerQuery('a')]))).toEqual(['fail'])
  })

  test('is keyed by address, model, listing and request', async () => {
    const { createRunner, connection, host } = await createScriptedModel(() => 'notes')
    await createRunner().evaluateQueries([createTriggerQuery('a')])
    const estimateCallCount = (connectionOverrides, query) =>
      new TriggerTestRunner(new Model({ ...connection, ...connectionOverrides }, host)).estimateCost([query]).calls
    const editedPrompt = createTestSkillPrompt({ notes: 'Writes minutes.', sql: 'Writes better SQL.' })
    expect([
      estimateCallCount({}, createTriggerQuery('a')),
      estimateCallCount({ model: 'other' }, createTriggerQuery('a')),
      estimateCallCount({ address: (await startTemporaryModelServer()).url }, createTriggerQuery('a')),
      estimateCallCount({}, createTriggerQuery('a', 'notes', editedPrompt)),
      estimateCallCount({}, createTriggerQuery('A')),
    ]).toEqual([0, 2, 2, 2, 2])
  })

  test('a failure is never cached', async () => {
    const { server, createRunner } = await createScriptedModel(() => 'unknown')
    await createRunner().evaluateQueries([createTriggerQuery('a')])
    server.script = () => 'notes'
    expect(getOutcomes(await createRunner().evaluateQueries([createTriggerQuery('a')]))).toEqual(['pass'])
  })

  test('a corrupt file is quarantined and reported once; neither it nor an unwritable directory loses a result', async () => {
    const { server, createRunner, host } = await createScriptedModel(() => 'notes')
    await createRunner().evaluateQueries([createTriggerQuery('a')])
    const directory = path.join(host.dataDir, 'cache', 'answers-1')
    fs.appendFileSync(path.join(directory, fs.readdirSync(directory)[0]), '\n{"request":"ab')
    const notices = []
    const notify = (notice) => notices.push(notice)
    await createRunner({ notify }).evaluateQueries([createTriggerQuery('a'), createTriggerQuery('b')])
    await createRunner({ notify }).evaluateQueries([createTriggerQuery('a'), createTriggerQuery('b')])
    expect(server.calls).toHaveLength(4)
    expect(notices).toMatchObject([{ id: 'store.damaged' }])
    expect(fs.readFileSync(notices[0].values.kept, 'utf8')).toMatch(/"picks".*\n{"request":"ab$/)
    fs.rmSync(host.dataDir, { recursive: true })
    fs.writeFileSync(host.dataDir, '')
    expect(getOutcomes(await createRunner().evaluateQueries([createTriggerQuery('a')]))).toEqual(['pass'])
  })

  test('a cancelled run resumes where it stopped', async () => {
    const abortController = new AbortController()
    const script = ({ index }) => (index === 4 ? new Promise(() => abortController.abort()) : 'notes')
    const { server, createRunner } = await createScriptedModel(script, { limits: { concurrency: 1 } })
    const firstResults = await createRunner({ signal: abortController.signal }).evaluateQueries(createTriggerQueries(4))
    expect(getOutcomes(firstResults)).toEqual(['pass', 'pass', 'not-measured', 'not-measured'])
    expect(getOutcomes(await createRunner().evaluateQueries(createTriggerQueries(4)))).toEqual([
      'pass',
      'pass',
      'pass',
      'pass',
    ])
    expect(server.calls).toHaveLength(9)
  })
})

describe('the request queue', () => {
  test('sends the first request alone, and then four at a time', async () => {
    let inFlightCount = 0
    const inFlightSamples = []
    let releaseBarrier
    const barrier = new Promise((resolve) => (releaseBarrier = resolve))
    const { createRunner } = await createScriptedModel(async ({ index }) => {
      inFlightSamples.push(++inFlightCount)
      if (inFlightCount === 4) releaseBarrier()
      await (index === 0 ? sleep(30) : barrier)
      inFlightCount--
      return 'notes'
    })
    await createRunner({ runs: 1 }).evaluateQueries(createTriggerQueries(12))
    expect([inFlightSamples.slice(0, 2), Math.max(...inFlightSamples)]).toEqual([[1, 1], 4])
  })

  test('pauses every caller for retry-after', async () => {
    const timestamps = []
    const rateLimitResponse = {
      status: 429,
      headers: { 'retry-after': '1' },
      body: { error: { message: 'Slow down' } },
    }
    const { createRunner } = await createScriptedModel(
      ({ index }) => (timestamps.push(Date.now()), index === 0 ? rateLimitResponse : 'notes'),
    )
    let concurrentResults: Promise<any[]>
    const onWait = () => (concurrentResults ??= createRunner().evaluateQueries([createTriggerQuery('b')]))
    const results = [
      ...(await createRunner({ onWait }).evaluateQueries([createTriggerQuery('a')])),
      ...(await concurrentResults),
    ]
    expect(getOutcomes(results)).toEqual(['pass', 'pass'])
    expect(timestamps[1] - timestamps[0]).toBeGreaterThanOrEqual(1000)
  })

  test('reports a retry-after of hours instead of waiting', async () => {
    const { server, createRunner } = await createScriptedModel(() => ({
      status: 429,
      headers: { 'retry-after': '7200' },
      body: {},
    }))
    const runner = createRunner()
    await runner.evaluateQueries(createTriggerQueries(5))
    expect([runner.stopReason.id, server.calls.length]).toEqual(['model.busy', 1])
  })

  test('errors on some requests do not prevent measuring the others', async () => {
    const { createRunner } = await createScriptedModel(({ request, index }) =>
      request === 'request 0' ? { status: 500, body: {} } : index === 3 ? { drop: true } : 'notes',
    )
    expect(getOutcomes(await createRunner().evaluateQueries(createTriggerQueries(3)))).toEqual([
      'not-measured',
      'pass',
      'pass',
    ])
  })

  test('retries stop for a server that always fails', async () => {
    const { server, createRunner } = await createScriptedModel(() => ({ status: 500, body: {} }))
    expect(new Set(getOutcomes(await createRunner().evaluateQueries(createTriggerQueries(50))))).toEqual(
      new Set(['not-measured']),
    )
    expect(server.calls.length).toBeLessThan(70)
  })

  test('the run stops with a timeout when the server never responds', async () => {
    const { server, createRunner } = await createScriptedModel(() => new Promise(() => {}), {
      limits: { timeoutSeconds: 0.1 },
    })
    const runner = createRunner()
    await runner.evaluateQueries(createTriggerQueries(50))
    expect(runner.stopReason.id).toBe('model.timedOut')
    expect(server.calls.length).toBeLessThan(12)
  })
})
