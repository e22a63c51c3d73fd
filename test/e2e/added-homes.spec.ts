import path from 'node:path'
import { expect, test } from '../support/app.ts'
import { createSkillMarkdown, writeTree } from '../support/environment.ts'

test('another home directory shows its agents and skills by name, until it is removed', async ({
  environment,
  launch,
}) => {
  const home = path.join(environment.base, 'Ubuntu')
  environment.write({
    '.claude/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Takes notes. Use when asked for minutes.'),
  })
  writeTree(home, {
    '.claude/skills/trips/SKILL.md': createSkillMarkdown('trips', 'Plans trips. Use when the user travels.'),
  })
  const { page, goTo, pickInDialogs } = await launch()
  await goTo('Settings')
  await pickInDialogs(home)
  await page.getByRole('button', { name: 'Add another home folder' }).click()
  await expect(page.getByText(/Another home folder · .*Ubuntu · Claude Code · 1 skill/)).toBeVisible()
  await goTo('Agents')
  await expect(page.getByRole('columnheader', { name: 'Claude Code (Ubuntu)' })).toBeVisible()
  await goTo('Settings')
  await page.getByRole('button', { name: 'Stop showing' }).click()
  await goTo('Skills')
  await expect(page.getByRole('option')).toHaveText([/notes/])
})
