import { expect, test } from '../support/app.ts'
import {
  answerAndJudge,
  createEvalsFixture,
  HELPFUL_BODY,
  SKILL_DIRECTORY,
  USELESS_BODY,
} from '../support/evaluation.ts'
import { startModelServer } from '../support/model-server.ts'

test('a rewrite from failed output tests is measured, previewed and applied', async ({ environment, launch }) => {
  environment.write(createEvalsFixture(USELESS_BODY))
  const rewriteReply = { text: JSON.stringify({ edits: [{ find: USELESS_BODY, replace: HELPFUL_BODY }] }) }
  const server = await startModelServer((call) =>
    call.system.startsWith('You improve') ? rewriteReply : answerAndJudge(call),
  )
  try {
    const { page, openSkill, invokeRequest } = await launch()
    await invokeRequest('connectModel', { provider: 'openai-compatible', address: server.url, key: '', model: 'm' })
    const dialog = page.getByRole('dialog').last()
    await openSkill('minutes', 'Tests')
    await page.getByRole('radio', { name: 'Is the answer better?' }).click()
    await page.getByRole('button', { name: 'Compare the answers' }).click()
    await dialog.locator('.button-primary').click()
    await page.getByRole('button', { name: 'Improve the instructions' }).click()
    await expect(dialog).toContainText('calls')
    await dialog.locator('.button-primary').click()
    await expect(dialog).toContainText('The rewrite is better: it passed 100%')
    await expect(dialog).toContainText('saw your only case')
    await dialog.getByRole('button', { name: 'Preview the change' }).click()
    await dialog.getByRole('button', { name: 'Apply' }).click()
    await expect(page.getByRole('dialog')).toHaveCount(0)
    expect(environment.read(`${SKILL_DIRECTORY}/SKILL.md`)).toContain(HELPFUL_BODY)
  } finally {
    await server.close()
  }
})
