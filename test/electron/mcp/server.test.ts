import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createMcpLaunchConfig } from '../../../electron/features/mcp-setup/launch.ts'
import { createNodeServerConfig, CLI_PATH, connectMcpClient } from '../../support/mcp.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { runCli, createTemporaryEnvironment } from '../../support/unit.ts'

const SKILLS = {
  '.claude/skills/meeting-notes/SKILL.md': createSkillMarkdown(
    'meeting-notes',
    'Turns a meeting transcript into minutes.',
  ),
  '.claude/skills/meeting-notes/references/style.md': 'Short sentences.',
  '.claude/skills/sql-help/SKILL.md': createSkillMarkdown('sql-help', 'Writes and tunes SQL queries.'),
}

async function connectClient(environment, launchConfig?) {
  const connection = await connectMcpClient(environment, launchConfig)
  onTestFinished(() => connection.client.close())
  return connection
}

test('the SDK client searches and reads a skill, and sees changes on disk immediately', async () => {
  const environment = createTemporaryEnvironment(SKILLS)
  const { client, search, read, errors } = await connectClient(environment)
  const { tools } = await client.listTools()
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([
    ['search_skill', true],
    ['read_skill', true],
    ['check_skills', true],
    ['diagnose_skill', true],
  ])

  const { results, pick } = await search('Write up the minutes of our meeting')
  expect([pick, results[0].path]).toEqual(['meeting-notes', environment.path('.claude/skills/meeting-notes')])
  expect((await read(results[0].path)).text).toMatch(/Do the work[^]*references\/style.md/)
  expect(await read(`${results[0].path}/references/style.md`)).toEqual({ isError: false, text: 'Short sentences.' })

  environment.write({
    '.claude/skills/sql-help/SKILL.md': createSkillMarkdown('sql-help', 'Plans a vegetable garden.'),
    '.claude/settings.json': '{"skillOverrides": {"meeting-notes": "off"}}',
  })
  expect((await search('Plan my vegetable garden')).pick).toBe('sql-help')
  expect(JSON.stringify(await search('Write up the minutes of our meeting'))).not.toContain('meeting-notes')
  expect(await read(results[0].path)).toEqual({ isError: true, text: 'The skill meeting-notes is turned off.' })
  expect(errors).toEqual([])
}, 120_000)

test('exits without output when stdin closes', async () => {
  const environment = createTemporaryEnvironment(SKILLS)
  const server = spawn(process.execPath, [CLI_PATH, 'mcp'], { env: environment.env })
  let output = ''
  server.stdout.on('data', (chunk) => (output += chunk))
  server.stdin.end()
  expect([(await once(server, 'close'))[0], output]).toEqual([0, ''])
  expect(await runCli(environment, ['mcp', 'nowhere'])).toMatchObject({ status: 2, stdout: '' })
}, 60_000)

test('serves only the directories passed as arguments', async () => {
  const environment = createTemporaryEnvironment({
    ...SKILLS,
    'mine/poems/SKILL.md': createSkillMarkdown('poems', 'Writes poems.'),
  })
  const { read } = await connectClient(environment, createNodeServerConfig(environment.path('mine')))
  expect((await read(environment.path('mine/poems'))).text).toContain('Writes poems.')
  expect((await read(environment.path('.claude/skills/sql-help'))).isError).toBe(true)
}, 60_000)

test('the launch config for an AppImage references the image, and resolves the script relative to the running executable', async () => {
  const environment = createTemporaryEnvironment(SKILLS)
  // Same depth as the real executable's directory, so that the relative path to the script is the same.
  const programDirectory = path.dirname(fs.realpathSync(process.execPath))
  const mountPoint = path.join(path.dirname(programDirectory), '.mount_a1')
  const script = path.join(mountPoint, path.relative(programDirectory, CLI_PATH))
  const host = { ...environment.host, env: { APPIMAGE: process.execPath, APPDIR: mountPoint } }
  const launchConfig = createMcpLaunchConfig(host, path.join(mountPoint, 'skill-desk'), script)
  expect(createMcpLaunchConfig(host, '/opt/app/skill-desk', '/opt/app/cli.js').command).toBe('/opt/app/skill-desk')
  expect(JSON.stringify(launchConfig)).not.toContain('.mount_')
  expect((await (await connectClient(environment, launchConfig)).read('sql-help')).text).toContain('tunes SQL')
}, 60_000)
