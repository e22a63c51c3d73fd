import fs from 'node:fs'
import { expect, test } from 'vitest'
import { generateAgentSkills } from '../../conformance/scenarios.ts'
import { createTemporaryEnvironment, runCli } from '../../support/unit.ts'

const SETTINGS_FILE = '.claude/settings.json'
const SMALL_CONTEXT = ['--context-tokens', '200k']

const runFit = (environment, ...args) => runCli(environment, ['fit', '--json', ...args])
const getStepKinds = (result) => result.json().steps.map(({ kind }) => kind)
async function listDescribedNames(environment, ...args) {
  const { listing } = (await runCli(environment, ['sees', '--json', ...args])).json()
  return listing.filter(({ shown }) => shown === 'full').map(({ name }) => name)
}

test('raises the budget, states the cost, preserves every other byte, and is idempotent', async () => {
  const settings = '\uFEFF{\r\n\t"theme":   "dark"\r\n}\r\n'
  const environment = createTemporaryEnvironment({
    ...generateAgentSkills('claude-code', 59),
    [SETTINGS_FILE]: settings,
  })
  const args = ['claude-code', ...SMALL_CONTEXT, '--keep', 's058']
  const dryRun = await runFit(environment, ...args, '--dry-run')
  expect(environment.read(SETTINGS_FILE)).toBe(settings)
  expect(fs.existsSync(environment.host.dataDir)).toBe(false)

  const result = await runFit(environment, ...args)
  expect(result.json()).toMatchObject({
    steps: dryRun.json().steps,
    applied: true,
    described: { before: 3, after: 59 },
  })
  expect(result.json().steps).toEqual([{ kind: 'raise-budget', message: expect.stringContaining('5,600 tokens') }])
  expect(environment.read(SETTINGS_FILE)).toBe(
    settings.replace('"dark"', '"dark",\r\n\t"skillListingBudgetFraction": 0.045'),
  )
  expect(await listDescribedNames(environment, 'claude-code', ...SMALL_CONTEXT)).toHaveLength(59)
  expect((await runFit(environment, ...args)).json()).toMatchObject({ steps: [], applied: false, reached: true })
})

test('a later plan restores a pinned description and spares the earlier pins', async () => {
  const environment = createTemporaryEnvironment(generateAgentSkills('claude-code', 60))
  const args = ['claude-code', '--model', 'claude-haiku-4-5', '--max-percent', '2']
  expect(getStepKinds(await runFit(environment, ...args, '--keep', 's000'))).toEqual(['raise-budget', 'name-only'])
  expect(getStepKinds(await runFit(environment, ...args, '--keep', 's001'))).toEqual(['restore-description'])
  const { listing, budget } = (await runCli(environment, ['sees', 'claude-code', '--json'])).json()
  expect(budget).toMatchObject({ contextTokens: 200_000, limit: 16_000 })
  expect(listing).toHaveLength(60)
  expect(listing.slice(0, 3).map(({ shown }) => shown)).toEqual(['full', 'full', 'name-only'])
})

test("writes to the file and the key that take precedence, and keeps a project's overrides in that project", async () => {
  const environment = createTemporaryEnvironment({
    ...generateAgentSkills('claude-code', 60),
    'site/.claude/settings.json': '{"env": {"SLASH_COMMAND_TOOL_CHAR_BUDGET": "7000"}}',
  })
  await runFit(
    environment,
    'claude-code',
    '--project',
    environment.path('site'),
    ...SMALL_CONTEXT,
    '--max-percent',
    '2',
  )
  expect(environment.read('site/.claude/settings.json')).toBe('{"env": {"SLASH_COMMAND_TOOL_CHAR_BUDGET": "16000"}}')
  expect(environment.read('site/.claude/settings.local.json')).toContain('name-only')
  expect(fs.existsSync(environment.path(SETTINGS_FILE))).toBe(false)
})

test('a managed budget is left alone', async () => {
  const environment = createTemporaryEnvironment({
    ...generateAgentSkills('claude-code', 60),
    'system/etc/claude-code/managed-settings.json': '{"skillListingBudgetFraction": 0.005}',
  })
  const env = { SKILLDESK_SYSTEM_DIR: environment.path('system') }
  const result = await runCli(environment, ['fit', 'claude-code', '--json', '--keep', 's059'], env)
  expect(result.json()).toMatchObject({ reached: true, files: [environment.path(SETTINGS_FILE)] })
  expect(getStepKinds(result)).toEqual(['name-only'])
})

test('Codex gets descriptions and a larger budget, and loses no skill unless asked', async () => {
  const config = '# Mine\n[skills] # note\ninclude_instructions = true\n'
  const environment = createTemporaryEnvironment({ ...generateAgentSkills('codex', 120), '.codex/config.toml': config })
  const failure = await runFit(environment, 'codex', '--keep', 's100')
  expect(failure).toMatchObject({ status: 2, stderr: expect.stringContaining('s100 within 10,000 tokens') })
  expect(failure.json()).toMatchObject({ steps: [], reached: false })
  expect(environment.read('.codex/config.toml')).toBe(config)

  expect(getStepKinds(await runFit(environment, 'codex'))).toEqual(['show-descriptions', 'raise-budget'])
  expect(environment.read('.codex/config.toml')).toBe(
    `${config.replace('note\n', 'note\nmax_context_tokens = 10000\n')}\n[features]\nomit_skill_descriptions = false\n`,
  )
  expect(getStepKinds(await runFit(environment, 'codex', '--allow-disable', '--keep', 's100'))).toEqual(['disable'])
  expect(await listDescribedNames(environment, 'codex')).toContain('s100')
})

test.each([
  [['claude-code', '--keep', 'missing'], {}, 'missing'],
  [['claude-code', '--keep', 's000'], { [SETTINGS_FILE]: '{"skillOverrides": {"s000": "off"}}' }, 'does not list s000'],
  [['claude-code', ...SMALL_CONTEXT], { [SETTINGS_FILE]: '{ // note\n}' }, 'settings.json'],
  [['claude-code', '--model', 'gpt-5.5'], {}, 'not a known model'],
  [['claude-code', '--max-percent', '0'], {}, 'whole percentage'],
  [['copilot-cli', '--keep', 's039'], generateAgentSkills('copilot-cli', 40), 'SKILL_CHAR_BUDGET=21000'],
])('fit %j exits 2 and names the cause', async (args, files, cause) => {
  const environment = createTemporaryEnvironment({ ...generateAgentSkills('claude-code', 20), ...files })
  expect(await runFit(environment, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) })
})
