import fs from 'node:fs'
import { startModelServer } from '../support/model-server.ts'
import { expect, test } from '../support/app.ts'
import { createSkillMarkdown } from '../support/environment.ts'

test('the renderer has no Node APIs, no network access, and cannot navigate or open windows', async ({ launch }) => {
  const server = await startModelServer(() => null)
  const { app, page } = await launch()
  const initialUrl = page.url()

  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  )
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false })
  expect(await page.evaluate(() => [typeof require, typeof process, Object.keys(window.skillDesk)])).toEqual([
    'undefined',
    'undefined',
    ['getLastView', 'invokeRequest', 'addListener'],
  ])
  const violatedDirective = await page.evaluate(async (url) => {
    const violation = new Promise((resolve) =>
      document.addEventListener('securitypolicyviolation', (event) => resolve(event.violatedDirective)),
    )
    await fetch(url, { mode: 'no-cors' }).catch(() => {})
    return violation
  }, server.url)
  expect(violatedDirective).toBe('connect-src')
  expect(await page.evaluate((url) => window.open(url), server.url)).toBeNull()
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied')
  await page.evaluate((url) => void (location.href = url), server.url)
  expect(await page.evaluate(() => location.href)).toBe(initialUrl)
  expect(app.windows()).toHaveLength(1)
  await server.close()
})

test('requests that violate the IPC contract are rejected', async ({ launch }) => {
  const { invokeRequest } = await launch()
  const badRequestResponse = { ok: false, reason: { id: 'error.badRequest' } }
  expect(await invokeRequest('constructor')).toEqual(badRequestResponse)
  expect(await invokeRequest('revealSkill', { skillId: '../../x' })).toEqual(badRequestResponse)
  expect(await invokeRequest('addDirectory', { kind: 'custom', path: '/' })).toEqual(badRequestResponse)
  expect(await invokeRequest('openWebLink', { url: 'file:///x' })).toEqual(badRequestResponse)
})

test('front matter is never executed, and markup in a skill is rendered as text', async ({ environment, launch }) => {
  const markerFile = environment.path('ran')
  const markup = '<img src=x onerror="document.title=1"> <b>Plans</b> meals'
  environment.write({
    '.config/opencode/skills/code/SKILL.md': `---js\n{ name: require('fs').writeFileSync(${JSON.stringify(markerFile)}, '') }\n---\nBody\n`,
    '.config/opencode/skills/markup/SKILL.md': createSkillMarkdown('markup', markup),
  })
  const { page, openSkill } = await launch()
  await openSkill('code')
  await expect(page.getByRole('tabpanel')).toContainText('OpenCode')
  await openSkill('markup')
  await expect(page.getByRole('tabpanel')).toContainText(markup)
  expect(await page.locator('main img, main b').count()).toBe(0)
  expect(fs.existsSync(markerFile)).toBe(false)
})
