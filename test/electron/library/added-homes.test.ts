import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createHomeName } from '../../../electron/library/added-homes.ts'
import { Library } from '../../../electron/library/library.ts'
import { LibraryWatcher } from '../../../electron/library/watcher.ts'
import { parseWslPath } from '../../../electron/platform/paths.ts'
import { createTestBackend } from '../../support/backend.ts'
import { createSkillMarkdown, writeTree } from '../../support/environment.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'
import { createTestWriter } from '../../support/writing.ts'
import { createBackup, restoreBackup } from '../../support/backup.ts'

const NOTES_TEXT = createSkillMarkdown('notes', 'Takes meeting notes. Use when the user shares a transcript.')

function createFixture(ownTree, addedTree) {
  const environment = createTemporaryEnvironment(ownTree)
  const home = { name: 'Ubuntu', path: path.join(environment.base, 'Ubuntu') }
  writeTree(home.path, addedTree)
  const openApp = (directory = home.path) => {
    const backend = createTestBackend(environment, { pickDirectory: async () => directory })
    onTestFinished(backend.close)
    return backend
  }
  return { environment, home, openApp }
}

test('a WSL home is named after its distribution', () => {
  const directory = '\\\\wsl.localhost\\Ubuntu\\home\\me'
  expect(parseWslPath(directory)).toEqual({ distribution: 'Ubuntu', linuxPath: '/home/me' })
  expect(createHomeName('\\\\wsl$\\Ubuntu\\root', [{ name: 'Ubuntu', path: directory }])).toBe('Ubuntu 2')
})

test('every agent loads and reports the same in an added home as in the user’s own', () => {
  const skills = {
    'notes/SKILL.md': NOTES_TEXT,
    'off/SKILL.md': createSkillMarkdown('off', 'Plans trips. Use when the user travels.'),
    'colon/SKILL.md': '---\nname: other\ndescription: Use when: asked\n---\nRun $1.\n',
    'long/SKILL.md': createSkillMarkdown('long', 'Word '.repeat(400)),
    'manual/SKILL.md': '---\nname: manual\ndescription: Deploys.\ndisable-model-invocation: true\n---\nDo.\n',
    'group/nested/SKILL.md': createSkillMarkdown('nested', 'Nests.'),
    'init/SKILL.md': createSkillMarkdown('init', 'Replaces a built-in.'),
    'bare/SKILL.md': '# No front matter\n',
  }
  const roots = [
    '.claude',
    '.agents',
    '.gemini',
    '.copilot',
    '.config/opencode',
    '.qwen',
    '.kimi-code',
    '.openclaw',
    '.hermes',
  ]
  const environment = createTemporaryEnvironment({
    '.claude/settings.json': '{"skillOverrides":{"off":"off"}}',
    '.codex/config.toml': '[[skills.config]]\nname = "off"\nenabled = false\n',
    '.gemini/settings.json': '{"skills":{"disabled":["OFF"]}}',
  })
  for (const root of roots) writeTree(environment.path(`${root}/skills`), skills)
  const emptyHost = createTemporaryEnvironment().host
  const homes = [{ name: 'Ubuntu', path: environment.home }]
  const summarize = ({ state: { listings, findings } }) =>
    JSON.parse(
      JSON.stringify({
        listings,
        findings: findings.map(({ rule, skillIds, severity }) => `${rule} ${severity} ${skillIds}`).sort(),
      }).replaceAll(/@Ubuntu| \(Ubuntu\)/g, ''),
    )
  const ownLibrary = new Library({ ...environment.host, env: {} })
  expect(ownLibrary.state.agents.length).toBeGreaterThanOrEqual(5)
  expect(summarize(new Library({ ...emptyHost, env: {} }, { homes }))).toEqual(summarize(ownLibrary))
})

test('a home is stored and watched, and the same skill in two homes is no problem', async () => {
  const tree = { '.claude/skills/notes/SKILL.md': NOTES_TEXT }
  const { environment, home, openApp } = createFixture(tree, tree)
  const addHome = (directory?) => openApp(directory).invokeRequest('addDirectory', { kind: 'home' })
  await expect(addHome(environment.base)).rejects.toThrow('homes.isOwn')
  await expect(addHome(path.join(home.path, '.claude'))).rejects.toThrow('homes.noAgents')
  await addHome()
  const library = openApp().services.getLibrary()
  expect(library.state.agents.map(({ name }) => name)).toEqual(['Claude Code', 'Claude Code (Ubuntu)'])
  expect(library.state.findings.filter(({ severity }) => severity !== 'tip')).toEqual([])
  const watcher = new LibraryWatcher(library, { onPolling() {}, onError() {} })
  onTestFinished(() => watcher.close())
  writeTree(home.path, { '.claude/skills/trips/SKILL.md': createSkillMarkdown('trips', 'Plans trips.') })
  await vi.waitFor(() => expect(library.state.skills).toHaveLength(3), { timeout: 60_000 })
})

test('the writer refuses a link between homes', async () => {
  const { environment, home } = createFixture(
    { '.claude/skills/notes/SKILL.md': NOTES_TEXT },
    { '.claude': { folder: true } },
  )
  const { apply } = createTestWriter(environment, { homes: [home] })
  const link = path.join(home.path, '.claude/skills/notes')
  const outcome = await apply({ kind: 'create-link', path: link, directory: environment.path('.claude/skills/notes') })
  expect(outcome).toMatchObject({ message: { id: 'write.linkAcrossHomes' } })
  expect(fs.existsSync(link)).toBe(false)
})

test('an agent of another home gets a copy, and is switched in its own settings', async () => {
  const { environment, home, openApp } = createFixture(
    { '.claude/skills/notes/SKILL.md': NOTES_TEXT },
    { '.claude': { folder: true }, '.codex': { folder: true } },
  )
  await openApp().invokeRequest('addDirectory', { kind: 'home' })
  const app = openApp()
  const request = { skillIds: [app.getSkillId('notes')], agentIds: ['claude-code@Ubuntu', 'codex@Ubuntu'] }
  await app.applyRequest('previewEnablement', { ...request, on: true })
  expect(fs.lstatSync(path.join(home.path, '.claude/skills/notes')).isDirectory()).toBe(true)
  await app.applyRequest('previewEnablement', { ...request, on: false })
  expect(fs.readFileSync(path.join(home.path, '.claude/settings.json'), 'utf8')).toContain('"notes": "off"')
  expect(fs.readFileSync(path.join(home.path, '.codex/config.toml'), 'utf8')).toContain('enabled = false')
  expect(fs.readdirSync(environment.path('.claude'))).toEqual(['skills'])
})

test('a backup restores a skill to the home that it came from', async () => {
  const { environment, home } = createFixture(
    { '.claude': { folder: true } },
    { '.claude/skills/notes/SKILL.md': NOTES_TEXT },
  )
  const scope = { homes: [home] }
  const { file } = await createBackup(environment, { scope })
  fs.rmSync(path.join(home.path, '.claude/skills/notes'), { recursive: true })
  await restoreBackup(environment, file, { scope })
  expect(fs.readFileSync(path.join(home.path, '.claude/skills/notes/SKILL.md'), 'utf8')).toBe(NOTES_TEXT)
  expect(fs.readdirSync(environment.path('.claude'))).toEqual([])
})
