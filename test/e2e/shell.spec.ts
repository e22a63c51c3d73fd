import { spawnSync } from 'node:child_process'
import path from 'node:path'
import { expect, test } from '../support/app.ts'
import { createSkillMarkdown } from '../support/environment.ts'

const MEALS_FILE = '.claude/skills/meal-planner/SKILL.md'
const mealsText = createSkillMarkdown(
  'meal-planner',
  'Plans dinners for the week. Use when the user asks what to cook.',
)

async function clickApplicationMenuItem(app, label) {
  await app.evaluate(({ Menu }, expectedLabel) => {
    const items = Menu.getApplicationMenu().items.flatMap((menu) => menu.submenu.items)
    items.find((item) => item.label === expectedLabel).click()
  }, label)
}

test.beforeEach(({ environment }) => environment.write({ [MEALS_FILE]: mealsText }))

test('the command palette, the shortcuts and the menus navigate to skills and screens', async ({ launch }) => {
  const { app, page, invokeRequest } = await launch()
  const heading = page.getByRole('heading', { level: 1 })
  await page.keyboard.press('ControlOrMeta+k')
  await page.getByRole('dialog').getByRole('searchbox').pressSequentially('cook')
  await expect(page.getByRole('menuitem')).toHaveText([/meal-planner/])
  await expect(page.getByRole('menuitem')).toHaveAttribute('data-focused')
  await page.keyboard.press('Enter')
  await expect(heading).toHaveText('meal-planner')

  await page.keyboard.press('ControlOrMeta+,')
  await expect(heading).toHaveText('Settings')
  await page.keyboard.press('ControlOrMeta+f')
  await expect(page.getByRole('searchbox')).toBeFocused()

  await invokeRequest('setPreferences', { language: 'zh' })
  await clickApplicationMenuItem(app, '需要处理')
  await expect(heading).toHaveText('需要处理')
})

test('a skill’s context menu lists its actions', async ({ launch }) => {
  const { page, goTo } = await launch()
  await goTo('Skills')
  await page.getByRole('option').click({ button: 'right' })
  await page.getByRole('menuitem', { name: 'Rename' }).click()
  await expect(page.getByRole('dialog').getByRole('textbox')).toHaveValue('meal-planner')
})

test('diagnostics contain no API key, path or skill text', async ({ environment, launch }) => {
  const { app, page, invokeRequest } = await launch()
  await invokeRequest('connectModel', {
    provider: 'openai-compatible',
    address: 'not an address',
    key: 'secret-key',
    model: 'm',
  })
  await clickApplicationMenuItem(app, 'Copy diagnostics')
  await expect(page.getByText('Copied.')).toBeVisible()
  const clipboardText = await app.evaluate(({ clipboard }) => clipboard.readText())
  expect(clipboardText).toMatch(/Agents: claude-code\nSkills: 1/)
  for (const secret of ['secret-key', 'meal', 'dinners', environment.base]) expect(clipboardText).not.toContain(secret)
})

test('the window restores its last size, and a second instance exits', async ({ environment, launch }) => {
  const firstLaunch = await launch({ size: [1000, 600] })
  const getWindowSizes = (app) =>
    app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().map((window) => window.getSize()))
  await expect.poll(async () => (await getWindowSizes(firstLaunch.app))[0][0]).toBe(1000)
  const windowSizes = await getWindowSizes(firstLaunch.app)
  const electronPath = await firstLaunch.app.evaluate(() => process.execPath)
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const secondInstance = spawnSync(electronPath, [...flags, path.resolve(import.meta.dirname, '../..')], {
    env: environment.env,
    timeout: 30_000,
  })
  expect(secondInstance.status).toBe(0)
  await firstLaunch.app.close()

  const { app } = await launch({ size: null })
  expect(await getWindowSizes(app)).toEqual(windowSizes)
})

test('file watching resumes after the worker thread crashes', async ({ environment, launch }) => {
  const { app, page, invokeRequest, goTo } = await launch()
  await goTo('Skills')
  await expect(page.getByRole('option')).toHaveCount(1)
  await app.evaluate(() => {
    const { prototype } = process.getBuiltinModule('node:worker_threads').Worker
    const { postMessage } = prototype
    prototype.postMessage = function (message) {
      if (message.a?.[0] !== 'listDismissedFindings') return postMessage.call(this, message)
      prototype.postMessage = postMessage
      void this.terminate()
    }
  })
  expect(await invokeRequest('listDismissedFindings')).toMatchObject({
    ok: false,
    reason: { id: 'error.backgroundStopped' },
  })
  environment.write({ [MEALS_FILE]: mealsText.replace('dinners', 'lunches') })
  await expect(page.getByRole('option')).toContainText(['Plans lunches'])
})

test('the window reloads automatically after the renderer crashes', async ({ launch }) => {
  const { app } = await launch()
  const text = await app.evaluate(async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    await new Promise((resolve) => {
      webContents.once('did-finish-load', resolve)
      process.kill(webContents.getOSProcessId(), 'SIGKILL')
    })
    return webContents.executeJavaScript(`(async () => {
      while (!document.querySelector('h1')) await new Promise((resolve) => setTimeout(resolve, 50))
      return document.body.innerText
    })()`)
  })
  expect(text).toContain('Found 1 skill')
})

test('when enabled, shows a system notification for a skill that becomes invalid', async ({ environment, launch }) => {
  const { app, page, goTo } = await launch()
  await app.evaluate(({ BrowserWindow, Notification }) => {
    globalThis.notices = []
    BrowserWindow.getFocusedWindow = () => null
    Notification.isSupported = () => true
    Notification.prototype.show = function () {
      globalThis.notices.push(this.title)
    }
  })
  await goTo('Settings')
  await page.getByRole('switch', { name: /Tell me when/ }).press('Space')
  await expect(page.getByRole('switch', { name: /Tell me when/ })).toBeChecked()
  environment.write({ [MEALS_FILE]: `# Title\n${mealsText}` })
  await expect.poll(() => app.evaluate(() => globalThis.notices)).toEqual(['meal-planner has a problem'])
})
