import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { History } from '../../../../electron/changes/history/history.ts'
import { readBackup } from '../../../../electron/features/backup/backup-format.ts'
import { createBackup, readVersions, restoreBackup, useFastKeyDerivation } from '../../../support/backup.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment, runCli } from '../../../support/unit.ts'
import { snapshotDirectory } from '../../../support/writing.ts'

useFastKeyDerivation()
const API_KEY = ['sk', 'ant', 'Zq81mWv0TnB7xK2pLr94HsDc5YfJ'].join('-')
const [NOTES_DIRECTORY, TEAM_DIRECTORY] = ['.claude/skills/notes', '.claude/skills/team']
const PASSWORD_OPTIONS = { password: 'correct horse' }
const createSkill = (directory, body = 'Follow the steps.\n') => ({
  [`${directory}/SKILL.md`]: createSkillMarkdown(path.basename(directory), 'Helps.', body),
})
const appendLine = (environment, directory) => fs.appendFileSync(environment.path(`${directory}/SKILL.md`), 'Edit.\n')
const readVersionTexts = (environment, directory = NOTES_DIRECTORY) =>
  readVersions(environment, environment.path(directory)).map(({ contents }) => contents.join())

async function recordVersion(environment, tree) {
  environment.write(tree)
  const history = new History(environment.host)
  await history.lock.runExclusive(() =>
    history.recordVersion({ path: environment.path(NOTES_DIRECTORY), kind: 'folder' }),
  )
}

describe('an edited collection', () => {
  const createCollection = (directory) => ({
    ...createSkill(`${directory}/alpha`),
    ...createSkill(`${directory}/beta`),
    ...createSkill(`${directory}/gamma`),
    [`${directory}/shared/style.md`]: 'Be brief.',
  })

  test.for([
    [TEAM_DIRECTORY, {}],
    ['work/team', { [TEAM_DIRECTORY]: { link: 'work/team' } }],
  ] as const)('in %s regains its deleted skill, and keeps the edits', async ([directory, links]) => {
    const environment = createTemporaryEnvironment({ ...createCollection(directory), ...links })
    const { file } = await createBackup(environment)
    const originalText = environment.read(`${directory}/alpha/SKILL.md`)
    appendLine(environment, `${directory}/alpha`)
    const expected = snapshotDirectory(environment.home)
    fs.rmSync(environment.path(`${directory}/beta`), { recursive: true })
    expect((await restoreBackup(environment, file)).outcomes).toEqual({ alpha: 'edited', beta: 'new', gamma: 'same' })
    expect(snapshotDirectory(environment.home)).toEqual(expected)
    await restoreBackup(environment, file)
    expect(readVersionTexts(environment, `${directory}/alpha`).filter((text) => text === originalText)).toHaveLength(1)
  })

  test('keeps a modified shared file, and gains one copy of the original', async () => {
    const environment = createTemporaryEnvironment(createCollection(TEAM_DIRECTORY))
    const { file } = await createBackup(environment)
    environment.write({ [`${TEAM_DIRECTORY}/shared/style.md`]: 'Be thorough.' })
    const copyPath = path.join('restored-skills', 'team', 'shared', 'style.md')
    expect((await restoreBackup(environment, file)).otherPaths).toEqual([path.join('~', copyPath)])
    expect([copyPath, `${TEAM_DIRECTORY}/shared/style.md`].map(environment.read)).toEqual(['Be brief.', 'Be thorough.'])
    expect((await restoreBackup(environment, file)).otherPaths).toEqual([])
  })
})

test('a skill with a common version gains the backup’s history, and keeps its edits', async () => {
  const [source, target] = [createTemporaryEnvironment(), createTemporaryEnvironment()]
  for (const body of ['One.\n', 'Two.\n']) await recordVersion(source, createSkill(NOTES_DIRECTORY, body))
  for (const body of ['One.\n', 'Mine.\n']) await recordVersion(target, createSkill(NOTES_DIRECTORY, body))
  const expected = snapshotDirectory(target.home)
  expect((await restoreBackup(target, (await createBackup(source)).file)).outcomes).toEqual({ notes: 'edited' })
  expect(snapshotDirectory(target.home)).toEqual(expected)
  expect(readVersionTexts(target).map((text) => /(\w+)\.\n$/.exec(text)[1])).toEqual(['One', 'Two', 'One', 'Mine'])
})

test('a restore with the password fills in the secrets of a skill that was edited after one without', async () => {
  const secretFiles = { [`${NOTES_DIRECTORY}/.env`]: `KEY=${API_KEY}`, [`${NOTES_DIRECTORY}/a.py`]: `k = "${API_KEY}"` }
  const source = createTemporaryEnvironment({
    ...createSkill(NOTES_DIRECTORY),
    ...secretFiles,
    [`${NOTES_DIRECTORY}/old.md`]: 'Obsolete.',
  })
  const target = createTemporaryEnvironment()
  await restoreBackup(target, (await createBackup(source)).file)
  appendLine(target, NOTES_DIRECTORY)
  fs.rmSync(target.path(`${NOTES_DIRECTORY}/old.md`))
  const { file } = await createBackup(source, PASSWORD_OPTIONS)
  expect((await restoreBackup(target, file, PASSWORD_OPTIONS)).outcomes).toEqual({ notes: 'edited' })
  expect(Object.keys(secretFiles).map(target.read)).toEqual(Object.values(secretFiles))
  expect(target.read(`${NOTES_DIRECTORY}/SKILL.md`)).toMatch(/Edit\.\n$/)
  expect(fs.existsSync(target.path(`${NOTES_DIRECTORY}/old.md`))).toBe(false)
})

test('a masked version warns when restored, and a restore with the password replaces it', async () => {
  const [source, target] = [createTemporaryEnvironment(), createTemporaryEnvironment()]
  for (const body of [`Use ${API_KEY}.\n`, 'No key.\n']) await recordVersion(source, createSkill(NOTES_DIRECTORY, body))
  const previewVersionRestore = async () => {
    const { stdout, stderr } = await runCli(target, ['restore', target.path(NOTES_DIRECTORY), '1', '--dry-run'])
    return stdout + stderr
  }
  await restoreBackup(target, (await createBackup(source)).file)
  expect(await previewVersionRestore()).toContain('in SKILL.md are blanked out')
  await restoreBackup(target, (await createBackup(source, PASSWORD_OPTIONS)).file, PASSWORD_OPTIONS)
  expect(readVersionTexts(target)).toEqual(readVersionTexts(source))
  expect(await previewVersionRestore()).not.toContain('blanked out')
}, 60_000)

test('a symlinked skill keeps the files that its scripts reference, and the backup reports those that it omits', async () => {
  const source = createTemporaryEnvironment({
    ...createSkill('code/kit/skills/notes'),
    'code/kit/skills/notes/scripts/run.sh': `source ../../../lib/a.sh\n. "$(dirname "$0")/../../../tools/b.sh"\n. ../../../.hidden/c.sh\n`,
    'code/kit/lib/a.sh': 'a',
    'code/kit/tools/b.sh': 'b',
    'code/kit/.hidden/c.sh': 'c',
    [NOTES_DIRECTORY]: { link: 'code/kit/skills/notes' },
  })
  const [target, { file, omissions }] = [createTemporaryEnvironment(), await createBackup(source)]
  expect(omissions).toEqual([{ file: 'notes/../../.hidden/c.sh', why: 'reference' }])
  await restoreBackup(target, file)
  expect(['code/kit/lib/a.sh', 'code/kit/tools/b.sh'].map(target.read)).toEqual(['a', 'b'])
})

test.for([
  ['relocated', {}],
  ['name-taken', { [NOTES_DIRECTORY]: { link: 'code/notes' } }],
] as const)('a symlinked skill whose path has other content is reported as %s', async ([outcome, links]) => {
  const { file } = await createBackup(
    createTemporaryEnvironment({ ...createSkill('code/notes'), [NOTES_DIRECTORY]: { link: 'code/notes' } }),
  )
  const target = createTemporaryEnvironment({ ...createSkill('code/notes', 'Newer.\n'), ...links })
  const location = path.join('~', 'restored-skills', 'code', 'notes')
  expect((await restoreBackup(target, file)).skills).toEqual([{ name: 'notes', outcome, location }])
})

test('does not move the user’s own disabled skill into a project', async () => {
  const source = createTemporaryEnvironment(createSkill(`site/${NOTES_DIRECTORY}`))
  const { file } = await createBackup(source, { scope: { projects: [source.path('site')] } })
  const target = createTemporaryEnvironment({ ...createSkill('.agents/skills-off/notes'), site: { folder: true } })
  expect((await restoreBackup(target, file)).outcomes).toEqual({ notes: 'new' })
  expect(target.read('.agents/skills-off/notes/SKILL.md')).toBe(target.read(`site/${NOTES_DIRECTORY}/SKILL.md`))
})

test('restores an unedited copy of a plugin’s skill', async () => {
  const createPluginEnvironment = (tree) => {
    const environment = createTemporaryEnvironment({ '.codex/config.toml': '', ...tree })
    const pluginDirectory = '.claude/plugins/cache/market/office/1.0.0'
    environment.write({
      ...createSkill(`${pluginDirectory}/skills/slides`),
      '.claude/plugins/installed_plugins.json': JSON.stringify({
        plugins: { 'office@market': [{ installPath: environment.path(pluginDirectory) }] },
      }),
      '.claude/settings.json': '{"enabledPlugins": {"office@market": true}}',
    })
    return environment
  }
  const [source, target] = [createSkill('.codex/skills/slides'), {}].map(createPluginEnvironment)
  expect((await restoreBackup(target, (await createBackup(source)).file)).outcomes).toEqual({ slides: 'new' })
  expect(snapshotDirectory(target.path('.codex'))).toEqual(snapshotDirectory(source.path('.codex')))
})

test('a truncated backup is reported as damaged, and any other file as no backup', async () => {
  const { file } = await createBackup(createTemporaryEnvironment(createSkill(NOTES_DIRECTORY)))
  fs.truncateSync(file, 200)
  await expect(readBackup(file)).rejects.toThrow('backup.damaged')
  fs.writeFileSync(file, 'Plain text')
  await expect(readBackup(file)).rejects.toThrow('backup.notABackup')
})
