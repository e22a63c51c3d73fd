import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { snapshotDirectory } from '../../../support/writing.ts'
import { createDirectoryTree, createSharingFixture, createSkillsTree } from '../../../support/enablement.ts'

const getErrorsAndWarnings = (services) =>
  services.getLibrary().state.findings.filter(({ severity }) => severity !== 'tip')
const getRuleIds = (services) => getErrorsAndWarnings(services).map(({ rule }) => rule)
const DESCRIPTION = 'Turns a transcript into minutes. Use when the user asks for meeting notes or action items.'

test('a file reachable by two paths is one skill, with no conflict', async () => {
  const { environment, services, invokeRequest, setEnabled, getListedNames } = createSharingFixture({
    '.agents/skills/notes/SKILL.md': createSkillMarkdown('notes', DESCRIPTION),
    '.gemini': { link: '.agents' },
  })
  const snapshotBefore = snapshotDirectory(environment.home)
  expect([
    Object.values((await invokeRequest('getEnablementGrid')).cells),
    getListedNames('gemini-cli'),
    getRuleIds(services),
  ]).toEqual([[['on']], ['notes'], []])
  await setEnabled('notes', 'gemini-cli', true)
  expect(snapshotDirectory(environment.home)).toEqual(snapshotBefore)
})

test('a plugin’s skill appears once, and its copy can be updated to a new plugin version', async () => {
  const createPluginFiles = (directory, description) => ({
    [`.claude/plugins/${directory}/.claude-plugin/plugin.json`]: '{"name":"office"}',
    [`.claude/plugins/${directory}/skills/notes/SKILL.md`]: createSkillMarkdown('notes', description),
  })
  const { environment, services, invokeRequest, applyRequest, setEnabled, getGridRow, getListedNames, getSkillId } =
    createSharingFixture({
      ...createDirectoryTree('.codex'),
      ...createPluginFiles('marketplaces/shop/plugins/office', DESCRIPTION),
      ...createPluginFiles('cache/shop/office/1.0.0', DESCRIPTION),
      ...createPluginFiles('cache/shop/office/1.1.0', `${DESCRIPTION} Now faster.`),
      '.claude/settings.json': '{"enabledPlugins":{"office@shop":true}}',
    })
  function installPluginVersion(version) {
    const entry = { scope: 'user', installPath: environment.path(`.claude/plugins/cache/shop/office/${version}`) }
    environment.write({
      '.claude/plugins/installed_plugins.json': JSON.stringify({ version: 2, plugins: { 'office@shop': [entry] } }),
    })
    services.getLibrary().refresh([])
  }
  installPluginVersion('1.0.0')
  expect([services.getLibrary().state.skills.length, getListedNames('claude-code'), getRuleIds(services)]).toEqual([
    1,
    ['office:notes'],
    [],
  ])

  await setEnabled('notes', ['claude-code', 'codex'], true)
  installPluginVersion('1.1.0')
  expect([Object.keys((await invokeRequest('getEnablementGrid')).cells).length, await getGridRow('notes')]).toEqual([
    1,
    { 'claude-code': 'on', codex: 'drifted' },
  ])
  await applyRequest('previewCopyUpdate', { skillId: getSkillId('notes'), agentId: 'codex' })
  expect(environment.read('.agents/skills/notes/SKILL.md')).toContain('Now faster')
})

test('a backup copy that an agent loads is reported, and the app leaves no copy in an agent’s skills directory', async () => {
  const { environment, services, setEnabled, getListedNames } = createSharingFixture({
    ...createSkillsTree('.roo/skills/b'),
    '.claude/skills/a/SKILL.md': createSkillMarkdown('a', DESCRIPTION),
  })
  fs.cpSync(environment.path('.claude/skills/a'), environment.path('.claude/skills/.a-backup'), { recursive: true })
  services.getLibrary().refresh([])
  expect([getListedNames('claude-code'), getRuleIds(services)]).toEqual([
    ['.a-backup', 'a'],
    expect.arrayContaining(['backup-loads']),
  ])

  await setEnabled('b', 'roo', false)
  expect(fs.readdirSync(environment.path('.roo/skills'))).toEqual([])
})

test('when a personal and a project skill share a name, the shadowed one is shown as unusable, with the skill that shadows it', async () => {
  const { environment, services, invokeRequest, addProject } = createSharingFixture({
    '.claude/skills/deploy/SKILL.md': createSkillMarkdown('deploy', 'Deploys my blog. Use when publishing a post.'),
    'site/.claude/skills/deploy/SKILL.md': createSkillMarkdown(
      'deploy',
      'Ships the shop. Use when releasing.',
      'Other steps.',
    ),
  })
  await addProject('site')
  const [personalSkillId, projectSkillId] = ['.claude', 'site/.claude'].map(
    (directory) =>
      services.getLibrary().state.skills.find(({ path }) => path === environment.path(`${directory}/skills/deploy`)).id,
  )
  expect((await invokeRequest('getEnablementGrid')).cells).toEqual({
    [personalSkillId]: ['on'],
    [projectSkillId]: ['problem'],
  })
  expect(
    JSON.stringify((await invokeRequest('getSkillOverview', { skillId: projectSkillId })).agentStatuses),
  ).toContain(JSON.stringify(path.normalize('~/.claude/skills/deploy')).slice(1, -1))
  expect(getRuleIds(services)).toContain('same-name')
  const { warnings: cautions } = await invokeRequest('previewSkillToggle', {
    skillId: projectSkillId,
    agentId: 'claude-code',
    on: false,
  })
  expect(cautions).toMatchObject([{ id: 'sharing.caution.namesakes' }])
  await expect(invokeRequest('previewMove', { skillIds: [projectSkillId] })).rejects.toThrow('sharing.taken')
})
