// Regression tests for data loss bugs seen in other skill managers.
import fs from 'node:fs'
import { afterEach, expect, test, vi } from 'vitest'
import { listDeletedSkills } from '../../../../electron/changes/history/deleted.ts'
import { createFixAllChange } from '../../../../shared/checks/fixes.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { syncHistory, createTestWriter, snapshotDirectory } from '../../../support/writing.ts'

const SKILL_TEXT = createSkillMarkdown('a', 'Drafts letters. Use when the user asks for a letter.')

afterEach(() => vi.restoreAllMocks())

test('a failed symlink creation deletes nothing, even if one agent’s directory is a symlink to another’s', async () => {
  const environment = createTemporaryEnvironment({
    '.claude/skills/a/SKILL.md': SKILL_TEXT,
    '.agents/skills': { link: '.claude/skills' },
    '.codex/skills': { folder: true },
  })
  const { apply, write } = createTestWriter(environment)
  const [directory, before] = [environment.path('.claude/skills/a'), snapshotDirectory(environment.home)]
  expect((await apply({ kind: 'create-link', path: environment.path('.agents/skills/a'), directory })).message.id).toBe(
    'write.taken',
  )
  vi.spyOn(fs, 'symlinkSync').mockImplementation(() => {
    throw Object.assign(new Error('A required privilege is not held'), { code: 'EACCES' })
  })
  const linkStep = { kind: 'create-link', path: environment.path('.codex/skills/a'), directory }
  expect((await apply(write(directory, 'SKILL.md', 'new'), linkStep)).message.id).toBe('write.forbidden')
  expect(snapshotDirectory(environment.home)).toEqual(before)
})

test('a directory that is both source and target is never replaced by itself', async () => {
  const environment = createTemporaryEnvironment({
    '.agents/skills/a/SKILL.md': SKILL_TEXT,
    '.claude/skills': { link: '.agents/skills' },
  })
  const { apply, trashedPaths } = createTestWriter(environment, {
    directories: [environment.path('.agents/skills')],
  })
  const [directory, before] = [environment.path('.agents/skills/a'), snapshotDirectory(environment.home)]
  for (const to of [directory, environment.path('.claude/skills/a')]) {
    expect((await apply({ kind: 'copy-folder', directory, to })).message.id).toBe('write.taken')
    expect((await apply({ kind: 'create-link', directory, path: to })).message.id).toBe('write.taken')
    expect((await apply({ kind: 'remove-link', path: to })).message.id).toBe('write.notALink')
    await apply({ kind: 'move-folder', directory, to })
  }
  expect(snapshotDirectory(environment.home)).toEqual(before)
  expect(trashedPaths).toEqual([])
})

test('fixAll preserves the skills of an agent whose directory is a symlink, even with symlink cycles', async () => {
  const environment = createTemporaryEnvironment({
    'store/a/SKILL.md': `\uFEFF${SKILL_TEXT}`,
    'store/a/templates/letter.txt': 'Dear',
    'store/loop': { link: 'store' },
    'store/gone': { link: 'nowhere' },
    '.claude/skills': { link: 'store' },
    '.codex': { folder: true },
    '.agents/skills': { link: 'store' },
  })
  const { writer, library, trashedPaths } = createTestWriter(environment)
  const change = createFixAllChange(library.state)
  expect(change.steps).not.toEqual([])
  expect((await writer.applyChange(change, writer.prepareChange(change))).kind).toBe('applied')
  expect(environment.read('.claude/skills/a/SKILL.md')).toBe(SKILL_TEXT)
  expect(environment.read('.claude/skills/a/templates/letter.txt')).toBe('Dear')
  expect(fs.lstatSync(environment.path('.claude/skills')).isSymbolicLink()).toBe(true)
  expect(trashedPaths).toEqual([])
})

test('removing a skill from one agent removes one symlink, even if another symlink resolves through it', async () => {
  const environment = createTemporaryEnvironment({
    'store/a/SKILL.md': SKILL_TEXT,
    'links/a': { link: 'store/a' },
    '.claude/skills': { link: 'links' },
    '.agents/skills/a': { link: '.claude/skills/a' },
  })
  const before = snapshotDirectory(environment.home)
  const outcome = await createTestWriter(environment).apply({
    kind: 'remove-link',
    path: environment.path('.claude/skills/a'),
  })
  expect(fs.readdirSync(environment.path('.claude/skills'))).toEqual([])
  expect(environment.read('.agents/skills/a/SKILL.md')).toBe(SKILL_TEXT)
  await outcome.undo()
  expect(snapshotDirectory(environment.home)).toEqual(before)
})

test('deleting a symlink to a non-skill directory leaves that directory unchanged', async () => {
  const environment = createTemporaryEnvironment({
    'Documents/thesis.txt': 'years',
    '.claude/skills/documents': { link: 'Documents' },
  })
  const { apply, history, trashedPaths } = createTestWriter(environment)
  expect((await apply({ kind: 'trash-folder', directory: environment.path('Documents') })).kind).toBe('applied')
  expect([fs.readdirSync(environment.path('.claude/skills')), trashedPaths, history.records.listKeys()]).toEqual([
    [],
    [],
    [],
  ])
})

test('edits and templates erased by another program’s update can be restored', async () => {
  const environment = createTemporaryEnvironment({ '.claude/skills/a/SKILL.md': SKILL_TEXT })
  const writerFixture = createTestWriter(environment)
  const directory = environment.path('.claude/skills/a')
  await writerFixture.apply(
    writerFixture.write(directory, 'templates/mine.txt', 'mine'),
    writerFixture.write(directory, 'SKILL.md', 'my edit'),
  )
  const editedSnapshot = snapshotDirectory(directory)
  fs.rmSync(directory, { recursive: true })
  environment.write({ '.claude/skills/a/SKILL.md': 'the update' })
  await syncHistory(writerFixture.library)
  expect(writerFixture.reasons(directory)).toEqual(['outside', 'edit', 'first'])

  await writerFixture.restore(directory, '2', 'templates/mine.txt')
  expect([
    environment.read('.claude/skills/a/SKILL.md'),
    environment.read('.claude/skills/a/templates/mine.txt'),
  ]).toEqual(['the update', 'mine'])
  await writerFixture.restore(directory, '2')
  expect(snapshotDirectory(directory)).toEqual(editedSnapshot)
})

test('a symlinked SKILL.md remains a symlink after a save and a restore', async () => {
  const environment = createTemporaryEnvironment({
    'dotfiles/a.md': SKILL_TEXT,
    '.claude/skills/a/SKILL.md': { link: 'dotfiles/a.md' },
  })
  const { apply, write, restore } = createTestWriter(environment)
  const [directory, before] = [environment.path('.claude/skills/a'), snapshotDirectory(environment.home)]
  await apply(write(directory, 'SKILL.md', 'new'))
  expect(snapshotDirectory(environment.home)).toEqual({
    ...before,
    './dotfiles/a.md': before['./dotfiles/a.md'].replace(SKILL_TEXT, 'new'),
  })
  await restore(directory, '1')
  expect(snapshotDirectory(environment.home)).toEqual(before)

  // After the skill is deleted, history no longer tracks the symlink target, so the restore must not overwrite it.
  await apply({ kind: 'trash-folder', directory })
  environment.write({ 'dotfiles/a.md': 'work since' })
  await restore(directory, '1')
  expect([environment.read('dotfiles/a.md'), environment.read('.claude/skills/a/SKILL.md')]).toEqual([
    'work since',
    SKILL_TEXT,
  ])
})

test('a skill deleted externally while the app was closed causes no error, and is restored with its symlink', async () => {
  const environment = createTemporaryEnvironment({
    '.claude/skills/a/SKILL.md': SKILL_TEXT,
    '.claude/skills/b/SKILL.md': 'b',
    '.agents/skills/a': { link: '.claude/skills/a' },
  })
  await syncHistory(createTestWriter(environment).library)
  const before = snapshotDirectory(environment.home)
  for (const deletedPath of ['.claude/skills/a', '.agents/skills/a'])
    fs.rmSync(environment.path(deletedPath), { recursive: true })

  const { library, history, restore } = createTestWriter({ ...environment, host: { ...environment.host } })
  await syncHistory(library)
  expect(library.state.skills.map((skill) => skill.directoryName)).toEqual(['b'])
  const [deleted] = await listDeletedSkills(history)
  await restore(deleted.location, deleted.versionId)
  expect(snapshotDirectory(environment.home)).toEqual(before)
  expect(await listDeletedSkills(history)).toEqual([])
})
