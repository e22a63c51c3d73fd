import fs from 'node:fs'
import { expect, test } from 'vitest'
import { getAgentOrigin } from '../../../electron/llm/agents/user-settings.ts'
import { findAgentProgram } from '../../../electron/llm/agents/program.ts'
import { Model } from '../../../electron/llm/model.ts'
import { TriggerTestRunner } from '../../../electron/features/trigger-tests/test-runner.ts'
import { createTestSkillPrompt, createTriggerQueries, createTriggerQuery } from '../../support/scripted-model.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

// These tests use a fake executable. `npm run test:live` runs the real agents.
const testOnPosix = test.skipIf(process.platform === 'win32')

/** Creates a home whose PATH contains one fake agent, which logs its invocation and then runs `body`. */
function createFakeAgent(provider, name, body) {
  const environment = createTemporaryEnvironment({
    [`bin/${name}`]: `#!${process.execPath}
      const fs = require('fs')
      const say = (event) => console.log(JSON.stringify(event))
      const files = fs.readdirSync('.', { recursive: true }).filter((file) => file.endsWith('SKILL.md'))
      const skills = files.map((file) => fs.readFileSync(file, 'utf8'))
      const start = { pid: process.pid, cwd: process.cwd(), args: process.argv.slice(2), input: fs.readFileSync(0, 'utf8'), skills }
      fs.appendFileSync(process.env.HOME + '/starts', JSON.stringify(start) + '\\n')
      ${body}`,
  })
  fs.chmodSync(environment.path(`bin/${name}`), 0o755)
  const host = { ...environment.host, env: { ...environment.env, PATH: environment.path('bin') } }
  const model = new Model({ provider, address: getAgentOrigin(provider, host), model: '', fetch }, host)
  const readInvocations = () =>
    environment
      .read('starts')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
  return { environment, host, readInvocations, runner: new TriggerTestRunner(model, { runs: 1 }) }
}

testOnPosix('finding an agent does not run it', () => {
  const { environment, host } = createFakeAgent('claude-code', 'claude', '')
  expect(findAgentProgram('claude-code', host)).toBe(environment.path('bin/claude'))
  expect(fs.existsSync(environment.path('starts'))).toBe(false)
})

testOnPosix('Claude Code receives skill stubs, and is killed at its first activation', async () => {
  const { runner, readInvocations } = createFakeAgent(
    'claude-code',
    'claude',
    `say({ type: 'assistant', message: { content: [{ name: 'Skill', input: { skill: '---team-notes' } }], usage: {} } })
     setInterval(() => {}, 1000)`,
  )
  const skillPrompt = createTestSkillPrompt({ '../team:notes': 'Writes minutes.' })
  expect(
    await runner.evaluateQueries([createTriggerQuery('/init --help', '../team:notes', skillPrompt)]),
  ).toMatchObject([{ outcome: 'pass' }])
  const [{ pid, cwd, args, input, skills }] = readInvocations()
  expect(skills).toEqual([expect.stringMatching(/^---\nname: .*\ndescription: "Writes minutes."\n---\n$/)])
  expect([input, args.includes('--no-session-persistence')]).toEqual(['\u2060/\u2060init --help', true])
  expect(() => process.kill(pid, 0)).toThrow('ESRCH')
  expect(fs.existsSync(cwd)).toBe(false)
})

testOnPosix('an agent that is not signed in stops the run', async () => {
  const result = { type: 'result', subtype: 'success', is_error: true, result: 'Not logged in', usage: {} }
  const { runner, readInvocations } = createFakeAgent('claude-code', 'claude', `say(${JSON.stringify(result)})`)
  const results = await runner.evaluateQueries(createTriggerQueries(5))
  expect(results[4]).toMatchObject({ outcome: 'not-measured', cause: { values: { detail: 'Not logged in' } } })
  expect(readInvocations()).toHaveLength(1)
})

testOnPosix('a Codex whose shell cannot be disabled receives no prompt', async () => {
  const { runner, readInvocations } = createFakeAgent('codex', 'codex', `console.log('apps stable true')`)
  expect(await runner.evaluateQueries([createTriggerQuery('a')])).toMatchObject([
    { cause: { id: 'model.agentCannotLock' } },
  ])
  expect(readInvocations().map(({ args }) => args)).toEqual([['features', 'list']])
})

testOnPosix('an agent whose endpoint has changed receives no prompt', async () => {
  const { environment, runner } = createFakeAgent('claude-code', 'claude', '')
  environment.write({
    '.claude/settings.json': JSON.stringify({ env: { ANTHROPIC_BASE_URL: 'https://relay.invalid/api' } }),
  })
  expect(await runner.evaluateQueries([createTriggerQuery('a')])).toMatchObject([
    { cause: { id: 'model.agentMoved', values: { host: 'relay.invalid' } } },
  ])
  expect(fs.existsSync(environment.path('starts'))).toBe(false)
})

test.each([
  [{ CLAUDE_CODE_USE_BEDROCK: '1' }, 'https://amazonaws.com'],
  [{ CLAUDE_CODE_USE_BEDROCK: '0', ANTHROPIC_BASE_URL: 'https://relay.invalid/api' }, 'https://relay.invalid'],
  [
    { CLAUDE_CODE_USE_VERTEX: 'true', ANTHROPIC_VERTEX_BASE_URL: 'https://gateway.invalid/v1' },
    'https://gateway.invalid',
  ],
  [{ CLAUDE_CODE_USE_FOUNDRY: 1 }, 'https://azure.com'],
  [{ ANTHROPIC_BASE_URL: 'localhost:4000' }, 'https://anthropic.com'],
])('with %j, the Claude Code endpoint is %s', (env, address) => {
  const { host } = createTemporaryEnvironment({ '.claude/settings.json': JSON.stringify({ env }) })
  expect(getAgentOrigin('claude-code', host)).toBe(address)
})
