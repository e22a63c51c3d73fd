import path from 'node:path'
import { getAppDataDirectory } from '../../electron/platform/host-environment.ts'
import { expect, test } from '../support/app.ts'
import { connectMcpClient } from '../support/mcp.ts'
import { createSkillMarkdown } from '../support/environment.ts'

test('the Claude Desktop entry that Settings writes starts an MCP server without Node or a display', async ({
  environment,
  launch,
}) => {
  const configFile = path.relative(
    environment.home,
    path.join(getAppDataDirectory(environment.host), 'Claude/claude_desktop_config.json'),
  )
  environment.write({
    '.claude/skills/meeting-notes/SKILL.md': createSkillMarkdown(
      'meeting-notes',
      'Turns a meeting transcript into minutes.',
    ),
    [configFile]: '{\n  "theme": "dark"\n}\n',
  })
  const { page, goTo } = await launch()
  await goTo('Settings')
  const section = page.getByRole('region', { name: 'Use your skills in other apps' })
  await section.getByRole('button', { name: 'Set up…' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Apply' }).click()
  await expect(section.getByRole('button', { name: 'Remove…' })).toBeVisible()

  const { theme, mcpServers } = JSON.parse(environment.read(configFile))
  expect(theme).toBe('dark')
  const { client, search, read } = await connectMcpClient(
    { ...environment, env: { ...environment.env, PATH: '' } },
    mcpServers['skill-desk'],
  )
  try {
    const { results } = await search('Write the minutes of our meeting')
    expect((await read(results[0].path)).text).toContain('Do the work')
  } finally {
    await client.close()
  }
})
