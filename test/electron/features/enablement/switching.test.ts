import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { isCellEnabled } from '../../../../shared/enablement/cell.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { snapshotDirectory } from '../../../support/writing.ts'
import { createDirectoryTree, createSharingFixture, createSkillsTree } from '../../../support/enablement.ts'
import { hasCapability } from '../../../support/capabilities.ts'

const summarizeWarnings = ({ warnings: cautions }) =>
  cautions.map(({ id, values }) => [id.split('.').at(-1), values?.agents ?? []].flat())

describe('enabling for an agent', () => {
  test('symlinks the skill, and undo leaves no files behind', async () => {
    const { environment, setEnabled, getGridRow } = createSharingFixture({
      ...createDirectoryTree('.claude', '.codex'),
      ...createSkillsTree('.agents/skills/notes'),
    })
    const snapshotBefore = snapshotDirectory(environment.home)
    expect(await getGridRow('notes')).toEqual({ 'claude-code': 'none', codex: 'on' })
    const undo = await setEnabled('notes', 'claude-code', true)
    expect(path.resolve(fs.readlinkSync(environment.path('.claude/skills/notes')))).toBe(
      environment.path('.agents/skills/notes'),
    )
    expect(await getGridRow('notes')).toEqual({ 'claude-code': 'on', codex: 'on' })
    await undo()
    expect(snapshotDirectory(environment.home)).toEqual(snapshotBefore)
  })

  test('writes nothing when the agent already reads the directory, and reports other agents that gain the skill', async () => {
    const { environment, setEnabled, previewEnablement } = createSharingFixture({
      ...createDirectoryTree('.claude', '.codex', '.gemini', '.cursor'),
      ...createSkillsTree('.agents/skills/notes', '.gemini/skills/own'),
    })
    const snapshotBefore = snapshotDirectory(environment.home)
    await setEnabled('notes', ['codex', 'gemini-cli', 'cursor'], true)
    expect(snapshotDirectory(environment.home)).toEqual(snapshotBefore)
    expect(summarizeWarnings(await previewEnablement('own', 'claude-code', true))).toEqual([['alsoOn', 'Cursor']])
  })

  test('skips a skill with a name conflict, and enables the others', async () => {
    const { environment, previewEnablement, setEnabled, getGridRow } = createSharingFixture({
      ...createDirectoryTree('.codex'),
      ...createSkillsTree('.agents/skills/notes', '.agents/skills/meals'),
      '.claude/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Another.'),
    })
    const existingSnapshot = snapshotDirectory(environment.path('.claude/skills/notes'))
    expect(await getGridRow('notes')).toEqual({ 'claude-code': 'on', codex: 'twin' })
    await expect(previewEnablement('notes', 'codex', true)).rejects.toThrow('sharing.twin')
    expect(summarizeWarnings(await previewEnablement(['notes', 'meals'], ['claude-code', 'codex'], true))).toEqual([
      ['skips'],
    ])
    await setEnabled(['notes', 'meals'], ['claude-code', 'codex'], true)
    expect([await getGridRow('meals'), snapshotDirectory(environment.path('.claude/skills/notes'))]).toEqual([
      { 'claude-code': 'on', codex: 'on' },
      existingSnapshot,
    ])
  })

  test('installing for several agents creates a tracked copy when symlinking fails, and can be undone', async () => {
    const { environment, picked, invokeRequest, applyRequest } = createSharingFixture({
      ...createDirectoryTree('.claude', '.codex'),
      ...createSkillsTree('in/notes'),
    })
    const symlinkSpy = vi.spyOn(fs, 'symlinkSync').mockImplementation(() => {
      throw Object.assign(new Error('not permitted'), { code: 'EPERM' })
    })
    onTestFinished(() => symlinkSpy.mockRestore())
    picked.path = environment.path('in/notes')
    const { id: sourceId } = await invokeRequest('openSource', { from: { kind: 'folder' } })
    const addRequest = { sourceId, picks: [{ index: 0 }], agents: ['claude-code', 'codex'], acceptsDangers: false }
    const undo = await applyRequest('previewInstall', addRequest)
    expect(environment.read('.claude/skills/notes/SKILL.md')).toBe(environment.read('in/notes/SKILL.md'))
    expect(Object.values((await invokeRequest('getEnablementGrid')).cells).map((cells: any) => new Set(cells))).toEqual(
      [new Set(['copy', 'on'])],
    )
    await undo()
    expect((await invokeRequest('getEnablementGrid')).cells).toEqual({})
  })

  test('copies when symlinking fails, detects drift on either side, and updates the copy', async () => {
    const { environment, services, invokeRequest, applyRequest, setEnabled, getGridRow, getSkillId } =
      createSharingFixture({
        ...createDirectoryTree('.codex'),
        ...createSkillsTree('.claude/skills/notes'),
      })
    const symlinkSpy = vi.spyOn(fs, 'symlinkSync').mockImplementation(() => {
      throw Object.assign(new Error('not permitted'), { code: 'EPERM' })
    })
    onTestFinished(() => symlinkSpy.mockRestore())
    const writeAndRefresh = (tree) => (environment.write(tree), services.getLibrary().refresh([environment.home]))
    const updateRequest = { skillId: getSkillId('notes'), agentId: 'codex' }
    await setEnabled('notes', 'codex', true)
    expect([(await getGridRow('notes')).codex, Object.keys((await invokeRequest('getEnablementGrid')).cells)]).toEqual([
      'copy',
      [getSkillId('notes')],
    ])

    writeAndRefresh({ '.claude/skills/notes/more.md': 'New.' })
    expect([
      (await getGridRow('notes')).codex,
      (await invokeRequest('previewCopyUpdate', updateRequest)).warnings,
    ]).toEqual(['drifted', []])
    expect(services.getLibrary().state.findings.map(({ rule }) => rule)).toContain('copies-drifted')
    await applyRequest('previewCopyUpdate', updateRequest)
    expect([(await getGridRow('notes')).codex, environment.read('.agents/skills/notes/more.md')]).toEqual([
      'copy',
      'New.',
    ])

    writeAndRefresh({ '.agents/skills/notes/more.md': 'Mine.' })
    expect(summarizeWarnings(await invokeRequest('previewCopyUpdate', updateRequest))).toEqual([['copyEdited']])
    await setEnabled('notes', 'codex', false)
    expect(await getGridRow('notes')).toEqual({ 'claude-code': 'on', codex: 'off' })
  })
})

describe('disabling in an agent with no disable setting', () => {
  test('reports other affected agents, moves the skill out of all skills directories, and restores it unchanged', async () => {
    const {
      environment,
      services,
      invokeRequest,
      previewEnablement,
      setEnabled,
      getGridRow,
      getSkillId,
      getListedNames,
    } = createSharingFixture({
      ...createDirectoryTree('.codex', '.cursor'),
      ...createSkillsTree('.agents/skills/notes'),
      '.agents/skills/notes/.git/HEAD': 'ref',
    })
    const snapshotBefore = snapshotDirectory(environment.path('.agents/skills'))
    await services.getHistoryObserver().waitUntilIdle()
    expect(summarizeWarnings(await previewEnablement('notes', 'cursor', false))).toEqual([
      ['parks'],
      ['alsoOff', 'Codex'],
    ])
    await setEnabled('notes', 'cursor', false)
    await services.getHistoryObserver().waitUntilIdle()
    expect([await getGridRow('notes'), getListedNames('codex'), await invokeRequest('listDeletedSkills')]).toEqual([
      { codex: 'off', cursor: 'off' },
      [],
      [],
    ])
    expect(services.getLibrary().getSkill(getSkillId('notes')).path).toBe(environment.path('.agents/skills-off/notes'))
    expect((await invokeRequest('getSkillOverview', { skillId: getSkillId('notes') })).agentStatuses).toMatchObject([
      { isEnabled: false },
      { isEnabled: false },
    ])

    expect(
      summarizeWarnings(
        await invokeRequest('previewSkillToggle', { skillId: getSkillId('notes'), agentId: 'cursor', on: true }),
      ),
    ).toEqual([['alsoOn', 'Codex']])
    await setEnabled('notes', 'cursor', true)
    expect(snapshotDirectory(environment.path('.agents/skills'))).toEqual(snapshotBefore)
    expect((await invokeRequest('listVersions', { skillId: getSkillId('notes') })).versions.at(-1).reason).toBe('first')
  })

  test('an agent with its own symlink keeps the skill, and Codex’s disable setting follows the moved directory', async () => {
    const { setEnabled, getGridRow } = createSharingFixture({
      ...createDirectoryTree('.codex', '.claude'),
      ...createSkillsTree('.roo/skills/notes'),
    })
    await setEnabled('notes', ['claude-code', 'codex'], true)
    await setEnabled('notes', 'codex', false)
    await setEnabled('notes', 'roo', false)
    expect(await getGridRow('notes')).toEqual({ 'claude-code': 'on', codex: 'off', roo: 'off' })
    await setEnabled('notes', 'roo', true)
    expect(await getGridRow('notes')).toEqual({ 'claude-code': 'on', codex: 'off', roo: 'on' })
  })

  test('a directory and a relative symlink to it are moved together, and restored unchanged', async () => {
    const { environment, services, setEnabled, getGridRow } = createSharingFixture({
      ...createDirectoryTree('.cursor', '.claude/skills'),
      ...createSkillsTree('.agents/skills/notes'),
    })
    fs.symlinkSync('../../.agents/skills/notes', environment.path('.claude/skills/notes'))
    services.getLibrary().refresh([])
    const snapshotSkillDirectories = () =>
      ['.agents/skills', '.claude/skills'].map((directory) => snapshotDirectory(environment.path(directory)))
    const snapshotBefore = snapshotSkillDirectories()
    await setEnabled('notes', 'cursor', false)
    expect(await getGridRow('notes')).toEqual({ 'claude-code': 'off', cursor: 'off' })
    await setEnabled('notes', 'cursor', true)
    expect(snapshotSkillDirectories()).toEqual(snapshotBefore)
  })

  test('re-enabling never overwrites a skill that now occupies the original path', async () => {
    const { environment, services, invokeRequest, setEnabled, getSkillId } = createSharingFixture(
      createSkillsTree('.roo/skills/notes'),
    )
    await setEnabled('notes', 'roo', false)
    const skillId = getSkillId('notes')
    environment.write({ '.roo/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Newer.') })
    services.getLibrary().refresh([])
    await expect(invokeRequest('previewSkillToggle', { skillId, agentId: 'roo', on: true })).rejects.toThrow(
      'sharing.taken',
    )
  })

  test('skills disabled by move stay on their agent’s page, and belong to no skill group', async () => {
    const { services, invokeRequest, setEnabled } = createSharingFixture(
      createSkillsTree('.roo/skills/a', '.roo/skills/b'),
    )
    await setEnabled(['a', 'b'], 'roo', false)
    expect((await invokeRequest('getOmittedSkills', { agentId: 'roo', search: '', count: 9 })).rows).toMatchObject([
      { name: 'a', canToggle: true },
      { name: 'b' },
    ])
    expect(services.getLibrary().state.groups).toEqual([])
  })
})

test('moving a skill into a project and back keeps its agents, enablement, tags and history', async () => {
  const { environment, invokeRequest, applyRequest, setEnabled, getGridRow, getSkillId, getListedNames, addProject } =
    createSharingFixture({
      ...createDirectoryTree('.claude', '.codex', '.gemini', 'site'),
      ...createSkillsTree('.agents/skills/notes'),
    })
  const projectId = await addProject('site')
  await setEnabled('notes', 'claude-code', true)
  await setEnabled('notes', 'codex', false)
  await applyRequest('previewSetMembership', { skillIds: [getSkillId('notes')], add: ['Work'], remove: [] })
  const expectedStates = { 'claude-code': 'on', codex: 'off', 'gemini-cli': 'on' }

  await applyRequest('previewMove', { skillIds: [getSkillId('notes')], projectId })
  expect([await getGridRow('notes'), getListedNames('claude-code'), getListedNames('claude-code', 'site')]).toEqual([
    expectedStates,
    [],
    ['notes'],
  ])
  await applyRequest('previewMove', { skillIds: [getSkillId('notes')] })
  expect([await getGridRow('notes'), getListedNames('claude-code')]).toEqual([expectedStates, ['notes']])
  expect(
    Object.values<string>(snapshotDirectory(environment.path('site'))).every((entry) => entry.startsWith('folder')),
  ).toBe(true)
  expect((await invokeRequest('listLabels')).sets).toEqual([{ name: 'Work', skillIds: [getSkillId('notes')] }])
})

test('a symlink in a project is relative, so that the project can be shared', async () => {
  const { environment, setEnabled, addProject } = createSharingFixture({
    ...createDirectoryTree('.claude', '.codex'),
    ...createSkillsTree('site/.agents/skills/deploy'),
  })
  await addProject('site')
  await setEnabled('deploy', 'claude-code', true)
  if (hasCapability('relativeSymlinks'))
    expect(fs.readlinkSync(environment.path('site/.claude/skills/deploy'))).toBe('../../.agents/skills/deploy')
})

test('applying a set enables only its skills, in one settings edit that preserves comments', async () => {
  const settings = '{\n  // mine\n  "theme": "dark"\n}\n'
  const { environment, setEnabled, getListedNames } = createSharingFixture({
    '.gemini/settings.json': settings,
    ...createSkillsTree(...'abcd'.split('').map((name) => `.gemini/skills/${name}`), '.roo/skills/e'),
  })
  await setEnabled('a', 'gemini-cli', false)
  const snapshotBefore = snapshotDirectory(environment.home)
  const undo = await setEnabled(['a', 'e'], 'gemini-cli', true, true)
  expect([getListedNames('gemini-cli'), environment.read('.gemini/settings.json')]).toEqual([
    ['a', 'e'],
    expect.stringContaining('// mine'),
  ])
  await undo()
  expect(snapshotDirectory(environment.home)).toEqual(snapshotBefore)
})

test('sets are case-insensitive, follow a rename, and can be undone', async () => {
  const { invokeRequest, applyRequest, getSkillId } = createSharingFixture(
    createSkillsTree('.claude/skills/a', '.claude/skills/b'),
  )
  await applyRequest('previewSetMembership', { skillIds: [getSkillId('a')], add: ['Work', '写作'], remove: [] })
  const undoMembership = await applyRequest('previewSetMembership', {
    skillIds: [getSkillId('a'), getSkillId('b')],
    add: [' work '],
    remove: ['写作'],
  })
  await applyRequest('previewSetMembership', { skillIds: [getSkillId('a')], add: ['Writing'], remove: [] })
  await applyRequest('previewSetMembership', { skillIds: [getSkillId('b')], add: ['writing'], remove: [] })
  await applyRequest('previewSkillRename', { skillId: getSkillId('a'), name: 'c' })
  const createSet = (name, ...members) => ({ name, skillIds: members.map(getSkillId) })
  expect((await invokeRequest('listLabels')).sets).toEqual([
    createSet('Work', 'c', 'b'),
    createSet('Writing', 'c', 'b'),
    createSet('写作'),
  ])
  await undoMembership()
  await (
    await applyRequest('previewSetEdit', { name: 'Writing', edit: { kind: 'delete' } })
  )()
  expect(await invokeRequest('listLabels')).toEqual({
    sets: [createSet('Work', 'c'), createSet('Writing', 'c', 'b'), createSet('写作', 'c')],
  })
  await expect(invokeRequest('previewSetEdit', { name: 'Writing', edit: { kind: 'rename', to: ' ' } })).rejects.toThrow(
    'nameEmpty',
  )
})

test('bulk deletion handles a skill nested inside another deleted skill', async () => {
  const { services, applyRequest, getSkillId } = createSharingFixture(
    createSkillsTree('.agents/skills/a', '.agents/skills/a/inner', '.agents/skills/b', '.agents/skills/c'),
  )
  await applyRequest('previewBulkDelete', { skillIds: ['a', 'inner', 'b'].map(getSkillId) })
  expect(services.getLibrary().state.skills.map(({ directoryName }) => directoryName)).toEqual(['c'])
})

test(
  'any sequence of enablement changes takes effect, breaks no symlink, and undoes to the initial state',
  { timeout: 120_000 },
  async () => {
    const agents = ['claude-code', 'codex', 'gemini-cli', 'cursor', 'roo']
    const names = ['a', 'b', 'c']
    const requestArbitrary = fc.tuple(
      fc.subarray(names, { minLength: 1 }),
      fc.shuffledSubarray(agents, { minLength: 1, maxLength: 2 }),
      fc.boolean(),
    )
    const property = fc.property(
      fc.array(requestArbitrary, { minLength: 3, maxLength: 6, size: 'max' }),
      async (requests) => {
        const { environment, services, setEnabled, getGridRow } = createSharingFixture({
          ...createDirectoryTree('.codex', '.cursor'),
          ...createSkillsTree('.agents/skills/a', '.roo/skills/b', 'dev/c'),
          '.gemini': { link: '.agents' },
          '.claude/skills/a': { link: '.agents/skills/a' },
          '.claude/skills/c': { link: 'dev/c' },
        })
        const snapshotBefore = snapshotDirectory(environment.home)
        const undoStack = []
        for (const [skillNames, agentIds, isEnabled] of requests) {
          undoStack.unshift(await setEnabled(skillNames, agentIds, isEnabled))
          for (const name of skillNames)
            for (const agent of agentIds) expect(isCellEnabled((await getGridRow(name))[agent])).toBe(isEnabled)
          expect(services.getLibrary().state.skills.map(({ source }) => source.kind)).toEqual(['file', 'file', 'file'])
        }
        for (const undo of undoStack) expect(await undo()).toEqual({ kind: 'applied' })
        expect(snapshotDirectory(environment.home)).toEqual(snapshotBefore)
      },
    )
    await fc.assert(property, { seed: 7, numRuns: 10 })
  },
)
