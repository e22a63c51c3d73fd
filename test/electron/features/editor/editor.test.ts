import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createSkillDraft, publishSkillDraft } from '../../../support/authoring.ts'
import { createTestBackend } from '../../../support/backend.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { getPlatformFileMode, snapshotDirectory } from '../../../support/writing.ts'

const file = 'SKILL.md'
const NOTES_SKILL = createSkillMarkdown('notes', 'Use when the user asks for meeting notes.')
const AGENT_DIRECTORIES = {
  '.claude/skills': { folder: true },
  '.codex': { folder: true },
  '.gemini': { folder: true },
}
const LINKED_SKILL_TREE = {
  ...AGENT_DIRECTORIES,
  '.agents/skills/notes/SKILL.md': NOTES_SKILL,
  '.claude/skills/notes': { link: '.agents/skills/notes' },
}

function createFixture(tree: any = LINKED_SKILL_TREE, mainProcess = {}) {
  const environment = createTemporaryEnvironment(tree)
  const app = createTestBackend(environment, mainProcess)
  onTestFinished(app.close)
  const { invokeRequest, getSkillId } = app
  async function saveDraft(directory, text, path = file) {
    const { key, contents } = await invokeRequest('openFile', { skillId: getSkillId(directory), file: path })
    await invokeRequest('saveDraft', { key, file: path, skillName: directory, base: contents.text, text })
    return key
  }
  const getListedNames = (agent) =>
    app.services
      .getLibrary()
      .state.listings.find((listing) => listing.agent === agent)
      .entries.map(({ name }) => name)
  const getDefaultDestinationId = async () => (await invokeRequest('listDestinations'))[0].id
  return {
    ...app,
    environment,
    saveDraft,
    getListedNames,
    getDefaultDestinationId,
    skillId: getSkillId('notes'),
  }
}

describe('saving', () => {
  test('is rejected when the file changed on disk after it was loaded', async () => {
    const { environment, applyRequest, skillId } = createFixture()
    environment.write({ '.agents/skills/notes/SKILL.md': `${NOTES_SKILL}theirs` })
    await expect(
      applyRequest('previewSave', { skillId, file, text: `${NOTES_SKILL}mine`, base: NOTES_SKILL }),
    ).rejects.toThrow('changedOnDisk')
    expect(environment.read('.agents/skills/notes/SKILL.md')).toBe(`${NOTES_SKILL}theirs`)
  })

  test('writes to a misnamed skill file and to a standalone skill file', async () => {
    const { environment, applyRequest, getSkillId } = createFixture({
      '.claude/skills/a/skill.md': NOTES_SKILL,
      '.claude/skills/b.md': NOTES_SKILL,
    })
    for (const name of ['a', 'b'])
      await applyRequest('previewSave', {
        skillId: getSkillId(name),
        file,
        text: NOTES_SKILL + name,
        base: NOTES_SKILL,
      })
    expect([environment.read('.claude/skills/a/skill.md'), environment.read('.claude/skills/b.md')]).toEqual([
      `${NOTES_SKILL}a`,
      `${NOTES_SKILL}b`,
    ])
    expect(fs.readdirSync(environment.path('.claude/skills/a'))).toEqual(['skill.md'])
  })

  test('rejects text that exceeds every agent’s size limit', async () => {
    const { invokeRequest, skillId } = createFixture()
    await expect(invokeRequest('previewSave', { skillId, file, text: 'x'.repeat(1_000_001) })).rejects.toThrow(
      'tooLargeToSave',
    )
  })

  test('a changed name renames the directory, and causes no finding in the draft', async () => {
    const { environment, invokeRequest, applyRequest, skillId } = createFixture()
    const text = NOTES_SKILL.replace('name: notes', 'name: minutes')
    const ruleIds = (await invokeRequest('checkDraft', { skillId, file, text })).map(({ finding }) => finding.rule)
    expect(ruleIds.filter((rule) => rule.includes('name'))).toEqual([])
    await applyRequest('previewSave', { skillId, file, text, base: NOTES_SKILL })
    expect(environment.read('.claude/skills/minutes/SKILL.md')).toBe(text)
  })
})

describe('drafts', () => {
  test('persist across a restart, and a corrupt or newer-version draft does not affect the others', async () => {
    const { environment, saveDraft, close, skillId } = createFixture()
    await saveDraft('notes', 'mine')
    await close()
    const getDraftPath = (name) => path.join(environment.host.dataDir, 'drafts', name)
    fs.writeFileSync(getDraftPath('damaged.json'), '{"version":1,"dra')
    fs.writeFileSync(getDraftPath('newer.json'), '{"version":2}')
    const restartedApp = createTestBackend(environment)
    onTestFinished(restartedApp.close)
    const { services } = restartedApp
    expect((await restartedApp.invokeRequest('openFile', { skillId, file })).draft).toMatchObject({
      base: NOTES_SKILL,
      text: 'mine',
    })
    expect(services.getDraftStore().getDraftText(services.getLibrary().getSkill(skillId))).toBe('mine')
    expect(fs.readFileSync(getDraftPath('newer.json'), 'utf8')).toBe('{"version":2}')
  })

  test('are kept in memory, with an error, when they cannot be persisted', async () => {
    const { environment, invokeRequest, saveDraft, skillId } = createFixture()
    fs.mkdirSync(environment.host.dataDir, { recursive: true })
    fs.writeFileSync(path.join(environment.host.dataDir, 'drafts'), 'in the way')
    await expect(saveDraft('notes', 'mine')).rejects.toThrow('editor.draft.notKept')
    expect((await invokeRequest('openFile', { skillId, file })).draft.text).toBe('mine')
  })

  test('are retained when their skill is deleted, and can be saved as a new skill', async () => {
    const { environment, invokeRequest, applyRequest, saveDraft, getDefaultDestinationId, skillId } = createFixture()
    const key = await saveDraft('notes', `${NOTES_SKILL}mine`)
    const undo = await applyRequest('previewSkillDelete', { skillId })
    expect(await invokeRequest('listDrafts')).toEqual([{ key, file, skillName: 'notes', skillId: undefined }])
    await undo()
    expect(await invokeRequest('listDrafts')).toMatchObject([{ skillId }])
    await applyRequest('previewSkillDelete', { skillId })
    await applyRequest('previewSkillFromDraft', {
      key,
      name: 'rescued',
      destinationId: await getDefaultDestinationId(),
    })
    expect(environment.read('.agents/skills/rescued/SKILL.md')).toBe(`${NOTES_SKILL.replace('notes', 'rescued')}mine`)
    expect(await invokeRequest('listDrafts')).toEqual([])
  })
})

describe('new skills', () => {
  const createSkill = (app, title, agents = ['claude-code', 'codex', 'gemini-cli']) =>
    publishSkillDraft(app, createSkillDraft({ title, instructions: `# ${title}\n` }), agents)

  test('two Chinese titles with the same transliteration get distinct directories, which every agent lists', async () => {
    const app = createFixture(AGENT_DIRECTORIES)
    for (const title of ['公式', '公事']) await createSkill(app, title)
    for (const agent of ['claude-code', 'codex', 'gemini-cli']) {
      expect(app.getListedNames(agent).toSorted()).toEqual(['gong-shi', 'gong-shi-2'])
    }
    expect(app.environment.read('.agents/skills/gong-shi/SKILL.md')).toContain('# 公式')
    expect(app.environment.read('.claude/skills/gong-shi-2/SKILL.md')).toContain('# 公事')
  })

  test('creates no symlink when one skills directory is a symlink to the other', async () => {
    const app = createFixture({
      '.codex': { folder: true },
      '.agents/skills': { folder: true },
      '.claude/skills': { link: '.agents/skills' },
    })
    await createSkill(app, 'Notes')
    expect([app.getListedNames('claude-code'), app.getListedNames('codex')]).toEqual([['notes'], ['notes']])
  })

  test('can be created for one agent, or with no agent installed', async () => {
    const app = createFixture(AGENT_DIRECTORIES)
    await createSkill(app, 'Notes', ['claude-code'])
    expect([app.getListedNames('claude-code'), app.getListedNames('codex')]).toEqual([['notes'], []])
    const appWithoutAgents = createFixture({})
    await createSkill(appWithoutAgents, 'Notes', ['codex'])
    expect(appWithoutAgents.environment.read('.agents/skills/notes/SKILL.md')).toContain('name: notes')
  })

  test('rejects a duplicate name and a name with path traversal', async () => {
    const { invokeRequest, getDefaultDestinationId, skillId } = createFixture()
    const destinationId = await getDefaultDestinationId()
    await expect(invokeRequest('previewSkillCopy', { skillId, name: 'notes', destinationId })).rejects.toThrow(
      'editor.name.taken',
    )
    await expect(invokeRequest('previewSkillCopy', { skillId, name: '../x', destinationId })).rejects.toThrow(
      'editor.name.characters',
    )
  })
})

describe('renaming', () => {
  test('migrates the symlink, history, tests, draft and disabled state, and can be undone', async () => {
    const { environment, invokeRequest, applyRequest, saveDraft, getSkillId, getListedNames, skillId } = createFixture()
    await applyRequest('previewSave', { skillId, file, text: `${NOTES_SKILL}saved`, base: NOTES_SKILL })
    await invokeRequest('addCases', { skillId, cases: [{ query: 'write the minutes', kind: 'trigger' }] })
    for (const agentId of ['claude-code', 'codex'])
      await applyRequest('previewSkillToggle', { skillId, agentId, on: false })
    await saveDraft('notes', `${NOTES_SKILL}unsaved`)
    const snapshotBefore = snapshotDirectory(environment.home)

    const undo = await applyRequest('previewSkillRename', { skillId, name: 'minutes' })
    const renamedSkill = { skillId: getSkillId('minutes') }
    const text = NOTES_SKILL.replace('name: notes', 'name: minutes')
    expect(environment.read('.claude/skills/minutes/SKILL.md')).toBe(`${text}saved`)
    expect(fs.readdirSync(environment.path('.claude/skills'))).toEqual(['minutes'])
    expect((await invokeRequest('listVersions', renamedSkill)).versions.map(({ reason }) => reason)).toContain('edit')
    expect((await invokeRequest('getTestsView', renamedSkill)).cases).toMatchObject([{ query: 'write the minutes' }])
    expect((await invokeRequest('openFile', { ...renamedSkill, file })).draft).toMatchObject({
      base: `${text}saved`,
      text: `${text}unsaved`,
    })
    expect(['claude-code', 'codex', 'gemini-cli'].map(getListedNames)).toEqual([[], [], ['minutes']])

    await undo()
    expect(snapshotDirectory(environment.home)).toEqual(snapshotBefore)
    expect((await invokeRequest('openFile', { skillId, file })).draft.text).toBe(`${NOTES_SKILL}unsaved`)
  })

  test('a skill that was added as a standalone directory stays in the library', async () => {
    const { environment, services, applyRequest, getSkillId } = createFixture({ 'work/notes/SKILL.md': NOTES_SKILL })
    services.getSettings().update(() => ({ folders: [environment.path('work/notes')] }))
    services.getLibrary().setScope(services.getSettings().scope)
    await applyRequest('previewSkillRename', { skillId: getSkillId('notes'), name: 'minutes' })
    expect(services.getLibrary().state.skills.map(({ path }) => path)).toEqual([environment.path('work/minutes')])
  })
})

describe('removing from one agent', () => {
  test('removes only the symlink, even when the agent’s skills directory is itself a symlink', async () => {
    const { environment, applyRequest, getListedNames, trashedPaths, skillId } = createFixture({
      '.codex': { folder: true },
      '.agents/skills/notes/SKILL.md': NOTES_SKILL,
      'dotfiles/notes': { link: '.agents/skills/notes' },
      '.claude/skills': { link: 'dotfiles' },
    })
    const { './dotfiles/notes': _link, ...expectedSnapshot } = snapshotDirectory(environment.home) as any
    await applyRequest('previewAgentAccess', { skillId, agentId: 'claude-code', hasAccess: false })
    expect(snapshotDirectory(environment.home)).toEqual(expectedSnapshot)
    expect([getListedNames('claude-code'), getListedNames('codex'), trashedPaths]).toEqual([[], ['notes'], []])
    await applyRequest('previewAgentAccess', { skillId, agentId: 'claude-code', hasAccess: true })
    expect(getListedNames('claude-code')).toEqual(['notes'])
  })

  test('is rejected when the symlinked directory contains the skill itself', async () => {
    const { invokeRequest, skillId } = createFixture({
      '.agents/skills/notes/SKILL.md': NOTES_SKILL,
      '.claude/skills': { link: '.agents/skills' },
    })
    expect(await invokeRequest('listAgentAccess', { skillId })).toMatchObject([
      { agentId: 'claude-code', accessKind: 'own' },
    ])
    await expect(
      invokeRequest('previewAgentAccess', { skillId, agentId: 'claude-code', hasAccess: false }),
    ).rejects.toThrow('noLink')
  })
})

describe('files', () => {
  const createTreeWithSkillFiles = (files) => ({
    ...LINKED_SKILL_TREE,
    ...Object.fromEntries(Object.entries(files).map(([name, content]) => [`.agents/skills/notes/${name}`, content])),
  })

  test('only UTF-8 text inside the skill opens for editing', async () => {
    const { invokeRequest, skillId } = createFixture({
      'secret.txt': 'private',
      ...createTreeWithSkillFiles({
        'gbk.txt': Buffer.from([0xbb, 0xe1, 0xd2, 0xe9]),
        'wide.txt': Buffer.from('\uFEFFhi', 'utf16le'),
        'a.bin': Buffer.from([1, 0, 2]),
        'huge.txt': 'x'.repeat(2_000_001),
        out: { link: 'secret.txt' },
      }),
    })
    const expectedKinds = {
      'gbk.txt': 'other-encoding',
      'wide.txt': 'other-encoding',
      'a.bin': 'binary',
      'huge.txt': 'too-large',
      out: 'link',
      '../../../secret.txt': 'missing',
    }
    for (const [file, kind] of Object.entries(expectedKinds))
      expect((await invokeRequest('openFile', { skillId, file })).contents.kind).toBe(kind)
  })

  test('revealFile reveals a file inside the skill, and not a path outside it', async () => {
    const revealedPaths = []
    const { environment, invokeRequest, skillId } = createFixture(createTreeWithSkillFiles({ 'a.md': '' }), {
      revealInFileManager: async (filePath) => revealedPaths.push(filePath),
    })
    for (const file of ['a.md', '../..']) await invokeRequest('revealFile', { skillId, file })
    expect(revealedPaths).toEqual(['.agents/skills/notes/a.md', '.agents/skills/notes'].map(environment.path))
  })

  test('selected files are copied to the conventional subdirectories and overwrite nothing', async () => {
    const selectedPaths = []
    const { environment, applyRequest, skillId } = createFixture(
      {
        ...createTreeWithSkillFiles({ 'scripts/Run.sh': 'old' }),
        'run.sh': 'new',
        'SKILL.md': 'other',
        'logo.png': 'png',
      },
      { pickFiles: async () => selectedPaths },
    )
    selectedPaths.push(...['run.sh', 'SKILL.md', 'logo.png'].map(environment.path))
    fs.chmodSync(selectedPaths[0], 0o755)
    await applyRequest('previewFileImport', { skillId })
    expect(snapshotDirectory(environment.path('.agents/skills/notes'))).toMatchObject({
      './scripts/Run.sh': expect.stringMatching(/old$/),
      './scripts/run-2.sh': expect.stringMatching(`^${getPlatformFileMode('7..')} new$`),
      './references/SKILL-2.md': expect.stringMatching(/other$/),
      './assets/logo.png': expect.stringMatching(/png$/),
    })
  })

  test('a draft follows a file rename, and SKILL.md cannot be moved or deleted', async () => {
    const { invokeRequest, applyRequest, saveDraft, skillId } = createFixture(
      createTreeWithSkillFiles({ 'a.md': 'old', 'c.md': '' }),
    )
    await saveDraft('notes', 'mine', 'a.md')
    await expect(invokeRequest('previewFileRename', { skillId, file: 'a.md', to: 'C.md' })).rejects.toThrow(
      'editor.file.taken',
    )
    await applyRequest('previewFileRename', { skillId, file: 'a.md', to: 'references/b.md' })
    expect(await invokeRequest('listDrafts')).toMatchObject([{ file: 'references/b.md' }])
    await expect(invokeRequest('previewFileDelete', { skillId, file })).rejects.toThrow('isSkillFile')
    await expect(invokeRequest('previewNewFile', { skillId, file: '.git/config' })).rejects.toThrow('reserved')
  })
})
