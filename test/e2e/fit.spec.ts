import { generateAgentSkills } from '../conformance/scenarios.ts'
import { expect, test } from '../support/app.ts'

test("the inbox's budget card leads to a plan for the pinned skills, which can be undone", async ({
  environment,
  launch,
}) => {
  const settings = '{ "model": "claude-haiku-4-5" }'
  environment.write({ ...generateAgentSkills('claude-code', 60), '.claude/settings.json': settings })
  const { page } = await launch()
  await page.getByRole('button', { name: 'Make it fit…' }).click()
  const dialog = page.getByRole('dialog', { name: 'Make skills fit in Claude Code' })
  await expect(dialog).toContainText('From its settings: claude-haiku-4-5')
  await expect(dialog).toContainText('describes 60 of 60 skills in full, instead of 3')
  await expect(dialog).toContainText('tokens to every conversation')

  await dialog.getByRole('searchbox').fill('s001')
  await dialog.getByText('s001', { exact: true }).click()
  await dialog.getByRole('button', { name: /Most room/ }).click()
  await page.getByRole('option', { name: '3% of a conversation' }).click()
  await expect(dialog).toContainText('by name only (s000, s002')
  await dialog.getByRole('button', { name: 'Apply plan' }).click()
  await expect(page.getByRole('button', { name: 'Make it fit…' })).toBeHidden()
  expect(JSON.parse(environment.read('.claude/settings.json'))).toMatchObject({
    skillListingBudgetFraction: 0.03,
    skillOverrides: { s000: 'name-only' },
  })

  await page.getByRole('button', { name: 'Undo' }).click()
  await expect(page.getByRole('button', { name: 'Make it fit…' })).toBeVisible()
  expect(environment.read('.claude/settings.json')).toBe(settings)

  await page.getByRole('button', { name: 'Make it fit…' }).click()
  await page.getByRole('button', { name: 'Shorten descriptions…' }).click()
  await page.getByRole('textbox', { name: 'Shorter description of s000' }).fill('Counts words.')
  await expect(page.getByText('Not tested: it has no tests')).toBeVisible()
  await page.getByRole('button', { name: 'Preview 1 change' }).click()
  const review = page.getByRole('dialog', { name: 'Shorten 1 description' })
  await expect(review).toContainText('not confirmed by tests')
  await review.getByRole('button', { name: 'Apply' }).click()
  await expect(dialog).toContainText('instead of 4')
  expect(environment.read('.claude/skills/s000/SKILL.md')).toContain('Counts words.')
})
