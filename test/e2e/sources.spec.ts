import { expect, test } from '../support/app.ts'
import { createPluginFiles } from '../support/claude-plugin.ts'
import { createSkillMarkdown } from '../support/environment.ts'

test('skills are grouped by source, linked, switched together, and their overwritten edits are reapplied', async ({
  environment,
  launch,
}) => {
  const pdfFile = '.claude/skills/pdf/SKILL.md'
  const [pdfText, menusText] = [
    createSkillMarkdown('pdf', 'Fills in forms.'),
    createSkillMarkdown('menus', 'Plans dinners.'),
  ]
  environment.write({
    [pdfFile]: pdfText,
    '.claude/skills/menus/SKILL.md': menusText,
    '.codex/skills/pdf/SKILL.md': createSkillMarkdown('pdf', 'Plots probability densities.', 'Draw the curve.\n'),
    'kit/pdf/SKILL.md': pdfText,
    'kit/menus/SKILL.md': menusText,
  })
  const { page, goTo, pickInDialogs } = await launch({ size: [900, 560] })
  const clickButton = (name) => page.getByRole('button', { name, exact: true }).click()
  const options = page.getByRole('option')
  await goTo(/^Skills/)

  await test.step('link the matching skills of a group', async () => {
    await pickInDialogs(environment.path('kit'))
    await clickButton('More for No known source')
    await page.getByRole('menuitem', { name: 'Link a source…' }).click()
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /folder/ })
      .click()
    await clickButton('Link')
    await expect(options).toHaveText([/^pdf \(~.\.codex.skills\)/, /^menus/, /^pdf \(kit\)/])
  })

  await test.step('the toast is below the screen', async () => {
    const [toastBox, screenBox] = await Promise.all(
      ['.toast', '.skills-screen'].map((selector) => page.locator(selector).boundingBox()),
    )
    expect(screenBox.y + screenBox.height).toBeLessThanOrEqual(toastBox.y + 1)
  })

  await test.step('disable and collapse the source', async () => {
    const header = page.getByRole('group', { name: 'kit', exact: true })
    await header.getByRole('button', { name: 'On or off…' }).click()
    const claudeRow = page.getByRole('listitem', { name: 'Claude Code' })
    await expect(claudeRow).toContainText('2 of 2 on')
    await claudeRow.getByRole('button', { name: 'Turn all off…' }).click()
    await expect(page.getByText('1 file is added')).toBeVisible()
    await expect(page.getByRole('group', { name: 'settings.json' })).toBeHidden()
    await clickButton('Apply')
    await expect(page.getByRole('dialog')).toHaveCount(0)
    expect(JSON.parse(environment.read('.claude/settings.json')).skillOverrides).toEqual({ menus: 'off', pdf: 'off' })
    await header.getByRole('button', { expanded: true }).click()
    await expect(options).toHaveCount(1)
    await header.getByRole('button', { name: /^kit/ }).click()
  })

  await test.step('reapply an edit after a reinstall', async () => {
    await options.filter({ hasText: 'pdf (kit)' }).click()
    await page.getByRole('tab', { name: 'Edit' }).click()
    await page.getByRole('textbox', { name: 'When should the AI use this?' }).fill('Completes tax returns.')
    await page.keyboard.press('ControlOrMeta+s')
    await page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click()
    await expect(page.getByRole('dialog')).toHaveCount(0)
    await options.filter({ hasText: 'menus' }).click()
    environment.write({ [pdfFile]: `${pdfText}4. Sign it.\n` })
    await clickButton('1 skill lost your edits')
    await clickButton('Reapply my edits…')
    await clickButton('Reapply')
    await expect(page.getByText('your edits').and(page.locator('.banner *'))).toHaveCount(0)
    await expect.poll(() => environment.read(pdfFile)).toMatch(/Completes tax returns[^]*4\. Sign it/)
  })
})

test('a Claude Code plugin is disabled as a whole, and enabled again', async ({ environment, launch }) => {
  environment.write({
    '.claude/skills/menus/SKILL.md': createSkillMarkdown('menus', 'Plans dinners.'),
    ...createPluginFiles(environment, [{ skills: ['skills/rota', 'skills/payroll'] }]),
  })
  const { page, goTo } = await launch()
  const clickButton = (name) => page.getByRole('button', { name, exact: true }).click()
  await goTo(/^Skills/)
  await page.getByRole('group', { name: 'Plugin: kit' }).getByRole('button', { name: 'On or off…' }).click()
  await clickButton('Turn all off…')
  await expect(page.getByRole('dialog')).toContainText('commands, hooks and servers')
  await clickButton('Apply')
  await expect(page.getByRole('option')).toHaveCount(1)
  expect(JSON.parse(environment.read('.claude/settings.json')).enabledPlugins).toEqual({ 'kit@shop': false })
  await clickButton('1 plugin is turned off')
  await clickButton('Turn on…')
  await clickButton('Apply')
  await expect(page.getByRole('option')).toHaveCount(3)
})
