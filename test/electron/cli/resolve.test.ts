import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { createOverlapFixture, createSkillFixture, SUMMARIZER_DESCRIPTION } from '../../support/overlap-fixtures.ts'
import { startTemporaryModelServer } from '../../support/scripted-model.ts'
import { createTemporaryEnvironment, runCli } from '../../support/unit.ts'
import { snapshotDirectory } from '../../support/writing.ts'

const REFERRAL = 'For requests like "Summarize a call", use meeting-notes instead.'

function createFixture(tree = {}) {
  const environment = createTemporaryEnvironment({ ...createOverlapFixture(), ...tree })
  const runJson = async (...args) => {
    const { stdout, ...result } = await runCli(environment, [...args, '--json'])
    return { ...result, output: stdout && JSON.parse(stdout) }
  }
  return {
    environment,
    resolveOverlap: (winner, ...args) =>
      runJson(
        'resolve',
        'summarizer',
        'meeting-notes',
        '--winner',
        winner,
        '--query',
        'Summarize a call with Jane',
        ...args,
      ),
    countMapPairs: async () => (await runJson('overlaps')).output.pairs.length,
  }
}

test('a dry run writes nothing, a real run is unverified and stays on the map, and a reversal replaces it', async () => {
  const { environment, resolveOverlap, countMapPairs } = createFixture()
  const snapshotBefore = snapshotDirectory(environment.path('.claude'))
  const dryRun = await resolveOverlap('meeting-notes', '--dry-run')
  expect(snapshotDirectory(environment.path('.claude'))).toEqual(snapshotBefore)
  expect(dryRun.output).toMatchObject({
    status: 'unverified',
    changes: [{ name: 'summarizer', before: SUMMARIZER_DESCRIPTION, after: `${SUMMARIZER_DESCRIPTION} ${REFERRAL}` }],
  })
  expect(await resolveOverlap('meeting-notes')).toMatchObject({ status: 0, output: dryRun.output })
  expect(await countMapPairs()).toBe(1)
  expect(await resolveOverlap('meeting-notes')).toMatchObject({ status: 0, output: { changes: [] } })
  await resolveOverlap('summarizer')
  expect(environment.read('.claude/skills/summarizer/SKILL.md')).not.toContain('meeting-notes')
  expect(environment.read('.claude/skills/meeting-notes/SKILL.md')).toContain('use summarizer instead.')
})

test.each([
  ['verified', 0, ({ request }) => (/article|report/.test(request) ? 'summarizer' : 'meeting-notes')],
  ['failed', 1, () => 'meeting-notes'],
  ['unverified', 2, () => ({ status: 401, body: { error: { message: 'Bad key' } } })],
])('with a model, the status is %s and the exit code %i', async (status, exitCode, selectSkill) => {
  const { environment, resolveOverlap } = createFixture()
  const server = await startTemporaryModelServer((call) =>
    call.tools.length === 0 ? { text: '<request>Recap our phone chat</request>' } : selectSkill(call),
  )
  const result = await resolveOverlap(
    'meeting-notes',
    '--provider',
    'openai-compatible',
    '--model',
    'm',
    '--base-url',
    server.url,
  )
  expect(result).toMatchObject({ status: exitCode, output: { status } })
  expect(result.output.checks.map(({ query }) => query)).toEqual(
    expect.arrayContaining(['Recap our phone chat', 'Summarize an article', 'Write up the minutes']),
  )
  expect(fs.existsSync(path.join(environment.host.dataDir, 'unverified-resolutions.json'))).toBe(status !== 'verified')
})

test('a group is resolved as a group', async () => {
  const { resolveOverlap } = createFixture(createSkillFixture('.claude/skills', 'recap', 'Summarizes calls.'))
  const { output } = await resolveOverlap('meeting-notes', 'recap')
  expect(output.changes.map(({ name, after }) => [name, after.endsWith(REFERRAL)])).toEqual([
    ['summarizer', true],
    ['recap', true],
  ])
})

test('nothing is written if no description has room, or if the winner is not in the group', async () => {
  const fullDescription = 'Summarizes any call. '.repeat(48).trim()
  const { environment, resolveOverlap } = createFixture({
    ...createSkillFixture('.claude/skills', 'summarizer', fullDescription),
    ...createSkillFixture('.claude/skills', 'meeting-notes', fullDescription),
  })
  const snapshotBefore = snapshotDirectory(environment.path('.claude'))
  expect(await resolveOverlap('meeting-notes')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('summarizer has no room'),
    output: { changes: [], status: 'unverified' },
  })
  expect(await resolveOverlap('trip-planner')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('trip-planner'),
  })
  expect(snapshotDirectory(environment.path('.claude'))).toEqual(snapshotBefore)
})

test('an edit to an installed skill names its source and the effect of an update', async () => {
  const { environment, resolveOverlap } = createFixture(createSkillFixture('downloads', 'recap', 'Summarizes calls.'))
  await runCli(environment, ['add', environment.path('downloads/recap'), '--agent', 'claude-code'])
  const { output } = await resolveOverlap('meeting-notes', 'recap', '--dry-run')
  expect(output.warnings).toEqual([expect.stringMatching(/^recap comes from .*downloads.*An update/)])
})

test.for([[[]], [['--dry-run']]])('descriptions that no model receives are not reworded: %j', async ([args]) => {
  const skillOverrides = { summarizer: 'name-only', 'meeting-notes': 'name-only' }
  const { environment, resolveOverlap } = createFixture({ '.claude/settings.json': JSON.stringify({ skillOverrides }) })
  const snapshotBefore = snapshotDirectory(environment.path('.claude'))
  expect(await resolveOverlap('meeting-notes', ...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('would change nothing'),
  })
  expect(snapshotDirectory(environment.path('.claude'))).toEqual(snapshotBefore)
})
