import { expect, test } from '../support/app.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { createWorkbook } from '../support/workbook.ts'

test('import prompts for the meaning of an ambiguous column, and reports the number of added cases', async ({
  environment,
  launch,
}) => {
  const rows = [
    ['Request', 'Type'],
    ['Take minutes', 'A'],
    ['Sing a song', 'B'],
  ]
  environment.write({
    '.claude/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Writes minutes.'),
    'tests.xlsx': await createWorkbook({ Tests: rows }),
  })
  const { page, openSkill, pickInDialogs } = await launch()
  await pickInDialogs(environment.path('tests.xlsx'))
  await openSkill('notes', 'Tests')
  for (const expectedMessage of ['Added 2 requests.', 'No new request was added. 2 were already there.']) {
    await page.getByRole('button', { name: 'More test actions' }).click()
    await page.getByRole('menuitem', { name: 'Import a file…' }).click()
    const dialog = page.getByRole('dialog', { name: 'What does the column “Type” mean?' })
    await expect(dialog.getByRole('button', { name: 'Import' })).toBeDisabled()
    await dialog.getByRole('listitem').first().getByText('Should use this skill').click()
    await dialog.getByRole('listitem').last().getByText('Should not use it').click()
    await dialog.getByRole('button', { name: 'Import' }).click()
    await expect(page.getByText(expectedMessage)).toBeVisible()
  }
  await expect(page.getByRole('region', { name: 'Should not use it' })).toContainText('Sing a song')
})
