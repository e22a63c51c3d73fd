import fs from 'node:fs'
import { expect, openAgentListings, test } from '../support/app.ts'
import { INJECTION_PAYLOAD, createInjectionSkill } from '../support/injection-payload.ts'
import { createSkillMarkdown } from '../support/environment.ts'

const VISIBLE_PAYLOAD = '<img src=x id=loud> {{count}} $&'

test('markup and formulas are treated as plain text on every screen and in exported files', async ({
  environment,
  launch,
}) => {
  environment.write({ ...createInjectionSkill('.claude/skills', 'a'), ...createInjectionSkill('.claude/skills', 'b') })
  const { page, invokeRequest, goTo, pickInDialogs } = await launch()
  const [skillId] = (await invokeRequest('searchInstructions', { words: ['dinner'] })).value
  expect(await invokeRequest('pasteCases', { skillId, kind: 'trigger', text: INJECTION_PAYLOAD })).toMatchObject({
    ok: true,
  })
  const setsResponse = await invokeRequest('previewSetMembership', {
    skillIds: [skillId],
    add: [`=1 ${VISIBLE_PAYLOAD}`],
    remove: [],
  })
  await invokeRequest('applyChange', { changeId: setsResponse.value.id })
  async function expectRenderedAsText(viewName, expectedText = VISIBLE_PAYLOAD) {
    await expect(page.locator('main'), viewName).toContainText(expectedText)
    await expect(page.locator('.loading')).toHaveCount(0)
    await expect(page.locator('#loud'), viewName).toHaveCount(0)
  }
  async function exportAndReadFile(name, runExport) {
    await pickInDialogs(environment.path(name))
    await runExport()
    await expect.poll(() => fs.existsSync(environment.path(name))).toBe(true)
    return environment.read(name)
  }

  await expect(page.getByText('‹U+202E›.sh downloads').first()).toBeVisible()
  for (const screen of ['Needs attention', 'Tests', 'Agents']) {
    await goTo(screen)
    await expectRenderedAsText(screen)
  }
  await expectRenderedAsText('Sets', `=1 ${VISIBLE_PAYLOAD}`)
  await openAgentListings(page)
  await expectRenderedAsText('Agent listings')
  await goTo('Tests')
  await page.getByRole('textbox').first().fill(`Plan a dinner menu ${INJECTION_PAYLOAD}`)
  await expectRenderedAsText('Try a request', `a=1+1 ${VISIBLE_PAYLOAD}`)
  await goTo('Skills')
  await page.getByRole('option').first().click()
  for (const tab of ['Overview', 'Files', 'Tests', 'History', 'Edit']) {
    await page.getByRole('tab', { name: tab }).click()
    await expectRenderedAsText(`${tab} tab`)
  }
  await page.getByRole('radio', { name: 'Preview' }).click()
  await expectRenderedAsText('Preview')

  await goTo('Map')
  await expect(page.locator('[data-skill]').first()).toContainText('<img')
  await expectRenderedAsText('Map', '<img')
  const svgText = await exportAndReadFile('map.svg', async () => {
    await page.getByRole('button', { name: 'Export as an image' }).click()
    await page.getByRole('menuitem', { name: 'SVG' }).click()
  })
  expect(svgText).toContain('&lt;img')
  const countInvalidSvgElements = (text) =>
    new DOMParser().parseFromString(text, 'image/svg+xml').querySelectorAll('parsererror, img').length
  expect(await page.evaluate(countInvalidSvgElements, svgText)).toBe(0)

  expect(await exportAndReadFile('tests.csv', () => invokeRequest('exportCases', { format: 'csv' }))).toContain(
    `\n"'=1+1 ${VISIBLE_PAYLOAD}`,
  )
  expect(
    JSON.parse(await exportAndReadFile('tests.json', () => invokeRequest('exportCases', { format: 'json' }))),
  ).toMatchObject([{ query: INJECTION_PAYLOAD }])
})

test('a bidirectional override in a name is escaped, and the skill can still be saved', async ({
  environment,
  launch,
}) => {
  const file = '.claude/skills/meals\u202Efdp.exe/SKILL.md'
  environment.write({
    [file]: createSkillMarkdown('meals\u202Efdp.exe', 'Plans dinners. Use when the user asks what to cook.'),
  })
  const { page, goTo } = await launch()
  for (const screen of ['Needs attention', 'Agents', 'Skills']) {
    await goTo(screen)
    await expect(page.locator('main').getByText('meals‹U+202E›fdp.exe', { exact: true }).first(), screen).toBeVisible()
  }
  await page.getByRole('option').first().click()
  await page.getByRole('tab', { name: 'Edit' }).click()
  await page
    .getByRole('textbox', { name: 'When should the AI use this?' })
    .fill('Plans lunches. Use when the user asks what to eat.')
  await page.getByRole('button', { name: 'Save…' }).click()
  await expect(page.getByRole('dialog')).toContainText('meals‹U+202E›fdp.exe / SKILL.md')
  await page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click()
  await expect.poll(() => environment.read(file)).toContain('Plans lunches')
  expect(environment.read(file)).toContain('meals\u202Efdp.exe')
})
