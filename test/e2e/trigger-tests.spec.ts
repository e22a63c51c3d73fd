import AxeBuilder from '@axe-core/playwright'
import { expect, test } from '../support/app.ts'
import { selectSkillByWordOverlap, startModelServer } from '../support/model-server.ts'
import { createSkillMarkdown } from '../support/environment.ts'

const NOTES_FILE = '.claude/skills/meeting-notes/SKILL.md'
const SKILL_FILES = {
  [NOTES_FILE]: createSkillMarkdown('meeting-notes', 'Writes minutes.'),
  '.claude/skills/summarizer/SKILL.md': createSkillMarkdown('summarizer', 'Shortens articles and calls.'),
}
const API_KEY = 'sk-test-0123456789abcdef'

/** Selects by word overlap among the fixture's skills, excluding the agent's built-in skills. */
const selectFixtureSkill = (call) =>
  selectSkillByWordOverlap({ ...call, skills: call.skills.filter(({ name }) => /^(meeting|summ)/.test(name)) })

function respondToImprovementCall(call) {
  if (call.tools.length > 0) return selectFixtureSkill(call)
  return {
    text: call.system.startsWith('You rewrite') ? 'Writes minutes or a recap.' : 'this | Shorten these articles',
  }
}

let server
test.beforeEach(async ({ environment }) => {
  environment.write(SKILL_FILES)
  // Prevents detection of any agent executable on the host's PATH.
  environment.env.PATH = environment.path('bin')
  server = await startModelServer(selectFixtureSkill, { key: API_KEY })
})
test.afterEach(() => server.close())

const connectModel = (invokeRequest) =>
  invokeRequest('connectModel', { provider: 'openai-compatible', address: server.url, key: API_KEY, model: 'm' })

async function clickButtons(page, ...names) {
  for (const name of names) await page.getByRole('button', { name, exact: true }).click()
}

async function pasteRequests(page, text) {
  await clickButtons(page, 'Paste a list…')
  await page.getByLabel('Requests, one on each line').fill(text)
  await clickButtons(page, 'Add')
}

test('configures a model, shows the skill selected for each request, and the results that an edit changed', async ({
  environment,
  launch,
}) => {
  const { page, openSkill, goTo } = await launch()
  await openSkill('meeting-notes', 'Tests')
  await pasteRequests(page, '1. Take minutes\n2. Recap our calls')
  await page.getByLabel('Add a near miss').fill('Recap these long articles')
  await page.keyboard.press('Enter')
  await expect(page.getByText(/^Estimate: /)).toHaveCount(3)

  await clickButtons(page, 'Run tests', 'OpenAI-compatible')
  await page.getByRole('combobox', { name: 'Address' }).fill(server.url)
  await page.getByLabel('API key').fill('wrong')
  await page.getByRole('combobox', { name: 'Model' }).focus()
  await expect(page.getByText('refused the key')).toBeVisible()
  await page.getByLabel('API key').fill(API_KEY)
  await page.getByRole('combobox', { name: 'Model' }).focus()
  await expect(page.getByRole('combobox', { name: 'Model' })).toHaveValue('test-model')
  await page.keyboard.press('Enter')
  await expect(page.getByText('Expect 6 calls (at most 9)')).toBeVisible()
  await clickButtons(page, 'Start')

  await expect(page.getByText('2 of 3 passed')).toBeVisible()
  await expect(page.getByRole('listitem').filter({ hasText: 'Recap our calls' })).toContainText('summarizer, 2 of 2')
  await expect(page.getByText('Used 6 calls')).toBeVisible()
  expect((await new AxeBuilder({ page }).setLegacyMode().include('.tests-pane').analyze()).violations).toEqual([])

  await goTo('Tests')
  await clickButtons(page, 'Meant for meeting-notes, went to summarizer: 1')
  await expect(page.getByRole('table')).toContainText('Recap our calls')

  environment.write({ [NOTES_FILE]: createSkillMarkdown('meeting-notes', 'Minutes, or a recap of long calls.') })
  await expect(page.getByText('has been edited since these results')).toBeVisible()
  await clickButtons(page, 'Test all', 'Start')
  const changesRegion = page.getByRole('region', { name: 'Since the last run' })
  await expect(changesRegion).toContainText('1 request broke')
  await expect(changesRegion).toContainText('1 request got better')
})

test('a rejected API key shows the error and no score, and a redirect is not followed', async ({ launch }) => {
  const { page, invokeRequest, openSkill } = await launch()
  await connectModel(invokeRequest)
  await openSkill('meeting-notes', 'Tests')
  await pasteRequests(page, 'Take minutes\nRecap our calls')
  server.script = () => ({ status: 401, body: { error: { message: `Incorrect API key ${API_KEY}` } } })
  await clickButtons(page, 'Run tests', 'Start')
  await expect(page.getByRole('tabpanel').getByRole('alert')).toContainText('refused the key')
  await expect(page.getByText('Not measured', { exact: true })).toHaveCount(2)
  await expect(page.getByText('there is no score')).toBeVisible()
  expect(await page.content()).not.toContain(API_KEY)

  server.script = () => ({ status: 307, headers: { location: `${server.url}/elsewhere` } })
  await clickButtons(page, 'Try again', 'Start')
  await expect(page.getByRole('tabpanel').getByRole('alert')).toContainText('points to another address')
  expect(server.received.map(({ url }) => url)).not.toContain('/v1/elsewhere')
})

test('improves a description, and saves it only when accepted', async ({ environment, launch }) => {
  const { page, invokeRequest, openSkill } = await launch()
  server.script = respondToImprovementCall
  await connectModel(invokeRequest)
  await openSkill('meeting-notes', 'Tests')
  await pasteRequests(page, Array.from({ length: 8 }, (_, index) => `Recap no. ${index}`).join('\n'))
  await clickButtons(page, 'Run tests', 'Start', 'Improve the description', 'Start')
  const card = page.getByRole('region', { name: 'A better description' })
  await expect(card).toContainText('2 of 2 now pass, up from 0')
  await expect(card.locator('ins')).toContainText('or a recap')
  expect(environment.read(NOTES_FILE)).toBe(SKILL_FILES[NOTES_FILE])
  await clickButtons(page, 'Use this description')
  await expect(page.getByText('8 of 8 passed')).toBeVisible()
  expect(environment.read(NOTES_FILE)).toBe(createSkillMarkdown('meeting-notes', 'Writes minutes or a recap.'))
})

test('an improvement whose model calls fail shows the error and can be resumed', async ({ launch }) => {
  const { page, invokeRequest, openSkill } = await launch()
  const createFailingScript = (shouldFail) => (call) =>
    shouldFail(call) ? { status: 400, body: { error: { message: 'Rejected' } } } : respondToImprovementCall(call)
  await connectModel(invokeRequest)
  await openSkill('meeting-notes', 'Tests')
  await pasteRequests(page, Array.from({ length: 8 }, (_, index) => `Recap no. ${index}`).join('\n'))
  await clickButtons(page, 'Run tests', 'Start')
  await expect(page.getByText('0 of 8 passed')).toBeVisible()
  const alert = page.getByRole('tabpanel').getByRole('alert')

  server.script = createFailingScript(() => true)
  await clickButtons(page, 'Improve the description', 'Start')
  await expect(alert).toContainText('400 Rejected')
  server.script = createFailingScript(({ system }) => system.includes('or a recap'))
  await clickButtons(page, 'Resume', 'Start')
  await expect(alert).toContainText(/Nothing is decided yet.*Recap no.*400 Rejected/)
  await expect(page.getByText('Nothing improved')).toHaveCount(0)
  server.script = respondToImprovementCall
  await clickButtons(page, 'Resume', 'Start')
  await expect(page.getByRole('region', { name: 'A better description' })).toContainText('2 of 2 now pass, up from 0')
  expect(server.calls.filter(({ system }) => system.startsWith('You rewrite'))).toHaveLength(1)
})

test('tests the unsaved draft instead of the saved skill', async ({ launch }) => {
  const { page, invokeRequest, openSkill } = await launch()
  await connectModel(invokeRequest)
  await openSkill('meeting-notes', 'Edit')
  await page.getByRole('textbox', { name: 'When should the AI use this?' }).fill('Writes a recap.')
  await page.getByRole('tab', { name: 'Tests' }).click()
  await expect(page.getByText('Your unsaved edit is tested here')).toBeVisible()
  await pasteRequests(page, 'Recap it')
  await clickButtons(page, 'Run tests', 'Start')
  await expect(page.getByText('1 of 1 passed')).toBeVisible()
  expect(server.calls[0].system).not.toContain('Writes minutes')
})
