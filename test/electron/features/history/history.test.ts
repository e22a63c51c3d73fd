import fs from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { computeSkillId } from '../../../../electron/platform/paths.ts'
import { createTestBackend } from '../../../support/backend.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { encodeUtf8, createTestChange } from '../../../support/writing.ts'

const SKILL_TEXT = createSkillMarkdown('a', 'Drafts letters.')

function createFixture(extraFiles = {}) {
  const environment = createTemporaryEnvironment({ '.claude/skills/a/SKILL.md': SKILL_TEXT, ...extraFiles })
  const { services, invokeRequest, close } = createTestBackend(environment)
  onTestFinished(close)
  const directory = environment.path('.claude/skills/a')
  const edit = createTestChange([
    { kind: 'write', directory, file: 'SKILL.md', bytes: encodeUtf8('new'), base: encodeUtf8(SKILL_TEXT) },
  ])
  return { environment, services, invokeRequest, directory, edit }
}

test('a pending change is applied once and undone once, and runs its hooks', async () => {
  const { environment, services, invokeRequest, edit } = createFixture()
  const observedContents = []
  const recordContents = () => observedContents.push(environment.read('.claude/skills/a/SKILL.md'))
  const { id: changeId, files } = services.getPendingChanges().previewChange(edit, {
    onApplied: recordContents,
    onUndone: recordContents,
  })
  expect(files).toMatchObject([{ owner: 'a', file: 'SKILL.md', before: SKILL_TEXT, after: 'new' }])
  for (const request of ['applyChange', 'undoChange']) {
    const results = await Promise.all([invokeRequest(request, { changeId }), invokeRequest(request, { changeId })])
    expect(results.map(({ kind }) => kind)).toEqual(['applied', 'failed'])
  }
  expect(observedContents).toEqual(['new', SKILL_TEXT])
})

test('a failing onApplied hook rolls back the change', async () => {
  const { environment, services, invokeRequest, edit } = createFixture()
  const { id } = services
    .getPendingChanges()
    .previewChange(edit, { onApplied: () => Promise.reject(new Error('no room')) })
  expect((await invokeRequest('applyChange', { changeId: id })).kind).toBe('failed')
  expect(environment.read('.claude/skills/a/SKILL.md')).toBe(SKILL_TEXT)
})

test('a managed skill cannot be modified, even through a user’s symlink to its file', async () => {
  const managedDirectory = '.codex/skills/.system/helper'
  const { environment, services } = createFixture({
    [`${managedDirectory}/SKILL.md`]: SKILL_TEXT,
    '.claude/skills/mine/SKILL.md': { link: `${managedDirectory}/SKILL.md` },
  })
  for (const directory of [managedDirectory, '.claude/skills/mine'].map(environment.path)) {
    const change = createTestChange([
      { kind: 'write', directory, file: 'SKILL.md', bytes: encodeUtf8('new'), base: 'any' },
    ])
    expect(services.getPendingChanges().previewChange(change).blockingError.id).toBe('write.managed')
  }
})

test('two copies are compared file by file', async () => {
  const { environment, invokeRequest, directory } = createFixture({
    '.claude/skills/a/old.md': 'moves',
    '.claude/skills/a/only-here.md': 'a',
    '.agents/skills/a/SKILL.md': `${SKILL_TEXT}more\n`,
    '.agents/skills/a/docs/new.md': 'moves',
  })
  expect(
    await invokeRequest('compareSkills', {
      a: computeSkillId(directory),
      b: computeSkillId(environment.path('.agents/skills/a')),
    }),
  ).toMatchObject([
    { file: 'SKILL.md', status: 'changed' },
    { file: 'docs/new.md', movedFrom: 'old.md' },
    { file: 'only-here.md', status: 'removed' },
  ])
})

test('a deleted skill whose path is occupied is restored under a suffixed name, with its history', async () => {
  const { environment, services, invokeRequest, directory } = createFixture({ '.claude/skills/b/SKILL.md': 'another' })
  const changes = services.getPendingChanges()
  await services.getHistoryObserver().waitUntilIdle()
  fs.rmSync(directory, { recursive: true })
  services.getLibrary().refresh([directory])
  await services.getHistoryObserver().waitUntilIdle()
  await changes.applyChange(
    changes.previewChange(
      createTestChange([{ kind: 'move-folder', directory: environment.path('.claude/skills/b'), to: directory }]),
    ).id,
  )

  const [{ key }] = await invokeRequest('listDeletedSkills')
  const preview = await invokeRequest('previewRestoreDeletedSkill', { key })
  expect(preview.notes).toEqual([{ id: 'deleted.newPlace', values: { name: 'a-2' } }])
  await changes.applyChange(preview.id)
  expect(['a', 'a-2'].map((name) => environment.read(`.claude/skills/${name}/SKILL.md`))).toEqual([
    'another',
    SKILL_TEXT.replace('name: a', 'name: a-2'),
  ])
  const { versions } = await invokeRequest('listVersions', { skillId: computeSkillId(`${directory}-2`) })
  expect(versions.map(({ reason }) => reason)).toEqual(['restore', 'delete', 'first'])
})
