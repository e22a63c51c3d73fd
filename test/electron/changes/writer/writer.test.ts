import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { MAX_RETAINED_FILE_BYTES } from '../../../../shared/changes/retention.ts'
import { Writer } from '../../../../electron/changes/writer/writer.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import {
  getPlatformFileMode,
  encodeUtf8,
  createTestChange,
  createTestWriter,
  snapshotDirectory,
} from '../../../support/writing.ts'
import { History } from '../../../../electron/changes/history/history.ts'
import { testWith } from '../../../support/capabilities.ts'

const SKILL_TEXT = createSkillMarkdown('notes', 'Takes notes.')
const SKILL_DIRECTORY = '.claude/skills/notes'

function createFixture(extraFiles = {}) {
  const environment = createTemporaryEnvironment({
    [`${SKILL_DIRECTORY}/SKILL.md`]: SKILL_TEXT,
    '.claude/skills/other/SKILL.md': SKILL_TEXT,
    ...extraFiles,
  })
  return {
    environment,
    directory: environment.path(SKILL_DIRECTORY),
    otherDirectory: environment.path('.claude/skills/other'),
    ...createTestWriter(environment),
  }
}

describe('saving', () => {
  test('snapshots first, preserves the mode, refreshes the library and can be undone', async () => {
    const { environment, directory, apply, reasons, library } = createFixture()
    fs.chmodSync(`${directory}/SKILL.md`, 0o640)
    const before = snapshotDirectory(environment.home)
    const outcome = await apply({
      kind: 'write',
      directory,
      file: 'SKILL.md',
      bytes: encodeUtf8('new'),
      base: encodeUtf8(SKILL_TEXT),
    })
    expect(snapshotDirectory(directory)['./SKILL.md']).toBe(`${getPlatformFileMode('640')} new`)
    expect(reasons(directory)).toEqual(['edit', 'first'])
    expect(String(library.state.skills.find((skill) => skill.path === directory).source.bytes)).toBe('new')
    expect(await outcome.undo()).toEqual({ kind: 'applied' })
    expect(snapshotDirectory(environment.home)).toEqual(before)
    expect(reasons(directory)).toEqual(['undo', 'edit', 'first'])
  })

  test('detects an external edit of the same length, and retains both texts in history on overwrite', async () => {
    const { environment, directory, apply, write, restore, writer, library } = createFixture()
    const externalText = SKILL_TEXT.replace('Takes', 'Makes')
    environment.write({ [`${SKILL_DIRECTORY}/SKILL.md`]: externalText })
    const staleOutcome = await apply({
      kind: 'write',
      directory,
      file: 'SKILL.md',
      bytes: encodeUtf8('mine'),
      base: encodeUtf8(SKILL_TEXT),
    })
    expect(staleOutcome).toMatchObject({ kind: 'changed-on-disk', path: path.join(directory, 'SKILL.md') })
    await writer.recordUnsavedText(
      library.state.skills.find((skill) => skill.path === directory),
      'SKILL.md',
      encodeUtf8('set aside'),
    )
    expect(environment.read(`${SKILL_DIRECTORY}/SKILL.md`)).toBe(externalText)
    await apply(write(directory, 'SKILL.md', 'mine'))
    for (const [id, text] of [
      ['1', externalText],
      ['2', 'set aside'],
      ['3', 'mine'],
    ]) {
      await restore(directory, id)
      expect(environment.read(`${SKILL_DIRECTORY}/SKILL.md`)).toBe(text)
    }
  })

  test('applies only what was previewed', async () => {
    const { environment, directory, writer } = createFixture()
    const change = createTestChange([{ kind: 'trash-folder', directory }])
    const preparedChange = writer.prepareChange(change)
    environment.write({ [`${SKILL_DIRECTORY}/late.md`]: 'added after the preview' })
    expect((await writer.applyChange(change, preparedChange)).kind).toBe('changed-on-disk')
    expect(fs.existsSync(directory)).toBe(true)
  })

  test('warns about a hard link, and leaves the other link unchanged', async () => {
    const { environment, directory, apply, write, preview } = createFixture()
    fs.linkSync(`${directory}/SKILL.md`, environment.path('twin.md'))
    expect(preview(write(directory, 'SKILL.md', 'new')).warnings).toMatchObject([{ id: 'change.breaksHardLink' }])
    await apply(write(directory, 'SKILL.md', 'new'))
    expect([environment.read(`${SKILL_DIRECTORY}/SKILL.md`), environment.read('twin.md')]).toEqual(['new', SKILL_TEXT])
  })

  test.each([
    ['../other/SKILL.md', 'write.leavesSkill'],
    ['/etc/x', 'write.leavesSkill'],
    ['.git/config', 'write.leavesSkill'],
    ['into-git', 'write.leavesSkill'],
    ['out/new.md', 'write.leavesSkill'],
    ['out.md', 'write.leavesSkill'],
    ['dangling.md', 'write.danglingLink'],
    ['locked.md', 'write.readOnly'],
    ['SKILL.md/inner.md', 'write.taken'],
    ['x'.repeat(300), 'write.badName'],
  ])('rejects %s', async (file, id) => {
    const { environment, directory, apply, write } = createFixture({
      'private/diary.md': 'mine',
      [`${SKILL_DIRECTORY}/.git/config`]: 'git',
      [`${SKILL_DIRECTORY}/into-git`]: { link: `${SKILL_DIRECTORY}/.git/config` },
      [`${SKILL_DIRECTORY}/out`]: { link: 'private' },
      [`${SKILL_DIRECTORY}/out.md`]: { link: 'private/diary.md' },
      [`${SKILL_DIRECTORY}/dangling.md`]: { link: 'nowhere.md' },
      [`${SKILL_DIRECTORY}/locked.md`]: 'locked',
    })
    fs.chmodSync(`${directory}/locked.md`, 0o444)
    const before = snapshotDirectory(environment.home)
    expect(await apply(write(directory, 'SKILL.md', 'new'), write(directory, file, 'new'))).toMatchObject({
      message: { id },
    })
    expect(snapshotDirectory(environment.home)).toEqual(before)
  })
})

describe('a multi-step change', () => {
  test('spans skills and settings, and one undo reverts every step', async () => {
    const { environment, directory, otherDirectory, apply, write } = createFixture({
      [`${SKILL_DIRECTORY}/run.sh`]: 'echo',
      [`${SKILL_DIRECTORY}/old/a.md`]: 'a',
    })
    const before = snapshotDirectory(environment.home)
    const outcome = await apply(
      write(directory, 'references/new.md', 'new'),
      write(otherDirectory, 'SKILL.md', 'other'),
      { kind: 'set-executable', directory, file: 'run.sh', executable: true },
      { kind: 'move-file', directory, from: 'run.sh', to: 'scripts/run.sh' },
      { kind: 'delete-file', directory, file: 'old' },
      { kind: 'write-settings', path: environment.path('.codex/config.toml'), bytes: encodeUtf8('a = 1'), base: null },
    )
    expect(snapshotDirectory(environment.home)).toMatchObject({
      [`./${SKILL_DIRECTORY}/scripts/run.sh`]: `${getPlatformFileMode('755')} echo`,
      './.codex/config.toml': `${getPlatformFileMode('600')} a = 1`,
    })
    expect(await outcome.undo()).toEqual({ kind: 'applied' })
    expect(snapshotDirectory(environment.home)).toEqual(before)
  })

  test('is rolled back when its last step fails', async () => {
    const { environment, directory, otherDirectory, library, write } = createFixture({
      '.agents/skills/other': { link: '.claude/skills/other' },
    })
    const before = snapshotDirectory(environment.home)
    const writer = new Writer(library, new History(library.host), {
      trash: () => Promise.reject(new Error('no trash here')),
    })
    const steps = [
      { kind: 'trash-folder', directory: otherDirectory },
      write(directory, 'SKILL.md', 'new'),
      { kind: 'move-folder', directory, to: `${directory}-2` },
    ]
    expect(await writer.applyChange(createTestChange(steps))).toMatchObject({
      kind: 'failed',
      message: { id: 'write.trashFailed' },
    })
    expect(snapshotDirectory(environment.home)).toEqual(before)
    expect(await writer.listInterruptedChanges()).toEqual([])
  })

  test('is not undone, even partially, after one of its files has changed', async () => {
    const { environment, directory, otherDirectory, apply, write } = createFixture()
    const outcome = await apply(write(directory, 'SKILL.md', 'one'), write(otherDirectory, 'SKILL.md', 'two'))
    environment.write({ [`${SKILL_DIRECTORY}/SKILL.md`]: 'later work' })
    const before = snapshotDirectory(environment.home)
    expect(await outcome.undo()).toMatchObject({ kind: 'failed', message: { id: 'write.changedSince' } })
    expect(snapshotDirectory(environment.home)).toEqual(before)
  })
})

describe('directories', () => {
  test('a rename moves the symlinks, .git and history key, and undo reverts them', async () => {
    const { environment, directory, apply, write, history, reasons } = createFixture({
      [`${SKILL_DIRECTORY}/.git/HEAD`]: 'ref',
      '.agents/skills': { folder: true },
    })
    fs.symlinkSync('../../.claude/skills/notes', environment.path('.agents/skills/notes'))
    const writerFixture = createTestWriter(environment)
    const [before, key, to] = [
      snapshotDirectory(environment.home),
      history.keys.getKey(directory),
      environment.path('.claude/skills/minutes'),
    ]
    const outcome = await writerFixture.apply(
      { kind: 'move-folder', directory, to },
      write(directory, 'SKILL.md', 'renamed'),
    )
    expect(fs.readlinkSync(environment.path('.agents/skills/minutes'))).toMatch(
      process.platform === 'win32' ? /skills.minutes/ : /^\.\.\/\.\.\/\.claude\/skills\/minutes$/,
    )
    expect(environment.read('.agents/skills/minutes/SKILL.md')).toBe('renamed')
    expect(environment.read('.agents/skills/minutes/.git/HEAD')).toBe('ref')
    expect(history.keys.getKey(to)).toBe(key)
    expect(history.keys.getKey(directory)).not.toBe(key)
    expect(reasons(to)).toEqual(['edit', 'first'])
    await outcome.undo()
    expect(snapshotDirectory(environment.home)).toEqual(before)
    expect(history.keys.getKey(directory)).toBe(key)
    expect((await apply({ kind: 'move-folder', directory, to: environment.path('elsewhere') })).message.id).toBe(
      'write.outsideRoots',
    )
  })

  test.each(['move-folder', 'copy-folder'])(
    '%s never overwrites another directory, even an empty one',
    async (kind) => {
      const { environment, directory, otherDirectory, apply } = createFixture({
        '.claude/skills/empty': { folder: true },
      })
      for (const to of [otherDirectory, environment.path('.claude/skills/empty')]) {
        expect((await apply({ kind, directory, to })).message.id).toBe('write.taken')
      }
    },
  )

  testWith('symlinks')('creates, copies, unnests and adopts', async () => {
    const { environment, directory, apply, write } = createFixture({
      '.claude/skills/pdf/pdf/SKILL.md': SKILL_TEXT,
      '.claude/skills/pdf/pdf/pdf/code.py': 'pass',
      '.claude/skills/lone.md': SKILL_TEXT,
    })
    const getSkillPath = (name) => environment.path(`.claude/skills/${name}`)
    const newDirectory = environment.path('.agents/skills/fresh')
    const before = snapshotDirectory(environment.home)
    const outcome = await apply(
      { kind: 'create-folder', directory: newDirectory },
      write(newDirectory, 'SKILL.md', 'fresh'),
      { kind: 'create-link', path: getSkillPath('fresh'), directory: newDirectory },
      { kind: 'copy-folder', directory, to: getSkillPath('copy') },
      write(getSkillPath('copy'), 'extra.md', 'extra'),
      { kind: 'unnest', directory: getSkillPath('pdf/pdf') },
      write(getSkillPath('lone.md'), 'lone.md', `${SKILL_TEXT}more`),
      { kind: 'adopt-file', path: getSkillPath('lone.md'), directory: getSkillPath('lone') },
    )
    expect(outcome.kind).toBe('applied')
    const readSkillFile = (file) => environment.read(`.claude/skills/${file}`)
    expect(
      ['fresh/SKILL.md', 'copy/SKILL.md', 'copy/extra.md', 'pdf/SKILL.md', 'pdf/pdf/code.py', 'lone/SKILL.md'].map(
        readSkillFile,
      ),
    ).toEqual(['fresh', SKILL_TEXT, 'extra', SKILL_TEXT, 'pass', `${SKILL_TEXT}more`])
    expect(await outcome.undo()).toEqual({ kind: 'applied' })
    expect(snapshotDirectory(environment.home)).toEqual(before)
  })

  test('deletion uses the trash and lists the files missing from history, and undo restores the symlinks', async () => {
    const { environment, directory, apply, preview, writer, trashedPaths, reasons } = createFixture({
      [`${SKILL_DIRECTORY}/.git/HEAD`]: 'ref',
      [`${SKILL_DIRECTORY}/film.mp4`]: '',
      '.agents/skills/notes': { link: SKILL_DIRECTORY },
    })
    fs.truncateSync(`${directory}/film.mp4`, MAX_RETAINED_FILE_BYTES + 1)
    const step = { kind: 'trash-folder', directory }
    expect(preview(step).notKept).toEqual(['notes/film.mp4', 'notes/.git'])
    expect(await writer.applyChange(createTestChange([step]))).toMatchObject({ message: { id: 'write.notKept' } })
    const outcome = await apply(step)
    expect(fs.readdirSync(trashedPaths[0]).sort()).toEqual(['.git', 'SKILL.md', 'film.mp4'])
    expect(fs.readdirSync(environment.path('.agents/skills'))).toEqual([])
    expect(reasons(directory)).toEqual(['delete', 'first'])
    await outcome.undo()
    expect(environment.read('.agents/skills/notes/SKILL.md')).toBe(SKILL_TEXT)
  })
})
