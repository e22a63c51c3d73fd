import fs from 'node:fs'
import { expect, test } from '../support/app.ts'
import { createDraftReply } from '../support/authoring.ts'
import { buildPdf, DRAW_SCAN, drawText, REFUND_POLICY_DOCX } from '../support/documents.ts'
import { dropFile } from '../support/drop.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { createJudgeReply, hasSkill, isJudgeCall } from '../support/evaluation.ts'
import { startModelServer } from '../support/model-server.ts'

const SKILL_DIRECTORY = '.claude/skills/refund-replies'
const POEMS_FILES = {
  '.claude/skills/poems/SKILL.md': createSkillMarkdown('poems', 'Use when the user wants a poem or a rhyme.'),
}

const getTextbox = (scope, name) => scope.getByRole('textbox', { name, exact: true })
const clickButton = (scope, name) => scope.getByRole('button', { name, exact: typeof name === 'string' }).click()

/** Only the skill makes an answer name its owner, which is the drafted check. */
function respondAsModel(call) {
  const { request, skills } = call
  const outputTests = [{ prompt: 'Reply to Ann about her kettle.', checklist: ['Names the owner'] }]
  if (request.includes('<material>')) return { text: createDraftReply(request, { output_tests: outputTests }) }
  if (isJudgeCall(call)) return createJudgeReply(call)
  if (request.includes('Reply to Ann')) return { text: hasSkill(call) ? 'Refunded. Owner: Dana' : 'Sorry.' }
  return skills.length > 0 && request.includes('refund') ? 'refund-replies' : null
}

test('a Word file becomes a published, tested skill, with no YAML in sight', async ({ environment, launch }) => {
  environment.write({ ...POEMS_FILES, 'policy.docx': REFUND_POLICY_DOCX })
  const server = await startModelServer(respondAsModel)
  await using _serverCleanup = { [Symbol.asyncDispose]: server.close }
  const { page, goTo, invokeRequest } = await launch()
  await invokeRequest('connectModel', { provider: 'openai-compatible', address: server.url, key: '', model: 'm' })
  await invokeRequest('setTestOptions', { form: 'open' })
  const dialog = page.getByRole('dialog')
  const expectNoYaml = async () =>
    expect(await page.locator('body').innerText()).not.toMatch(/YAML|^(?:---|name:|description:)/m)

  await goTo('Skills')
  await dropFile(page, environment.path('policy.docx'))
  await expect(getTextbox(dialog, 'Title')).toHaveValue('Refund replies')
  await expect(getTextbox(dialog, 'Instructions')).toContainText('Offer a refund within 30 days.')
  await expect(getTextbox(dialog, 'Instructions')).not.toContainText(/#|Kettle \|/)
  await getTextbox(dialog, 'What does it do?').fill('Answers refund requests')
  await getTextbox(dialog, 'When should the AI use this?').fill('a customer wants their money back')
  await getTextbox(dialog, 'When not?').fill('shipping questions')
  await expect(dialog).toContainText('Answers refund requests. Use when')
  await clickButton(dialog, /^Draft with/)
  await clickButton(page, 'Start')
  await expect(getTextbox(dialog, 'Instructions')).toContainText('Self-check')
  await expectNoYaml()

  const result = page.getByRole('region', { name: 'Result' })
  await clickButton(dialog, 'Test it…')
  await expect(page.getByRole('list', { name: 'Cases' })).toContainText('Reply to Ann')
  await clickButton(page, 'Compare the answers')
  await clickButton(page, 'Start')
  await expect(result).toContainText(/100%.*0%/)
  await expectNoYaml()
  await clickButton(page, 'Back to the draft')

  await clickButton(dialog, 'Check and publish…')
  await expect(dialog.getByRole('progressbar')).toBeVisible()
  await expect(dialog).toContainText('found no problems')
  await expectNoYaml()
  expect(fs.existsSync(environment.path(SKILL_DIRECTORY))).toBe(false)
  await clickButton(dialog, 'Publish')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('refund-replies')
  expect(environment.read(`${SKILL_DIRECTORY}/references/source.md`)).toContain('| Kettle | 30 days |')
  await expectNoYaml()

  await page.getByRole('tab', { name: 'Tests' }).click()
  await expect(page.getByText('Answer this refund email')).toBeVisible()
  await clickButton(page, 'Run tests')
  await clickButton(page, 'Start')
  await expect(page.getByText('3 of 3 passed')).toBeVisible()
  await expectNoYaml()

  await page.getByRole('radio', { name: 'Is the answer better?' }).click()
  await expect(page.getByRole('list', { name: 'Cases' })).toContainText('Reply to Ann')
  await expect(result).toContainText(/100%.*0%/)
  await expect(page.getByText('The skill has changed')).toBeHidden()
  await expectNoYaml()
})

test('a pasted prompt and a Chinese PDF make a draft that survives a restart', async ({ environment, launch }) => {
  environment.write({
    ...POEMS_FILES,
    'scan.pdf': buildPdf([DRAW_SCAN]),
    'rules.pdf': buildPdf([drawText('三十天内可以退款。', 72, 700)]),
  })
  const first = await launch()
  const dialog = first.page.getByRole('dialog')
  await first.page.keyboard.press('ControlOrMeta+o')
  await dialog.getByRole('textbox').fill('You answer refund requests.')
  await clickButton(dialog, 'Continue')
  const instructions = getTextbox(dialog, 'Instructions')
  await instructions.press('ControlOrMeta+a')
  await clickButton(dialog, 'Numbered list')
  await first.pickInDialogs(environment.path('scan.pdf'))
  await clickButton(dialog, 'Open a file…')
  await expect(dialog.getByRole('alert')).toContainText('scan.pdf has no text to read')
  await first.pickInDialogs(environment.path('rules.pdf'))
  await clickButton(dialog, 'Open a file…')
  await expect(instructions).toContainText('三十天')
  await getTextbox(dialog, 'Title').fill('Refund replies')
  await getTextbox(dialog, 'What does it do?').fill('Answers refund requests')
  await getTextbox(dialog, 'When should the AI use this?').fill('When a customer wants money back')
  await clickButton(dialog, 'Check and publish…')
  await expect(dialog).toContainText('Publish refund-replies')
  await first.close()

  const { page, goTo } = await launch()
  await goTo('Skills')
  await clickButton(page, 'Refund replies')
  await clickButton(page, 'Check and publish…')
  await clickButton(page, 'Publish')
  await expect(page.getByRole('group', { name: 'Drafts, not published' })).toBeHidden()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('refund-replies')
  expect(environment.read(`${SKILL_DIRECTORY}/SKILL.md`)).toBe(
    '---\nname: refund-replies\ndescription: Answers refund requests. Use when a customer wants money back.\n---\n\n1. You answer refund requests.\n\n三十天内可以退款。\n',
  )
})
