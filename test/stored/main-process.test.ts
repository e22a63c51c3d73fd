import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createReleasedEnvironment, FIXTURE_DIRECTORY, readJson } from './fixture.ts'

// Only the main process reads these two files, so Electron is mocked.
const electron = vi.hoisted(() => ({
  app: { getAppPath: vi.fn() },
  BrowserWindow: { getAllWindows: () => [] },
  dialog: { showMessageBox: vi.fn() },
  screen: { getAllDisplays: () => [{ workArea: { x: 0, y: 0, width: 4000, height: 4000 } }] },
}))
vi.mock('electron', () => electron)
vi.mock('electron-updater', () => ({ default: {} }))

/** Returns the data directory, and the released contents of `file` without its format version. */
function setUpFile(file) {
  const environment = createReleasedEnvironment()
  const { version: _formatVersion, ...expected } = readJson(FIXTURE_DIRECTORY, 'data', file)
  return { environment, dataDirectory: environment.host.dataDir, expected }
}

test('window.json loads without data loss, and is rewritten with its released keys', async () => {
  const { dataDirectory, expected } = setUpFile('window.json')
  const { openWindowWithSavedBounds } = await import('../../electron/app/window-bounds.ts')
  const window: any = { on: vi.fn(), getNormalBounds: () => expected.bounds, isMaximized: () => true }
  const createWindow = vi.fn(() => window)
  openWindowWithSavedBounds(dataDirectory, createWindow)
  expect(createWindow).toHaveBeenCalledWith(expected.bounds)
  window.on.mock.calls.find(([eventName]) => eventName === 'close')[1]()
  expect(readJson(dataDirectory, 'window.json')).toMatchObject({ ...expected, isMaximized: true })
})

test('app-updates.json loads without data loss, and is rewritten with its released keys', async () => {
  const { environment, dataDirectory, expected } = setUpFile('app-updates.json')
  for (const name of ['HOME', 'USERPROFILE', 'SKILLDESK_DATA_DIR']) vi.stubEnv(name, environment.env[name])
  const errorLog = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => {
    vi.unstubAllEnvs()
    errorLog.mockRestore()
  })
  fs.writeFileSync(path.join(environment.base, 'package.json'), '{"releases": {"url": "https://releases.invalid"}}')
  electron.app.getAppPath.mockReturnValue(environment.base)
  electron.dialog.showMessageBox.mockResolvedValue({ response: 0, checkboxChecked: false })
  const { appUpdateService } = await import('../../electron/app/updates.ts')
  await appUpdateService.checkOnRequest(String)
  expect(expected).toEqual({ checksAtLaunch: true })
  expect(electron.dialog.showMessageBox.mock.calls[0][0]).toMatchObject({ checkboxChecked: true })
  expect(readJson(dataDirectory, 'app-updates.json')).toMatchObject({ checksAtLaunch: false })
})
