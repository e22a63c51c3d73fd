import { expect, test } from '../support/app.ts'
import { createChatReply } from '../support/chat-app.ts'
import { createEvalsFixture, HELPFUL_BODY } from '../support/evaluation.ts'

test('with no model, runs trigger tests and output tests by copy and paste', async ({ environment, launch }) => {
  environment.write(createEvalsFixture(HELPFUL_BODY))
  environment.env.PATH = environment.path('bin')
  const { page, openSkill } = await launch()
  const clickButton = (name) => page.getByRole('button', { name, exact: true }).click()
  const replyField = page.getByLabel('2. Paste the whole reply here.')
  async function readPrompt() {
    await expect(replyField).toHaveValue('')
    await page.getByText('Read the prompt').first().click()
    return page.getByRole('textbox', { name: 'Read the prompt' }).inputValue()
  }
  async function submitReply(reply) {
    await replyField.fill(reply)
    await clickButton('Use this reply')
  }

  await openSkill('minutes', 'Tests')
  await clickButton('Paste a list…')
  await page.getByLabel('Requests, one on each line').fill('Take minutes\nHello')
  for (const name of ['Add', 'Run tests', 'Copy and paste']) await clickButton(name)
  await expect(replyField).toBeVisible()
  await page.getByRole('dialog', { name: 'Ask your chat app' }).getByRole('button', { name: 'Cancel' }).click()
  await clickButton('Resume')
  await clickButton('Copy and paste')
  const reply = createChatReply(await readPrompt())
  await submitReply(reply.slice(0, -12))
  await expect(page.getByText(/cut off or damaged/)).toBeVisible()
  await submitReply(reply)
  await expect(page.getByText(/^Opinion: /)).toHaveText(['Opinion: passes', 'Opinion: fails'])
  await expect(page.getByText(/It is not a measurement/)).toBeVisible()

  await page.getByText('Is the answer better?').click()
  await clickButton('Compare the answers')
  await clickButton('Copy and paste')
  // One prompt for each side, and one for the grades.
  for (let index = 0; index < 3; index++) await submitReply(createChatReply(await readPrompt()))
  await expect(page.getByRole('heading', { name: /cannot show which is better/ })).toBeVisible()
})
