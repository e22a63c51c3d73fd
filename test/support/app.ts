import type { ChildProcess } from 'node:child_process'
import path from 'node:path'
import { _electron, test as base, expect, type ElectronApplication } from '@playwright/test'
import { createTestEnvironment } from './environment.ts'

const PROJECT_DIRECTORY = path.resolve(import.meta.dirname, '../..')
const SHUTDOWN_TIMEOUT_MS = 20_000

/**
 * Quits `app` unless it has already exited. Rejects unless `childProcess` exits with code 0 within
 * `SHUTDOWN_TIMEOUT_MS`, after which it is killed.
 */
async function closeApp(app: ElectronApplication, childProcess: ChildProcess) {
  const getExitStatus = () => childProcess.exitCode ?? childProcess.signalCode ?? 'still running'
  const closePromise = getExitStatus() === 'still running' ? app.close() : undefined
  try {
    await Promise.all([
      closePromise,
      expect
        .poll(getExitStatus, { message: 'exit status of the app', intervals: [50], timeout: SHUTDOWN_TIMEOUT_MS })
        .toBe(0),
    ])
  } finally {
    childProcess.kill('SIGKILL')
  }
}

/** Launches the built app in Electron, in a test environment. */
export async function launchApp(
  environment,
  {
    env = {},
    args = [] as string[],
    project = PROJECT_DIRECTORY,
    size = [1280, 820],
    waitsForScan = true,
    executablePath = undefined as string | undefined,
  } = {},
) {
  const app = await _electron.launch({
    args: [project, ...args],
    env: { ...environment.env, ...env },
    colorScheme: null,
    executablePath,
  })
  // `app.process()` throws once the app is closed.
  const childProcess = app.process()
  let isKilled = false
  const page = await app.firstWindow()
  const errors: string[] = []
  page.on('pageerror', (error) => errors.push(error.message))
  const resize = (contentSize) =>
    app.evaluate(
      ({ BrowserWindow }, [width, height]) => BrowserWindow.getAllWindows()[0].setContentSize(width, height),
      contentSize,
    )
  if (size) await resize(size)
  const sidebar = page.getByRole('navigation')
  await sidebar.waitFor()
  if (waitsForScan) {
    await page.locator('main[aria-busy=false]').waitFor()
    // The response to an `evaluate` can be lost while the main process loads its menus, so this call is retried.
    const countMenus = () => app.evaluate(({ Menu }) => Menu.getApplicationMenu().items.length).catch(() => 0)
    await expect.poll(countMenus, { intervals: [50], timeout: 60_000 }).toBeGreaterThan(2)
  }
  const goTo = (screen) => sidebar.getByRole('button', { name: screen }).click()

  return {
    app,
    page,
    errors,
    resize,
    goTo,
    close: async () => (isKilled ? undefined : closeApp(app, childProcess)),
    /** Simulates a crash with SIGKILL, which exempts the app from the check of its exit code. */
    async kill() {
      isKilled = true
      process.kill(await app.evaluate(() => process.pid), 'SIGKILL')
    },
    /**
     * Sends an IPC request from the renderer, for example `setPreferences` with `{ language: 'zh', theme: 'dark' }`.
     */
    invokeRequest: (name, input = {}) =>
      page.evaluate(
        ([requestName, requestInput]) => (window as any).skillDesk.invokeRequest(requestName, requestInput),
        [name, input],
      ),
    /** Works in either language. `tab` is the tab's label. */
    async openSkill(name, tab?) {
      await goTo(/^(Skills|技能)/)
      await page.getByRole('searchbox').first().fill(name)
      await page
        .getByRole('option')
        .filter({ has: page.getByText(name, { exact: true }) })
        .first()
        .click()
      if (tab) await page.getByRole('tab', { name: tab }).click()
    },
    /** Stubs the native file dialogs, which Playwright cannot control, to return `filePaths`. */
    pickInDialogs: (...filePaths) =>
      app.evaluate(({ dialog }, paths) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: paths })
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: paths[0] })
      }, filePaths),
  }
}

/** Opens the view of the Agents screen that shows each agent's listing. Works in either language. */
export async function openAgentListings(page) {
  await page
    .getByRole('navigation')
    .getByRole('button', { name: /^(Agents|智能体)/ })
    .click()
  await page.getByRole('radio', { name: /^(What each agent sees|各智能体看到什么)/ }).click()
}

/** Provides an empty test environment. Populate it with its `write` method, then call `await launch()`. */
export const test = base.extend<{ environment: any; launch: (options?: any) => ReturnType<typeof launchApp> }>({
  environment: async ({}, use) => {
    const environment = createTestEnvironment()
    await use(environment)
    environment.remove()
  },
  launch: async ({ environment }, use) => {
    const launchedApps: any[] = []
    await use(async (options) => {
      launchedApps.push(await launchApp(environment, options))
      return launchedApps.at(-1)
    })
    // Includes the apps that the test closed itself, so that their exit codes are checked too.
    const shutdownResults = await Promise.allSettled(launchedApps.map(({ close }) => close()))
    for (const result of shutdownResults) if (result.status === 'rejected') throw result.reason
    expect(launchedApps.flatMap(({ errors }) => errors)).toEqual([])
  },
})

export { expect }
