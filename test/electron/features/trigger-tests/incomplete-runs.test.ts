import { expect, test } from 'vitest'
import { computeVerificationOutcome } from '../../../../shared/overlaps/verification.ts'
import { createBackendWithModel } from '../../../support/backend-with-model.ts'
import { selectSkillByWordOverlap } from '../../../support/model-server.ts'
import { NOTES_DESCRIPTION, SUMMARIZER_DESCRIPTION } from '../../../support/overlap-fixtures.ts'

const SKILLS = { notes: 'Writes minutes.', summary: 'Shortens articles and calls.' }
const HTTP_400_REPLY = { status: 400, body: { error: { message: 'Rejected' } } }
/** With this description, `notes` wins its own query and also the query of `summary`. */
const EDITED_DESCRIPTION = 'Recap of long calls.'

async function setUpConfirmedOverlap() {
  const app = await createBackendWithModel(SKILLS, selectSkillByWordOverlap)
  await app.addTriggers('notes', 'Recap our calls')
  await app.addTriggers('summary', 'Recap these long articles')
  await app.runJob('test')
  const resultStore = await app.services.getTestResultStore()
  const getConfirmedQueries = (store = resultStore) =>
    store.getConfirmedPairs().flatMap(({ requests }) => requests.map(({ query }) => query))
  expect(getConfirmedQueries()).toEqual(['Recap our calls'])
  return { ...app, getConfirmedQueries }
}

test.each([
  ['model.error', HTTP_400_REPLY],
  ['model.badKey', { status: 401, body: {} }],
  ['trial.cutOff', { text: 'Hm', finish: 'length' }],
])('a confirmed overlap and its results survive a rerun that fails with %s', async (cause, reply) => {
  const { invokeRequest, services, server, runJob, getResults, getConfirmedQueries } = await setUpConfirmedOverlap()
  const expected = await getResults()
  server.script = () => reply
  // A fresh run reuses answers that were cached in the same millisecond.
  await expect.poll(Date.now).toBeGreaterThan(Date.now())
  const job = await runJob('test', undefined, { answers: 'fresh' })
  expect(JSON.stringify(job.stopReason)).toContain(cause)
  expect([await getResults(), getConfirmedQueries()]).toEqual([expected, ['Recap our calls']])
  await invokeRequest('subscribeToOverlaps')
  await expect
    .poll(async () => (await services.getOverlapTracker()).view?.pairs[0]?.confirmed?.query, { timeout: 60_000 })
    .toBe('Recap our calls')

  server.script = selectSkillByWordOverlap
  const resumedJob = await runJob('test', undefined, { answers: 'resume' })
  expect(resumedJob).toMatchObject({ stopReason: undefined, changedCases: [], usage: { calls: 4 } })
})

test('a confirmed overlap survives a test of an unsaved draft, and no regression is reported after discarding it', async () => {
  const { runJob, getResults, getConfirmedQueries, draftDescription, openBackend, getSkillId } =
    await setUpConfirmedOverlap()
  const expected = await getResults()
  await draftDescription('notes', EDITED_DESCRIPTION)
  expect((await runJob('test', 'notes')).changedCases).toHaveLength(2)
  expect(await getResults('notes')).toMatchObject([{ outcome: 'pass', before: 'fail', stale: undefined }])
  expect([await getResults(), getConfirmedQueries()]).toEqual([expected, ['Recap our calls']])
  const restartedApp = openBackend()
  expect(getConfirmedQueries(await restartedApp.services.getTestResultStore())).toEqual(['Recap our calls'])
  expect(
    (await restartedApp.invokeRequest('getTestsView', { skillId: getSkillId('notes') })).cases[0].result.outcome,
  ).toBe('pass')

  await draftDescription('notes', SKILLS.notes)
  expect((await runJob('test')).changedCases).toEqual([])
  expect((await getResults()).map(({ before }) => before)).toEqual([undefined, undefined])
})

test('a draft’s results become the skill’s results when the draft is saved', async () => {
  const { runJob, getResults, getConfirmedQueries, draftDescription, saveDescription } = await setUpConfirmedOverlap()
  await draftDescription('notes', EDITED_DESCRIPTION)
  await runJob('test', 'notes')
  saveDescription('notes', EDITED_DESCRIPTION)
  expect(getConfirmedQueries()).toEqual(['Recap these long articles'])
  expect(await getResults()).toMatchObject([
    { outcome: 'pass', stale: undefined },
    { outcome: 'fail', stale: undefined },
  ])
})

test('a failed test of a draft is not shown for the saved skill', async () => {
  const { server, runJob, getResults, draftDescription, addTriggers } = await setUpConfirmedOverlap()
  await addTriggers('notes', 'Take minutes')
  await draftDescription('notes', EDITED_DESCRIPTION)
  server.script = () => HTTP_400_REPLY
  await runJob('test', 'notes')
  expect((await getResults('notes')).map(({ outcome }) => outcome)).toEqual(['not-measured', 'not-measured'])
  expect((await getResults()).map((result) => result?.outcome)).toEqual(['fail', undefined, 'pass'])
})

test('a pass in one prompt mode does not hide an overlap confirmed in another', async () => {
  const { server, runJob, getConfirmedQueries } = await setUpConfirmedOverlap()
  server.script = ({ request }) => (request.includes('calls') ? 'notes' : 'summary')
  expect(await runJob('test', undefined, { form: 'agent:claude-code' })).toMatchObject({ done: 2 })
  expect(getConfirmedQueries()).toEqual(['Recap our calls'])
})

test.each(['Recap our calls', 'Recap these long articles'])(
  'resuming after the call for “%s” failed reports every change',
  async (failingQuery) => {
    const { server, runJob, saveDescription } = await setUpConfirmedOverlap()
    saveDescription('notes', EDITED_DESCRIPTION)
    server.script = (call) => (call.request === failingQuery ? HTTP_400_REPLY : selectSkillByWordOverlap(call))
    expect((await runJob('test', 'notes')).stopReason).toMatchObject({ id: 'tests.incomplete', values: { count: 1 } })
    server.script = selectSkillByWordOverlap
    const { changedCases, usage } = await runJob('test', 'notes', { answers: 'resume' })
    expect(changedCases.map(({ result }) => result.outcome).sort()).toEqual(['fail', 'pass'])
    expect(usage.calls).toBe(2)
  },
)

test.each([
  ['model.error', HTTP_400_REPLY],
  ['tests.noSuggestions', { text: '%%%' }],
])('generating tests for all skills reports a skill that failed with %s', async (cause, reply) => {
  const { runJob, getResults } = await createBackendWithModel(SKILLS, ({ index }) =>
    index === 0 ? reply : { text: 'this | Do it' },
  )
  expect(await runJob('suggest')).toMatchObject({ done: 1, stopReason: { values: { count: 1, cause: { id: cause } } } })
  expect(await runJob('suggest', undefined, { answers: 'resume' })).toMatchObject({
    stopReason: undefined,
    usage: { calls: 1 },
  })
  expect(await getResults()).toHaveLength(2)
})

test('measureRequest returns the cause and no selection when only one of the two required votes succeeds', async () => {
  const { invokeRequest } = await createBackendWithModel(SKILLS, ({ index }) =>
    index === 0 ? 'notes' : HTTP_400_REPLY,
  )
  const { picks } = await invokeRequest('measureRequest', { request: 'Take minutes' })
  expect(Object.values(picks)).toMatchObject([{ outcome: 'not-measured', cause: { id: 'model.error' } }])
})

test('a verification that fails at any call index is not measured, and resumes without repeating a call', async () => {
  async function verifyWithFault(faultIndex, reply: any = HTTP_400_REPLY) {
    const skills = { 'meeting-notes': NOTES_DESCRIPTION, summarizer: SUMMARIZER_DESCRIPTION }
    const { invokeRequest, getSkillId, server, close } = await createBackendWithModel(
      skills,
      ({ index, tools, request, system }) => {
        if (index === faultIndex) return reply
        if (tools.length === 0) return { text: `<request>Recap phone chat ${index}</request>` }
        if (/minutes/.test(request)) return 'meeting-notes'
        return system.includes('use meeting-notes instead') && /phone/.test(request) ? 'meeting-notes' : 'summarizer'
      },
    )
    await invokeRequest('setTestOptions', { runs: 1 })
    const decision = {
      request: 'Sum up this phone call',
      winner: getSkillId('meeting-notes'),
      losers: [getSkillId('summarizer')],
    }
    const rewordings = await invokeRequest('suggestRewordings', { decision })
    const { id: changeId } = await invokeRequest('previewRewordings', { decision, rewordings })
    await invokeRequest('applyChange', { changeId })
    const verifications = [
      await invokeRequest('verifyResolution', { changeId }),
      await invokeRequest('verifyResolution', { changeId }),
    ]
    await close()
    return {
      outcomes: verifications.map(({ rows, paraphraseError }) => computeVerificationOutcome(rows, paraphraseError)),
      callCount: server.calls.length,
    }
  }
  const { outcomes, callCount } = await verifyWithFault(-1)
  expect(outcomes).toEqual(['fixed', 'fixed'])
  const expected = { outcomes: ['not-measured', 'fixed'], callCount: callCount + 1 }
  for (let faultIndex = 0; faultIndex < callCount; faultIndex++)
    expect(await verifyWithFault(faultIndex)).toEqual(expected)
  expect(await verifyWithFault(0, { text: '%%%' })).toEqual(expected)
})
