import fs from 'node:fs'
import AxeBuilder from '@axe-core/playwright'
import { expect, test } from '../support/app.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { simulateInterruptedChange, syncHistory, createTestWriter, snapshotDirectory } from '../support/writing.ts'

const SKILL_DIRECTORY = '.claude/skills/minutes'
const SKILL_FILE = `${SKILL_DIRECTORY}/SKILL.md`
const createMinutesText = (source, lastLine) =>
  createSkillMarkdown(
    'minutes',
    `Writes minutes from a ${source}. Use when asked for minutes.`,
    `# Steps\n\n${'Listen.\n'.repeat(9)}${lastLine}\n`,
  )
const [FIRST_TEXT, SECOND_TEXT] = [
  createMinutesText('transcript', '请整理会议记录。'),
  createMinutesText('recording', '请整理电话记录。'),
]

/** Writes the skill and `extraFiles` and records their first versions, as a previous launch would have. */
async function seedHistory(environment, extraFiles = {}) {
  environment.write({ [SKILL_FILE]: FIRST_TEXT, ...extraFiles })
  await syncHistory(createTestWriter(environment).library)
}

const getVersionItems = (page) => page.getByRole('list', { name: 'History' }).locator('> li')

test('a change made while the app was closed is shown as a word diff, restored partially and fully, and undone', async ({
  environment,
  launch,
}) => {
  await seedHistory(environment)
  const originalSnapshot = snapshotDirectory(environment.path(SKILL_DIRECTORY))
  environment.write({ [SKILL_FILE]: SECOND_TEXT, [`${SKILL_DIRECTORY}/logo.png`]: new Uint8Array([137, 0, 1]) })
  const { page, openSkill } = await launch()
  await openSkill('minutes', 'History')
  await page.getByRole('button', { name: /Changed outside this app.*SKILL.md, logo.png/ }).click()
  await expect(page.locator('del mark')).toHaveText(['transcript', '会议'])
  await expect(page.locator('ins mark')).toHaveText(['recording', '电话'])
  await expect(page.getByRole('group', { name: 'logo.png' })).toContainText('Not a text file')
  expect((await new AxeBuilder({ page }).setLegacyMode().include('.history').analyze()).violations).toEqual([])

  await page.getByRole('button', { name: 'Take this change back' }).last().click()
  await expect(getVersionItems(page)).toHaveCount(3)
  const partiallyRestoredText = createMinutesText('recording', '请整理会议记录。')
  expect(environment.read(SKILL_FILE)).toBe(partiallyRestoredText)

  await page.getByRole('button', { name: /First seen/ }).click()
  await page.getByRole('button', { name: 'Restore this version' }).click()
  await page.getByRole('dialog').getByRole('radio', { name: 'Side by side' }).click()
  await expect(page.getByRole('dialog').locator('.diff-split ins mark')).toHaveText(['transcript'])
  await page.getByRole('button', { name: 'Restore', exact: true }).click()
  await expect(getVersionItems(page)).toHaveCount(4)
  expect(snapshotDirectory(environment.path(SKILL_DIRECTORY))).toEqual(originalSnapshot)

  await page.getByRole('button', { name: 'Undo', exact: true }).click()
  await expect(getVersionItems(page).first()).toContainText('Undone: Restore version 1')
  expect(environment.read(SKILL_FILE)).toBe(partiallyRestoredText)

  await page.getByRole('group', { name: 'logo.png' }).getByRole('button', { name: 'Remove file' }).click()
  environment.write({ [`${SKILL_DIRECTORY}/logo.png`]: 'changed behind the preview' })
  await page.getByRole('button', { name: 'Restore', exact: true }).click()
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('changed by something else')
  expect(environment.read(`${SKILL_DIRECTORY}/logo.png`)).toBe('changed behind the preview')
})

test('naming a version can increment the version number and add a changelog entry', async ({ environment, launch }) => {
  const text = FIRST_TEXT.replace('---\n#', 'metadata:\n  version: 1.10 # by hand\n---\n#')
  environment.write({ [SKILL_FILE]: text })
  const { page, openSkill } = await launch()
  await openSkill('minutes', 'History')
  await page.getByRole('button', { name: 'Name current version' }).click()
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('As it came')
  await page.keyboard.press('Enter')
  await expect(getVersionItems(page)).toHaveText([/As it came/])
  expect(environment.read(SKILL_FILE)).toBe(text)

  await page.getByRole('button', { name: 'Name current version' }).click()
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('For the team')
  await page.getByRole('textbox', { name: 'Note' }).fill('Shorter steps.')
  await page.getByText('Raise the skill’s version number (now 1.10)').click()
  await page.getByText('CHANGELOG.md').click()
  await page.getByRole('button', { name: 'Preview changes' }).click()
  await page.getByRole('button', { name: 'Apply' }).click()
  await expect(getVersionItems(page)).toHaveText([/For the team/, /As it came/])
  expect(environment.read(SKILL_FILE).replace(/["']1\.11["']/, '1.10')).toBe(text)
  expect(environment.read(`${SKILL_DIRECTORY}/CHANGELOG.md`)).toMatch(
    /^# Changelog\n\n## 1\.11 - \d{4}-\d\d-\d\d\n\nFor the team\n\nShorter steps\.\n$/,
  )
})

test('skills that another program deleted can be restored or permanently erased', async ({ environment, launch }) => {
  await seedHistory(environment, {
    '.claude/skills/old/SKILL.md': createSkillMarkdown('old', 'Is old.'),
    '.agents/skills/minutes': { link: SKILL_DIRECTORY },
  })
  const originalSnapshot = snapshotDirectory(environment.path(SKILL_DIRECTORY))
  fs.rmSync(environment.path('.claude/skills/old'), { recursive: true })
  const { page, goTo } = await launch()
  await goTo('Recently deleted')
  const rows = page.getByRole('main').getByRole('listitem')
  await expect(rows).toHaveText([/old/])
  for (const deletedPath of ['.agents/skills/minutes', SKILL_DIRECTORY])
    fs.rmSync(environment.path(deletedPath), { recursive: true })
  await expect(rows).toHaveText([/Writes minutes/, /old/])

  await rows.first().getByRole('button', { name: 'Bring back' }).click()
  await expect(rows).toHaveText([/old/])
  expect(snapshotDirectory(environment.path(SKILL_DIRECTORY))).toEqual(originalSnapshot)
  expect(environment.read('.agents/skills/minutes/SKILL.md')).toBe(FIRST_TEXT)

  await page.getByRole('button', { name: 'Close' }).click()
  await page.getByRole('button', { name: 'More for old' }).click()
  await page.getByRole('menuitem', { name: 'Erase for good' }).click()
  await page.getByRole('button', { name: 'Erase', exact: true }).click()
  await expect(page.getByText('Nothing has been deleted')).toBeVisible()

  await goTo('Settings')
  await expect(page.getByRole('region', { name: 'History' })).toContainText(/KB for 3 versions of 1 skill/)
})

test('an interrupted change is reported at launch, and can be completed', async ({ environment, launch }) => {
  environment.write({ [SKILL_FILE]: FIRST_TEXT, '.claude/skills/other/SKILL.md': SECOND_TEXT })
  await simulateInterruptedChange(
    environment,
    environment.path(SKILL_DIRECTORY),
    environment.path('.claude/skills/other'),
  )
  const { page } = await launch()
  await page.getByRole('button', { name: 'Finish it' }).click()
  await expect(page.getByText('A change was interrupted')).toBeHidden()
  expect([environment.read(SKILL_FILE), environment.read('.claude/skills/other/SKILL.md')]).toEqual(['half', 'half'])
})

test('two diverged copies can be compared from the inbox', async ({ environment, launch }) => {
  environment.write({
    [SKILL_FILE]: FIRST_TEXT,
    '.agents/skills/minutes/SKILL.md': SECOND_TEXT,
    '.config/opencode': { folder: true },
  })
  const { page } = await launch()
  await page.getByRole('button', { name: 'Compare them' }).first().click()
  const firstDeletion = page.getByRole('dialog').locator('del mark').first()
  const textBeforeSwap = await firstDeletion.textContent()
  await page.getByRole('button', { name: 'Swap sides' }).click()
  await expect(firstDeletion).toHaveText(textBeforeSwap === 'transcript' ? 'recording' : 'transcript')
})
