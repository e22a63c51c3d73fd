import { expect, test, openAgentListings } from '../support/app.ts'
import { writeOverBudgetClaudeFixture } from '../support/transcripts.ts'

test('the overview shows usage counts and related skills, and unused skills can be disabled and re-enabled', async ({
  environment,
  launch,
}) => {
  writeOverBudgetClaudeFixture(environment)
  environment.write({ '.claude/settings.json': '{}' })
  const { page, openSkill } = await launch()
  await openSkill('job-0')
  await expect(page.getByRole('region', { name: 'How often it is used' })).toContainText('Used 5 times')
  await page.getByRole('region', { name: 'Related skills' }).getByRole('button', { name: 'job-1' }).click()
  await expect(page.getByRole('region', { name: 'Related skills' })).toContainText('Called on byjob-0')

  await openAgentListings(page)
  await page.getByRole('button', { name: 'Choose which…' }).click()
  await page.getByRole('dialog').getByText('job-2', { exact: true }).click()
  await page.getByRole('button', { name: 'Turn off 37 skills…' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Apply' }).click()
  const readDisabledNames = () =>
    Object.keys(JSON.parse(environment.read('.claude/settings.json')).skillOverrides ?? {})
  await expect.poll(readDisabledNames).toHaveLength(37)
  expect(readDisabledNames()).not.toContain('job-2')
  await page.getByRole('button', { name: 'Undo' }).click()
  await expect.poll(() => environment.read('.claude/settings.json')).toBe('{}')
})
