import fs from 'node:fs'
import iconv from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { loadFileSource } from '../../../../electron/features/install/load-source.ts'
import { openZip } from '../../../../electron/features/install/zip.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { createExecutableEntry, createSymlinkEntry, buildZipArchive } from '../../../support/zip.ts'

const NOTES_TEXT = createSkillMarkdown('notes', 'Takes meeting notes. Use when the user shares a transcript.')
const openContent = (content, name = 'given.zip') =>
  loadFileSource([createTemporaryEnvironment({ [name]: content }).path(name)])
const listFilesBySkill = ({ skills }) =>
  Object.fromEntries(skills.map(({ name, files }) => [name, [...(files.keys() as string[])].sort()]))

describe('common zip layouts', () => {
  const baseFiles = { 'SKILL.md': NOTES_TEXT, 'references/a.md': 'A' }
  const prefixPaths = (prefix) =>
    Object.fromEntries(Object.entries(baseFiles).map(([file, text]) => [prefix + file, text]))

  test.each([
    ['no top folder', buildZipArchive(baseFiles)],
    ['nested twice', buildZipArchive(prefixPaths('notes/notes/'))],
    ['names that start with ./', buildZipArchive({ './': '', ...prefixPaths('./') })],
    ['a zip in a zip', buildZipArchive({ 'download/notes.skill': buildZipArchive(prefixPaths('notes/')) })],
    ['skill.md in lower case', buildZipArchive({ 'notes/skill.md': NOTES_TEXT, 'notes/references/a.md': 'A' })],
    [
      'Finder (peer fault 24)',
      buildZipArchive({
        'notes/': '',
        ...prefixPaths('notes/'),
        'notes/.DS_Store': 'x',
        '__MACOSX/notes/._SKILL.md': 'x',
      }),
    ],
    [
      'Windows (peer fault 24)',
      buildZipArchive(
        { 'notes\\references\\': '', 'notes\\SKILL.md': NOTES_TEXT, 'notes\\references\\a.md': 'A' },
        { fromWindows: true },
      ),
    ],
  ])('%s', async (_, zip) =>
    expect(listFilesBySkill(await openContent(zip))).toEqual({ notes: ['SKILL.md', 'references/a.md'] }),
  )

  test.each([
    ['目录.md', { encode: (name) => iconv.encode(name, 'gbk'), fromWindows: true }],
    ['references/示例.txt', { encode: (name) => iconv.encode(name, 'gbk'), fromWindows: true }],
    ['references/模板.md', { encode: (name) => iconv.encode(name, 'gbk') }],
    ['Übersicht.md', { encode: (name) => iconv.encode(name, 'cp850'), fromWindows: true }],
    ['参考/模板.md', { encode: (name) => Buffer.from(name) }],
    ['café.md', { encode: (name) => Buffer.from(name.normalize('NFD')) }],
    ['模板.md', { fromWindows: true }],
  ])('preserves the file name %s', async (file, options) => {
    const zip = buildZipArchive({ 'notes/SKILL.md': NOTES_TEXT, [`notes/${file}`]: 'x' }, options)
    expect(listFilesBySkill(await openContent(zip))).toEqual({ notes: ['SKILL.md', file] })
  })

  test('preserves executable bits', async () => {
    const [{ files }] = (await openContent(buildZipArchive({ ...baseFiles, 'run.sh': createExecutableEntry('echo') })))
      .skills
    expect([...files].filter(([, file]) => file.executable).map(([name]) => name)).toEqual(['run.sh'])
  })

  test('a collection lists each skill once, and a sample nested in a skill belongs to that skill', async () => {
    const source = await openContent(
      buildZipArchive({
        '.claude/skills/notes/SKILL.md': NOTES_TEXT,
        '.cursor/skills/notes/SKILL.md': `${NOTES_TEXT}For Cursor.\n`,
        'skills/notes/SKILL.md': NOTES_TEXT,
        'skills/maker/SKILL.md': createSkillMarkdown('maker', 'Makes skills.'),
        'skills/maker/sample/SKILL.md': createSkillMarkdown('sample', 'A sample.'),
      }),
    )
    expect(source.skills.map(({ path }) => path)).toEqual(['skills/maker', 'skills/notes', '.cursor/skills/notes'])
    expect(source.defaultSelection.map(({ path }) => path)).toEqual(['skills/maker', 'skills/notes'])
  })
})

describe('rejected zips', () => {
  const createZipWithEntry = (name, content: any = 'x') =>
    buildZipArchive([
      ['a/SKILL.md', NOTES_TEXT],
      [name, content],
    ])

  test.each([
    ['zip.climbsOut', createZipWithEntry('a/../../outside.txt')],
    ['zip.climbsOut', createZipWithEntry('..\\outside.txt')],
    ['zip.climbsOut', createZipWithEntry('/outside.txt')],
    ['zip.climbsOut', createZipWithEntry('C:\\outside.txt')],
    ['zip.link', createZipWithEntry('a/key', createSymlinkEntry('../../secret'))],
    ['zip.longPath', createZipWithEntry(`${'a/'.repeat(20_000)}b`)],
    ['zip.twice', createZipWithEntry('a/SKILL.md')],
    ['zip.password', createZipWithEntry('a/b', { content: 'x', flags: 1 })],
    ['zip.ratio', createZipWithEntry('a/b', Buffer.alloc(12_000_000))],
    ['zip.unpacksTooLarge', createZipWithEntry('a/b', { size: 600_000_000 })],
    ['zip.damaged', createZipWithEntry('a/b', { content: Buffer.alloc(1_000_000), size: 10 })],
    ['zip.damaged', createZipWithEntry('a/b', { content: 'x', crc: 1 })],
    ['zip.damaged', createZipWithEntry('a/b').subarray(0, 100)],
    ['zip.damaged', Buffer.alloc(0)],
    ['add.noSkills', buildZipArchive({ 'README.md': 'Hello' })],
  ])('%s (%#)', (errorId, zip) => expect(openContent(zip)).rejects.toThrow(errorId))

  test('exceeding the entry count or archive size limit', async () => {
    const limits = { archiveBytes: 1_000, entries: 2, unpackedBytes: 1_000, ratio: 10 }
    await expect(openZip(buildZipArchive({ a: '', b: '', c: '' }), { name: 'a', limits })).rejects.toThrow(
      'zip.tooMany',
    )
    await expect(openZip(Buffer.alloc(1_001), { name: 'a', limits })).rejects.toThrow('zip.tooLarge')
  })

  test.each([
    ['add.caseClash', { 'a/Read.md': '1', 'a/read.md': '2' }],
    ['add.caseClash', { 'a/Docs/1': '1', 'a/docs/2': '2' }],
    ['add.caseClash', { 'a/docs': '1', 'a/docs/2': '2' }],
    ['add.badFileName', { 'a/aux.md': '1' }],
    ['add.badFileName', { 'a/what?.md': '1' }],
  ])('%s blocks only the affected skill (%#)', async (errorId, files) => {
    const { skills } = await openContent(
      buildZipArchive({ 'a/SKILL.md': NOTES_TEXT, ...files, 'b/SKILL.md': createSkillMarkdown('b', 'B.') }),
    )
    expect(skills.map(({ problem }) => problem?.id)).toEqual([errorId, undefined])
  })
})

describe('directories and standalone files', () => {
  test.skipIf(process.platform === 'win32')('excludes .git and symlinks that point outside the directory', async () => {
    const environment = createTemporaryEnvironment({
      'secret.txt': 'key',
      'notes/SKILL.md': NOTES_TEXT,
      'notes/.git/config': 'token',
      'notes/a.md': 'A',
      'notes/same.md': { link: 'notes/a.md' },
      'notes/key': { link: 'secret.txt' },
      'notes/config': { link: 'notes/.git/config' },
      'notes/up': { link: '.' },
    })
    const source = await loadFileSource([environment.path('notes')])
    expect(listFilesBySkill(source)).toEqual({ notes: ['SKILL.md', 'a.md', 'same.md'] })
    expect(source.skills[0].excludedPaths.toSorted()).toEqual(['.git', 'config', 'key', 'up'])
  })

  test('a directory of symlinked skills is a collection', async () => {
    const environment = createTemporaryEnvironment({
      'real/SKILL.md': NOTES_TEXT,
      'mine/notes': { link: 'real' },
      'mine/loop': { link: 'mine' },
    })
    expect(listFilesBySkill(await loadFileSource([environment.path('mine')]))).toEqual({ notes: ['SKILL.md'] })
  })

  test.each(['SKILL.md', 'SKILL (1).md', 'skill.md.txt'])(
    'a standalone %s is opened without its sibling files',
    async (name) => {
      const environment = createTemporaryEnvironment({ [`Downloads/${name}`]: NOTES_TEXT, 'Downloads/taxes.pdf': 'x' })
      const source = await loadFileSource([environment.path(`Downloads/${name}`)])
      expect(listFilesBySkill(source)).toEqual({ notes: ['SKILL.md'] })
      expect(source.skills[0].files.get('SKILL.md')?.bytes).toEqual(
        fs.readFileSync(environment.path(`Downloads/${name}`)),
      )
    },
  )

  test('non-skill files and missing files each have a distinct error', async () => {
    await expect(openContent('# Shopping\n', 'list.md')).rejects.toThrow('add.notASkillFile')
    await expect(loadFileSource([createTemporaryEnvironment().path('gone.zip')])).rejects.toThrow('add.noSuchFile')
  })
})
