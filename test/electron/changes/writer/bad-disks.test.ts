import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { computeSha256 } from '../../../../electron/changes/history/tree.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { simulateInterruptedChange, createTestWriter, snapshotDirectory } from '../../../support/writing.ts'

const SKILL_TEXT = createSkillMarkdown('a', 'Drafts letters.')
const SKILLS = { '.claude/skills/a/SKILL.md': SKILL_TEXT, '.claude/skills/b/SKILL.md': SKILL_TEXT }
const DISK_BYTES = 256 * 1024

afterEach(() => vi.restoreAllMocks())

function createFixture(environment) {
  environment.write(SKILLS)
  return {
    environment,
    directoryA: environment.path('.claude/skills/a'),
    directoryB: environment.path('.claude/skills/b'),
    ...createTestWriter(environment),
  }
}

describe('on a small tmpfs, where mounting is permitted', () => {
  function mountTmpfs(directory, skip) {
    fs.mkdirSync(directory, { recursive: true })
    skip(
      spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${DISK_BYTES}`, 'none', directory]).status !== 0,
      'a tmpfs cannot be mounted',
    )
    onTestFinished(() => void spawnSync('umount', [directory]))
  }

  test('the skills file system runs out of space during a change', async ({ skip }) => {
    const environment = createTemporaryEnvironment()
    mountTmpfs(environment.home, skip)
    const { directoryA, directoryB, apply, write, writer } = createFixture(environment)
    fs.linkSync(`${directoryB}/SKILL.md`, environment.path('twin.md'))
    const before = snapshotDirectory(environment.home)
    for (const file of ['SKILL.md', 'new/big.md']) {
      const outcome = await apply(
        write(directoryA, 'SKILL.md', 'fits'),
        write(directoryB, file, 'x'.repeat(DISK_BYTES)),
      )
      expect(outcome.message).toEqual({ id: 'write.diskFull', values: { file: path.join(directoryB, file) } })
      expect(snapshotDirectory(environment.home)).toEqual(before)
    }
    expect(await writer.listInterruptedChanges()).toEqual([])
    expect((await apply(write(directoryA, 'SKILL.md', 'fits'))).kind).toBe('applied')
  })

  test('the history file system runs out of space at any point during a save', async ({ skip }) => {
    const environment = createTemporaryEnvironment()
    mountTmpfs(environment.host.dataDir, skip)
    const { directoryA, apply, write, history } = createFixture(environment)
    const paddingFile = path.join(environment.host.dataDir, 'filler')
    const before = snapshotDirectory(environment.home)
    let outcome
    for (let freeBytes = 0; outcome?.kind !== 'applied'; freeBytes += 4096) {
      expect(snapshotDirectory(environment.home)).toEqual(before)
      fs.rmSync(paddingFile, { force: true })
      const { bavail, bsize } = fs.statfsSync(environment.host.dataDir)
      fs.writeFileSync(paddingFile, Buffer.alloc(bavail * bsize - freeBytes))
      outcome = await apply(write(directoryA, 'SKILL.md', 'new'))
      if (freeBytes === 0 || outcome.kind !== 'applied') expect(outcome.message.id).toBe('write.diskFull')
    }
    expect(history.objects.findObject(computeSha256(SKILL_TEXT))).toBeDefined()
  })

  test('the file system is read-only', async ({ skip }) => {
    const environment = createTemporaryEnvironment()
    mountTmpfs(environment.home, skip)
    const { directoryA, apply, write } = createFixture(environment)
    spawnSync('mount', ['-o', 'remount,ro', environment.home])
    expect((await apply(write(directoryA, 'SKILL.md', 'new'))).message.id).toBe('write.readOnlyDisk')
  })
})

test('a write to a file locked by another process is retried, and then fails with write.locked', async () => {
  const { environment, directoryA, directoryB, apply, write } = createFixture(createTemporaryEnvironment())
  const originalRename = fs.renameSync
  let remainingFailures = 2
  vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (to === path.join(directoryB, 'SKILL.md') && remainingFailures-- > 0)
      throw Object.assign(new Error('busy'), { code: 'EBUSY' })
    originalRename(from, to)
  })
  expect((await apply(write(directoryB, 'SKILL.md', 'in the end'))).kind).toBe('applied')
  const before = snapshotDirectory(environment.home)
  remainingFailures = Infinity
  expect((await apply(write(directoryA, 'SKILL.md', 'new'), write(directoryB, 'SKILL.md', 'new'))).message.id).toBe(
    'write.locked',
  )
  expect(snapshotDirectory(environment.home)).toEqual(before)
})

test('a change that can be neither completed nor rolled back can be recovered later', async () => {
  const { environment, directoryA, directoryB, writer } = createFixture(createTemporaryEnvironment())
  const before = snapshotDirectory(environment.home)
  expect((await simulateInterruptedChange(environment, directoryA, directoryB)).message.id).toBe('write.stuck')
  const [{ id }] = await writer.listInterruptedChanges()
  expect(await writer.recoverChange(id, 'undo')).toEqual({ kind: 'applied' })
  expect(snapshotDirectory(environment.home)).toEqual(before)
})

// The next two tests also pass on a case-insensitive file system, if `TMPDIR` points to one.
test('a rename that changes only the case', async () => {
  const { environment, directoryA, apply, history, reasons } = createFixture(
    createTemporaryEnvironment({ '.claude/skills/a/notes.MD': 'notes' }),
  )
  const before = snapshotDirectory(environment.home)
  const to = environment.path('.claude/skills/A')
  const outcome = await apply(
    { kind: 'move-file', directory: directoryA, from: 'notes.MD', to: 'notes.md' },
    { kind: 'move-folder', directory: directoryA, to },
  )
  expect(Object.keys(snapshotDirectory(environment.home))).toContain('./.claude/skills/A/notes.md')
  expect(await outcome.undo()).toEqual({ kind: 'applied' })
  expect([history.records.listKeys().length, reasons(directoryA)]).toEqual([1, ['undo', 'edit', 'first']])
  expect(snapshotDirectory(environment.home)).toEqual(before)
})

test('restoring across a rename that changed only the case', async () => {
  const { environment, directoryA, apply, restore } = createFixture(
    createTemporaryEnvironment({ '.claude/skills/a/notes.MD': 'notes' }),
  )
  const before = snapshotDirectory(environment.home)
  await apply({ kind: 'move-file', directory: directoryA, from: 'notes.MD', to: 'notes.md' })
  const renamedSnapshot = snapshotDirectory(environment.home)
  const outcome = await restore(directoryA, '1')
  expect(snapshotDirectory(environment.home)).toEqual(before)
  expect(await outcome.undo()).toEqual({ kind: 'applied' })
  expect(snapshotDirectory(environment.home)).toEqual(renamedSnapshot)
})

describe('corrupt history', () => {
  test('a corrupt object is rejected, and repaired the next time the same bytes are overwritten', async () => {
    const { environment, directoryA, directoryB, apply, write, restore, history } =
      createFixture(createTemporaryEnvironment())
    await apply(write(directoryA, 'SKILL.md', 'second'))
    fs.writeFileSync(history.objects.getObjectPath(computeSha256(SKILL_TEXT)), 'x'.repeat(SKILL_TEXT.length))
    expect((await restore(directoryA, '1')).message.id).toBe('history.damagedFile')
    expect(environment.read('.claude/skills/a/SKILL.md')).toBe('second')
    await apply(write(directoryB, 'SKILL.md', 'second'))
    await restore(directoryA, '1')
    expect(environment.read('.claude/skills/a/SKILL.md')).toBe(SKILL_TEXT)
  })

  test.each([
    ['cut short', (text) => text.slice(0, 40)],
    ['naming a path outside the skill', (text) => text.replace('"SKILL.md"', '"../b/SKILL.md"')],
  ])('a version record %s is rejected, and saving still works', async (_, corruptText) => {
    const { environment, directoryA, apply, write, restore, history } = createFixture(createTemporaryEnvironment())
    await apply(write(directoryA, 'SKILL.md', 'second'))
    const key = history.keys.getKey(directoryA)
    const file = path.join(history.records.directory, key, '2.json')
    fs.writeFileSync(file, corruptText(fs.readFileSync(file, 'utf8')))
    fs.writeFileSync(path.join(history.records.directory, key, 'seen.json'), '')
    const before = snapshotDirectory(environment.home)
    expect((await restore(directoryA, '2')).message.id).toBe('history.damagedVersion')
    expect(snapshotDirectory(environment.home)).toEqual(before)
    await apply(write(directoryA, 'SKILL.md', 'third'))
    expect(history.listVersions(key)).toMatchObject({
      damaged: ['2'],
      versions: [{ id: '4' }, { id: '3' }, { id: '1' }],
    })
  })

  test('nothing is written without a snapshot', async () => {
    const { environment, directoryA, apply, write, history } = createFixture(createTemporaryEnvironment())
    fs.mkdirSync(history.directory, { recursive: true })
    fs.writeFileSync(history.objects.directory, 'a file in the way')
    expect((await apply(write(directoryA, 'SKILL.md', 'new'))).message.id).toBe('history.unavailable')
    expect(environment.read('.claude/skills/a/SKILL.md')).toBe(SKILL_TEXT)
  })
})

test('a hard-linked file that a crash left partially written is repaired', async () => {
  const { environment, directoryA, directoryB, writer } = createFixture(createTemporaryEnvironment())
  await simulateInterruptedChange(environment, directoryA, directoryB)
  // The change stopped at the first file, which 0.1.0 wrote in place if it had two hard links.
  fs.linkSync(`${directoryA}/SKILL.md`, environment.path('twin.md'))
  fs.writeFileSync(`${directoryA}/SKILL.md`, `half${SKILL_TEXT.slice(4)}`)
  await writer.listInterruptedChanges()
  expect(environment.read('twin.md')).toBe(SKILL_TEXT)
})
