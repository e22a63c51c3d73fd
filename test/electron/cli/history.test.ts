import fs from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { createSkillMarkdown } from '../../support/environment.ts'
import { runCli, createTemporaryEnvironment } from '../../support/unit.ts'
import {
  createTestChange,
  simulateInterruptedChange,
  createTestWriter,
  snapshotDirectory,
} from '../../support/writing.ts'

const SKILL_TEXT = createSkillMarkdown('a', 'Drafts letters. Use when the user asks for a letter.')

test('reading creates no snapshot, a fix creates one, and restore writes the exact bytes as a new version', async () => {
  const environment = createTemporaryEnvironment({
    'work/a/SKILL.md': `\uFEFF${SKILL_TEXT}`,
    shortcut: { link: 'work/a' },
  })
  const [directory, snapshotBefore] = [environment.path('work/a'), snapshotDirectory(environment.home)]
  const getVersions = async (skillPath) => (await runCli(environment, ['history', skillPath, '--json'])).json().versions
  expect(await getVersions(directory)).toEqual([])
  expect(fs.existsSync(environment.host.dataDir)).toBe(false)

  await runCli(environment, ['check', directory, '--fix'])
  expect(await getVersions('home/shortcut/SKILL.md')).toMatchObject([
    { id: '2', reason: 'fix' },
    { id: '1', reason: 'first', time: expect.any(String) },
  ])
  const dryRun = await runCli(environment, ['restore', directory, '1', '--dry-run', '--json'])
  expect(dryRun.json().files).toEqual([{ file: 'SKILL.md', status: 'changed' }])
  expect(environment.read('work/a/SKILL.md')).toBe(SKILL_TEXT)

  environment.write({ 'work/a/later.md': 'never seen by the app' })
  expect((await runCli(environment, ['restore', `${directory}/`, '1'])).status).toBe(0)
  expect(snapshotDirectory(environment.home)).toEqual(snapshotBefore)
  expect((await getVersions(directory)).map(({ reason }) => reason)).toEqual(['restore', 'outside', 'fix', 'first'])

  fs.rmSync(environment.path('work'), { recursive: true })
  expect((await runCli(environment, ['restore', directory, '3'])).status).toBe(0)
  expect(environment.read('work/a/later.md')).toBe('never seen by the app')
  expect((await getVersions(directory)).slice(0, 2).map(({ reason }) => reason)).toEqual(['restore', 'delete'])
})

test('an unknown path, version or file exits 2 with the cause', async () => {
  const environment = createTemporaryEnvironment({ '.claude/skills/a/SKILL.md': SKILL_TEXT })
  const [directory, { apply, write }] = [environment.path('.claude/skills/a'), createTestWriter(environment)]
  await apply(write(directory, 'SKILL.md', 'new'))
  for (const [args, expectedError] of [
    [['history', 'nowhere'], 'no skill at nowhere'],
    [['restore', directory, '../1'], 'no version ../1'],
    [['restore', directory, '1', '--file', '../other'], 'neither in that version'],
  ]) {
    expect(await runCli(environment, args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(expectedError),
    })
  }
})

test('a write command first rolls back an interrupted change', async () => {
  const environment = createTemporaryEnvironment({
    '.claude/skills/a/SKILL.md': SKILL_TEXT,
    '.claude/skills/b/SKILL.md': SKILL_TEXT,
  })
  const [directoryA, directoryB] = ['a', 'b'].map((name) => environment.path(`.claude/skills/${name}`))
  await simulateInterruptedChange(environment, directoryA, directoryB)
  expect((await runCli(environment, ['history', directoryA])).stderr).toContain('unfinished')
  expect((await runCli(environment, ['restore', directoryB, '1'])).stderr).toContain('has been undone')
  expect(environment.read('.claude/skills/a/SKILL.md')).toBe(SKILL_TEXT)
})

test('concurrent writes to one skill from the CLI and the app lose no version', async () => {
  const environment = createTemporaryEnvironment({ '.claude/skills/a/SKILL.md': SKILL_TEXT })
  const [directory, { apply, write, writer, history }] = [
    environment.path('.claude/skills/a'),
    createTestWriter(environment),
  ]
  await apply(write(directory, 'SKILL.md', 'new'))
  let isDone = false
  const restoreRuns = Promise.all([1, 2, 3].map(() => runCli(environment, ['restore', directory, '1']))).finally(
    () => (isDone = true),
  )
  let saveCount = 1
  while (!isDone) {
    const change = createTestChange([write(directory, 'SKILL.md', `save ${saveCount++}`)])
    expect((await writer.applyChange(change)).kind).toBe('applied')
    await setTimeout(20)
  }
  expect((await restoreRuns).map(({ status, stderr }) => [status, stderr])).toEqual([
    [0, ''],
    [0, ''],
    [0, ''],
  ])
  const reasons = history.listVersions(history.keys.getKey(directory)).versions.map(({ reason }) => reason)
  expect(reasons.filter((reason) => reason === 'edit')).toHaveLength(saveCount)
  expect(reasons).toContain('restore')
  expect(reasons).not.toContain('outside')
})
