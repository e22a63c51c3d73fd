import { expect, test, openAgentListings } from '../support/app.ts'
import { createOverlapFixture } from '../support/overlap-fixtures.ts'
import { createSkillMarkdown } from '../support/environment.ts'

const getButton = (scope, name) => scope.getByRole('button', { name, exact: true })
const SKILL_FILES = Object.fromEntries(
  ['apples', 'boats', 'candles', 'drums'].map((name) => [
    `.claude/skills/${name}/SKILL.md`,
    createSkillMarkdown(name, `Use when the user asks about ${name}.`),
  ]),
)

/** Pauses the page's timers, so that the input guard's timeout does not depend on system load. */
async function pauseClock(page) {
  await page.clock.install()
  await page.clock.pauseAt(Date.now() + 60_000)
}

async function clickCenter(page, locator) {
  const { x, y, width, height } = await locator.boundingBox()
  const clickAgain = () => page.mouse.click(x + width / 2, y + height / 2)
  await clickAgain()
  return clickAgain
}

test('a repeated click on Turn off does not activate the next row, but a deliberate click does', async ({
  environment,
  launch,
}) => {
  environment.write(SKILL_FILES)
  const { page } = await launch()
  await openAgentListings(page)
  const getSwitch = (name) => getButton(page, `Turn off ${name} in Claude Code`)
  const readDisabledNames = () => Object.keys(JSON.parse(environment.read('.claude/settings.json')).skillOverrides)
  await getSwitch('apples').hover()
  await pauseClock(page)
  const clickAgain = await clickCenter(page, getSwitch('apples'))
  await expect(getSwitch('apples')).toHaveCount(0)
  await clickAgain()
  await clickCenter(page, getSwitch('drums'))
  await expect(getSwitch('drums')).toHaveCount(0)
  expect(readDisabledNames()).toEqual(['apples', 'drums'])

  await page.clock.resume()
  await getSwitch('boats').click()
  await expect(getSwitch('boats')).toHaveCount(0)
  await getSwitch('candles').click()
  await expect.poll(readDisabledNames).toHaveLength(4)
})

test('a repeated click does not activate the button under a dialog that has just closed', async ({
  environment,
  launch,
}) => {
  environment.write(SKILL_FILES)
  const { page } = await launch()
  await page.evaluate(() => {
    const button = document.body.appendChild(document.createElement('button'))
    Object.assign(button, { id: 'underlying', value: '0' })
    button.style.cssText = 'position: fixed; inset: 0; width: 100%; height: 100%'
    button.onclick = () => button.value++
  })
  await page.keyboard.press('ControlOrMeta+n')
  const cancelButton = getButton(page, 'Finish later')
  await cancelButton.hover()
  await pauseClock(page)
  const clickAgain = await clickCenter(page, cancelButton)
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await clickAgain()
  await expect(page.locator('#underlying')).toHaveAttribute('value', '0')
  await page.clock.runFor(1_000)
  await clickAgain()
  await expect(page.locator('#underlying')).toHaveAttribute('value', '1')
})

test('a held or repeated Enter does not activate the control that takes the focus', async ({ launch }) => {
  const { page } = await launch()
  // Native buttons, which React Aria does not protect, each of which removes itself and focuses the next.
  const remainingCounts = await page.evaluate(() => {
    const list = document.body.appendChild(document.createElement('div'))
    list.id = 'rows'
    for (let index = 0; index < 6; index++) {
      const button = list.appendChild(document.createElement('button'))
      button.onclick = () => {
        button.remove()
        list.firstChild.focus()
      }
    }
    const pressKey = (key) => {
      const target = document.activeElement
      const event = new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true })
      if (target.dispatchEvent(event) && key === 'Enter') target.click()
      return list.childElementCount
    }
    list.firstChild.focus()
    return ['Enter', 'Enter', 'Tab', 'Enter', 'Tab'].map(pressKey)
  })
  expect(remainingCounts).toEqual([5, 5, 5, 4, 4])
  for (let index = 0; index < 4; index++) await page.keyboard.down('Enter')
  await expect(page.locator('#rows button')).toHaveCount(3)
})

test('the rewording step retains typed text through Back and Escape', async ({ environment, launch }) => {
  environment.write(createOverlapFixture())
  const { page, goTo } = await launch()
  const dialog = page.getByRole('dialog')
  const editor = dialog.getByRole('region', { name: 'summarizer' }).getByRole('textbox')
  const openDialog = () => page.locator('.map-detail [data-pair]').click({ force: true })
  await goTo('Map')
  await openDialog()
  await getButton(dialog, 'meeting-notes').click()
  await editor.press('ControlOrMeta+End')
  await page.keyboard.type(' Zebra.')
  await getButton(dialog, 'Back').click()
  await dialog.getByRole('textbox').fill('Write up this call')
  await getButton(dialog, 'meeting-notes').click()
  await expect(editor).toContainText('Zebra.')
  await page.keyboard.press('Escape')
  await expect(dialog).toHaveCount(0)
  await openDialog()
  await expect(dialog.getByRole('textbox')).toHaveValue('Write up this call')
  await getButton(dialog, 'meeting-notes').click()
  await expect(editor).toContainText('Zebra.')
  await getButton(dialog, 'Use the suggestion').click()
  await expect(editor).not.toContainText('Zebra.')
})

test('New skill keeps its text as a draft when Escape closes it', async ({ environment, launch }) => {
  environment.write(SKILL_FILES)
  const { page, goTo } = await launch()
  const dialog = page.getByRole('dialog')
  const fields = dialog.getByRole('textbox')
  await page.keyboard.press('ControlOrMeta+n')
  await fields.first().fill('Unfinished')
  await fields.nth(1).fill('Takes notes.')
  await page.mouse.click(5, 400)
  await page.keyboard.press('Escape')
  await expect(dialog).toHaveCount(0)
  await goTo('Skills')
  await getButton(page, 'Unfinished').click()
  await expect(fields.nth(1)).toHaveValue('Takes notes.')
  await getButton(dialog, 'Delete draft').click()
  await expect(getButton(page, 'Unfinished')).toBeHidden()
  await getButton(page, 'Undo').click()
  await expect(getButton(page, 'Unfinished')).toBeVisible()
})

test('a dialog without drafts requires confirmation before Escape discards its text', async ({
  environment,
  launch,
}) => {
  environment.write(SKILL_FILES)
  const { page, openSkill } = await launch()
  await openSkill('apples', 'History')
  await page.getByRole('button', { name: /^Name/ }).first().click()
  const field = page.getByRole('dialog').getByRole('textbox').first()
  await field.fill('First version')
  await page.keyboard.press('Escape')
  await getButton(page, 'Keep editing').click()
  await expect(field).toHaveValue('First version')
  await field.press('Escape')
  await getButton(page, 'Discard').click()
  await expect(page.getByRole('dialog')).toHaveCount(0)
})
