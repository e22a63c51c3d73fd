import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from '../support/app.ts'
import { createOverlapFixture } from '../support/overlap-fixtures.ts'
import { submitReview } from '../support/review.ts'
import { createSkillMarkdown } from '../support/environment.ts'

const MEALS_FILE = '.claude/skills/meal-planner/SKILL.md'
const mealsText = createSkillMarkdown('meal-planner', 'Plans dinners for a week. Use when the user asks what to cook.')

test.beforeEach(async ({ environment, launch }) => {
  environment.write({ [MEALS_FILE]: `# Title\n${mealsText}`, ...createOverlapFixture() })
  const { app, page, invokeRequest } = await launch()
  await submitReview(invokeRequest)
  await page.getByRole('button', { name: 'Sort this out' }).first().waitFor()
  await app.close()
  environment.write({ [MEALS_FILE]: mealsText })
})

test('launch shows the cached view with a scanning indicator, and then the current state on disk', async ({
  environment,
  launch,
}) => {
  test.skip(process.platform === 'win32', 'The disk is held up with a named pipe.')
  const settingsPath = path.join(environment.host.dataDir, 'settings.json')
  fs.rmSync(settingsPath, { force: true })
  execFileSync('mkfifo', [settingsPath])
  const { app, page, invokeRequest, goTo } = await launch({ waitsForScan: false, size: null })
  const card = page.locator('.finding').filter({ hasText: 'meal-planner' })
  await expect(card).toBeVisible()
  await expect(page.getByRole('button', { name: 'Sort this out' }).first()).toBeVisible()
  await expect(page.getByText('Looking for changes…')).toHaveCSS('opacity', '1')

  const initialHeight = await page.evaluate(() => innerHeight)
  await app.evaluate(({ Menu }) => {
    Menu.prototype.popup = function () {
      Object.assign(globalThis, { contextMenuLabels: this.items.map(({ label }) => label) })
    }
  })
  await goTo('Skills')
  await page.getByRole('searchbox').click({ button: 'right' })
  await expect.poll(() => app.evaluate(() => (globalThis as any).contextMenuLabels)).toContain('Paste')
  await goTo('Needs attention')

  const defaults = { language: 'system', theme: 'system', showExamples: false, systemNotices: false }
  await fs.promises.writeFile(
    settingsPath,
    JSON.stringify({ version: 1, ...defaults, projects: [], folders: [], dismissed: [] }),
  )
  fs.rmSync(settingsPath)
  await expect(card).toBeHidden()
  await expect(page.getByText('Looking for changes…')).toBeHidden()
  await invokeRequest('setPreferences', {})
  expect(await page.evaluate(() => innerHeight), 'the menus leave the page in place').toBe(initialHeight)
})

test('a corrupt view cache is quarantined, with a notice', async ({ environment, launch }) => {
  const cacheDirectory = path.join(environment.host.dataDir, 'cache')
  const corruptText = fs.readFileSync(`${cacheDirectory}/view-1.json`, 'utf8').replace('meal-planner', 'meal-plonner')
  fs.writeFileSync(`${cacheDirectory}/view-1.json`, corruptText)
  const { page } = await launch()
  await expect(page.getByRole('status').filter({ hasText: 'view-1.json' })).toBeVisible()
  await expect(page.getByText('Found 5 skills')).toBeVisible()
  const quarantinedNames = fs.readdirSync(cacheDirectory).filter((name) => name.startsWith('view-1.json.damaged'))
  expect(quarantinedNames.map((name) => fs.readFileSync(path.join(cacheDirectory, name), 'utf8'))).toEqual([
    corruptText,
  ])
})
