import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { openDraftFile, readDrafts, getDraftFileName } from '../../../../electron/features/editor/draft-files.ts'
import { History } from '../../../../electron/changes/history/history.ts'
import { computeSkillId } from '../../../../electron/platform/paths.ts'
import { readBackup } from '../../../../electron/features/backup/backup-format.ts'
import {
  createBackup,
  createBackupServices,
  readVersions,
  restoreBackup,
  useFastKeyDerivation,
} from '../../../support/backup.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { snapshotDirectory } from '../../../support/writing.ts'

useFastKeyDerivation()
const API_KEY = ['sk', 'ant', 'Zq81mWv0TnB7xK2pLr94HsDc5YfJ'].join('-')
const NOTES_DIRECTORY = '.claude/skills/notes'
const PASSWORD_OPTIONS = { password: 'correct horse' }
const createSkills = (...directories) =>
  Object.fromEntries(
    directories.map((directory) => [
      `${directory}/SKILL.md`,
      createSkillMarkdown(path.basename(directory), 'Helps.', `See ../shared/style.md. In ${directory}.\n`),
    ]),
  )

async function recordVersion(environment, time, text?) {
  if (text) environment.write({ [`${NOTES_DIRECTORY}/notes.txt`]: text })
  const history = new History(environment.host, () => new Date(time))
  await history.lock.runExclusive(() =>
    history.recordVersion({ path: environment.path(NOTES_DIRECTORY), kind: 'folder' }),
  )
}

describe('without a password', () => {
  test('restores non-secret files that resemble secrets, empty directories and modes unchanged', async () => {
    const source = createTemporaryEnvironment({
      ...createSkills(NOTES_DIRECTORY),
      [`${NOTES_DIRECTORY}/sign.ts`]: 'function sign(secret: Uint8Array) {}\n',
      [`${NOTES_DIRECTORY}/token.json`]: '{"brand":{"primary":"#0044ff"}}',
      [`${NOTES_DIRECTORY}/quiz.key`]: '1. B\n2. C\n',
      [`${NOTES_DIRECTORY}/output/empty`]: { folder: true },
    })
    fs.chmodSync(source.path(`${NOTES_DIRECTORY}/sign.ts`), 0o600)
    const [target, { file, omissions }] = [createTemporaryEnvironment(), await createBackup(source)]
    await restoreBackup(target, file)
    expect([omissions, snapshotDirectory(target.home)]).toEqual([[], snapshotDirectory(source.home)])
  })

  test('backup and restore both report each omission, and a later backup with a password completes the skill', async () => {
    const source = createTemporaryEnvironment({
      ...createSkills(NOTES_DIRECTORY),
      [`${NOTES_DIRECTORY}/.env`]: `API_KEY=${API_KEY}`,
      [`${NOTES_DIRECTORY}/run.py`]: `key = "${API_KEY}"`,
      [`${NOTES_DIRECTORY}/.git/HEAD`]: 'ref: refs/heads/main',
      [`${NOTES_DIRECTORY}/node_modules/a/index.js`]: '',
    })
    const [target, { file, omissions }] = [createTemporaryEnvironment(), await createBackup(source)]
    expect(omissions.map(({ file, why }) => `${why} ${file}`)).toEqual([
      'working notes/node_modules',
      'keys notes/.env',
      'repository notes/.git',
      'masked notes/run.py',
    ])
    expect((await restoreBackup(target, file)).omissions).toEqual(omissions)
    expect(JSON.stringify(snapshotDirectory(target.base))).not.toContain(API_KEY.slice(8))
    expect((await restoreBackup(source, file)).outcomes).toEqual({ notes: 'same' })

    await createBackup(source, PASSWORD_OPTIONS)
    expect((await restoreBackup(target, file, PASSWORD_OPTIONS)).outcomes).toEqual({ notes: 'completed' })
    fs.rmSync(source.path(`${NOTES_DIRECTORY}/node_modules`), { recursive: true })
    expect(snapshotDirectory(target.home)).toEqual(snapshotDirectory(source.home))
  })
})

test('a missing password, an incorrect password and a truncated file each have a distinct error', async () => {
  const { file } = await createBackup(createTemporaryEnvironment(createSkills(NOTES_DIRECTORY)), PASSWORD_OPTIONS)
  await expect(readBackup(file)).rejects.toThrow('backup.passwordMissing')
  await expect(readBackup(file, 'other')).rejects.toThrow('backup.passwordIncorrect')
  fs.truncateSync(file, fs.statSync(file).size - 1)
  await expect(readBackup(file, PASSWORD_OPTIONS.password)).rejects.toThrow('backup.damaged')
})

test('a file over the history size limit is restored, and the restore can be undone', { timeout: 60_000 }, async () => {
  const largeFileBytes = Buffer.alloc(25_000_001, 7)
  const { file } = await createBackup(
    createTemporaryEnvironment({ ...createSkills(NOTES_DIRECTORY), [`${NOTES_DIRECTORY}/film.mov`]: largeFileBytes }),
    PASSWORD_OPTIONS,
  )
  const target = createTemporaryEnvironment()
  const { undo } = await restoreBackup(target, file, PASSWORD_OPTIONS)
  expect(fs.readFileSync(target.path(`${NOTES_DIRECTORY}/film.mov`)).equals(largeFileBytes)).toBe(true)
  expect([await undo(), fs.readdirSync(target.home)]).toEqual([{ kind: 'applied' }, []])
})

test('a draft is restored with its skill', async () => {
  const [source, target] = [createTemporaryEnvironment(createSkills(NOTES_DIRECTORY)), createTemporaryEnvironment()]
  const draft = {
    key: computeSkillId(source.path(NOTES_DIRECTORY)),
    file: 'SKILL.md',
    skillName: 'notes',
    base: 'a',
    text: 'b',
  }
  openDraftFile(source.host, getDraftFileName(draft.key, draft.file), console.error).update(() => ({ draft }))
  await restoreBackup(target, (await createBackup(source)).file)
  expect(readDrafts(target.host, console.error)).toEqual([
    { ...draft, key: computeSkillId(target.path(NOTES_DIRECTORY)) },
  ])
})

describe('a collection', () => {
  const createCollection = (directory) => ({
    ...createSkills(`${directory}/alpha`, `${directory}/beta`),
    [`${directory}/shared/style.md`]: 'Be brief.',
  })
  const COLLECTION_DIRECTORY = '.claude/skills/team'

  test.each([
    ['in an agent’s directory', createCollection(COLLECTION_DIRECTORY), `${COLLECTION_DIRECTORY}/alpha`],
    [
      'that is linked in',
      { ...createCollection('work/team'), [COLLECTION_DIRECTORY]: { link: 'work/team' } },
      `${COLLECTION_DIRECTORY}/alpha`,
    ],
    [
      'outside the home directory',
      { ...createCollection('../team'), [COLLECTION_DIRECTORY]: { link: '../team' } },
      `${COLLECTION_DIRECTORY}/alpha`,
    ],
    [
      'of which one skill is linked in',
      { ...createCollection('.dotfiles/team'), [NOTES_DIRECTORY]: { link: '.dotfiles/team/alpha' } },
      NOTES_DIRECTORY,
    ],
  ])('%s keeps its shared files', async (_, tree, skillPath) => {
    const [source, target] = [createTemporaryEnvironment(tree), createTemporaryEnvironment()]
    const { file } = await createBackup(source)
    fs.rmSync(source.path('../team'), { recursive: true, force: true })
    await restoreBackup(target, file)
    const stylePath = path.join(fs.realpathSync(target.path(skillPath)), '../shared/style.md')
    expect([stylePath.startsWith(target.home), fs.readFileSync(stylePath, 'utf8')]).toEqual([true, 'Be brief.'])
    const restoredSnapshot = snapshotDirectory(target.home)
    expect(new Set(Object.values((await restoreBackup(target, file)).outcomes))).toEqual(new Set(['same']))
    expect(snapshotDirectory(target.home)).toEqual(restoredSnapshot)
  })

  test('that was a user-added directory is restored as one', async () => {
    const [source, target] = [createTemporaryEnvironment(createCollection('work/team')), createTemporaryEnvironment()]
    const { file } = await createBackup(source, { scope: { directories: [source.path('work/team')] } })
    const { scope } = await restoreBackup(target, file)
    expect([scope.directories, snapshotDirectory(target.home)]).toEqual([
      [target.path('work/team')],
      snapshotDirectory(source.home),
    ])
  })

  test.each(['.config/autostart', 'bin', 'Library/LaunchAgents', '../outside'])(
    'is never written to %s',
    async (directory) => {
      const [source, target] = [
        createTemporaryEnvironment({ ...createCollection(directory), [COLLECTION_DIRECTORY]: { link: directory } }),
        createTemporaryEnvironment(),
      ]
      const { file } = await createBackup(source)
      fs.rmSync(source.path(directory), { recursive: true })
      await restoreBackup(target, file)
      expect([fs.readdirSync(target.home), fs.existsSync(source.path(directory))]).toEqual([
        ['.claude', 'restored-skills'],
        false,
      ])
    },
  )
})

test('a symlink from one agent’s directory to another’s is restored as a symlink', async () => {
  const [source, target] = [
    createTemporaryEnvironment({ ...createSkills('.agents/skills/notes'), '.claude': { folder: true } }),
    createTemporaryEnvironment(),
  ]
  fs.symlinkSync('../.agents/skills', source.path('.claude/skills'))
  await restoreBackup(target, (await createBackup(source)).file)
  expect(snapshotDirectory(target.home)).toEqual(snapshotDirectory(source.home))
})

test.each([
  ['ahead', '2031-01-01'],
  ['behind', '2001-01-01'],
])('history merges with local versions when the local clock is %s', async (_, localTime) => {
  const [source, target] = [
    createTemporaryEnvironment(createSkills(NOTES_DIRECTORY)),
    createTemporaryEnvironment(createSkills(NOTES_DIRECTORY)),
  ]
  await recordVersion(source, '2020-01-01', 'one')
  await recordVersion(source, '2020-01-02', 'two')
  await recordVersion(target, localTime, 'two')
  const { file } = await createBackup(source)
  await restoreBackup(target, file)
  await restoreBackup(target, file)
  expect(
    readVersions(target, target.path(NOTES_DIRECTORY)).map(({ time, contents }) => [time.slice(0, 10), contents[1]]),
  ).toEqual([
    ['2020-01-01', 'one'],
    ['2020-01-02', 'two'],
    [localTime, 'two'],
  ])
})

test('skills of a missing project are deferred, and a later restore moves them into it with their history', async () => {
  const [deploy, team] = ['globex/site/.claude/skills/deploy', 'globex/site/.claude/skills/team']
  const source = createTemporaryEnvironment({
    ...createSkills('acme/site/.claude/skills/deploy', deploy, `${team}/alpha`),
    [`${team}/shared/style.md`]: 'Be brief.',
    'globex/site/.agents/skills/deploy': { link: deploy },
  })
  const history = new History(source.host)
  await history.lock.runExclusive(() => history.recordVersion({ path: source.path(deploy), kind: 'folder' }))
  const { file } = await createBackup(source, { scope: { projects: ['acme/site', 'globex/site'].map(source.path) } })
  const target = createTemporaryEnvironment({ 'acme/site': { folder: true } })
  expect((await restoreBackup(target, file)).missingProjects).toEqual(['~/globex/site'])
  expect(snapshotDirectory(target.path('acme'))).toEqual(snapshotDirectory(source.path('acme')))

  target.write({ 'globex/site': { folder: true } })
  const { skills } = await restoreBackup(target, file)
  expect(skills.map(({ outcome }) => outcome).sort()).toEqual(['moved', 'moved', 'same'])
  expect(snapshotDirectory(target.path('globex/site/.claude'))).toEqual(
    snapshotDirectory(source.path('globex/site/.claude')),
  )
  expect(fs.realpathSync(target.path('globex/site/.agents/skills/deploy'))).toBe(target.path(deploy))
  expect(fs.readdirSync(target.path('.agents/skills-off'))).toEqual([])
  expect(readVersions(target, target.path(deploy))[0]).toEqual(readVersions(source, source.path(deploy))[0])
})

test('restores each Claude Code skillOverrides value, and no other setting', async () => {
  const skillOverrides = { a: 'off', b: 'name-only', c: 'user-invocable-only' }
  const source = createTemporaryEnvironment({
    ...createSkills(...['a', 'b', 'c', 'd'].map((name) => `.claude/skills/${name}`)),
    '.claude/settings.json': JSON.stringify({ env: { KEY: API_KEY }, skillOverrides }),
  })
  const target = createTemporaryEnvironment()
  await restoreBackup(target, (await createBackup(source)).file)
  expect(JSON.parse(target.read('.claude/settings.json'))).toEqual({ skillOverrides })
})

test('writes nothing to an unrelated directory at a collection’s original path', async () => {
  const sharedFiles = { 'work/team/LICENSE': 'MIT' }
  const source = createTemporaryEnvironment({
    ...sharedFiles,
    ...createSkills('work/team/alpha'),
    '.claude/skills/team': { link: 'work/team' },
  })
  const target = createTemporaryEnvironment(sharedFiles)
  await restoreBackup(target, (await createBackup(source)).file)
  expect(fs.readdirSync(target.path('work/team'))).toEqual(['LICENSE'])
  expect(target.read('.claude/skills/team/alpha/SKILL.md')).toBe(source.read('work/team/alpha/SKILL.md'))
})

test('restores the disabled state of an existing skill only on its first restore', async () => {
  const settings = { skillOverrides: { notes: 'off' } }
  const { file } = await createBackup(
    createTemporaryEnvironment({ ...createSkills(NOTES_DIRECTORY), '.claude/settings.json': JSON.stringify(settings) }),
  )
  const target = createTemporaryEnvironment({
    ...createSkills(NOTES_DIRECTORY),
    '.claude/settings.json': '{"theme":"dark"}',
  })
  expect((await restoreBackup(target, file)).outcomes).toEqual({ notes: 'configured' })
  expect(JSON.parse(target.read('.claude/settings.json'))).toEqual({ theme: 'dark', ...settings })
  target.write({ '.claude/settings.json': '{}' })
  await restoreBackup(target, file)
  expect(target.read('.claude/settings.json')).toBe('{}')
})

test('a canceled backup writes no file, and a completed one reports its progress', async () => {
  const environment = createTemporaryEnvironment(createSkills(NOTES_DIRECTORY))
  const { getBackupService, getJobRunner } = createBackupServices(environment)
  const backupService = await getBackupService()
  const { id } = await backupService.previewBackup()
  const result = backupService.saveBackup(id, environment.path('all.skillbackup'), 'password')
  getJobRunner().cancelJob('backup')
  await expect(result).rejects.toThrow('backup.canceled')
  expect([getJobRunner().getJobState('backup').status, fs.readdirSync(environment.home)]).toEqual([
    'canceled',
    ['.claude'],
  ])
  await backupService.saveBackup(id, environment.path('all.skillbackup'))
  expect(getJobRunner().getJobState('backup')).toMatchObject({ status: 'completed', totalCount: 1 })
})
