import { expect, test } from '../support/app.ts'
import { createEvalsFixture, HELPFUL_BODY, PROMPT, SKILL_DIRECTORY } from '../support/evaluation.ts'
import { installFakeAgent, readAgentTasks } from '../support/sandbox-agent.ts'

test('an agent runs scripts only after consent and a passed sandbox check', async ({ environment, launch }) => {
  test.skip(process.platform === 'win32')
  environment.write({
    ...createEvalsFixture(HELPFUL_BODY, [{ prompt: PROMPT, assertions: ['The answer contains "Done"'] }]),
    [`${SKILL_DIRECTORY}/scripts/fail.sh`]: 'exit 3',
  })
  const binDirectory = installFakeAgent(environment, 'claude-code', { leak: 'network' })
  const { page, openSkill, invokeRequest } = await launch({ env: { PATH: binDirectory } })
  await invokeRequest('connectModel', { provider: 'claude-code', address: '', key: '', model: '' })
  const dialog = page.getByRole('dialog')
  const cases = page.getByRole('list', { name: 'Cases' })
  async function allowAndStart() {
    await page.getByRole('button', { name: 'Compare the answers' }).click()
    await expect(dialog).toContainText('the skill’s scripts/fail.sh on this computer')
    await expect(dialog.locator('.button-primary')).toBeDisabled()
    await dialog.getByText('Allow these to run for this test').click()
    await dialog.locator('.button-primary').click()
  }
  await openSkill('minutes', 'Tests')
  await page.getByRole('radio', { name: 'Is the answer better?' }).click()
  await allowAndStart()
  await expect(cases).toContainText('a script could open a network connection')
  expect(readAgentTasks(environment)).toEqual([])

  installFakeAgent(environment, 'claude-code')
  await allowAndStart()
  await expect(cases).toContainText('“bash scripts/fail.sh” failed with exit code 3. No module named pandas')
  expect(readAgentTasks(environment)).toHaveLength(6)
})
