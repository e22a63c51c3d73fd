import { expect, test } from 'vitest'
import { createTestBackend } from '../../support/backend.ts'
import { createOverlapFixture } from '../../support/overlap-fixtures.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { runCli, createTemporaryEnvironment } from '../../support/unit.ts'

const SKILLS = {
  'skills/branch-cleanup/SKILL.md': createSkillMarkdown(
    'branch-cleanup',
    'Deletes stale branches to tidy up a Git repository.',
  ),
  'skills/repo-checkup/SKILL.md': createSkillMarkdown(
    'repo-checkup',
    'Tidies up a Git repository, stale branches included.',
  ),
  'skills/sql-helper/SKILL.md': createSkillMarkdown('sql-helper', 'Writes and optimizes SQL queries.'),
  'skills/empty': { folder: true },
}

test('overlaps returns the flagged pairs, or the highest-scoring pairs with --top', async () => {
  const environment = createTemporaryEnvironment(SKILLS)
  const getOverlapPairs = async (...args) => (await runCli(environment, ['overlaps', '--json', ...args])).json().pairs
  const flaggedPair = { a: 'branch-cleanup', b: 'repo-checkup', flagged: true, kind: 'same-job' }
  expect(await getOverlapPairs(environment.path('skills'))).toMatchObject([flaggedPair])
  expect(await getOverlapPairs(environment.path('skills'), '--top', '9')).toMatchObject([
    flaggedPair,
    { flagged: false },
    { flagged: false },
  ])
  expect(
    await getOverlapPairs(environment.path('skills/repo-checkup'), environment.path('skills/branch-cleanup')),
  ).toMatchObject([flaggedPair])
  expect(await getOverlapPairs()).toEqual([])
})

test('overlaps does not flag a pair that was accepted in the app', async () => {
  const environment = createTemporaryEnvironment(createOverlapFixture())
  const getOverlapPairs = async (...args) => (await runCli(environment, ['overlaps', '--json', ...args])).json().pairs
  const pair = { a: 'meeting-notes', b: 'summarizer' }
  expect(await getOverlapPairs()).toMatchObject([{ ...pair, flagged: true, accepted: false }])
  const { invokeRequest, getSkillId, close } = createTestBackend(environment)
  await invokeRequest('setOverlapAccepted', { skillIds: Object.values(pair).map(getSkillId), isAccepted: true })
  await close()
  expect(await getOverlapPairs()).toEqual([])
  expect(await getOverlapPairs('--top', '1')).toMatchObject([{ ...pair, flagged: false, accepted: true }])
  expect((await runCli(environment, ['overlaps'])).stdout).toContain('Not shown: 1 pair')
})

test('route returns results for a --queries file in input order', async () => {
  const environment = createTemporaryEnvironment({
    ...SKILLS,
    'requests.csv': 'query\r\nWhy is the sky blue?\r\nSpeed up this SQL query\r\n',
  })
  const result = await runCli(environment, [
    'route',
    environment.path('skills'),
    '--queries',
    environment.path('requests.csv'),
    '--json',
  ])
  expect(result.json().results).toMatchObject([
    { query: 'Why is the sky blue?', pick: null },
    {
      query: 'Speed up this SQL query',
      pick: 'sql-helper',
      ranked: ['sql-helper', expect.any(String), expect.any(String)],
    },
  ])
})

test.each([
  [['route'], '--query'],
  [['route', '--query', 'a', '--queries', 'b.json'], '--query'],
  [['overlaps', '--top', 'many'], 'whole number'],
])('%j exits 2 with the cause', async (args, expectedError) => {
  expect(await runCli(createTemporaryEnvironment(), args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(expectedError),
  })
})
