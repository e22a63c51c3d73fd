import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { expect as base } from '@playwright/test'
import { createSkillMarkdown } from './environment.ts'

export const expect = base.configure({ timeout: 60_000 })

/** A process in a new user namespace has its own limits and permissions, so changing them affects no other process. */
export const hasUserNamespaces = spawnSync('unshare', ['--user', '--map-root-user', 'true']).status === 0

export const SKILLS_DIRECTORY = '.claude/skills'
export const NOTES_FILES = {
  [`${SKILLS_DIRECTORY}/a-notes/SKILL.md`]: createSkillMarkdown('a-notes', 'Use when the user asks for meeting notes.'),
}

/** Returns a file tree of `skillCount` skills with `filesPerSkill` files each. Every file contains `text`. */
export const generateSkillTree = (skillCount, filesPerSkill, text) =>
  Object.fromEntries(
    Array.from({ length: skillCount }, (_, i) => [
      [`${SKILLS_DIRECTORY}/s${i}/SKILL.md`, createSkillMarkdown(`s${i}`, text)],
      ...Array.from({ length: filesPerSkill - 1 }, (_, n) => [`${SKILLS_DIRECTORY}/s${i}/references/${n}.md`, text]),
    ]).flat(),
  )

/** Opens an unsaved draft in the editor. The test environment must contain `NOTES_FILES`. */
export async function startDraft(environment, { page, openSkill, invokeRequest }) {
  const [[file, savedText]] = Object.entries(NOTES_FILES)
  const instructions = page.getByRole('textbox', { name: 'Instructions', exact: true })
  const searchBox = page.getByRole('searchbox').first()
  await openSkill('a-notes', 'Edit')
  await searchBox.fill('')
  await instructions.press('ControlOrMeta+End')
  await page.keyboard.type('Unsaved words')
  const [skillId] = (await invokeRequest('searchInstructions', { words: ['a-notes'] })).value
  const [firstVersion] = (await invokeRequest('listVersions', { skillId })).value.versions
  await page.evaluate(`window.skillDesk.addListener((name) => (window.hasRestarted ||= name === 'workerRestarted'))`)

  return {
    async expectSkillCount(expectedCount, query = '') {
      await searchBox.fill(query)
      await expect(page.getByText(new RegExp(`^${expectedCount} skills?$`))).toBeVisible()
      await searchBox.fill('')
    },
    async expectNoDataLoss() {
      await expect(instructions).toContainText('Unsaved words')
      await instructions.press('ControlOrMeta+s')
      await page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click()
      await expect(page.getByText('No unsaved changes')).toBeVisible()
      expect(fs.readFileSync(environment.path(file), 'utf8')).toBe(`${savedText}Unsaved words`)
      expect((await invokeRequest('listVersions', { skillId })).value.versions.at(-1)).toMatchObject({
        id: firstVersion.id,
        time: firstVersion.time,
      })
      await expect(page.getByText('Something went wrong')).toHaveCount(0)
      expect(await page.evaluate('window.hasRestarted')).toBe(false)
    },
  }
}
