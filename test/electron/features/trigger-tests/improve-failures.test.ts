import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { createBackendWithModel } from '../../../support/backend-with-model.ts'
import { selectSkillByWordOverlap } from '../../../support/model-server.ts'

const SKILLS = { notes: 'Writes minutes.', summary: 'Shortens articles and calls.' }
const RECAP_QUERIES = Array.from({ length: 8 }, (_, index) => `Recap no. ${index}`)
const OVERLAPPING_DESCRIPTION = 'Recap or trim lengthy things.'
const IMPROVED_DESCRIPTION = 'Writes a recap.'
const HTTP_400_REPLY = { status: 400, body: { error: { message: 'Rejected' } } }

/** `reply` replaces the model's reply. `cause` matches the message id expected in `job.stopReason`. */
const FAULTS = {
  'an HTTP error': { reply: HTTP_400_REPLY, cause: /model\.error/ },
  'a refused key': { reply: { status: 401, body: {} }, cause: /model\.badKey/ },
  'a body that is not JSON': { reply: { status: 200, body: '{"choi' }, cause: /model\.unreadable/ },
  'a cut-off reply': { reply: { text: 'Writes a', finish: 'length' }, cause: /trial\.cutOff/ },
  'an empty reply': { reply: { text: '' }, cause: /trial\.empty/ },
  'a cancellation': { reply: undefined, cause: /trial\.cancelled/ },
}

const isRewriteCall = ({ system }) => system.startsWith('You rewrite')
const getCallKey = ({ system, request }) => JSON.stringify([system, request])

/** `rewrites` are served in order, so a rewrite that is requested twice changes the result. */
async function setUpImprovement(rewrites, runs = 1) {
  const app = await createBackendWithModel(SKILLS, selectSkillByWordOverlap)
  await app.invokeRequest('setTestOptions', { runs })
  await app.addTriggers('notes', ...RECAP_QUERIES)
  let answeredCalls: string[] = []
  let rewriteIndex = 0
  function answerCall(call) {
    answeredCalls.push(getCallKey(call))
    if (call.tools.length > 0) return selectSkillByWordOverlap(call)
    return { text: isRewriteCall(call) ? rewrites[rewriteIndex++] : 'this | Trim these lengthy articles' }
  }
  return {
    ...app,
    getAnsweredCalls: () => answeredCalls.toSorted(),
    /** Runs with an empty answer cache. `injectFault(call, index)` returns a reply to use instead, or undefined. */
    improve(injectFault: any = () => undefined) {
      fs.rmSync(path.join(app.environment.host.dataDir, 'cache', 'answers-1'), { recursive: true, force: true })
      answeredCalls = []
      rewriteIndex = 0
      let callIndex = 0
      app.server.script = (call) => injectFault(call, callIndex++) ?? answerCall(call)
      return app.runJob('improve', 'notes')
    },
    resume() {
      app.server.script = answerCall
      return app.runJob('improve', 'notes', { answers: 'resume' })
    },
  }
}

function expectStopped(job, cause, label?) {
  expect(job.improvement, label).toBeUndefined()
  expect(JSON.stringify(job.stopReason), label).toMatch(cause)
}

describe.each(Object.entries(FAULTS))('%s', (_name, { reply, cause }) => {
  test.each(reply ? ['one call', 'every call from then on'] : ['one call'])(
    'in %s, at each call index, reports the cause, and resuming gives the same result as a fault-free run',
    async (faultScope) => {
      const app = await setUpImprovement([OVERLAPPING_DESCRIPTION, IMPROVED_DESCRIPTION])
      const expected = (await app.improve()).improvement
      const expectedCalls = app.getAnsweredCalls()
      expect(expected).toMatchObject({
        after: IMPROVED_DESCRIPTION,
        scores: { neighbours: { total: 1 }, report: { after: 2 } },
      })
      // Neighbor suggestions, baseline, neighbor baseline, two rounds, and the held-out split.
      expect(expectedCalls).toHaveLength(1 + 8 + 1 + 2 * (1 + 6 + 1) + 2)
      const cancelJob = () => app.invokeRequest('stopJob').then(() => new Promise(() => {}))

      for (let faultIndex = 0; faultIndex < expectedCalls.length; faultIndex++) {
        const label = `call index ${faultIndex}`
        const isFaulty = (index) => (faultScope === 'one call' ? index === faultIndex : index >= faultIndex)
        const job = await app.improve((_call, index) => (isFaulty(index) ? (reply ?? cancelJob()) : undefined))
        expectStopped(job, cause, label)
        const resumedJob = await app.resume()
        expect([resumedJob.stopReason, resumedJob.improvement], label).toEqual([undefined, expected])
        // Stopping aborts up to three parallel calls whose replies the server has sent and the job never reads.
        const maxAbortedCount = /badKey|cancelled/.test(job.stopReason.id) ? 3 : 0
        const calls = app.getAnsweredCalls()
        expect([...new Set(calls)], label).toEqual(expectedCalls)
        expect(calls.length - expectedCalls.length, label).toBeLessThanOrEqual(maxAbortedCount)
      }
    },
  )
})

test('with three runs per query, an error at any call index preserves the earlier votes', async () => {
  const app = await setUpImprovement([IMPROVED_DESCRIPTION], 3)
  const expected = (await app.improve()).improvement
  const expectedCalls = app.getAnsweredCalls()
  for (let faultIndex = 0; faultIndex < expectedCalls.length; faultIndex++) {
    expectStopped(
      await app.improve((_call, index) => (index === faultIndex ? HTTP_400_REPLY : undefined)),
      /model\.error/,
    )
    expect((await app.resume()).improvement).toEqual(expected)
    expect(app.getAnsweredCalls()).toEqual(expectedCalls)
  }
})

test.each([
  ['503', { status: 503, body: {} }, /model\.error/],
  ['dropped connections', { drop: true }, /model\.unreachable/],
  ['unknown skill names', 'no-such-skill', /trial\.unknownName/],
])('a rewrite that was not measured because of %s is not reported as no improvement', async (_name, reply, cause) => {
  const app = await setUpImprovement([IMPROVED_DESCRIPTION])
  expectStopped(await app.improve(({ system }) => (system.includes(IMPROVED_DESCRIPTION) ? reply : undefined)), cause)
  expect((await app.resume()).improvement).toMatchObject({ kind: 'better', after: IMPROVED_DESCRIPTION })
})

test.each([
  ['the baseline', SKILLS.notes],
  ['the rewrite', OVERLAPPING_DESCRIPTION],
])('a rewrite that captures a neighbor’s query is not recommended when that call fails for %s', async (_name, text) => {
  const app = await setUpImprovement(Array.from({ length: 5 }, () => OVERLAPPING_DESCRIPTION))
  const isNeighborCall = ({ system, request }) => system.includes(text) && request === 'Trim these lengthy articles'
  const job = await app.improve((call) => (isNeighborCall(call) ? HTTP_400_REPLY : undefined))
  expectStopped(job, /Trim these lengthy articles.*model\.error/)
  expect((await app.resume()).improvement.reason.id).toBe('improve.tookNeighbours')
})

test.each(['%%% ???', 'none | Sing a song'])(
  'the reply “%s” stops the job instead of skipping the neighbor check',
  async (text) => {
    const app = await setUpImprovement([OVERLAPPING_DESCRIPTION, IMPROVED_DESCRIPTION])
    expectStopped(
      await app.improve((_call, index) => (index === 0 ? { text } : undefined)),
      /noNeighbourRequests.*summary/,
    )
    expect((await app.resume()).improvement.after).toBe(IMPROVED_DESCRIPTION)
  },
)

test.each([0, 1, 2, 3, 4])('a malformed rewrite in round index %i does not consume a round', async (faultIndex) => {
  const app = await setUpImprovement(['One.', 'Two.', 'Two.', 'Four.', IMPROVED_DESCRIPTION])
  const expected = (await app.improve()).improvement
  let roundIndex = 0
  const job = await app.improve((call) =>
    isRewriteCall(call) && roundIndex++ === faultIndex ? { text: '<attempt><tried>' } : undefined,
  )
  expectStopped(job, /improve\.unusableReply/)
  expect(expected.after).toBe(IMPROVED_DESCRIPTION)
  expect((await app.resume()).improvement).toEqual(expected)
})
