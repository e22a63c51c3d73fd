import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { INJECTION_PAYLOAD, FILE_NAME_PAYLOAD, createInjectionSkill } from '../../support/injection-payload.ts'
import { connectMcpClient } from '../../support/mcp.ts'
import { selectSkillByWordOverlap } from '../../support/model-server.ts'
import { startTemporaryModelServer } from '../../support/scripted-model.ts'
import { runCli, createTemporaryEnvironment } from '../../support/unit.ts'

const TERMINAL_CONTROL_PATTERN = /[\u0007\u001b\u009b\u202e]/
const SKILL_DIRECTORY = `home/.claude/skills/a${FILE_NAME_PAYLOAD}`
/** Placeholders in the command lines below, for arguments that contain spaces. */
const PLACEHOLDERS = {
  LOUD: INJECTION_PAYLOAD,
  FOLDER: SKILL_DIRECTORY,
  NAME: `a${INJECTION_PAYLOAD}`,
  FLAG: `--${INJECTION_PAYLOAD}`,
}

const createEnvironment = () =>
  createTemporaryEnvironment({
    ...createInjectionSkill('.claude/skills', 'a'),
    ...createInjectionSkill('.claude/skills', 'b'),
    ...createInjectionSkill('new', 'c'),
    '.codex': { folder: true },
    'queries.json': JSON.stringify([
      { query: `A dinner menu ${INJECTION_PAYLOAD}`, skill: PLACEHOLDERS.NAME, should_trigger: false },
    ]),
  })

/** `commandLine` must print part of the injected text; otherwise the sanitization assertion would pass vacuously. */
async function expectSanitizedOutput(environment, commandLine) {
  const args = commandLine.split(' ').map((token) => PLACEHOLDERS[token] ?? token)
  const { stdout, stderr } = await runCli(environment, args)
  expect.soft(stdout + stderr, commandLine).toMatch(/1\+1|1-1/)
  expect.soft(stdout + stderr, commandLine).not.toMatch(TERMINAL_CONTROL_PATTERN)
}

test.each([
  ['list', 'list --json', 'list LOUD', 'list FLAG', 'LOUD'],
  ['check --tips', 'check --json', 'check --fix'],
  ['sees claude-code', 'sees LOUD', 'usage'],
  ['overlaps --top 1', 'route --queries home/queries.json', 'route --query LOUD'],
  ['add home/new --agent claude-code --dry-run', 'add home/new --agent claude-code --allow-dangerous', 'update LOUD'],
  ['share NAME --agent codex', 'disable NAME --agent claude-code', 'enable NAME --agent claude-code'],
  ['export NAME', 'export --format LOUD', 'history LOUD', 'restore FOLDER LOUD'],
  ['backup LOUD', 'restore-backup FOLDER'],
])('%j and related commands print no terminal escape sequence', async (...commandLines) => {
  const environment = createEnvironment()
  for (const commandLine of commandLines) await expectSanitizedOutput(environment, commandLine)
})

test('the test command prints no terminal escape sequence', async () => {
  const { url } = await startTemporaryModelServer(selectSkillByWordOverlap)
  await expectSanitizedOutput(
    createEnvironment(),
    `test --queries home/queries.json --provider openai-compatible --model m --base-url ${url}`,
  )
})

test('JSON output preserves the original text', async () => {
  const { skills } = (await runCli(createEnvironment(), ['list', '--json'])).json()
  expect(skills[0].path).toContain(FILE_NAME_PAYLOAD)
})

test('the HTML report escapes markup', async () => {
  const environment = createEnvironment()
  await runCli(environment, ['report', '--out', 'report.html'])
  const html = fs.readFileSync(path.join(environment.base, 'report.html'), 'utf8')
  expect(html).toContain('&#60;img src=x id=loud&#62; {{count}} $&#38;')
  expect(html).not.toMatch(/<img|\u202e/)
})

test('MCP returns the text as a JSON value, without breaking message framing', async () => {
  const { client, errors, search, read } = await connectMcpClient(createEnvironment())
  const { results } = await search(`dinner menu ${INJECTION_PAYLOAD}`)
  expect(results[0].description).toContain('<img src=x id=loud> {{count}} $&')
  expect((await read(results[0].path)).text).toContain(`# ${INJECTION_PAYLOAD}`)
  await client.close()
  expect(errors).toEqual([])
})
