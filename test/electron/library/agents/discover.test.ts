import path from 'node:path'
import { expect, test } from 'vitest'
import { discoverAgents } from '../../../../electron/library/agents/discover.ts'
import { AGENT_IDS } from '../../../../shared/agents/catalog.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

const EMPTY_DIRECTORY = { folder: true }

function runDiscovery(environment, { env = {}, platform = 'linux', ...options }: any = {}) {
  const discovery = discoverAgents({ ...environment.host, platform, env }, { projects: [], ...options })
  const findRoot = (relativePath) => discovery.roots.find((root) => root.path === environment.path(relativePath))
  return { ...discovery, findRoot, ids: discovery.agents.map(({ id }) => id) }
}

test('an empty home has only the shared root, and watched paths for agents that are not installed yet', () => {
  const environment = createTemporaryEnvironment()
  const { ids, roots, watchedPaths } = runDiscovery(environment)
  expect(ids).toEqual([])
  expect(roots).toEqual([{ path: environment.path('.agents/skills'), kind: 'user', readOnly: false, readers: [] }])
  expect(watchedPaths).toContain(environment.path('.claude'))
  expect(watchedPaths.filter((watchedPath) => !watchedPath.startsWith(environment.home))).toEqual([])
})

test('a root lists the installed agents that read it', () => {
  const { findRoot } = runDiscovery(
    createTemporaryEnvironment({
      '.claude': EMPTY_DIRECTORY,
      '.codex': EMPTY_DIRECTORY,
      '.cursor': EMPTY_DIRECTORY,
      '.kiro': EMPTY_DIRECTORY,
    }),
  )
  expect(findRoot('.claude/skills').readers).toEqual(['claude-code', 'cursor'])
  expect(findRoot('.agents/skills').readers).toEqual(['codex', 'cursor'])
  expect(findRoot('.kiro/skills').readers).toEqual(['kiro-cli'])
  expect(findRoot('.codex/skills/.system')).toMatchObject({ kind: 'built-in', readOnly: true })
})

test('environment variables relocate an agent’s directories, and an empty variable counts as unset', () => {
  const environment = createTemporaryEnvironment({
    work: EMPTY_DIRECTORY,
    'conf/opencode': EMPTY_DIRECTORY,
    '.codex': EMPTY_DIRECTORY,
  })
  const env = { CLAUDE_CONFIG_DIR: '~/work/', XDG_CONFIG_HOME: environment.path('conf'), CODEX_HOME: '' }
  const { ids, findRoot } = runDiscovery(environment, { env })
  expect(ids).toEqual(['claude-code', 'codex', 'opencode'])
  expect(findRoot('work/skills').readers).toEqual(['claude-code'])
  expect(findRoot('.claude/skills').readers).toEqual(['opencode'])
  expect(findRoot('conf/opencode/skills').readers).toEqual(['opencode'])
})

test('system-wide roots are read-only', () => {
  const environment = createTemporaryEnvironment({ 'system/etc/codex/skills': EMPTY_DIRECTORY })
  const { findRoot } = runDiscovery(environment, { env: { SKILLDESK_SYSTEM_DIR: environment.path('system') } })
  expect(findRoot('system/etc/codex/skills')).toMatchObject({ kind: 'managed', readOnly: true, readers: ['codex'] })
})

test.each([
  ['darwin', 'Library/Application Support'],
  ['linux', '.config'],
  ['win32', 'AppData/Local/Packages/Claude_abc/LocalCache/Roaming'],
])('Claude Desktop’s skills are found on %s, read-only', (platform, appData) => {
  const skillsDirectory = `${appData}/Claude/local-agent-mode-sessions/skills-plugin/org/account/skills`
  const environment = createTemporaryEnvironment({ [skillsDirectory]: EMPTY_DIRECTORY })
  const { findRoot } = runDiscovery(environment, { platform, env: { LOCALAPPDATA: environment.path('AppData/Local') } })
  expect(findRoot(skillsDirectory)).toMatchObject({ kind: 'desktop', readOnly: true, readers: ['claude-desktop'] })
})

test('a project’s root is discovered even when its agent is not installed', () => {
  const environment = createTemporaryEnvironment({ 'site/.claude/skills': EMPTY_DIRECTORY })
  const project = environment.path('site')
  expect(runDiscovery(environment, { projects: [project] }).findRoot('site/.claude/skills')).toMatchObject({
    project,
    readers: [],
  })
})

test('a plugin cannot declare a skill directory outside its own directory', () => {
  const environment = createTemporaryEnvironment({
    '.claude/skills/kit/.claude-plugin/plugin.json': JSON.stringify({
      name: 'kit',
      skills: ['../../..', '/', './more'],
    }),
  })
  const plugins = runDiscovery(environment).roots.filter(({ kind }) => kind === 'plugin')
  expect(plugins.map((root) => path.basename(root.path))).toEqual(['skills', 'more'])
})

test('discovery of all agents is deterministic, and reflects a changed settings file', () => {
  const environment = createTemporaryEnvironment({ '.gemini/settings.json': '{}', site: EMPTY_DIRECTORY })
  const options = { projects: [environment.path('site')], alsoAgents: AGENT_IDS }
  const firstResult = discoverAgents(environment.host, options)
  expect(firstResult.agents).toHaveLength(AGENT_IDS.length)
  expect(firstResult.watchedPaths).toContain(environment.path('.gemini/settings.json'))
  expect(discoverAgents(environment.host, options)).toStrictEqual(firstResult)
  environment.write({ '.gemini/settings.json': '{"skills": {"disabled": ["a"]}}' })
  expect(discoverAgents(environment.host, options)).not.toEqual(firstResult)
})

test.each(['{ broken', '[1]', 'null', { folder: true }])(
  'settings with content %j are treated as empty and reported as unreadable',
  (content) => {
    const files = [
      '.claude/settings.json',
      '.codex/config.toml',
      '.gemini/settings.json',
      '.config/opencode/opencode.json',
      '.copilot/settings.json',
    ]
    const environment = createTemporaryEnvironment(
      Object.fromEntries(files.map((file) => [file, content === '[1]' && file.endsWith('toml') ? '[1' : content])),
    )
    expect(
      runDiscovery(environment).agents.map(({ settings }) => [settings.switches, settings.unreadableFiles]),
    ).toEqual(files.map((file) => [[], [environment.path(file)]]))
  },
)
