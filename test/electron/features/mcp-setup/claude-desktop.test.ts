import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { getAppDataDirectory } from '../../../../electron/platform/host-environment.ts'
import { findClaudeDesktopConfigFile } from '../../../../electron/features/mcp-setup/claude-desktop.ts'
import { createTestBackend } from '../../../support/backend.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

function createFixture(text) {
  const environment = createTemporaryEnvironment()
  const file = path.relative(
    environment.home,
    path.join(getAppDataDirectory(environment.host), 'Claude/claude_desktop_config.json'),
  )
  environment.write(text === undefined ? { [path.dirname(file)]: { folder: true } } : { [file]: text })
  const app = createTestBackend(environment)
  onTestFinished(app.close)
  const getSetupState = async () => (await app.invokeRequest('getMcpServerView')).claudeDesktop.state
  return { ...app, getSetupState, readConfig: () => environment.read(file) }
}

test('setup preserves the other settings, and undo or removal restores the original bytes', async () => {
  const originalConfig =
    '\uFEFF{\r\n\t"mcpServers": {\r\n\t\t"files": {"command": "npx"}\r\n\t},\r\n\t"scale": 1.0\r\n}\r\n'
  const { applyRequest, invokeRequest, getSetupState, readConfig } = createFixture(originalConfig)
  expect(await getSetupState()).toBe('unset')
  const undo = await applyRequest('previewClaudeDesktopSetup', { on: true })
  const { mcpServers } = JSON.parse((await invokeRequest('getMcpServerView')).configuration)
  expect(JSON.parse(readConfig().slice(1))).toEqual({
    mcpServers: { files: { command: 'npx' }, ...mcpServers },
    scale: 1,
  })
  expect(await getSetupState()).toBe('set')
  await undo()
  expect(readConfig()).toBe(originalConfig)
  await applyRequest('previewClaudeDesktopSetup', { on: true })
  await applyRequest('previewClaudeDesktopSetup', { on: false })
  expect(readConfig()).toBe(originalConfig)
})

test.for([
  undefined,
  '',
  '{}',
  '{"mcpServers": {}, "mcpServers": {}}',
  '{"mcpServers": {"skill-desk": {"command": "/old/place"}}}',
])('setup succeeds from the config %j', async (text) => {
  const { applyRequest, getSetupState } = createFixture(text)
  expect(await getSetupState()).toBe(text?.includes('old') ? 'outdated' : 'unset')
  await applyRequest('previewClaudeDesktopSetup', { on: true })
  expect(await getSetupState()).toBe('set')
})

test.for(['{"mcpServers": {},}', '[]', '{"mcpServers": []}'])(
  'the config %s is rejected and left unchanged',
  async (text) => {
    const { invokeRequest, readConfig } = createFixture(text)
    await expect(invokeRequest('previewClaudeDesktopSetup', { on: true })).rejects.toThrow(/unreadable|unusual/)
    expect(readConfig()).toBe(text)
  },
)

test('on Windows the packaged app’s config file takes precedence', () => {
  const packagedConfigPath = 'Local/Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json'
  const environment = createTemporaryEnvironment({
    'Roaming/Claude/claude_desktop_config.json': '{}',
    [packagedConfigPath]: '{}',
  })
  const env = { APPDATA: environment.path('Roaming'), LOCALAPPDATA: environment.path('Local') }
  expect(findClaudeDesktopConfigFile({ ...environment.host, platform: 'win32', env })).toBe(
    environment.path(packagedConfigPath),
  )
  expect(findClaudeDesktopConfigFile(environment.host)).toBeUndefined()
})
