import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { openZip } from '../../../../electron/features/install/zip.ts'
import { writeZip } from '../../../../electron/platform/write-zip.ts'
import { performRecordWrite } from '../../../../electron/storage/record-write.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { snapshotDirectory } from '../../../support/writing.ts'
import { createDirectoryTree, createSharingFixture, createSkillsTree } from '../../../support/enablement.ts'

const API_KEY = ['sk', 'ant', 'Zq81mWv0TnB7xK2pLr94HsDc5YfJ'].join('-')

async function readZipEntries(file) {
  const entries = await openZip(fs.readFileSync(file), { name: file })
  return Object.fromEntries(
    await Promise.all(entries.map(async (entry) => [entry.path, Buffer.from(await entry.read()).toString('latin1')])),
  )
}

describe('backup', () => {
  async function createBackup({ environment, invokeRequest, picked }) {
    const summary = await invokeRequest('previewBackup')
    picked.path = path.join(environment.base, 'all.skillbackup')
    await invokeRequest('saveBackup', { id: summary.id })
    return { file: picked.path, summary }
  }
  async function restoreBackup({ invokeRequest, picked }, file) {
    picked.path = file
    let stage = await invokeRequest('previewBackupRestore')
    if (stage.kind === 'projects')
      stage = await invokeRequest('continueBackupRestore', { id: stage.id, candidateIndexes: [0] })
    const { preview, summary } = stage
    expect(await invokeRequest('applyChange', { changeId: preview.id })).toEqual({ kind: 'applied' })
    const outcomes = Object.fromEntries(summary.skills.map(({ name, outcome }) => [name, outcome]))
    return { outcomes, summary, undo: () => invokeRequest('undoChange', { changeId: preview.id }) }
  }

  test('restores the selected models and the pins, retains local ones, and undoes that', async () => {
    const [source, target] = [0, 1].map(() => createSharingFixture(createSkillsTree('.claude/skills/notes')))
    const getPreferencesPath = ({ environment }) => path.join(environment.host.dataDir, 'agents.json')
    function writePreferences(fixture, agents) {
      fs.mkdirSync(fixture.environment.host.dataDir, { recursive: true })
      fs.writeFileSync(getPreferencesPath(fixture), JSON.stringify({ version: 1, agents }))
    }
    const readPreferences = () => JSON.parse(fs.readFileSync(getPreferencesPath(target), 'utf8')).agents
    const localPreferences = { 'claude-code': { pinned: ['local'] }, codex: { model: 'local', pinned: [] } }
    writePreferences(source, { 'claude-code': { model: 'haiku', pinned: ['notes'] }, codex: { model: 'other' } })
    writePreferences(target, localPreferences)
    const { undo } = await restoreBackup(target, (await createBackup(source)).file)
    expect(readPreferences()).toEqual({
      ...localPreferences,
      'claude-code': { model: 'haiku', pinned: ['local', 'notes'] },
    })
    await undo()
    expect(readPreferences()).toEqual(localPreferences)
  })

  test(
    'restores to a host with different directories, including history, tests, sets, sources and enablement',
    { timeout: 60_000 },
    async () => {
      const source = createSharingFixture({
        ...createDirectoryTree('.codex', '.roo'),
        ...createSkillsTree(
          '.claude/skills/notes',
          '.agents/skills/会议',
          '.agents/skills/gone',
          '.roo/skills/resting',
          'work/site/.claude/skills/deploy',
          'blog/.claude/skills/post',
        ),
        '.claude/skills/notes/run.sh': '#!/bin/sh\n',
        '.claude/skills/notes/logo.png': new Uint8Array([137, 80, 0, 255]),
        '.claude/skills/notes/.env': `KEY=${API_KEY}`,
        '.claude/settings.json': JSON.stringify({ env: { KEY: API_KEY } }),
        '../data/models.json': JSON.stringify({ version: 1, key: API_KEY }),
      })
      const directory = source.environment.path('.claude/skills/notes')
      const initialText = createSkillMarkdown('notes', 'At first.', `Use ${API_KEY} here.\n`)
      const writeSkillFile = async (text) => {
        fs.writeFileSync(`${directory}/SKILL.md`, text)
        source.services.getLibrary().refresh([directory])
        await source.services.getHistoryObserver().waitUntilIdle()
      }
      fs.chmodSync(`${directory}/run.sh`, 0o755)
      await source.addProject('work/site')
      await source.addProject('blog')
      await writeSkillFile(initialText)
      await writeSkillFile(createSkillMarkdown('notes', 'Later.'))
      await source.setEnabled('notes', 'codex', true)
      await source.setEnabled('会议', 'codex', false)
      await source.setEnabled('resting', 'roo', false)
      await source.applyRequest('previewSkillDelete', { skillId: source.getSkillId('gone') })
      await source.applyRequest('previewSetMembership', {
        skillIds: [source.getSkillId('notes')],
        add: ['Work'],
        remove: [],
      })
      await source.applyRequest('previewSetMembership', {
        skillIds: ['notes', '会议'].map(source.getSkillId),
        add: ['Writing'],
        remove: [],
      })
      const suiteStore = await source.services.getSuiteStore()
      suiteStore.addCases([
        { skillId: source.getSkillId('notes'), query: '整理一下', kind: 'other', other: source.getSkillId('会议') },
      ])
      const origin = { kind: 'github', owner: 'acme', repo: 'skills', path: 'notes' } as const
      const sourceStore = await source.services.getSourceStore()
      const base = [['SKILL.md', { hash: 'h', executable: false, text: initialText }]]
      const recordWrite = sourceStore
        .proposeRecord(directory, { origin, name: 'notes', time: '', base })
        .prepareWrite((skillPath) => sourceStore.skillKeys.getKey(skillPath))
      performRecordWrite(recordWrite, expect.unreachable)
      const { file, summary } = await createBackup(source)
      const archiveText = Object.values(await readZipEntries(file)).join()
      expect([archiveText.includes(API_KEY.slice(8)), archiveText.includes(source.environment.home)]).toEqual([
        false,
        false,
      ])
      expect(summary).toMatchObject({ skills: 5, tests: 1, sets: 2, omissions: [] })
      expect(summary.withheld).toEqual([
        { file: 'notes/.env', why: 'keys' },
        { file: 'notes/.env', why: 'history' },
        { file: 'notes/SKILL.md', why: 'history' },
        { file: 'notes/SKILL.md', why: 'source' },
      ])

      const target = createSharingFixture(createDirectoryTree('elsewhere/claude', '.codex', '.roo', 'code/site'))
      target.environment.env['CLAUDE_CONFIG_DIR'] = target.environment.path('elsewhere/claude')
      await target.addProject('code/site')
      const snapshotBefore = snapshotDirectory(target.environment.home)
      const { outcomes, undo } = await restoreBackup(target, file)
      expect(outcomes).toEqual({ notes: 'new', 会议: 'new', resting: 'new', deploy: 'new', post: 'no-project' })
      for (const name of ['notes', '会议', 'resting', 'deploy'])
        expect(await target.getGridRow(name)).toEqual(await source.getGridRow(name))
      const skillId = target.getSkillId('notes')
      const restoredSkill = target.services.getLibrary().getSkill(skillId)
      const readContentsAndModes = (skillDirectory) =>
        ['SKILL.md', 'run.sh', 'logo.png'].map((name) => [
          fs.readFileSync(`${skillDirectory}/${name}`),
          fs.statSync(`${skillDirectory}/${name}`).mode & 0o100,
        ])
      expect(readContentsAndModes(target.environment.path('elsewhere/claude/skills/notes'))).toEqual(
        readContentsAndModes(directory),
      )
      expect(await target.invokeRequest('listLabels')).toEqual({
        sets: [
          { name: 'Work', skillIds: [skillId] },
          { name: 'Writing', skillIds: [skillId, target.getSkillId('会议')] },
        ],
      })
      expect((await target.services.getSuiteStore()).getCases()).toMatchObject([
        { skillId, query: '整理一下', other: target.getSkillId('会议') },
      ])
      expect((await target.services.getSourceStore()).readRecord(restoredSkill).origin).toEqual(origin)
      const { versions } = await target.invokeRequest('listVersions', { skillId })
      // The newest version records that the excluded .env is absent on the target.
      expect(versions.map(({ reason }) => reason)).toEqual(['outside', 'outside', 'first'])

      const snapshotAfterFirstRestore = snapshotDirectory(target.environment.home)
      expect(new Set(Object.values((await restoreBackup(target, file)).outcomes))).toEqual(
        new Set(['same', 'no-project']),
      )
      expect([
        snapshotDirectory(target.environment.home),
        (await target.invokeRequest('listVersions', { skillId })).versions,
      ]).toEqual([snapshotAfterFirstRestore, versions])

      const undoVersionRestore = await target.applyRequest('previewRestore', { skillId, versionId: versions.at(-1).id })
      expect(fs.readFileSync(`${restoredSkill.path}/SKILL.md`, 'utf8')).toContain('At first.')
      await undoVersionRestore()
      const [deletedSkill] = await target.invokeRequest('listDeletedSkills')
      const undoDeletedSkillRestore = await target.applyRequest('previewRestoreDeletedSkill', { key: deletedSkill.key })
      expect(target.environment.read('.agents/skills/gone/SKILL.md')).toContain('name: gone')
      await undoDeletedSkillRestore()
      expect(await undo()).toEqual({ kind: 'applied' })
      expect([snapshotDirectory(target.environment.home), await target.invokeRequest('listLabels')]).toEqual([
        snapshotBefore,
        { sets: [] },
      ])
    },
  )

  test('overwrites nothing, and restores the skills of a missing agent to its skills directory', async () => {
    const { file } = await createBackup(
      createSharingFixture(createSkillsTree('.claude/skills/notes', '.roo/skills/meals')),
    )
    const target = createSharingFixture({ '.claude/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Mine.') })
    const existingSnapshot = snapshotDirectory(target.environment.path('.claude/skills'))
    const { outcomes, summary } = await restoreBackup(target, file)
    expect([outcomes, summary.missingAgents]).toEqual([{ notes: 'name-taken', meals: 'new' }, ['Roo Code']])
    expect(snapshotDirectory(target.environment.path('.claude/skills'))).toEqual(existingSnapshot)
    expect(
      ['.claude/skills-off/notes', '.roo/skills/meals'].map((directory) =>
        fs.existsSync(target.environment.path(directory)),
      ),
    ).toEqual([true, true])
  })

  const createManifestEditor = (editManifest) => (files) => ({
    ...files,
    'backup.json': editManifest(files['backup.json']),
  })
  test.each([
    ['an ordinary zip', () => ({ 'a/SKILL.md': 'x' }), 'backup.notABackup'],
    [
      'a newer format',
      createManifestEditor((manifest) => manifest.replace('"version":3', '"version":4')),
      'backup.newer',
    ],
    ['a missing file', (files) => ({ 'backup.json': files['backup.json'] }), 'backup.damaged'],
    [
      'path traversal in a directory name',
      createManifestEditor((manifest) => manifest.replace('"name":"notes"', '"name":"../x"')),
      'backup.damaged',
    ],
    [
      'a file behind a link',
      createManifestEditor((manifest) =>
        manifest.replace(/\["\.",\{"type":"folder","mode":\d+\}\]/, '[".",{"type":"link","target":".."}]'),
      ),
      'backup.damaged',
    ],
    [
      'path traversal in a file name',
      createManifestEditor((manifest) => manifest.replace('["SKILL.md"', '["../x"')),
      'backup.damaged',
    ],
  ])('%s is rejected with the cause', async (_, corruptFiles, expectedError) => {
    const source = createSharingFixture(createSkillsTree('.claude/skills/notes'))
    const { file } = await createBackup(source)
    const corruptEntries = Object.entries<string>(corruptFiles(await readZipEntries(file)))
    await writeZip(
      file,
      corruptEntries.map(([path, text]) => ({ path, read: () => Buffer.from(text, 'latin1') })),
    )
    await expect(source.invokeRequest('previewBackupRestore')).rejects.toThrow(expectedError)
  })
})
