import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from '../support/app.ts'
import { createSkillMarkdown } from '../support/environment.ts'

const ENV_FILE_CONTENT = `API_KEY=${['sk', 'ant', 'Zq81mWv0TnB7xK2pLr94HsDc5YfJ'].join('-')}`

test('backup prompts for a password, and restore prompts for the password and the project', async ({
  environment,
  launch,
}) => {
  test.slow()
  const skillDirectory = '.claude/skills/notes'
  environment.write({
    [`globex/site/${skillDirectory}/SKILL.md`]: createSkillMarkdown('notes', 'Takes notes.'),
    [`globex/site/${skillDirectory}/.env`]: ENV_FILE_CONTENT,
    '.claude': { folder: true },
    'acme/site': { folder: true },
    '../data/settings.json': JSON.stringify({
      version: 1,
      language: 'en',
      theme: 'system',
      showExamples: false,
      systemNotices: false,
      projects: ['globex/site', 'acme/site'].map(environment.path),
      folders: [],
      dismissed: [],
    }),
  })
  const { page, goTo, pickInDialogs } = await launch()
  const dialog = page.getByRole('dialog')
  const getButton = (name) => dialog.getByRole('button', { name, exact: true })
  const chooseMenuItem = async (name) => {
    await page.getByRole('button', { name: 'Report and backup' }).click()
    await page.getByRole('menuitem', { name }).click()
  }
  await goTo('Agents')
  await pickInDialogs(path.join(environment.base, 'all.skillbackup'))
  await chooseMenuItem('Back up everything…')
  await dialog.getByText('No password').click()
  await expect(dialog).toContainText('notes/.env is left out')
  await dialog.getByText('Keep everything').click()
  await dialog.getByLabel('Password', { exact: true }).fill('correct horse')
  await dialog.getByLabel('Repeat the password').fill('correct house')
  await expect(getButton('Save…')).toBeDisabled()
  await dialog.getByLabel('Repeat the password').fill('correct horse')
  await getButton('Save…').click()
  await expect(dialog).toHaveCount(0, { timeout: 60_000 })

  fs.rmSync(environment.path('globex'), { recursive: true })
  await chooseMenuItem('Restore from a backup…')
  await dialog.getByLabel('Password').fill('wrong')
  await page.keyboard.press('Enter')
  await expect(dialog).toContainText('does not open', { timeout: 60_000 })
  await dialog.getByLabel('Password').fill('correct horse')
  await getButton('Continue').click()
  await dialog.getByText(path.join('~', 'acme', 'site')).click({ timeout: 60_000 })
  await getButton('Continue').click()
  await getButton('Restore').click()
  await expect(dialog).toHaveCount(0)
  expect(environment.read(`acme/site/${skillDirectory}/.env`)).toBe(ENV_FILE_CONTENT)
})
