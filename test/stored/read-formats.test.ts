import fs from 'node:fs'
import path from 'node:path'
import { expect, test, vi } from 'vitest'
import { runCli, createTemporaryEnvironment } from '../support/unit.ts'
import { createReleasedEnvironment, openFixtureBackend } from './fixture.ts'
import { MODEL_SETTINGS, RECORD_TIME_MS } from './populate.ts'

const EXPECTED_REASONS_BY_SKILL = {
  digest: ['rename', 'settle'],
  budget: ['add', 'update'],
  improved: ['improve'],
  unnamed: ['fix'],
  chores: ['create'],
  parked: ['switch'],
}

/** Asserts the records that both the data directory and the backup contain. */
async function expectSkillRecords({ invokeRequest, applyRequest, getSkillId }) {
  async function listVersions(name) {
    const { versions, damaged } = await invokeRequest('listVersions', { skillId: getSkillId(name) })
    expect(damaged).toEqual([])
    return versions.toReversed()
  }
  const editTitle = { id: 'editor.change.edit', values: { file: 'SKILL.md' } }
  expect((await listVersions('meeting-notes')).slice(0, 9)).toMatchObject([
    { reason: 'first' },
    { reason: 'edit', title: editTitle, label: { name: 'Reviewed', note: 'First review' } },
    { reason: 'unsaved' },
    { reason: 'edit' },
    { reason: 'undo', title: { id: 'change.undid', values: { title: editTitle } } },
    { reason: 'outside', notKept: expect.arrayContaining(['video.mp4']) },
    { reason: 'restore', title: { id: 'history.restoreFiles', values: { files: ['SKILL.md'], id: '1' } } },
    { reason: 'outside' },
    { reason: 'named', label: { name: 'Release', note: 'For the team' } },
  ])
  for (const [name, reasons] of Object.entries(EXPECTED_REASONS_BY_SKILL)) {
    expect((await listVersions(name)).map(({ reason }) => reason)).toEqual(expect.arrayContaining(reasons))
  }

  const skillIds = [getSkillId('meeting-notes'), getSkillId('digest')]
  const { sets } = await invokeRequest('listLabels')
  expect(sets.map((set) => [set.name, new Set(set.skillIds)])).toEqual(
    ['Meetings', 'Work', '会议'].map((name) => [name, new Set(skillIds)]),
  )
  expect((await invokeRequest('getTestsView', { skillId: skillIds[0] })).cases).toMatchObject([
    { query: 'Write the minutes with decisions', kind: 'trigger' },
    { kind: 'trigger' },
    { query: 'Hi', kind: 'avoid' },
    { kind: 'other', other: skillIds[1] },
    { query: 'Summarize a call', kind: 'trigger' },
  ])

  const getSource = (name) => invokeRequest('getSkillSource', { skillId: getSkillId(name) })
  expect(await getSource('budget')).toMatchObject({
    label: expect.stringContaining('acme/kit'),
    link: expect.stringContaining('skills/budget'),
  })
  expect((await getSource('trips')).label).toMatch(/Downloads.trips$/)
  expect(await getSource('pasted')).toBeNull()

  const { agents, cells } = await invokeRequest('getEnablementGrid')
  const getCells = (agentId) =>
    Object.values<any>(cells).map((row) => row[agents.findIndex(({ id }) => id === agentId)])
  expect(getCells('codex')).toContain('drifted')
  expect(cells[getSkillId('chores')][agents.findIndex(({ id }) => id === 'claude-code')]).toBe('off')
  expect(cells[getSkillId('parked')][agents.findIndex(({ id }) => id === 'windsurf')]).toBe('off')

  const { key } = (await invokeRequest('listDeletedSkills')).find(({ name }) => name === 'deleted')
  await applyRequest('previewRestoreDeletedSkill', { key })
  expect(getSkillId('deleted')).toBeDefined()
}

test('history, labels, suites, sources and copies load without data loss', async () => {
  const backend = openFixtureBackend()
  await expectSkillRecords(backend)
  expect(fs.lstatSync(backend.environment.path('.codex/skills/deleted')).isSymbolicLink()).toBe(true)
})

test('the backup restores completely on a host with the same agents, plugin and project', async () => {
  const originalEnvironment = createReleasedEnvironment()
  const environment = createTemporaryEnvironment({
    '.codex/config.toml': '',
    '.codeium/windsurf': { folder: true },
    work: { folder: true },
  })
  fs.cpSync(originalEnvironment.path('.claude/plugins'), environment.path('.claude/plugins'), { recursive: true })
  const relocate = (text) =>
    text.replaceAll(
      JSON.stringify(originalEnvironment.home).slice(1, -1),
      JSON.stringify(environment.home).slice(1, -1),
    )
  environment.write({
    '.claude/settings.json': '{"enabledPlugins": {"office@market": true}}',
    '.claude/plugins/installed_plugins.json': relocate(
      originalEnvironment.read('.claude/plugins/installed_plugins.json'),
    ),
    '../data/settings.json': relocate(originalEnvironment.read('../data/settings.json')),
  })
  const backend = openFixtureBackend(environment)
  // Format version 1 stores only a project's basename, which does not identify it.
  const { id, questions } = await backend.invokeRequest('previewBackupRestore')
  expect(questions).toEqual([{ project: 'work', candidates: [path.join('~', 'work')], skills: ['local'] }])
  const { preview } = await backend.invokeRequest('continueBackupRestore', { id, candidateIndexes: [0] })
  expect(await backend.invokeRequest('applyChange', { changeId: preview.id })).toEqual({ kind: 'applied' })
  for (const file of [
    '.claude/skills/meeting-notes/references/template.md',
    '.claude/skills/budget/run.sh',
    'work/.claude/skills/local/SKILL.md',
  ]) {
    expect(environment.read(file)).toBe(originalEnvironment.read(file))
    expect(fs.statSync(environment.path(file)).mode & 0o100).toBe(
      fs.statSync(originalEnvironment.path(file)).mode & 0o100,
    )
  }
  await expectSkillRecords(backend)
})

test('settings, the dismissal, the draft and the model load without data loss', async () => {
  const { invokeRequest, getSkillId, services, environment } = openFixtureBackend()
  expect(services.getSettings().current).toMatchObject({
    language: 'zh',
    theme: 'dark',
    showExamples: false,
    systemNotices: true,
    projects: [environment.path('work')],
    folders: [environment.path('shelf')],
  })
  expect(await invokeRequest('listDismissedFindings')).toMatchObject([
    { rule: 'description-vague', skillIds: [getSkillId('vague')] },
  ])
  const { draft, contents } = await invokeRequest('openFile', { skillId: getSkillId('vague'), file: 'SKILL.md' })
  expect(draft).toMatchObject({ base: contents.text, text: `${contents.text}草稿。\n` })
  expect(await invokeRequest('listDrafts')).toMatchObject([{ file: 'SKILL.md', skillName: 'vague' }])
  expect(await invokeRequest('getModelStatus')).toMatchObject({
    runs: 2,
    model: { ...MODEL_SETTINGS, sentTo: 'models.invalid', key: 'saved', isAllowed: true },
  })
})

test('results, cached responses and the accepted overlap load without data loss', async () => {
  const { invokeRequest, getSkillId } = openFixtureBackend()
  const skillId = getSkillId('meeting-notes')
  const { form, cases } = await invokeRequest('getTestsView', { skillId })
  expect(form).toBe('open')
  expect(cases.slice(0, 3).map(({ result }) => result)).toMatchObject([
    { outcome: 'pass', before: 'pass', model: 'scripted', stale: undefined, counts: [{ skillId, count: 2 }] },
    { outcome: 'fail', before: 'fail', counts: [{ name: 'digest', skillId: getSkillId('digest') }] },
    { outcome: 'pass', counts: [{ name: null, count: 2 }] },
  ])
  expect(await invokeRequest('estimateJobCost', { kind: 'test', skillId, form })).toMatchObject({ calls: 0 })
  await invokeRequest('subscribeToOverlaps')
  const [a, b] = [skillId, getSkillId('digest')].sort((first, second) => first.localeCompare(second))
  await vi.waitFor(async () => expect(await invokeRequest('listAcceptedOverlaps')).toMatchObject([{ a, b }]), 20_000)
})

test('usage counts persist after their source transcripts are deleted', async () => {
  const environment = createReleasedEnvironment()
  for (const directory of ['.claude/projects', '.codex/sessions'])
    fs.rmSync(environment.path(directory), { recursive: true })
  const { skills } = (await runCli(environment, ['usage', '--json'])).json()
  const lastUsed = new Date(RECORD_TIME_MS).toISOString()
  expect(skills.slice(0, 2)).toMatchObject([
    { name: 'meeting-notes', uses: 1, agents: [{ agent: 'claude-code', lastUsed }] },
    { name: 'trips', uses: 1 },
  ])
})

test.for([
  ['finish', false],
  ['undo', true],
])('the interrupted deletion can be recovered with %s', async ([choice, isPresent]) => {
  const { invokeRequest, environment } = openFixtureBackend()
  const [{ id: changeId, title }] = await invokeRequest('listInterruptedChanges')
  expect(title).toEqual({ id: 'editor.change.delete', values: { name: 'interrupted' } })
  expect(await invokeRequest('recoverChange', { changeId, choice })).toEqual({ kind: 'applied' })
  for (const root of ['.claude', '.codex']) {
    expect(fs.existsSync(environment.path(`${root}/skills/interrupted/SKILL.md`))).toBe(isPresent)
  }
})
