import fs from 'node:fs'
import { expect, test } from '../support/app.ts'
import { createPluginFiles, getPluginDirectory } from '../support/claude-plugin.ts'
import { createSkillMarkdown } from '../support/environment.ts'

test('repairs causes outside a skill, and turns a skill on in one project', async ({ environment, launch }) => {
  const projectSettingsFile = '../shop/.claude/settings.local.json'
  environment.write({
    ...createPluginFiles(environment, [{ entries: ['./more/wine/SKILL.md'], skills: ['more/wine'] }], {
      permissions: { deny: ['Skill(meals)'] },
    }),
    '.claude/CLAUDE.md': '# Rules\n\nUse the `trip-plan` skill for journeys.\n',
    '.claude/skills/meals/SKILL.md': createSkillMarkdown('meals', 'Plans dinners. Use when asked what to cook.'),
    '.agents/skills/taxes/SKILL.md': createSkillMarkdown('taxes', 'Fills in a tax return. Use for income tax.'),
    '.claude/skills/taxes': '../../.agents/skills/taxes',
    [projectSettingsFile]: '{"skillOverrides": {"meals": "off"}}',
  })
  const { page, openSkill, pickInDialogs, invokeRequest } = await launch()
  async function applyFix(title) {
    const card = page.getByRole('listitem').filter({ hasText: title })
    await card.getByRole('button', { name: 'Review fix…' }).click()
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^Apply/ })
      .click()
    await expect(card).toHaveCount(0)
  }

  await applyFix('A link was saved as text')
  expect(fs.realpathSync(environment.path('.claude/skills/taxes'))).toBe(environment.path('.agents/skills/taxes'))
  await page.getByRole('button', { name: 'Undo' }).click()
  await expect(page.getByText('A link was saved as text')).toBeVisible()
  expect(environment.read('.claude/skills/taxes')).toBe('../../.agents/skills/taxes')

  await applyFix('Blocked by a permission rule')
  expect(JSON.parse(environment.read('.claude/settings.json')).permissions.deny).toEqual([])
  await applyFix('A mistake in its plugin')
  expect(JSON.parse(environment.read(`${getPluginDirectory()}/.claude-plugin/plugin.json`)).skills).toEqual([
    './more/wine',
  ])
  await applyFix('asks for a skill that is missing')
  expect(environment.read('.claude/CLAUDE.md')).toBe('# Rules\n\n')

  await pickInDialogs(environment.path('../shop'))
  await invokeRequest('addDirectory', { kind: 'project' })
  await openSkill('meals')
  const projectSwitch = page.getByRole('switch', { name: 'On in Claude Code, in shop' })
  await projectSwitch.press('Space')
  await expect(projectSwitch).toHaveCount(0)
  expect(JSON.parse(environment.read(projectSettingsFile)).skillOverrides).toEqual({})
})
