import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from '../support/app.ts'
import { createOverlapFixture } from '../support/overlap-fixtures.ts'
import { writeTree } from '../support/environment.ts'

const CORRUPT_JSON = '{"version": 1, "cut sho\0\0\0'

const listDataFiles = (directory) =>
  fs
    .readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((file) => !file.startsWith(`window${path.sep}`) && fs.statSync(path.join(directory, file)).isFile())

test('the window opens with the bounds that release 0.1.0 stored', async ({ environment, launch }) => {
  const windowStateJson = fs.readFileSync(path.resolve(import.meta.dirname, '../stored/0.1.0/data/window.json'), 'utf8')
  writeTree(environment.host.dataDir, { 'window.json': windowStateJson })
  const { app } = await launch({ size: null })
  const bounds = await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getNormalBounds())
  expect(bounds).toEqual(JSON.parse(windowStateJson).bounds)
})

test('with every stored file corrupt, the app starts, reports each file and quarantines it', async ({
  environment,
  launch,
}) => {
  const { dataDir } = environment.host
  environment.write(createOverlapFixture())
  async function visitAllScreens({ page, goTo, openSkill }) {
    await goTo('Map')
    await expect(page.locator('[data-skill]').first()).toBeVisible()
    for (const screen of ['Tests', 'Agents', 'Recently deleted', 'Settings']) {
      await goTo(screen)
      await expect(page.locator('.loading')).toHaveCount(0)
    }
    await openSkill('summarizer', 'Overview')
    await page.getByRole('tab', { name: 'History' }).click()
    await expect(page.getByRole('list', { name: 'History' })).toBeVisible()
  }
  const firstLaunch = await launch()
  await visitAllScreens(firstLaunch)
  await firstLaunch.app.close()
  const [key] = fs.readdirSync(path.join(dataDir, 'history/skills'))
  const unwrittenFileNames = [
    'settings',
    'models',
    'tests/suites',
    'tests/results',
    'either-is-fine',
    'sharing',
    'usage',
    'history/keys',
    `drafts/${key}`,
  ]
  const files = new Set([
    ...listDataFiles(dataDir),
    ...unwrittenFileNames.map((name) => path.normalize(`${name}.json`)),
  ])
  writeTree(dataDir, Object.fromEntries([...files].map((file) => [file, `${CORRUPT_JSON}${file}`])))

  const secondLaunch = await launch()
  await visitAllScreens(secondLaunch)
  for (const file of files) {
    if (!/^history.(objects|skills)/.test(file))
      await expect(secondLaunch.page.getByText(`${path.basename(file)} was damaged`)).toBeAttached()
  }
  await expect(secondLaunch.page.getByText('1 version is damaged')).toBeInViewport()
  await expect(secondLaunch.page.getByText('Something went wrong')).toHaveCount(0)
  await secondLaunch.app.close()
  const fileContents = listDataFiles(dataDir).map((file) => fs.readFileSync(path.join(dataDir, file), 'utf8'))
  // History regenerates objects from the skill's files, and rewrites the last-seen record in `seen.json`.
  const isRegenerated = (file) => /^history.objects|seen\.json$/.test(file)
  expect([...files].filter((file) => !isRegenerated(file) && !fileContents.includes(`${CORRUPT_JSON}${file}`))).toEqual(
    [],
  )
})
