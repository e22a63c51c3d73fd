import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createTestBackend } from '../../support/backend.ts'
import { getAccountDirectory, simulateUpload } from '../../support/chat-apps.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { connectMcpClient, createNodeServerConfig } from '../../support/mcp.ts'
import { generateKey } from '../../support/secrets.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

const API_KEY = `sk-ant-api03-${generateKey('mcp')}`

async function connectToLibrary(...directories) {
  const environment = createTemporaryEnvironment()
  environment.write({
    '.claude/skills/meeting-notes/SKILL.md': `${createSkillMarkdown('meeting-notes', 'Turns a meeting transcript into minutes.')}\nSee [the style](references/style.md).\n`,
    '.claude/skills/meeting-notes/references/style.md': 'Short sentences.',
    '.claude/skills/sql-help/SKILL.md': createSkillMarkdown('sql-help', `Writes SQL queries. API key: ${API_KEY}`),
    '.claude/skills/trips/SKILL.md': createSkillMarkdown('trips', 'Plans a holiday.'),
    '.claude/settings.json': JSON.stringify({ skillOverrides: { trips: 'off' } }),
    'team/memo/SKILL.md': createSkillMarkdown('memo', 'Writes a memo.'),
  })
  const config = createNodeServerConfig(...directories.map((directory) => environment.path(directory)))
  const { client, callTool } = await connectMcpClient(environment, config)
  onTestFinished(() => client.close())
  return { environment, callTool }
}

const readFiles = (directory) =>
  fs
    .readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => [name, fs.readFileSync(path.join(parentPath, name), 'utf8')])

test('a client checks and diagnoses skills, receives no secret, and changes no file', async () => {
  const { environment, callTool } = await connectToLibrary()
  const filesBefore = readFiles(environment.path('.claude'))
  const report = await callTool('check_skills', {})
  expect(report.structuredContent).toMatchObject({ skillCount: 3, note: expect.stringContaining('Skill Desk') })
  expect(report.structuredContent.findings.map(({ skills }) => skills[0].name)).toContain('sql-help')

  const diagnose = (skill, request, agent?) => callTool('diagnose_skill', { skill, request, agent })
  expect((await diagnose('Trips', 'Plan a holiday')).structuredContent).toMatchObject({
    diagnoses: [{ agent: 'claude-code', cause: 'disabled', evidence: 'files' }],
    searchable: false,
  })
  const outranked = await diagnose('sql-help', 'Turn this meeting transcript into minutes', 'claude-code')
  expect(outranked.structuredContent).toMatchObject({
    diagnoses: [{ cause: 'outranked', evidence: 'estimate', rival: 'meeting-notes' }],
    searchable: true,
  })
  expect(JSON.stringify([report, outranked])).not.toContain(API_KEY.slice(-12))
  expect(await diagnose('minutes', 'a')).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('meeting-notes') }],
  })
  expect(await diagnose('trips', 'a', 'codex')).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('Codex') }],
  })
  expect(readFiles(environment.path('.claude'))).toEqual(filesBefore)

  const countErrors = async () =>
    (await callTool('check_skills', { skill: 'meeting-notes' })).structuredContent.findings.filter(({ message }) =>
      message.includes('style.md'),
    ).length
  expect(await countErrors()).toBe(0)
  fs.rmSync(environment.path('.claude/skills/meeting-notes/references/style.md'))
  expect(await countErrors()).toBe(1)
})

test('a server for one directory reports no skill outside it', async () => {
  const { callTool } = await connectToLibrary('team')
  const results = [
    await callTool('check_skills', {}),
    await callTool('diagnose_skill', { skill: 'trips', request: 'Plan a holiday' }),
    await callTool('diagnose_skill', { skill: 'memo', request: 'Write minutes' }),
  ]
  expect(results).toMatchObject([
    { structuredContent: { skillCount: 1 } },
    { isError: true },
    { structuredContent: { searchable: true } },
  ])
  expect(JSON.stringify(results)).not.toMatch(/sql-help|meeting-notes/)
})

test('with only Claude Desktop, a skill that was never uploaded is diagnosed as not sent', async () => {
  const environment = createTemporaryEnvironment({
    'My Skills/Claude/trips/SKILL.md': createSkillMarkdown('trips', 'Plans a holiday.'),
  })
  const { client, callTool } = await connectMcpClient(environment)
  onTestFinished(() => client.close())
  const { structuredContent } = await callTool('diagnose_skill', {
    skill: 'trips',
    request: 'Plan a holiday',
    agent: 'Claude',
  })
  expect(structuredContent.diagnoses).toMatchObject([{ agent: 'claude-desktop', cause: 'not-sent' }])
  expect((await callTool('check_skills', {})).structuredContent.uploads).toMatchObject([
    { name: 'trips', agent: 'claude-desktop', state: 'not-sent' },
  ])
})

test('a running server notices an archive, an upload and an edit', async () => {
  const environment = createTemporaryEnvironment({
    'My Skills/Claude/trips/SKILL.md': createSkillMarkdown('trips', 'Plans a holiday.'),
    'My Skills/Claude/trips/terms.md': 'Terms',
  })
  const { client, callTool } = await connectMcpClient(environment)
  onTestFinished(() => client.close())
  const backend = createTestBackend(environment, { revealInFileManager: async () => {} })
  onTestFinished(backend.close)
  const listStates = async () =>
    (await callTool('check_skills', {})).structuredContent.uploads.map(({ state }) => state)
  const diagnose = async () =>
    (await callTool('diagnose_skill', { skill: 'trips', request: 'Plan a holiday' })).structuredContent.diagnoses[0]
  expect(await listStates()).toEqual(['not-sent'])
  const { id: previewId } = await backend.invokeRequest('previewExport', {
    skillIds: [backend.getSkillId('trips')],
    recipient: 'claude',
  })
  await backend.invokeRequest('writeUploadArchives', { appId: 'claude-desktop', previewId })
  expect(await listStates()).toEqual(['unconfirmed'])
  expect((await diagnose()).message).toMatch(/^Check that trips was uploaded to Claude\nIt looks like/)
  await simulateUpload(environment, 'My Skills/Upload to Claude/trips.zip')
  expect(await listStates()).toEqual([])
  environment.write({ 'My Skills/Claude/trips/dates.md': 'Dates' })
  expect(await diagnose()).toMatchObject({ cause: 'out-of-date' })
  environment.write({ [`${getAccountDirectory(environment)}/skills/trips/dates.md`]: 'Dates' })
  expect(await diagnose()).toMatchObject({ cause: 'none' })
})
