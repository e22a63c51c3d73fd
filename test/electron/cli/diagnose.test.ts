import fs from 'node:fs'
import { expect, test } from 'vitest'
import { createPluginFiles } from '../../support/claude-plugin.ts'
import { createDiagnosisFixture, createFillerSkills, createSkillFile, SCENARIOS } from '../../support/diagnosis.ts'
import { createTemporaryEnvironment, runCli } from '../../support/unit.ts'

const runDiagnose = (environment, { skill, query, agent = 'claude-code' }, ...args) =>
  runCli(environment, ['diagnose', '--json', '--skill', skill, '--agent', agent, '--query', query, ...args])

test('diagnose reports the first cause that holds', { timeout: 120_000 }, async () => {
  const environment = createTemporaryEnvironment(createDiagnosisFixture())
  for (const [cause, scenario] of Object.entries(SCENARIOS)) {
    const { status, json } = await runDiagnose(environment, scenario)
    expect([status, json()]).toMatchObject([0, { cause, message: expect.stringContaining(scenario.skill) }])
  }
  expect((await runDiagnose(environment, { skill: 'unknown', query: 'Hi' })).json().cause).toBe('not-installed')
  expect((await runCli(environment, ['diagnose', '--skill', 'plant-care'])).status).toBe(2)
})

test('diagnose follows --project and --context-tokens', { timeout: 120_000 }, async () => {
  const environment = createTemporaryEnvironment({
    ...createFillerSkills(),
    ...createSkillFile('work/.claude', 'plant-care'),
  })
  const getCause = async (...args) => (await runDiagnose(environment, SCENARIOS.none, ...args)).json().cause
  const projectArgs = ['--project', environment.path('work')]
  expect(await getCause()).toBe('not-installed')
  expect(await getCause(...projectArgs, '--context-tokens', '50k')).toBe('description-hidden')
  expect(await getCause(...projectArgs, '--context-tokens', '10M')).toBe('none')
})

test('--recent lists requests for --request, and stores neither consent nor text', async () => {
  const environment = createTemporaryEnvironment(createDiagnosisFixture())
  const { query, skill } = SCENARIOS.outranked
  const { requests } = (await runCli(environment, ['diagnose', '--recent', '--json'])).json()
  const request = requests.find((candidate) => candidate.query === query)
  expect([requests.length, request]).toMatchObject([7, { agent: 'claude-code', skills: ['summarizer'] }])
  const { json } = await runCli(environment, ['diagnose', '--json', '--skill', skill, '--request', request.id])
  expect(json()).toMatchObject({ cause: 'outranked', evidence: 'record', rival: 'summarizer' })
  const files = fs
    .readdirSync(environment.host.dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
  const isLeak = ({ parentPath, name }) =>
    name.includes('consent') || fs.readFileSync(`${parentPath}/${name}`).includes(query)
  expect(files.filter(isLeak)).toEqual([])
})

test.for(['meal-plan', 'kit:meal-plan'])(
  '%s of a plugin that no scope enables is disabled, not missing',
  async (skill) => {
    const environment = createTemporaryEnvironment()
    environment.write(
      createPluginFiles(environment, [{ skills: ['skills/meal-plan'] }], { enabledPlugins: { 'kit@shop': false } }),
    )
    expect((await runDiagnose(environment, { skill, query: 'Plan my meals' })).json()).toMatchObject({
      cause: 'disabled',
      message: expect.stringContaining('plugin kit'),
    })
  },
)

test('a weak match with an unrelated skill is neither a rival nor a fit', { timeout: 120_000 }, async () => {
  const environment = createTemporaryEnvironment({
    ...createSkillFile('.claude', 'meeting-notes'),
    ...createSkillFile('.claude', 'plant-care'),
  })
  for (const skill of ['meeting-notes', 'plant-care'])
    expect((await runDiagnose(environment, { skill, query: 'Write a poem about autumn' })).json().cause).toBe(
      'description-mismatch',
    )
})
