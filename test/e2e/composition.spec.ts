import { expect, test } from '../support/app.ts'
import { createClashFixture, createClashReply, createSkillFile } from '../support/clashes.ts'

const getButton = (scope, name) => scope.getByRole('button', { name, exact: true })

test('a pasted review finds a clash and a leader is saved; a skill is split, and merged again', async ({
  environment,
  launch,
}) => {
  const longBody = `# Office\n\nBe polite.\n\n## Email\n\nGreet first.\n\n## Examples\n\n${'- One more sample line.\n'.repeat(520)}`
  environment.write({ ...createClashFixture(), ...createSkillFile('office', longBody) })
  const { page, openSkill } = await launch()
  const dialog = page.getByRole('dialog').last()
  const readSkill = (name) => environment.read(`.claude/skills/${name}/SKILL.md`)
  const applyPreview = () => dialog.getByRole('button', { name: /^Apply/ }).click()
  async function selectOption(label, option) {
    await dialog.getByRole('button', { name: label }).click()
    await page.getByRole('option', { name: option, exact: true }).click()
  }

  await openSkill('report', 'Overview')
  await getButton(page, 'Look for clashes').click()
  await getButton(dialog, 'Copy and paste').click()
  await dialog.locator('summary').click()
  const prompt = await dialog.getByRole('textbox', { name: 'Read the prompt' }).inputValue()
  await dialog.getByRole('textbox', { name: /Paste the whole reply/ }).fill(createClashReply(prompt))
  await getButton(dialog, 'Use this reply').click()
  const section = page.getByRole('region', { name: 'Working together' })
  await expect(section).toContainText('Reply with **JSON only**.')
  await getButton(section, 'Let style lead').click()
  await applyPreview()
  await expect(section).toContainText('style leads. Saved, not tested.')
  expect(readSkill('report')).toContain('follow `style`.')

  await openSkill('office', 'Overview')
  await page.locator('summary', { hasText: /tip/i }).click()
  await getButton(page, 'Split this skill…').click()
  await selectOption(/Email/, 'To a new skill')
  await getButton(dialog, 'Preview the change').click()
  await expect(dialog.getByRole('alert')).toContainText('Say what email does')
  await dialog.getByRole('textbox', { name: /What email does/ }).fill('Writes email.')
  await getButton(dialog, 'Preview the change').click()
  await applyPreview()
  await expect(page.getByRole('dialog')).toHaveCount(0)
  expect(readSkill('email')).toContain('Greet first.')
  expect(readSkill('office')).toContain('(references/examples.md)')

  await openSkill('office', 'Edit')
  await getButton(page, 'Improve').click()
  await page.getByRole('menuitem', { name: /^Merge/ }).click()
  await selectOption(/Merge office with/, 'email')
  await expect(dialog.getByRole('textbox')).toHaveValue(/Writes email\.$/)
  await getButton(dialog, 'Preview the change').click()
  await applyPreview()
  await expect(page.getByRole('dialog')).toHaveCount(0)
  expect(readSkill('office')).toContain('Greet first.')
})
