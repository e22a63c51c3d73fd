import { expect, test } from '../support/app.ts'
import {
  createDiagnosisFixture,
  createFillerSkills,
  DESCRIPTIONS,
  formatClaudeConversation,
  SCENARIOS,
} from '../support/diagnosis.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { startModelServer } from '../support/model-server.ts'

const MAX_CLICKS = 5

/** Counts every click in the window, from the entrance without consent to the end of `cure`. */
async function diagnoseAndCure(page, cause, cure, { scenario = SCENARIOS[cause] } = {}) {
  await page.evaluate(() => {
    const counter = window as any
    if (counter.clickCount === undefined) addEventListener('pointerdown', () => counter.clickCount++, true)
    counter.clickCount = 0
  })
  const dialog = page.getByRole('dialog').first()
  await page.evaluate(() => (window as any).skillDesk.invokeRequest('setConversationConsent', { isGranted: false }))
  await expect(page.getByRole('region', { name: 'It didn’t use my skill' })).toContainText('May Skill Desk read')
  await page.getByRole('button', { name: 'Allow and find out why' }).click()
  await dialog.getByRole('option', { name: scenario.query }).click()
  await dialog.getByRole('searchbox', { name: 'Search skills' }).fill(scenario.skill)
  await dialog.getByRole('option', { name: scenario.skill }).click()
  await expect(dialog.locator('[data-cause]')).toHaveAttribute('data-cause', cause)
  await cure(dialog)
  expect(await page.evaluate(() => (window as any).clickCount)).toBeLessThanOrEqual(MAX_CLICKS)
}

test('a missing, broken, disabled or undescribed skill is cured, checked and kept as a test', async ({
  environment,
  launch,
}) => {
  environment.write(createDiagnosisFixture())
  const { page, invokeRequest } = await launch()
  const buttonLabels = {
    disabled: 'Turn it on',
    'not-installed': 'Give it to Claude Code',
    'not-loadable': 'Fix it',
    'description-hidden': 'Show descriptions',
  }
  for (const [cause, name] of Object.entries(buttonLabels)) {
    await test.step(cause, async () => {
      const { skill } = SCENARIOS[cause]
      async function cure(dialog) {
        await dialog.getByRole('button', { name }).click()
        await expect(dialog).toContainText(new RegExp(`Checked: .* now shows ${skill} to its model`))
        await expect(dialog).toContainText(`Kept as a test of ${skill}`)
      }
      await diagnoseAndCure(page, cause, cure)
      await page.getByRole('button', { name: 'Done' }).click()
    })
  }
  await test.step('a suggestion becomes a test in one click', async () => {
    await page.getByRole('button', { name: 'Find out why' }).click()
    const suggestion = page.getByRole('listitem').filter({ hasText: 'plant-care seems to fit' })
    await suggestion.getByRole('button', { name: 'Keep as a test' }).click()
    await expect(suggestion).toContainText('Kept')
    await page.getByRole('button', { name: 'Close' }).click()
  })
  await test.step('none, and a reply pasted from a chat app', async () => {
    await diagnoseAndCure(page, 'none', (dialog) => expect(dialog).toContainText('An estimate: no model was asked'))
    await page.getByRole('button', { name: 'Check in my chat app' }).click()
    const prompt = await page.getByRole('dialog').last().locator('textarea[readonly]').inputValue()
    const paraphrases = [{ request: 'Is my fern thirsty?', skill: 'plant-care' }]
    const skills = prompt.match(/^\d\. "/gm).map((_, index) => (index === 0 ? 'plant-care' : null))
    await page
      .getByRole('textbox')
      .last()
      .fill(JSON.stringify({ prompt_id: /"(p\w{8})"\.$/.exec(prompt)[1], skills, paraphrases }))
    await page.locator('.dialog-footer').last().getByRole('button').last().click()
    await expect(page.getByText('Checked: your chat app chose plant-care')).toBeVisible()
  })
  expect(JSON.parse(environment.read('.claude/settings.json')).skillOverrides?.['recipe-finder']).not.toBe('off')
  expect(environment.read('.claude/skills/invoice-writer/SKILL.md')).toContain('Writes invoices.')
  expect(JSON.stringify(await invokeRequest('getTestsView', {}))).toContain('"isPrivate":true')
})

test('a description that a full list hides is cured by one plan', async ({ environment, launch }) => {
  const scenario = { skill: 'tax-helper', query: 'Can I claim my bicycle?' }
  environment.write({
    ...createFillerSkills(),
    '.claude/skills/tax-helper/SKILL.md': createSkillMarkdown(
      'tax-helper',
      'Answers questions on tax returns. '.repeat(28),
    ),
    '.claude/projects/work/a.jsonl': formatClaudeConversation(scenario.query, { 'tax-helper': '' }),
  })
  const { page } = await launch()
  async function cure(dialog) {
    await expect(dialog).toContainText('the model got only its name')
    await dialog.getByRole('button', { name: 'Make room for it' }).click()
    await page.getByRole('button', { name: /^Apply/ }).click()
    await expect(page.getByText('Checked: Claude Code now shows tax-helper')).toBeVisible()
  }
  await diagnoseAndCure(page, 'description-hidden', cure, { scenario })
})

test('a rewording is "saved, not tested" without a model, and checked by one', async ({ environment, launch }) => {
  const unmatchedScenario = { skill: 'house-style', query: 'Tell Quentin gently that his goldfish died' }
  environment.write({
    ...createDiagnosisFixture(),
    '.claude/projects/work/unmatched.jsonl': formatClaudeConversation(
      unmatchedScenario.query,
      { 'house-style': DESCRIPTIONS['house-style'] },
      { seconds: 30 },
    ),
  })
  const paraphrases = {
    transcript: ['Recap what was said on the phone transcript', 'Condense this transcript for the team'],
    newsletter: ['Our monthly newsletter is due, can you write it', 'Put together the staff newsletter for spring'],
  }
  // Selects the expected skill only once its description has the request's keyword.
  const intents = { transcript: 'recap a call transcript', newsletter: 'draft a staff newsletter for margaret' }
  let callCount = 0
  const server = await startModelServer(({ request, skills, tools }) => {
    callCount++
    const keyword = Object.keys(paraphrases).find((word) => request.includes(word))
    if (request.includes('<skill_name>')) return { text: `<intent>${intents[keyword]}</intent>` }
    if (tools.length === 0) return { text: paraphrases[keyword].map((text) => `<request>${text}</request>`).join('') }
    if (/article/i.test(request)) return 'summarizer'
    if (!keyword)
      return /brand|tone/i.test(request) ? 'house-style' : /summar/i.test(request) ? 'summarizer' : 'meeting-notes'
    const expectedName = keyword === 'newsletter' ? 'house-style' : 'meeting-notes'
    return skills.find(({ name }) => name === expectedName).description.includes(keyword) ? expectedName : null
  })
  const { page, invokeRequest } = await launch()
  await diagnoseAndCure(page, 'outranked', async (dialog) => {
    await expect(dialog).toContainText('Claude Code used summarizer instead of meeting-notes')
    await dialog.getByRole('button', { name: 'Save the new wording' }).click()
    await expect(dialog).toContainText('Saved, not tested yet')
  })
  await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click()
  await expect(page.getByRole('dialog')).toHaveCount(0)

  await test.step('the user states the kind of request if no template fits', async () => {
    async function cure(dialog) {
      await expect(dialog.getByRole('textbox')).toBeFocused()
      await expect(dialog.getByRole('button', { name: 'Save the new wording' })).toBeDisabled()
      await page.keyboard.type('soften "bad" news')
      await expect(dialog.locator('ins')).toContainText('Use it for requests like "Soften bad news".')
      await dialog.getByRole('button', { name: 'Save the new wording' }).click()
      await expect(dialog).toContainText('Saved, not tested yet')
    }
    await diagnoseAndCure(page, 'description-mismatch', cure, { scenario: unmatchedScenario })
    expect(environment.read('.claude/skills/house-style/SKILL.md')).toContain('Soften bad news')
    await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click()
    await expect(page.getByRole('dialog')).toHaveCount(0)
  })

  await invokeRequest('connectModel', {
    provider: 'openai-compatible',
    address: server.url,
    key: '',
    model: 'test-model',
  })
  for (const cause of ['outranked', 'description-mismatch']) {
    await test.step(cause, async () => {
      await diagnoseAndCure(page, cause, async (dialog) => {
        const initialCallCount = callCount
        await expect(dialog).toContainText('To draft it, test-model gets this request')
        expect(callCount).toBe(initialCallCount)
        await dialog.getByRole('button', { name: 'Draft new wording' }).click()
        await expect(dialog.locator('ins').last()).toContainText(
          cause === 'outranked' ? 'Recap a call' : '"Draft a staff newsletter"',
        )
        await expect(dialog).toContainText('To check it, test-model gets this request')
        await dialog.getByRole('button', { name: 'Save and check' }).click()
        await expect(page.getByRole('dialog')).toContainText('It worked')
      })
      await page.getByRole('button', { name: 'Done' }).click()
    })
  }
  await server.close()
})
