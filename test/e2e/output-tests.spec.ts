import fs from 'node:fs'
import { expect, test } from '../support/app.ts'
import { REFUND_POLICY_DOCX } from '../support/documents.ts'
import { answerAndJudge, createEvalsFixture, createMinutesMarkdown, HARMFUL_BODY } from '../support/evaluation.ts'
import { HELPFUL_BODY, isJudgeCall, SKILL_DIRECTORY } from '../support/evaluation.ts'
import { startModelServer } from '../support/model-server.ts'

const getButton = (scope, name) => scope.getByRole('button', { name, exact: true })
const MARKUP = '\n\n<img src=x onerror="document.title=1"> ![chart](http://127.0.0.1:1/chart.png)'

test('an output test gives a verdict, accepts an overruled grade, and marks the harmful edit', async ({
  environment,
  launch,
}) => {
  environment.write(createEvalsFixture(HELPFUL_BODY))
  const server = await startModelServer((call) => {
    const reply = answerAndJudge(call)
    return isJudgeCall(call) ? reply : { text: reply.text + MARKUP }
  })
  try {
    const { page, goTo, openSkill, invokeRequest } = await launch()
    await invokeRequest('connectModel', { provider: 'openai-compatible', address: server.url, key: '', model: 'm' })
    const dialog = page.getByRole('dialog')
    const result = page.getByRole('region', { name: 'Result' })
    async function compareAnswers(expectedCost) {
      await getButton(page, 'Compare the answers').click()
      await expect(dialog).toContainText(expectedCost)
      await dialog.locator('.button-primary').click()
    }
    await openSkill('minutes', 'Tests')
    await page.getByRole('radio', { name: 'Is the answer better?' }).click()
    await expect(page.getByRole('list', { name: 'Cases' })).toContainText('Comes with the skill')
    await getButton(page, 'Add a case').click()
    await dialog.getByRole('textbox', { name: 'Request' }).fill('Who ships the report?')
    await dialog.getByRole('textbox', { name: 'Check 1' }).fill('Names the owner')
    await getButton(dialog, 'Save').click()
    await compareAnswers('24 calls')
    await expect(result).toContainText('better than without the skill: they pass 100% of the checks, against 25%')

    await getButton(page, 'See answers').first().click()
    await expect(dialog.getByRole('region', { name: 'With the skill' })).toContainText('<img src=x')
    await expect(dialog.locator('img')).toHaveCount(0)
    await expect(dialog.getByRole('row', { name: /Gives the deadline/ })).toContainText('Always passes on both sides')
    await getButton(dialog, 'Change this grade').last().click()
    await page.getByRole('menuitem', { name: 'Mark as passed' }).click()
    await expect(dialog).toContainText('Graded by you')
    await getButton(dialog, 'Close').click()
    await expect(result).toContainText('against 33%')

    await page.getByRole('tab', { name: 'History' }).click()
    await expect(page.locator('.version')).toContainText('100% of checks')
    environment.write({ [`${SKILL_DIRECTORY}/SKILL.md`]: createMinutesMarkdown(HARMFUL_BODY) })
    await expect(page.locator('.version')).toHaveCount(2)
    await page.getByRole('tab', { name: 'Tests' }).click()
    await expect(page.getByText('The skill has changed since this result')).toBeVisible()
    await compareAnswers('12 calls')
    await expect(result).toContainText('worse than without the skill')
    await page.getByRole('tab', { name: 'History' }).click()
    await expect(page.locator('.version').first()).toContainText('Worse answers than version 1')
    await goTo('Tests')
    await expect(page.locator('.suite-list')).toContainText('Worse answers than without the skill')
  } finally {
    await server.close()
  }
})

test('unsaved edits are tested with an attached file, stopped, resumed and exported', async ({
  environment,
  launch,
}) => {
  environment.write({
    ...createEvalsFixture('Be brief.'),
    'policy.docx': REFUND_POLICY_DOCX,
    exports: { folder: true },
  })
  const judgeGate = Promise.withResolvers<void>()
  const server = await startModelServer(async (call) => {
    if (isJudgeCall(call)) await judgeGate.promise
    return answerAndJudge(call)
  })
  await using _serverCleanup = { [Symbol.asyncDispose]: server.close }
  const { page, openSkill, invokeRequest, pickInDialogs } = await launch()
  await invokeRequest('connectModel', { provider: 'openai-compatible', address: server.url, key: '', model: 'm' })
  const dialog = page.getByRole('dialog')
  await openSkill('minutes', 'Edit')
  await page.getByRole('textbox', { name: 'Instructions' }).fill(HELPFUL_BODY)
  await page.getByRole('tab', { name: 'Tests' }).click()
  await page.getByRole('radio', { name: 'Is the answer better?' }).click()
  await expect(page.getByText('The test uses your unsaved edits.')).toBeVisible()

  await getButton(page, 'Add a case').click()
  await dialog.getByRole('textbox', { name: 'Request' }).fill('Who owns this policy?')
  await dialog.getByRole('textbox', { name: 'Check 1' }).fill('Names the owner')
  await dialog.getByRole('textbox', { name: 'Reference answer' }).fill('Dana owns it.')
  await pickInDialogs(environment.path('policy.docx'))
  await getButton(dialog, 'Attach files').click()
  await expect(dialog).toContainText('policy.docx')
  await getButton(dialog, 'Save').click()

  await getButton(page, 'Compare the answers').click()
  await getButton(dialog, 'Start').click()
  await expect.poll(() => server.calls.some(isJudgeCall)).toBe(true)
  await getButton(page, 'Stop').click()
  const result = page.getByRole('region', { name: 'Result' })
  await expect(result).toContainText('there is no verdict')
  judgeGate.resolve()
  await getButton(page, 'Resume').click()
  await getButton(dialog, 'Start').click()
  await expect(result).toContainText('better than without the skill')
  expect(JSON.stringify(server.calls)).toContain('Offer a refund within 30 days.')
  expect(environment.read(`${SKILL_DIRECTORY}/SKILL.md`)).not.toContain(HELPFUL_BODY)

  await getButton(page, 'See answers').last().click()
  await getButton(dialog, 'Save as the reference').first().click()
  await getButton(dialog, 'Close').click()
  await expect(result).toContainText('left out of the verdict')
  await getButton(page, 'Undo').click()
  await expect(result).not.toContainText('left out of the verdict')

  await pickInDialogs(environment.path('exports'))
  await getButton(page, 'More test actions').click()
  await page.getByRole('menuitem', { name: 'Export for skill-creator' }).click()
  const findExport = (file) => fs.globSync(`exports/*/${file}`, { cwd: environment.path('.') })[0]
  await expect(page.getByText(/minutes-tests-/)).toBeVisible()
  expect(JSON.parse(environment.read(findExport('benchmark.json'))).run_summary.with_skill.pass_rate.mean).toBe(1)
  expect(JSON.parse(environment.read(findExport('evals/evals.json'))).evals[1].expected_output).toBe('Dana owns it.')
})
