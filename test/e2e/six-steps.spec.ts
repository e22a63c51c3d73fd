import { EXAMPLE_FILES } from '../../shared/examples/index.ts'
import { expect, test } from '../support/app.ts'
import { startModelServer } from '../support/model-server.ts'
import { createSkillMarkdown } from '../support/environment.ts'

const CANDLES_FILE = '.claude/skills/candle-making/SKILL.md'
const clickButton = (scope, name) => scope.getByRole('button', { name, exact: true }).click()
const createCandleSkillText = (name, summary) =>
  createSkillMarkdown(
    name,
    `${summary} Use when the user asks to make scented candles at home or to choose a candle wick.`,
  )

function writeExampleSkills(environment): number {
  environment.write({ '.claude': { folder: true }, '.codex': { folder: true } })
  environment.write(
    Object.fromEntries(Object.entries(EXAMPLE_FILES).map(([file, text]) => [`.claude/skills/${file}`, text])),
  )
  environment.write({ '.agents/skills/summarizer': { link: '.claude/skills/summarizer' } })
  return Object.keys(EXAMPLE_FILES).filter((file) => file.endsWith('/SKILL.md')).length
}

test('find, watch, check, compare, edit and restore, and test', async ({ environment, launch }) => {
  test.slow()
  const skillCount = writeExampleSkills(environment)
  // Prevents detection of any agent executable on the host's PATH.
  environment.env.PATH = environment.path('bin')
  const server = await startModelServer(({ request }) =>
    /wick/.test(request) ? 'candle-making' : /wax/.test(request) ? 'candle-workshop' : null,
  )
  const { page, openSkill } = await launch()
  const dialog = page.getByRole('dialog')
  const fixedText = createCandleSkillText('candle-making', 'Explains how to pour scented soy candles.')

  await test.step('find', async () => {
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Needs attention')
    await expect(page.getByText(`Found ${skillCount} skills for Claude Code`)).toBeVisible()
  })

  await test.step('watch', async () => {
    environment.write({
      [CANDLES_FILE]: `\n${fixedText}`,
      '.claude/skills/candle-workshop/SKILL.md': createCandleSkillText(
        'candle-workshop',
        'Teaches how to pour scented wax candles.',
      ),
    })
    await expect(page.getByText(`Found ${skillCount + 2} skills`)).toBeVisible()
  })

  await test.step('health', async () => {
    const card = page
      .getByRole('listitem')
      .filter({ has: page.getByRole('button', { name: 'candle-making', exact: true }) })
    await expect(card).toContainText('Claude Code')
    await clickButton(card, 'Fix…')
    await clickButton(dialog, 'Apply')
    await expect.poll(() => environment.read(CANDLES_FILE)).toBe(fixedText)
  })

  await test.step('overlaps', async () => {
    await openSkill('candle-making', 'Overview')
    await clickButton(page, 'Sort this out')
    for (const name of ['candle-making', 'candle-workshop']) {
      await expect(dialog.getByRole('region', { name }).locator('mark', { hasText: 'candle' }).first()).toBeVisible()
    }
    await page.keyboard.press('Escape')
  })

  await test.step('edit and version', async () => {
    await page.getByRole('tab', { name: 'Edit' }).click()
    await page.getByRole('textbox', { name: 'When not?' }).fill('soap')
    await clickButton(page, 'Save…')
    await expect(dialog.locator('ins')).toContainText('When not to use: soap')
    await clickButton(dialog, 'Save')
    await expect
      .poll(() => environment.read(CANDLES_FILE))
      .toBe(fixedText.replace('wick.', 'wick. When not to use: soap'))
    await page.getByRole('tab', { name: 'History' }).click()
    const versions = page.getByRole('list', { name: 'History' }).locator('> li')
    await expect(versions).toHaveCount(3)
    await versions.nth(1).getByRole('button').first().click()
    await clickButton(page, 'Restore this version')
    await clickButton(dialog, 'Restore')
    await expect(versions).toHaveCount(4)
    expect(environment.read(CANDLES_FILE)).toBe(fixedText)
  })

  await test.step('trigger test', async () => {
    await page.getByRole('tab', { name: 'Tests' }).click()
    await clickButton(page, 'Paste a list…')
    await page.getByLabel('Requests, one on each line').fill('Which wick do I need?\nHow hot should the wax be?')
    for (const name of ['Add', 'Run tests', 'OpenAI-compatible']) await clickButton(page, name)
    await page.getByRole('combobox', { name: 'Address' }).fill(server.url)
    await page.getByRole('combobox', { name: 'Model' }).focus()
    await expect(page.getByRole('combobox', { name: 'Model' })).toHaveValue('test-model')
    await page.keyboard.press('Enter')
    await clickButton(page, 'Start')
    await expect(page.getByText('1 of 2 passed')).toBeVisible()
    await expect(page.getByRole('listitem').filter({ hasText: 'How hot' })).toContainText('candle-workshop, 2 of 2')
  })
  await server.close()
})
