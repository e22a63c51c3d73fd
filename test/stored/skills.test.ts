import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createTestBackend } from '../support/backend.ts'
import { createTemporaryEnvironment } from '../support/unit.ts'
import { FIRST_RELEASE_DIRECTORY, createFirstReleaseEnvironment } from './released.ts'

function openFirstReleaseBackend(environment = createFirstReleaseEnvironment()) {
  const backend = createTestBackend(environment, {
    pickFiles: async () => [path.join(FIRST_RELEASE_DIRECTORY, 'all.skillbackup')],
  })
  onTestFinished(async () => {
    await backend.close()
    expect(backend.events.filter(({ name }) => name === 'noticePosted')).toEqual([])
  })
  const readSkillHistory = async (name) => {
    const history = await backend.invokeRequest('listVersions', { skillId: backend.getSkillId(name) })
    expect(history.damaged).toEqual([])
    return { ...history, versionsOldestFirst: history.versions.toReversed() }
  }
  return { ...backend, environment, readSkillHistory }
}

async function expectHistoryAndLabels({ invokeRequest, applyRequest, getSkillId, readSkillHistory, environment }) {
  const { key, versionsOldestFirst: oldest } = await readSkillHistory('meeting-notes')
  expect(oldest.slice(0, 3)).toMatchObject([
    { reason: 'first' },
    { reason: 'edit', changed: ['SKILL.md'], label: { name: 'Shared with the team', note: 'First review' } },
    { reason: 'unsaved' },
  ])
  expect((await invokeRequest('compareVersions', { key, from: '2', to: '3' }))[0].after).toContain('never saved')
  await applyRequest('previewRestore', { skillId: getSkillId('meeting-notes'), versionId: '1' })
  expect(environment.read('.claude/skills/meeting-notes/SKILL.md')).toMatch(/appears in the transcript\.\n$/)
  expect((await readSkillHistory('digest')).versionsOldestFirst.slice(0, 2)).toMatchObject([
    { reason: 'first' },
    { reason: 'rename' },
  ])

  expect(await invokeRequest('listLabels')).toEqual({
    sets: [
      { name: 'Meetings', skillIds: [getSkillId('meeting-notes'), getSkillId('digest')] },
      ...['Work', '会议'].map((name) => ({ name, skillIds: [getSkillId('digest'), getSkillId('huiyi-jiyao')] })),
    ],
  })
  const deletedSkill = (await invokeRequest('listDeletedSkills')).find(({ name }) => name === 'email-polish')
  await applyRequest('previewRestoreDeletedSkill', { key: deletedSkill.key })
  expect(getSkillId('email-polish')).toBeDefined()
}

test('the versions, deleted skill, tags and sets of 0.1.0 load without data loss', () =>
  expectHistoryAndLabels(openFirstReleaseBackend()))

test('a backup from 0.1.0 restores completely in an empty environment', async () => {
  const backend = openFirstReleaseBackend(createTemporaryEnvironment({ '.claude': { folder: true } }))
  const { preview, summary } = await backend.invokeRequest('previewBackupRestore')
  expect(summary.skills.map(({ outcome }) => outcome)).toEqual(['new', 'new', 'new', 'new'])
  expect(await backend.invokeRequest('applyChange', { changeId: preview.id })).toEqual({ kind: 'applied' })
  for (const file of ['huiyi-jiyao/SKILL.md', 'meeting-notes/SKILL.md', 'meeting-notes/references/template.md']) {
    expect(backend.environment.read(`.claude/skills/${file}`)).toBe(
      fs.readFileSync(`${FIRST_RELEASE_DIRECTORY}/skills/${file}`, 'utf8'),
    )
  }
  expect(
    (await backend.invokeRequest('getSkillSource', { skillId: backend.getSkillId('trip-planner') })).label,
  ).toMatch(/trip-planner$/)
  await expectHistoryAndLabels(backend)
})

test('the draft and the usage counts of 0.1.0 load', async () => {
  const { invokeRequest, getSkillId } = openFirstReleaseBackend()
  const { draft, contents } = await invokeRequest('openFile', { skillId: getSkillId('huiyi-jiyao'), file: 'SKILL.md' })
  expect(draft).toMatchObject({ base: contents.text, text: `${contents.text}还没有保存的一行。\n` })
  expect((await invokeRequest('getSkillUsage', { skillId: getSkillId('meeting-notes') })).agents).toMatchObject([
    { agent: 'claude-code', uses: 3, lastUsed: '2026-12-03T00:00:00.000Z' },
  ])
})

test.each([
  ['finish', 'journey-planner'],
  ['undo', 'trip-planner'],
])('a rename interrupted in 0.1.0 can be recovered with %s, and the skill keeps its source', async (choice, name) => {
  const { invokeRequest, getSkillId, readSkillHistory } = openFirstReleaseBackend()
  const [{ id: changeId }] = await invokeRequest('listInterruptedChanges')
  expect(await invokeRequest('recoverChange', { changeId, choice })).toEqual({ kind: 'applied' })
  expect((await readSkillHistory(name)).versionsOldestFirst[0].reason).toBe('add')
  expect((await invokeRequest('getSkillSource', { skillId: getSkillId(name) })).label).toBe(
    path.join('~', 'Downloads', 'trip-planner'),
  )
})
