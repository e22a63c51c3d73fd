import fs from 'node:fs'
import path from 'node:path'
import { expect, test, vi } from 'vitest'
import { listDeletedSkills } from '../../../../electron/changes/history/deleted.ts'
import { History } from '../../../../electron/changes/history/history.ts'
import { computeSha256 } from '../../../../electron/changes/history/tree.ts'
import {
  deleteSkillHistory,
  computeHistorySize,
  applyRetentionPolicy,
} from '../../../../electron/changes/history/maintenance.ts'
import { MAX_RETAINED_FILE_BYTES } from '../../../../shared/changes/retention.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { getPlatformFileMode, syncHistory, createTestWriter, snapshotDirectory } from '../../../support/writing.ts'
import { hasCapability, requireCapabilities } from '../../../support/capabilities.ts'

const SKILL_TEXT = createSkillMarkdown('a', 'Drafts letters.')
const DAY_MS = 86_400_000

async function createObservedFixture(extraFiles = {}, getScope = () => ({})) {
  const environment = createTemporaryEnvironment({ '.claude/skills/a/SKILL.md': SKILL_TEXT, ...extraFiles })
  const writerFixture = createTestWriter(environment, getScope(environment))
  await syncHistory(writerFixture.library)
  return { environment, skillDirectory: environment.path('.claude/skills/a'), ...writerFixture }
}

test('the first snapshot modifies no skill, deduplicates files, excludes .git and has owner-only permissions', async () => {
  const { environment, history } = await createObservedFixture({
    '.claude/skills/b/SKILL.md': SKILL_TEXT,
    '.claude/skills/b/.git/HEAD': 'ref',
  })
  expect(fs.readdirSync(environment.path('.claude/skills/a'))).toEqual(['SKILL.md'])
  expect(
    Object.values(snapshotDirectory(history.objects.directory)).filter((entry) => !entry.startsWith('folder')),
  ).toEqual([`${getPlatformFileMode('600')} ${SKILL_TEXT}`])
  if (hasCapability('fileModes')) {
    expect(
      Object.values(snapshotDirectory(history.directory)).filter((entry) => !/^(600 |folder 700)/.test(entry)),
    ).toEqual([])
  }
  expect(await computeHistorySize(history)).toMatchObject({ skills: 2, versions: 2 })
})

test('a later launch reads no unchanged file, but detects an edit that preserves size and mtime', async () => {
  requireCapabilities('inodeMetadata')
  const { environment, skillDirectory, library, reasons } = await createObservedFixture()
  // Advance the clock, because the stats of recently changed files are never trusted.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 })
  try {
    await syncHistory(library)
    const readSpy = vi.spyOn(fs, 'readFileSync')
    await syncHistory(library, [])
    expect(readSpy.mock.calls.filter(([file]) => String(file).startsWith(skillDirectory))).toEqual([])
    const { atime, mtime } = fs.statSync(`${skillDirectory}/SKILL.md`)
    environment.write({ '.claude/skills/a/SKILL.md': SKILL_TEXT.toUpperCase() })
    fs.utimesSync(`${skillDirectory}/SKILL.md`, atime, mtime)
    await syncHistory(library)
    expect(reasons(skillDirectory)).toEqual(['outside', 'first'])
  } finally {
    vi.useRealTimers()
    vi.restoreAllMocks()
  }
})

test.each([
  [
    'renamed and edited',
    (from, to) => (
      requireCapabilities('inodeMetadata'),
      fs.renameSync(from, to),
      fs.appendFileSync(`${to}/SKILL.md`, 'more')
    ),
  ],
  [
    'copied and removed',
    (from, to) => (fs.cpSync(from, to, { recursive: true }), fs.rmSync(from, { recursive: true })),
  ],
  ['moved and linked back', (from, to) => (fs.renameSync(from, to), fs.symlinkSync(to, from, 'junction'))],
])('a skill %s by another program keeps its history and is not listed as deleted', async (_, moveSkill) => {
  const { environment, skillDirectory, library, history } = await createObservedFixture({
    '.agents/skills': { folder: true },
  })
  const [key, to] = [history.keys.getKey(skillDirectory), environment.path('.agents/skills/moved')]
  moveSkill(skillDirectory, to)
  await syncHistory(library)
  expect(history.keys.getKey(to)).toBe(key)
  expect(await listDeletedSkills(history)).toEqual([])
})

test('a copy next to its original gets a separate history', async () => {
  const { skillDirectory, library, history, reasons } = await createObservedFixture()
  fs.cpSync(skillDirectory, `${skillDirectory}-copy`, { recursive: true })
  await syncHistory(library)
  expect(history.keys.getKey(`${skillDirectory}-copy`)).not.toBe(history.keys.getKey(skillDirectory))
  expect(reasons(skillDirectory)).toEqual(['first'])
})

test('a directory removed from the scope is not listed as deleted', async () => {
  const { library, history } = await createObservedFixture({ 'work/b/SKILL.md': 'b' }, (environment) => ({
    directories: [environment.path('work')],
  }))
  library.setScope({})
  await syncHistory(library)
  expect(history.records.listKeys()).toHaveLength(2)
  expect(await listDeletedSkills(history)).toEqual([])
})

test('a deletion observed midway still restores the complete skill', async () => {
  const { skillDirectory, library, history, restore } = await createObservedFixture({
    '.claude/skills/a/notes.md': 'notes',
  })
  const before = snapshotDirectory(skillDirectory)
  fs.rmSync(`${skillDirectory}/SKILL.md`)
  await syncHistory(library)
  fs.rmSync(skillDirectory, { recursive: true })
  await syncHistory(library)
  const [deleted] = await listDeletedSkills(history)
  expect(deleted).toMatchObject({ name: 'a', description: 'Drafts letters.' })
  await restore(skillDirectory, deleted.versionId)
  expect(snapshotDirectory(skillDirectory)).toEqual(before)
})

test('a deleted skill stays listed as deleted after its name is reused, until its history is erased', async () => {
  const { skillDirectory, apply, write, history, reasons } = await createObservedFixture({
    '.claude/skills/a/secret.txt': 'secret',
  })
  await apply({ kind: 'trash-folder', directory: skillDirectory })
  await apply({ kind: 'create-folder', directory: skillDirectory }, write(skillDirectory, 'SKILL.md', SKILL_TEXT))
  expect(reasons(skillDirectory)).toEqual(['edit'])
  const [{ key }] = await listDeletedSkills(history)
  await deleteSkillHistory(history, key)
  expect(await listDeletedSkills(history)).toEqual([])
  expect(
    [computeSha256('secret'), computeSha256(SKILL_TEXT)].map((hash) => history.objects.findObject(hash) !== undefined),
  ).toEqual([false, true])
})

test('a restore leaves a file over the size limit unchanged, and the preview lists one that it would overwrite', async () => {
  const { environment, skillDirectory, preview, restore, history, library } = await createObservedFixture({
    '.claude/skills/a/data.bin': 'small',
  })
  environment.write({ '.claude/skills/a/film.mp4': '' })
  for (const file of ['data.bin', 'film.mp4'])
    fs.truncateSync(path.join(skillDirectory, file), MAX_RETAINED_FILE_BYTES + 1)
  await syncHistory(library)
  const key = history.keys.getKey(skillDirectory)
  expect(history.listVersions(key).versions[0].notKept).toEqual(['data.bin', 'film.mp4'])
  expect(preview({ kind: 'restore', directory: skillDirectory, key, versionId: '1' }).notKept).toEqual(['data.bin'])
  await restore(skillDirectory, '1')
  expect(environment.read('.claude/skills/a/data.bin')).toBe('small')
  expect(fs.statSync(`${skillDirectory}/film.mp4`).size).toBe(MAX_RETAINED_FILE_BYTES + 1)
})

test('pruning retains the first, named and recent versions with their objects, and deletes the rest', async () => {
  const environment = createTemporaryEnvironment()
  const startMs = Date.now()
  let elapsedDays = 0
  const history = new History(environment.host, () => new Date(startMs + elapsedDays * DAY_MS))
  const snapshotTarget = { path: environment.path('a'), kind: 'folder' as const }
  for (let i = 1; i <= 70; i++) {
    environment.write({ 'a/SKILL.md': `text ${i}` })
    await history.recordVersion(snapshotTarget, {
      cause: i === 5 ? { reason: 'named', label: { name: 'Good', note: '' } } : undefined,
    })
  }
  expect(await applyRetentionPolicy(history)).toBe(0)
  elapsedDays = 31
  expect(await applyRetentionPolicy(history)).toBe(18)
  const expectedIds = [1, 5, ...Array.from({ length: 50 }, (_, i) => i + 21)]
  expect(history.records.listVersionIds(history.keys.getKey(snapshotTarget.path)).map(Number).reverse()).toEqual(
    expectedIds,
  )
  const storedIds = Array.from({ length: 70 }, (_, i) => i + 1).filter((i) =>
    history.objects.findObject(computeSha256(`text ${i}`)),
  )
  expect(storedIds).toEqual(expectedIds)
})
