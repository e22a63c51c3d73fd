import fs from 'node:fs'
import { expect, test } from '../support/app.ts'
import { createSkillMarkdown } from '../support/environment.ts'

const mealsText = createSkillMarkdown(
  'meal-planner',
  'Plans dinners for the week. Use when the user asks what to cook.',
)
const taxesText = createSkillMarkdown(
  'tax-return',
  'Fills in a yearly tax return. Use when the user mentions income tax.',
  '# Steps\n\n1. Collect every 收据.\n2. Add them up.\n3. File.\n',
)

test('with no skills, offers the examples and stores them in the data directory', async ({ environment, launch }) => {
  const { page, goTo } = await launch()
  await page.getByRole('button', { name: 'Explore the examples' }).click()
  await expect(page.getByRole('heading', { name: /^Problems/ })).toBeVisible()
  await goTo('Skills')
  await expect(page.getByText('13 skills')).toBeVisible()
  expect(fs.readdirSync(`${environment.host.dataDir}/examples`)).toHaveLength(13)
  expect(fs.readdirSync(environment.home).filter((name) => /claude|agents/.test(name))).toEqual([])
})

test('reflects file changes in a directory that did not exist at launch', async ({ environment, launch }) => {
  const { page, goTo } = await launch()
  await goTo('Skills')
  environment.write({ '.claude/skills/meal-planner/SKILL.md': mealsText })
  await expect(page.getByRole('option')).toContainText(['Plans dinners'])
  environment.write({ '.claude/skills/meal-planner/SKILL.md': mealsText.replace('dinners', 'lunches') })
  await expect(page.getByRole('option')).toContainText(['Plans lunches'])
  fs.rmSync(environment.path('.claude/skills/meal-planner'), { recursive: true })
  await expect(page.getByRole('option')).toHaveCount(0)
})

test('searches names, descriptions and instructions, and filters by agent', async ({ environment, launch }) => {
  environment.write({
    '.claude/skills/meal-planner/SKILL.md': mealsText,
    '.gemini/skills/tax-return/SKILL.md': taxesText,
  })
  const { page, goTo } = await launch()
  await goTo('Skills')
  const rows = page.getByRole('listbox', { name: 'Skills' }).getByRole('option')
  for (const [query, name] of [
    ['MEAL', 'meal-planner'],
    ['income', 'tax-return'],
    ['cook week', 'meal-planner'],
    ['收据', 'tax-return'],
  ]) {
    await page.getByRole('searchbox').fill(query)
    await expect(rows).toHaveText([new RegExp(name)])
  }
  await page.getByRole('searchbox').fill('(')
  await page.getByRole('button', { name: 'Show all skills' }).click()
  await page.getByRole('button', { name: 'All skills' }).click()
  await page.getByRole('option', { name: 'Gemini CLI' }).click()
  await expect(rows).toHaveText([/tax-return/])
})

test('persists added directories, the language and the theme', async ({ environment, launch }) => {
  environment.write({
    '.claude': { folder: true },
    'work/.claude/skills/meal-planner/SKILL.md': mealsText,
    'shelf/tax-return/SKILL.md': taxesText,
  })
  const firstLaunch = await launch()
  await firstLaunch.goTo('Settings')
  await firstLaunch.pickInDialogs(environment.path('work'))
  await firstLaunch.page.getByRole('button', { name: 'Add a project' }).click()
  await expect(firstLaunch.page.getByText('Project · 1 skill')).toBeVisible()
  await firstLaunch.pickInDialogs(environment.path('shelf'))
  await firstLaunch.page.getByRole('button', { name: 'Watch a folder' }).click()
  await firstLaunch.page.getByRole('radio', { name: 'Dark' }).click()
  await firstLaunch.page.getByRole('radio', { name: '简体中文' }).click()
  await expect(firstLaunch.page.getByRole('heading', { name: '设置' })).toBeVisible()
  await firstLaunch.app.close()

  const { page, goTo } = await launch()
  await goTo('技能')
  await expect(page.getByRole('option')).toHaveText([/tax-return/, /meal-planner/])
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark')
  await goTo('设置')
  await page.getByRole('button', { name: '不再显示' }).last().click()
  await goTo('技能')
  await expect(page.getByRole('option')).toHaveText([/meal-planner/])
  expect(environment.read('shelf/tax-return/SKILL.md')).toBe(taxesText)
})

test('starts with corrupt settings, shows a notice, and quarantines the file', async ({ environment, launch }) => {
  environment.write({ '../data/settings.json': '{"version": 1, "lang' })
  const { page } = await launch()
  await expect(page.getByText('settings.json was damaged')).toBeVisible()
  expect(
    fs.readdirSync(environment.host.dataDir).filter((name) => name.startsWith('settings.json.damaged')),
  ).toHaveLength(1)
})

test('a long list is virtualized, and off-screen rows are reachable by keyboard and by navigation', async ({
  environment,
  launch,
}) => {
  for (let i = 1; i <= 300; i++) {
    const text = createSkillMarkdown(`task-${i}`, `Does task ${i}. Use when the user asks for it.`)
    environment.write({ [`.claude/skills/task-${i}/SKILL.md`]: text })
  }
  const { page, goTo } = await launch()
  await goTo('Skills')
  const selectedOption = page.getByRole('option', { selected: true })
  await page.getByRole('option').first().click()
  expect(await page.getByRole('option').count()).toBeLessThan(40)
  await page.keyboard.press('End')
  await expect(selectedOption).toHaveAttribute('aria-posinset', '300')
  await expect(selectedOption).toBeInViewport()
  await page.keyboard.press('PageUp')
  await expect(selectedOption).toHaveAttribute('aria-posinset', /^2[89]\d$/)
  await page.keyboard.type('task-150')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('task-150')

  await goTo('Needs attention')
  await goTo('Skills')
  await expect(selectedOption).toBeInViewport()
  await expect(page.getByRole('option').filter({ hasText: 'task-149' })).toBeInViewport()
})
