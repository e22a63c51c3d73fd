import { generateAgentSkills } from '../conformance/scenarios.ts'
import { expect, test, openAgentListings } from '../support/app.ts'
import { createSkillMarkdown } from '../support/environment.ts'

test('shows which descriptions exceed the listing budget, disables a skill to free space, and reflects file changes', async ({
  environment,
  launch,
}) => {
  environment.write({
    ...generateAgentSkills('claude-code', 20),
    '.claude/skills/group/deep/SKILL.md': createSkillMarkdown('deep', 'Lies too deep.'),
    'site/.claude/skills/deploy/SKILL.md': createSkillMarkdown('deploy', 'Deploys the site.'),
  })
  const { page, invokeRequest, pickInDialogs } = await launch()
  await openAgentListings(page)
  const claudeRegion = page.getByRole('region', { name: 'Claude Code' })
  await expect(claudeRegion).toContainText('Tested against Claude Code')
  await expect(claudeRegion).toContainText('20 skills, each with its description')

  await claudeRegion.getByRole('button', { name: /Model that you use/ }).click()
  await page.getByRole('option', { name: 'Haiku 4.5 (200K)' }).click()
  await expect(claudeRegion).toContainText('17 of 20 skills lose their description')
  await expect(claudeRegion.getByRole('img', { name: /room for 8,000 characters/ })).toBeVisible()
  await expect(page.getByRole('option', { name: /Claude Code/ })).toContainText('Out of room')

  const rows = claudeRegion.locator('.agent-rows > li')
  await expect(rows).toHaveCount(15)
  await claudeRegion.getByRole('button', { name: 'Show more (5)' }).click()
  await expect(rows).toHaveCount(20)
  await claudeRegion.getByRole('searchbox').fill(' S00')
  await expect(rows).toHaveCount(10)
  await claudeRegion.getByRole('button', { name: 'Turn off s000 in Claude Code' }).click()
  await expect(claudeRegion).toContainText('16 of 19 skills lose their description')
  expect(JSON.parse(environment.read('.claude/settings.json'))).toEqual({ skillOverrides: { s000: 'off' } })

  await claudeRegion.getByRole('radio', { name: 'Left out (2)' }).click()
  await expect(claudeRegion).toContainText('too many folders deep')
  await claudeRegion.getByRole('button', { name: 'Turn on s000 in Claude Code' }).click()
  await expect(claudeRegion.getByRole('radio', { name: 'Left out (1)' })).toBeVisible()

  await pickInDialogs(environment.path('site'))
  await invokeRequest('addDirectory', { kind: 'project' })
  await claudeRegion.getByRole('button', { name: /Working in/ }).click()
  await page.getByRole('option', { name: /site/ }).click()
  await claudeRegion.getByRole('radio', { name: 'What the model sees' }).click()
  await expect(claudeRegion.locator('pre')).toContainText('- s019\n- deploy: Deploys the site.')

  environment.write({
    '.agents/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Takes notes.'),
    '.codex/config.toml': '',
  })
  await page.getByRole('option', { name: /Codex/ }).click()
  const codexRegion = page.getByRole('region', { name: 'Codex' })
  await expect(codexRegion).toContainText('only the name of your skill')
  await codexRegion.getByRole('radio', { name: 'Folders' }).click()
  await expect(codexRegion.getByRole('listitem').filter({ hasText: /^~.\.agents.skills/ })).toContainText('1 skill')
})

test('previews the tested agents when no agent is installed', async ({ environment, launch }) => {
  environment.write({ '.agents/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Takes notes.') })
  const { page } = await launch()
  await openAgentListings(page)
  await expect(page.getByRole('option')).toHaveCount(5)
  await expect(page.getByText('Claude Code is not on this computer')).toBeVisible()
  await page.getByRole('button', { name: 'notes', exact: true }).click()
  await expect(page.getByRole('tab', { name: 'Overview' })).toBeVisible()
})

test('flags a skill that the agent lists with the wrong description', async ({ environment, launch }) => {
  environment.write({
    '.claude/skills/meals/SKILL.md': `\n${createSkillMarkdown('meals', 'Plans meals. Use when hungry.')}`,
  })
  const { page } = await launch()
  await openAgentListings(page)
  await expect(page.getByText('shows its model the wrong description for 1 of 1')).toBeVisible()
  await expect(page.getByRole('listitem').filter({ hasText: 'meals' })).toContainText('Misreads it')
})
