import { AxeBuilder } from '@axe-core/playwright'
import { COMMANDS } from '../../shared/commands.ts'
import { loadTranslator } from '../../shared/messages/load-translator.ts'
import { EXAMPLE_FILES } from '../../shared/examples/index.ts'
import { generateAgentSkills } from '../conformance/scenarios.ts'
import { expect, openAgentListings, test } from '../support/app.ts'
import { createSkillFile, DESCRIPTIONS, formatClaudeConversation } from '../support/diagnosis.ts'
import { createSkillDraft } from '../support/authoring.ts'
import { answerAndJudge, CHECKS, PROMPT } from '../support/evaluation.ts'
import { startModelServer } from '../support/model-server.ts'
import { submitReview } from '../support/review.ts'

const SCREENS = ['inbox', 'map', 'tests', 'agents', 'deleted', 'settings', 'skills'] as const
const TABS = ['overview', 'edit', 'files', 'tests', 'history'] as const

async function findSeriousViolations(page) {
  await expect(page.locator('.loading')).toHaveCount(0)
  await expect(page.locator('main')).not.toBeEmpty()
  expect(await page.locator('body').innerText()).not.toMatch(/{{\w+}}/)
  // Legacy mode, because Electron cannot open the extra page that axe's default mode needs. The live announcer is
  // excluded because React Aria's announcement for a pending button stays in the DOM briefly after the button unmounts.
  const { violations } = await new AxeBuilder({ page }).exclude('[data-live-announcer]').setLegacyMode().analyze()
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
    )
}

for (const [theme, language] of [
  ['light', 'en'],
  ['dark', 'zh'],
] as const) {
  test(`axe finds nothing serious on any screen: ${theme}, ${language}`, async ({ environment, launch }) => {
    const t = await loadTranslator(language)
    environment.write({ '.codex': { folder: true }, '.copilot': { folder: true } })
    environment.write(
      Object.fromEntries(Object.entries(EXAMPLE_FILES).map(([file, text]) => [`.agents/skills/${file}`, text])),
    )
    const { page, invokeRequest, goTo, openSkill } = await launch()
    await invokeRequest('setPreferences', { theme, language })
    await submitReview(invokeRequest)
    const violationsByView = {}
    async function auditView(viewName) {
      const violations = await findSeriousViolations(page)
      if (violations.length > 0) violationsByView[viewName] = violations
    }

    for (const screen of SCREENS) {
      await goTo(new RegExp(`^${t(COMMANDS[screen].label)}`))
      await auditView(screen)
    }
    await openAgentListings(page)
    await auditView('agent listings')
    await goTo(new RegExp(`^${t('screen.inbox')}`))
    await page
      .getByRole('listitem')
      .filter({ hasText: 'summarizer' })
      .getByRole('button', { name: t('overlaps.sortOut') })
      .first()
      .click()
    await page.getByRole('dialog').waitFor()
    await auditView('side by side')
    await page.getByRole('dialog').getByRole('button', { name: 'summarizer' }).click()
    await page.getByText(t('resolve.untested')).waitFor()
    await auditView('tracked changes')
    await page.keyboard.press('Escape')
    await goTo(new RegExp(`^${t('screen.tests')}`))
    await page.getByRole('textbox').fill('Summarize this call')
    await page.getByText(t('try.matches')).waitFor()
    await auditView('a ranking')
    for (const tab of TABS) {
      await openSkill('meeting-notes', t(`tab.${tab}`))
      await auditView(`${tab} tab`)
    }
    for (const [name, key] of [
      ['palette', 'k'],
      ['new skill', 'n'],
    ]) {
      await page.keyboard.press(`ControlOrMeta+${key}`)
      await page.getByRole('dialog').waitFor()
      await auditView(name)
      await page.keyboard.press('Escape')
      await expect(page.getByRole('dialog')).toHaveCount(0)
    }
    expect(violationsByView).toEqual({})
  })

  test(`axe finds nothing serious in a draft and its output tests: ${theme}, ${language}`, async ({ launch }) => {
    const t = await loadTranslator(language)
    const server = await startModelServer(answerAndJudge)
    await using _serverCleanup = { [Symbol.asyncDispose]: server.close }
    const { page, invokeRequest, goTo } = await launch()
    await invokeRequest('setPreferences', { theme, language })
    await invokeRequest('connectModel', { provider: 'openai-compatible', address: server.url, key: '', model: 'm' })
    const draft = createSkillDraft()
    await invokeRequest('saveSkillDraft', { draft })
    await invokeRequest('saveOutputCases', {
      skillId: draft.id,
      cases: [{ prompt: PROMPT, files: [], checks: CHECKS }],
    })
    await invokeRequest('runOutputTests', { skillId: draft.id })
    const dialog = page.getByRole('dialog').last()
    const clickButton = (id) => dialog.getByRole('button', { name: t(id), exact: true }).click()
    async function auditDialog(expectedTextId) {
      await expect(dialog).toContainText(t(expectedTextId))
      expect(await findSeriousViolations(page), expectedTextId).toEqual([])
    }

    await goTo(new RegExp(`^${t(COMMANDS.skills.label)}`))
    await page.getByRole('button', { name: draft.title }).click()
    await auditDialog('authoring.purpose')
    await clickButton('authoring.test.open')
    await auditDialog('evaluation.status.too-close')
    await clickButton('evaluation.showAnswers')
    await auditDialog('evaluation.source.judge')
    await clickButton('common.close')
    await clickButton('evaluation.addCase')
    await auditDialog('evaluation.reference')
  })
}

test('axe finds nothing serious in the diagnosis and fit dialogs', async ({ environment, launch }) => {
  const request = 'Draft a newsletter for Margaret'
  environment.write({
    ...createSkillFile('.claude', 'house-style'),
    '.claude/projects/work/a.jsonl': formatClaudeConversation(request, { 'house-style': DESCRIPTIONS['house-style'] }),
  })
  const { page } = await launch()
  const dialog = page.getByRole('dialog')
  const auditView = async (viewName) => expect.soft(await findSeriousViolations(page), viewName).toEqual([])
  await page.getByRole('button', { name: 'Allow and find out why' }).click()
  await dialog.getByRole('option', { name: request }).waitFor()
  await auditView('recent requests')
  await dialog.getByRole('option', { name: request }).click()
  await dialog.getByRole('option', { name: 'house-style' }).waitFor()
  await auditView('expected skill')
  await dialog.getByRole('option', { name: 'house-style' }).click()
  await expect(dialog.getByRole('button', { name: 'Save the new wording' })).toBeEnabled()
  await auditView('cause and rewording')
  await dialog.getByRole('button', { name: 'Close' }).click()

  environment.write({
    ...generateAgentSkills('claude-code', 4),
    '.claude/settings.json': JSON.stringify({ skillListingBudgetFraction: 0.001 }),
  })
  await page.getByRole('button', { name: 'Make it fit…' }).click()
  await expect(page.getByRole('button', { name: 'Apply plan' })).toBeEnabled()
  await auditView('fit plan')
  await page.getByRole('button', { name: 'Shorten descriptions…' }).click()
  await page.getByRole('dialog', { name: /^Shorte/ }).waitFor()
  await auditView('shorter descriptions')
})
