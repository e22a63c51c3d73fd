import { expect, onTestFinished, test, vi } from 'vitest'
import { createTestBackend } from '../support/backend.ts'
import { createFirstReleaseEnvironment } from './released.ts'

function openFirstReleaseBackend() {
  const backend = createTestBackend(createFirstReleaseEnvironment(), {
    decryptSecret: async (encrypted) => atob(encrypted),
  })
  onTestFinished(async () => {
    await backend.close()
    expect(backend.events.filter(({ name }) => name === 'noticePosted')).toEqual([])
  })
  return backend
}

test('the model settings of 0.1.0 keep the API key, the consent to send data, and the run count', async () => {
  expect(await openFirstReleaseBackend().invokeRequest('getModelStatus')).toMatchObject({
    runs: 5,
    model: { address: 'https://models.invalid/v1', model: 'scripted', key: 'saved', isAllowed: true },
  })
})

test('the suites of 0.1.0 load with valid results, including those of a renamed skill, and a rerun needs no model calls', async () => {
  const { invokeRequest, getSkillId } = openFirstReleaseBackend()
  const getTestCases = async (name) => (await invokeRequest('getTestsView', { skillId: getSkillId(name) })).cases
  const createExpectedCounts = (name) => [{ name, skillId: getSkillId(name), count: 3 }]
  expect(await getTestCases('meeting-notes')).toMatchObject([
    {
      query: 'Write the minutes',
      result: { outcome: 'pass', counts: createExpectedCounts('meeting-notes'), stale: undefined },
    },
    { query: 'Sum up the call', result: { outcome: 'fail', counts: createExpectedCounts('digest') } },
    { query: 'Book a room', kind: 'avoid', result: { outcome: 'pass' } },
    // This case's id is a hash of the other skill's path, so its result is not relocated to the test environment.
    { query: '整理会议纪要', kind: 'other', other: getSkillId('huiyi-jiyao') },
  ])
  expect(await getTestCases('digest')).toMatchObject([{ result: { outcome: 'pass' } }])
  expect(await invokeRequest('estimateJobCost', { kind: 'test', form: 'open' })).toMatchObject({ calls: 0 })
})

test('an accepted overlap remains accepted and confirmed', async () => {
  const { invokeRequest, getSkillId } = openFirstReleaseBackend()
  await invokeRequest('subscribeToOverlaps')
  const [a, b] = [getSkillId('meeting-notes'), getSkillId('digest')].sort((x, y) => x.localeCompare(y))
  const expectedPairs = [{ a, b, confirmed: { query: 'Sum up the call' } }]
  await vi.waitFor(async () => expect(await invokeRequest('listAcceptedOverlaps')).toMatchObject(expectedPairs), 20_000)
})
