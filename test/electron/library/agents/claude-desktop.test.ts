import { expect, test } from 'vitest'
import { findClaudeDesktopConfigFile } from '../../../../electron/features/mcp-setup/claude-desktop.ts'
import { Library } from '../../../../electron/library/library.ts'
import { createSkillFixture } from '../../../support/overlap-fixtures.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

const DATA_DIRECTORY = 'AppData/Local/Claude-Data/claude_pzs8sxrjxfjjc'
const PACKAGE_DIRECTORY = 'AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude'
const ACCOUNT_SKILLS = 'local-agent-mode-sessions/skills-plugin/org/account/skills'
const createSkill = (root, name) => createSkillFixture(root, name, `Handles ${name}.`)

function openWindowsHome(tree) {
  const environment = createTemporaryEnvironment(tree)
  const env = { LOCALAPPDATA: environment.path('AppData/Local'), APPDATA: environment.path('AppData/Roaming') }
  const host = { ...environment.host, platform: 'win32' as const, env }
  const listing = new Library(host).state.listings.find(({ agent }) => agent === 'claude-desktop')
  return { environment, host, names: listing?.entries.map(({ name }) => name).sort() }
}

test('the relocated Windows data directory is used for skills and MCP set-up, and abandoned ones are not', () => {
  const { environment, host, names } = openWindowsHome({
    ...createSkill(`${DATA_DIRECTORY}/${ACCOUNT_SKILLS}`, 'current'),
    ...createSkill(`${PACKAGE_DIRECTORY}/${ACCOUNT_SKILLS}`, 'leftover'),
    ...createSkill(`AppData/Local/Claude-3p/${ACCOUNT_SKILLS}`, 'third-party'),
    [`${PACKAGE_DIRECTORY}/claude_desktop_config.json`]: '{}',
    [`${PACKAGE_DIRECTORY}/.user-data-left.claude_pzs8sxrjxfjjc`]: '',
    'AppData/Roaming/Claude/.user-data-left.claude_pzs8sxrjxfjjc': '',
    'AppData/Local/Claude-Data/README.txt': '',
  })
  expect(names).toEqual(['current', 'third-party'])
  expect(findClaudeDesktopConfigFile(host)).toBe(environment.path(`${DATA_DIRECTORY}/claude_desktop_config.json`))
})

test('Cowork’s plugins are read from each store, apart from leftovers and disabled ones', () => {
  const account = `${DATA_DIRECTORY}/local-agent-mode-sessions/account/org`
  const createInstallation = (name) => [{ installPath: `/sessions/x/mnt/.claude/cowork_plugins/cache/${name}` }]
  const { names } = openWindowsHome({
    [`${DATA_DIRECTORY}/rpm/a/o/manifest.json`]: JSON.stringify({ plugins: [{ id: 'plugin_1', name: 'sales' }] }),
    ...createSkill(`${DATA_DIRECTORY}/rpm/a/o/plugin_1/skills`, 'quote'),
    ...createSkill(`${DATA_DIRECTORY}/rpm/a/o/plugin_2/skills`, 'leftover'),
    [`${account}/rpm/manifest.json`]: JSON.stringify({ plugins: [{ id: 'plugin_1', name: 'sales' }] }),
    ...createSkill(`${account}/rpm/plugin_1/skills`, 'old-quote'),
    [`${account}/cowork_settings.json`]: JSON.stringify({ enabledPlugins: { 'legal@m': true, 'hr@m': false } }),
    [`${account}/cowork_plugins/installed_plugins.json`]: JSON.stringify({
      plugins: { 'legal@m': createInstallation('legal'), 'hr@m': createInstallation('hr') },
    }),
    ...createSkill(`${account}/cowork_plugins/cache/legal/skills`, 'contract'),
    ...createSkill(`${account}/cowork_plugins/cache/hr/skills`, 'hiring'),
  })
  expect(names).toEqual(['legal:contract', 'sales:quote'])
})
