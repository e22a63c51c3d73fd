import fs from 'node:fs'
import { expect, test } from '../support/app.ts'
import { createSkillFixture } from '../support/overlap-fixtures.ts'
import { submitReview } from '../support/review.ts'

const SKILLS = {
  candle: { guide: 'Explains wax and wicks.', helper: 'Prices handmade goods for a market stall.' },
  bicycle: { guide: 'Compares frames and gears.', helper: 'Writes a classified advertisement.' },
}

test('the dialog starts with the differences, and an answer opens the next card', async ({ environment, launch }) => {
  for (const [topic, { guide, helper }] of Object.entries(SKILLS)) {
    environment.write({
      ...createSkillFixture('.claude/skills', `${topic}-guide`, `${guide} Use when asked to buy a ${topic}.`),
      ...createSkillFixture('.claude/skills', `${topic}-helper`, `${helper} Use when asked to sell a ${topic}.`),
    })
  }
  const { page, invokeRequest } = await launch()
  await submitReview(
    invokeRequest,
    Object.keys(SKILLS).map((topic) => ({
      a: `${topic}-guide`,
      b: `${topic}-helper`,
      request: `Value a ${topic}`,
      reason: 'One buys, the other sells.',
    })),
  )
  const dialog = page.getByRole('dialog')
  const cardButtons = page.getByRole('button', { name: 'Sort this out' })
  await expect(cardButtons).toHaveCount(2)
  await cardButtons.first().click()
  const differences = dialog.getByRole('definition')
  await expect(differences.filter({ hasText: 'Sell a' })).toHaveCount(1)
  const nextTopic = (await dialog.innerText()).includes('candle') ? 'bicycle' : 'candle'
  await dialog.getByRole('button', { name: 'They are different jobs' }).click()

  await expect(differences.filter({ hasText: `Buy a ${nextTopic}` })).toHaveCount(1)
  await dialog.getByRole('button', { name: 'Keep one' }).click()
  await page.getByRole('menuitem', { name: `${nextTopic}-guide` }).click()
  await dialog.getByRole('button', { name: 'Move the other to the trash' }).click()
  await expect(dialog).toHaveCount(0)
  expect(fs.existsSync(environment.path(`.claude/skills/${nextTopic}-helper`))).toBe(false)
})

test('an author’s opposing sentence blocks the answer until its deletion is accepted', async ({
  environment,
  launch,
}) => {
  const sentence = 'For requests like "Write a report", use reports instead.'
  environment.write({
    ...createSkillFixture('.claude/skills', 'letters', `Writes a letter or a report. ${sentence}`),
    ...createSkillFixture('.claude/skills', 'reports', 'Prepares a quarterly report.'),
  })
  const { page, invokeRequest } = await launch()
  await submitReview(invokeRequest, [{ a: 'letters', b: 'reports', request: 'Write a report', reason: 'Both do.' }])
  const dialog = page.getByRole('dialog')
  await page.getByRole('button', { name: 'Sort this out' }).click()
  await dialog.getByRole('button', { name: 'letters', exact: true }).click()
  await expect(dialog).toContainText('would send the request in a circle')
  await expect(dialog.getByRole('button', { name: 'Apply' })).toBeDisabled()
  await dialog.getByRole('button', { name: 'Delete that sentence' }).click()
  await expect(dialog.locator('del')).toContainText('use reports instead')
  await dialog.getByRole('button', { name: 'Apply' }).click()
  await expect(dialog).toContainText('Saved, not tested yet')
  expect(environment.read('.claude/skills/letters/SKILL.md')).not.toContain('use reports instead')
})
