import fs from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { computeDirectoryId } from '../../../../electron/library/directory-id.ts'
import { createTestBackend } from '../../../support/backend.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { snapshotDirectory } from '../../../support/writing.ts'

const createSkill = (name) => createSkillMarkdown(name, 'Takes notes. Use when the user asks for minutes.')

function createFixture(tree = {}) {
  const environment = createTemporaryEnvironment({ '.claude/skills/notes/SKILL.md': createSkill('notes'), ...tree })
  const app = createTestBackend(environment)
  onTestFinished(app.close)
  return { environment, ...app }
}

test.each([[undefined], [['SKILL.md']]])(
  'restoring %j from before a rename moves the directory and symlinks back',
  async (files) => {
    const { environment, applyRequest, getSkillId } = createFixture({
      '.codex/config.toml': '',
      '.agents/skills/notes': { link: '.claude/skills/notes' },
    })
    const originalSnapshot = snapshotDirectory(environment.home)
    await applyRequest('previewSkillRename', { skillId: getSkillId('notes'), name: 'minutes' })
    const renamedSnapshot = snapshotDirectory(environment.home)
    const undo = await applyRequest('previewRestore', { skillId: getSkillId('minutes'), versionId: '1', files })
    expect(snapshotDirectory(environment.home)).toEqual(originalSnapshot)
    await undo()
    expect(snapshotDirectory(environment.home)).toEqual(renamedSnapshot)
  },
)

test('a disabled skill stays disabled when a restore renames it', async () => {
  const { environment, applyRequest, getSkillId } = createFixture()
  await applyRequest('previewSkillRename', { skillId: getSkillId('notes'), name: 'minutes' })
  await applyRequest('previewEnablement', { skillIds: [getSkillId('minutes')], agentIds: ['claude-code'], on: false })
  await applyRequest('previewRestore', { skillId: getSkillId('minutes'), versionId: '1' })
  expect(JSON.parse(environment.read('.claude/settings.json')).skillOverrides.notes).toBe('off')
})

test('when the old name is in use, a restore keeps the current name and warns', async () => {
  const { environment, invokeRequest, applyRequest, getSkillId } = createFixture()
  await applyRequest('previewSkillRename', { skillId: getSkillId('notes'), name: 'minutes' })
  environment.write({ '.claude/skills/notes/SKILL.md': 'other', '.claude/skills/minutes/SKILL.md': 'edited' })
  const input = { skillId: getSkillId('minutes'), versionId: '1' }
  expect((await invokeRequest('previewRestore', input)).warnings).toMatchObject([{ id: 'history.keepsName' }])
  await applyRequest('previewRestore', input)
  expect(environment.read('.claude/skills/minutes/SKILL.md')).toBe(createSkill('minutes'))
  expect(environment.read('.claude/skills/notes/SKILL.md')).toBe('other')
})

test('a rejected undo of an enablement change does not refer to a history version', async () => {
  const { environment, applyRequest, getSkillId } = createFixture()
  const undo = await applyRequest('previewEnablement', {
    skillIds: [getSkillId('notes')],
    agentIds: ['claude-code'],
    on: false,
  })
  fs.appendFileSync(environment.path('.claude/settings.json'), '\n')
  expect((await undo()).message.id).toBe('write.switchChangedSince')
})

test.each([
  ['name', 'site/.claude/skills/jottings', 'notes'],
  ['directory name', 'site/.agents/skills/notes', 'jottings'],
])('moving onto a skill of the same %s warns, in both directions', async (_title, directory, name) => {
  const { environment, services, invokeRequest } = createFixture({
    '.codex/config.toml': '',
    [`${directory}/SKILL.md`]: createSkill(name),
  })
  services.getSettings().update(() => ({ projects: [environment.path('site')] }))
  services.getLibrary().setScope(services.getSettings().scope)
  const findSkillId = (relativePath) =>
    services.getLibrary().state.skills.find(({ path }) => path === environment.path(relativePath)).id
  const projectId = computeDirectoryId('project', environment.path('site'))
  for (const input of [
    { skillIds: [findSkillId(directory)] },
    { skillIds: [findSkillId('.claude/skills/notes')], projectId },
  ]) {
    expect((await invokeRequest('previewMove', input)).warnings.map(({ id }) => id)).toContain('change.nameCollision')
  }
})
