import fs from 'node:fs'
import { expect, test } from '../support/app.ts'
import { createSkillMarkdown } from '../support/environment.ts'

const createLibraryFiles = (names) =>
  Object.fromEntries(
    names.map((name) => [`.agents/skills/${name}/SKILL.md`, createSkillMarkdown(name, `Does ${name}.`)]),
  )
const AGENT_DIRECTORIES = { '.claude': { folder: true }, '.codex': { folder: true }, '.cursor': { folder: true } }
const getRowCells = (page, name) => page.getByRole('row').filter({ hasText: name }).getByRole('gridcell')
const clickDialogButton = (page, name) => page.getByRole('dialog').getByRole('button', { name, exact: true }).click()

test('the grid is virtualized, and enables a skill, disables one by moving it, and undoes by keyboard', async ({
  environment,
  launch,
}) => {
  environment.write({
    ...AGENT_DIRECTORIES,
    ...createLibraryFiles(Array.from({ length: 120 }, (_, index) => `skill-${100 + index}`)),
  })
  const { page, goTo } = await launch()
  await goTo('Agents')
  await page.getByRole('grid').focus()
  expect(await page.getByRole('row').count()).toBeLessThan(40)
  const pressKeys = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  await pressKeys('Control+End', 'ArrowRight', 'Enter')
  await expect(page.getByRole('dialog')).toContainText('Turn on skill-219 in Claude Code')
  await pressKeys('Enter')
  await expect(getRowCells(page, 'skill-219')).toHaveText(['', 'On', 'On', 'On'])

  await expect(page.getByRole('grid')).toBeFocused()
  await pressKeys('ArrowUp', 'End', 'Space')
  await expect(page.getByRole('dialog')).toContainText('This also takes skill-218 away from Codex')
  await pressKeys('Enter')
  await expect(getRowCells(page, 'skill-218')).toHaveText(['', 'Add', 'Off', 'Off'])
  await page.getByRole('button', { name: 'Undo' }).click()
  await expect(getRowCells(page, 'skill-218')).toHaveText(['', 'Add', 'On', 'On'])
})

test('selected skills are added to a set, enabled exclusively and exported', async ({ environment, launch }) => {
  environment.write({ ...AGENT_DIRECTORIES, ...createLibraryFiles(['essays', 'letters', 'taxes']) })
  const { page, goTo, pickInDialogs } = await launch()
  const chooseMenuItem = async (menu, item) => {
    await page.getByRole('button', { name: menu }).click()
    await page.getByRole('menuitem', { name: item }).click()
  }
  await goTo('Agents')
  await page.getByRole('checkbox', { name: 'Select essays' }).click()
  await page.keyboard.press('Shift+ArrowDown')
  await chooseMenuItem('2 selected', 'Sets…')
  await page.getByRole('textbox', { name: 'New sets' }).fill('Writing')
  await clickDialogButton(page, 'Save')

  await page.getByRole('radio', { name: 'Sets' }).click()
  await page.getByRole('button', { name: 'Turn on in…' }).click()
  await page.getByRole('dialog').getByText('Codex').click()
  await page.getByText('And turn off every other skill there').click()
  await clickDialogButton(page, 'Preview…')
  await clickDialogButton(page, 'Apply')
  await expect(page.getByRole('dialog')).toHaveCount(0)
  expect(environment.read('.codex/config.toml').match(/\w+(?=\/SKILL\.md)/g)).toEqual(['taxes'])

  await pickInDialogs(environment.base)
  await chooseMenuItem('More for Writing', 'Export…')
  await page.getByText('Claude’s upload: one file per skill').click()
  await clickDialogButton(page, 'Save…')
  await expect(page.getByText('Saved to')).toBeVisible()
  expect(fs.readdirSync(environment.base).filter((name) => name.endsWith('.zip'))).toEqual([
    'essays.zip',
    'letters.zip',
  ])

  await goTo(/^Skills/)
  await page.getByRole('button', { name: 'All skills' }).click()
  await page.getByRole('option', { name: 'Set: Writing' }).click()
  await expect(page.getByRole('listbox', { name: 'Skills' }).getByRole('option')).toHaveText([/essays/, /letters/])
})

test('a manual-only skill is exported unchanged for a colleague, and for Claude only after an opt-in', async ({
  environment,
  launch,
}) => {
  const text = '---\nname: deploy\ndescription: Deploys the site.\ndisable-model-invocation: true\n---\nSteps.\n'
  environment.write({ ...AGENT_DIRECTORIES, '.claude/skills/deploy/SKILL.md': text })
  const { page, goTo } = await launch()
  await goTo('Agents')
  await page.getByRole('checkbox', { name: 'Select deploy' }).click()
  await page.getByRole('button', { name: '1 selected' }).click()
  await page.getByRole('menuitem', { name: 'Export' }).click()
  const saveButton = page.getByRole('button', { name: 'Save…' })
  await expect(page.getByRole('radio', { name: /^A colleague/ })).toBeChecked()
  await expect(saveButton).toBeEnabled()
  await page.getByText('Claude’s upload: adjusted').click()
  await expect(page.getByRole('dialog')).toContainText('Claude could start it on its own')
  await expect(saveButton).toBeDisabled()
  await page.getByText('let Claude start it on its own').click()
  await expect(saveButton).toBeEnabled()
})

test('the export dialog paginates a long list of skills', async ({ environment, launch }) => {
  environment.write({
    ...AGENT_DIRECTORIES,
    ...createLibraryFiles(Array.from({ length: 60 }, (_, index) => `skill-${index}`)),
  })
  const { page, goTo } = await launch()
  await goTo('Agents')
  await page.getByRole('grid').press('Control+a')
  await page.getByRole('button', { name: '60 selected' }).click()
  await page.getByRole('menuitem', { name: 'Export' }).click()
  const rows = page.getByRole('dialog').getByText(/^skill-\d+$/)
  await expect(rows).toHaveCount(50)
  await page.getByRole('button', { name: 'Show more (10)' }).click()
  await expect(rows).toHaveCount(60)
})
