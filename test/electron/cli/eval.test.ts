import { execFile } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test, vi } from 'vitest'
import { answerAndJudge, CHECKS, createEvalsFixture, HARMFUL_BODY, HELPFUL_BODY } from '../../support/evaluation.ts'
import { hasSkill, isJudgeCall, PROMPT, SKILL_DIRECTORY, USELESS_BODY } from '../../support/evaluation.ts'
import { installFakeAgent, readAgentTasks } from '../../support/sandbox-agent.ts'
import { startTemporaryModelServer } from '../../support/scripted-model.ts'
import { createTemporaryEnvironment, runCli } from '../../support/unit.ts'

async function createFixture(tree, script = answerAndJudge) {
  const environment = createTemporaryEnvironment(tree)
  const server = await startTemporaryModelServer(script)
  const modelArgs = ['--provider', 'openai-compatible', '--model', 'm', '--base-url', server.url]
  const runEval = (...args) => runCli(environment, ['eval', environment.path(SKILL_DIRECTORY), ...modelArgs, ...args])
  return { environment, server, runEval }
}

test.each([
  ['helpful', HELPFUL_BODY, 'better', 1, 0],
  ['useless', USELESS_BODY, 'too-close', 0.5, 0],
  ['harmful', HARMFUL_BODY, 'worse', 0, 1],
])('a %s skill gets its verdict, and an export with the same sign', async (_, body, verdict, passRate, status) => {
  const { environment, runEval } = await createFixture(createEvalsFixture(body))
  const result = await runEval('--json', '--export', environment.path('out'))
  expect(result.status).toBe(status)
  expect(result.json()).toMatchObject({
    cases: [
      { prompt: PROMPT, outcome: passRate === 1 ? 'pass' : 'fail', assertions: CHECKS.map((text) => ({ text })) },
    ],
    summary: { verdict, passRate, baselinePassRate: 0.5, notMeasured: 0 },
  })
  const readExport = (file) => JSON.parse(environment.read(`out/${file}`))
  expect(Number(readExport('benchmark.json').run_summary.delta.pass_rate)).toBe(passRate - 0.5)
  expect(readExport('evals/evals.json').evals).toMatchObject([{ id: 1, prompt: PROMPT, expectations: CHECKS }])
  expect(readExport('eval-1/without_skill/run-3/grading.json')).toMatchObject({
    expectations: [{ text: CHECKS[0], passed: true, evidence: expect.stringContaining('Friday') }, { passed: false }],
    summary: { passed: 1, failed: 1, total: 2, pass_rate: 0.5 },
  })
})

test('an unchanged side is not run again, and a changed checklist only regrades', async () => {
  const { environment, server, runEval } = await createFixture(createEvalsFixture(HELPFUL_BODY))
  expect((await runEval('--dry-run', '--json')).json().expected).toMatchObject({ calls: 12, dollars: null })
  const { stdout } = await runEval()
  expect(stdout).toContain('1 check passes on both sides')
  expect(stdout.trim().split('\n').at(-1)).toMatch(/^The answers are better/)
  expect(server.calls.splice(0)).toHaveLength(12)

  const evals = [{ prompt: PROMPT, assertions: [...CHECKS, 'Mentions the report', 'The answer contains "Dana"'] }]
  environment.write(createEvalsFixture(HELPFUL_BODY, evals))
  await runEval()
  expect(server.calls.splice(0).map(isJudgeCall)).toEqual(Array(6).fill(true))

  environment.write(createEvalsFixture(HARMFUL_BODY, evals))
  await runEval()
  expect(server.calls.filter((call) => !isJudgeCall(call)).map(hasSkill)).toEqual([true, true, true])
})

test('a server that always fails gives no score, no benchmark and status 2', async () => {
  const { environment, runEval } = await createFixture(createEvalsFixture(HELPFUL_BODY), () => ({
    status: 401,
    body: {},
  }))
  const result = await runEval('--json', '--export', environment.path('out'))
  expect(result.status).toBe(2)
  expect(result.json().summary).toMatchObject({ passRate: null, baselinePassRate: null, notMeasured: 1 })
  expect(fs.existsSync(path.join(environment.path('out'), 'benchmark.json'))).toBe(false)
})

test.each([
  ['no case', [], [], 'no case to run'],
  ['a case without a prompt', [{ assertions: CHECKS }], [], 'case 1 of evals/evals.json'],
  ['an unknown version', undefined, ['--against', '7'], '7'],
])('%s exits 2 before any call', async (_, evals, args, expectedError) => {
  const { server, runEval } = await createFixture(createEvalsFixture(HELPFUL_BODY, evals))
  const { status, stderr } = await runEval(...args)
  expect([status, server.calls]).toEqual([2, []])
  expect(stderr).toContain(expectedError)
})

test.skipIf(process.platform === 'win32')(
  'an agent needs --allow-scripts, and failed scripts are printed',
  async () => {
    const environment = createTemporaryEnvironment({
      ...createEvalsFixture(HELPFUL_BODY, [{ prompt: PROMPT, assertions: ['The answer contains "Done"'] }]),
      [`${SKILL_DIRECTORY}/scripts/fail.sh`]: 'exit 3',
    })
    const env = { PATH: installFakeAgent(environment, 'codex') }
    const args = ['eval', environment.path(SKILL_DIRECTORY), '--provider', 'codex', '--runs', '1']
    expect(await runCli(environment, args, env)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/scripts\/fail\.sh.*--allow-scripts/s),
    })
    expect(readAgentTasks(environment)).toEqual([])
    expect(await runCli(environment, [...args, '--allow-scripts'], env)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('“bash scripts/fail.sh” failed with exit code 3.'),
    })
  },
)

test.skipIf(process.platform === 'win32').for(['SIGTERM', 'SIGHUP'] as const)(
  '%s ends the agent and removes its directory',
  async (signal) => {
    const environment = createTemporaryEnvironment(
      createEvalsFixture(HELPFUL_BODY, [{ prompt: PROMPT, assertions: CHECKS }]),
    )
    const hangingAgent = { onTask: 'setTimeout(() => {}, 120_000)', events: [] }
    const env = { ...environment.env, PATH: installFakeAgent(environment, 'codex', hangingAgent) }
    const args = ['eval', environment.path(SKILL_DIRECTORY), '--provider', 'codex', '--runs', '1', '--allow-scripts']
    const child = execFile(process.execPath, [path.resolve('dist/skilldesk.js'), ...args], { env })
    await vi.waitUntil(() => readAgentTasks(environment)[0], { timeout: 60_000 })
    child.kill(signal)
    expect(await once(child, 'exit')).toEqual([2, null])
    for (const { pid, cwd } of readAgentTasks(environment)) {
      expect(() => process.kill(pid, 0)).toThrow('ESRCH')
      expect(fs.existsSync(cwd)).toBe(false)
    }
  },
)
