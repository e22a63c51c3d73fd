import { expect, test } from '../support/app.ts'
import { getAccountDirectory, simulateUpload } from '../support/chat-apps.ts'
import { dropFile } from '../support/drop.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { createSkillFixture, NOTES_DESCRIPTION, SUMMARIZER_DESCRIPTION } from '../support/overlap-fixtures.ts'
import { buildZipArchive } from '../support/zip.ts'

const getButton = (scope, name) => scope.getByRole('button', { name, exact: true })

const recordReveals = (app) =>
  app.evaluate(({ shell }) => void (shell.showItemInFolder = (file) => void ((globalThis as any).revealed = file)))

test('with only Claude Desktop, a zip is added, fixed, told apart, sent, and out of date after an edit', async ({
  environment,
  launch,
}) => {
  const accountSkills = `${getAccountDirectory(environment)}/skills`
  environment.write({
    ...createSkillFixture(accountSkills, 'summarizer', SUMMARIZER_DESCRIPTION),
    ...createSkillFixture(accountSkills, 'trip-planner', 'Plans a holiday. Use when the user wants an itinerary.'),
    'notes.zip': buildZipArchive({
      'meeting-notes/SKILL.md': `Here is the skill:\n\n${createSkillMarkdown('meeting-notes', NOTES_DESCRIPTION, 'List the decisions.\n')}`,
    }),
  })
  const { app, page, goTo, openSkill } = await launch()
  await recordReveals(app)
  const dialog = page.getByRole('dialog').last()
  const header = page.locator('.skill-header')

  await test.step('add', async () => {
    await dropFile(page, environment.path('notes.zip'))
    await expect(dialog.getByRole('checkbox', { name: 'Claude Desktop' })).toBeChecked()
    await getButton(dialog, 'Add skill').click()
    await expect(header).toContainText('Problem')
  })
  await test.step('fix', async () => {
    await page.locator('.finding').getByRole('button', { name: /^Fix/ }).click()
    await getButton(dialog, 'Apply').click()
    await expect(header).toContainText('Not sent')
    expect(environment.read('My Skills/Claude/meeting-notes/SKILL.md')).toMatch(/^---/)
  })
  await test.step('resolve the overlap with a skill that is only in the app', async () => {
    await goTo('Map')
    await page.locator('.map-detail [data-pair]').click({ force: true })
    await getButton(dialog, 'Turn one off').click()
    await expect(page.getByRole('menuitem')).toHaveCount(2)
    await page.getByRole('menuitem', { name: /summarizer/ }).click()
    await expect(dialog).toContainText('Find summarizer, and turn its switch off')
    await getButton(dialog, 'Done').click()
    await getButton(dialog, 'Make it editable').click()
    await expect(dialog.getByRole('region', { name: 'summarizer' })).toContainText('My Skills')
    await getButton(dialog, 'meeting-notes').click()
    await getButton(dialog, 'Apply').click()
    await expect(dialog).toContainText('2 skills are waiting to be sent to Claude')
  })
  await test.step('send', async () => {
    await getButton(dialog, 'Send to Claude…').click()
    await getButton(dialog, 'Make 2 files').click()
    await expect(dialog).toContainText('Not confirmed yet')
    expect(await app.evaluate(() => (globalThis as any).revealed)).toContain('Upload to Claude')
    for (const name of ['meeting-notes', 'summarizer'])
      await simulateUpload(environment, `My Skills/Upload to Claude/${name}.zip`)
    await expect(dialog).toContainText('Claude’s own copy shows that it has this version')
    expect(environment.read(`${accountSkills}/summarizer/SKILL.md`)).toContain('use meeting-notes instead.')
    await getButton(dialog, 'Done').click()
    await expect(page.getByRole('dialog', { name: 'Now upload to Claude' })).toBeHidden()
    await getButton(dialog, 'Done').click()
    await goTo('Skills')
    await expect(page.locator('.skill-count')).toHaveText('3 skills')
  })
  await test.step('edit', async () => {
    await openSkill('meeting-notes', 'Edit')
    await expect(header).toContainText('Healthy')
    await page.getByRole('textbox', { name: 'Instructions', exact: true }).focus()
    await page.keyboard.press('ControlOrMeta+End')
    await page.keyboard.type('Name an owner for each action.')
    await page.keyboard.press('ControlOrMeta+s')
    await getButton(dialog, 'Save').click()
    await expect(header).toContainText('Out of date')
    await expect(getButton(header, 'Send to Claude…')).toBeVisible()
    await page.getByRole('tab', { name: 'Overview' }).click()
    await page.getByRole('button', { name: 'Compare…' }).click()
    await expect(dialog).toContainText('Name an owner for each action.')
  })
})

test('with no agent, the welcome screen asks for the app, and a skill for ChatGPT is never called uploaded', async ({
  launch,
}) => {
  const { app, page, goTo } = await launch()
  await recordReveals(app)
  const dialog = page.getByRole('dialog').last()
  await expect(getButton(page, 'Restore from a backup…')).toBeVisible()
  await page.getByRole('group', { name: 'Which chat apps do you use?' }).getByText('ChatGPT').click()
  await expect(page.getByRole('checkbox', { name: 'ChatGPT' })).toBeChecked()

  await getButton(page, 'New skill').click()
  for (const [name, text] of [
    ['Title', 'Meeting notes'],
    ['What does it do?', 'Turns a meeting transcript into minutes'],
    ['When should the AI use this?', 'the user asks for the minutes of a meeting'],
    ['Instructions', 'List the decisions, then each action with its owner.'],
  ])
    await dialog.getByRole('textbox', { name, exact: true }).fill(text)
  await getButton(dialog, 'Check and publish…').click()
  await getButton(dialog, 'Publish').click()
  await expect(page.locator('.skill-header')).toContainText('Not sent')

  await goTo('Needs attention')
  await getButton(page, 'Find out why').click()
  await dialog.getByRole('textbox').fill('Write up the minutes of this meeting')
  await getButton(dialog, 'Next').click()
  await dialog.getByRole('option', { name: 'meeting-notes' }).click()
  await expect(dialog.locator('[data-cause]')).toHaveAttribute('data-cause', 'not-sent')
  await getButton(dialog, 'Send it to ChatGPT…').click()
  await getButton(dialog, 'Make the file').click()
  await expect(dialog).toContainText('Upload from your computer')
  await getButton(dialog, 'Done').click()
  await goTo('Skills')
  await expect(page.locator('.skill-header')).toContainText('Upload not confirmed')
})
