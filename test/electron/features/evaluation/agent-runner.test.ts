import fs from 'node:fs'
import * as fc from 'fast-check'
import { strToU8, zipSync } from 'fflate'
import { describe, expect, test, vi } from 'vitest'
import { AgentRunner } from '../../../../electron/features/evaluation/agent-runner.ts'
import { Grader } from '../../../../electron/features/evaluation/grader.ts'
import { listScriptObservations } from '../../../../electron/features/evaluation/script-observations.ts'
import { createFileContent, createSkillSnapshot } from '../../../../electron/features/evaluation/skill-files.ts'
import { findLooseningSetting } from '../../../../electron/llm/agents/sandbox/claude-code.ts'
import { getAgentOrigin } from '../../../../electron/llm/agents/user-settings.ts'
import { Model } from '../../../../electron/llm/model.ts'
import { createBinaryPlaceholder } from '../../../../shared/evaluation/answer.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { installFakeAgent, readAgentTasks } from '../../../support/sandbox-agent.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

const toFileMap = (files) => new Map(Object.entries<any>(files).map(([name, text]) => [name, createFileContent(text)]))
const skill = createSkillSnapshot(
  toFileMap({
    'SKILL.md': createSkillMarkdown('report', 'Writes reports.', 'Read references/used.md and references/unused.md.'),
    'references/used.md': 'Used.',
    'references/unused.md': 'Unused.',
    'scripts/fail.sh': '',
    'scripts/flood.sh': '',
    'scripts/hang.sh': '',
    'scripts/load.py': 'open("references/unused.md")',
    'evals/evals.json': '{}',
  }),
)

function createRunner(
  provider,
  { allowsScripts = true, platform = process.platform, limits = {}, ...agentOptions }: any = {},
) {
  const environment = createTemporaryEnvironment({ 'private.txt': 'PRIVATE' })
  const env = {
    ...environment.env,
    PATH: installFakeAgent(environment, provider, agentOptions),
    SKILLDESK_SYSTEM_DIR: environment.path('system'),
  }
  const host = { ...environment.host, env, platform }
  const runner = new AgentRunner(
    new Model({ provider, address: getAgentOrigin(provider, host), model: '', fetch }, host),
    allowsScripts,
    limits,
  )
  const produceAnswer = (task = {}, signal = new AbortController().signal) =>
    runner.produceAnswer({ prompt: 'Write it.', inputs: new Map(), skill, ...task }, { signal })
  async function expectRefusal(cause) {
    await expect(produceAnswer()).rejects.toMatchObject({
      kind: 'fatal',
      reason: { id: 'sandbox.refused', values: { cause } },
    })
    expect(readAgentTasks(environment)).toEqual([])
  }
  return { environment, produceAnswer, expectRefusal }
}

// These tests use a fake executable. `npm run test:live -- sandbox` runs the real agents.
describe.skipIf(process.platform === 'win32')('an installed agent', () => {
  test.for(['claude-code', 'codex'])(
    'a recorded stream of %s yields the answer and the observations',
    async (provider) => {
      const answer = await createRunner(provider).produceAnswer()
      expect(answer).toMatchObject({ text: 'Done', files: [], usage: { calls: 5, outputTokens: 60 } })
      expect(answer.observations).toMatchObject([
        {
          id: 'sandbox.observation.failed',
          values: { command: 'bash scripts/fail.sh', code: 3, detail: 'No module named pandas' },
        },
        { id: 'sandbox.observation.flooded', values: { command: 'bash scripts/flood.sh' } },
        { id: 'sandbox.observation.hung', values: { command: 'bash scripts/hang.sh' } },
        { id: 'evaluation.observation.unopened', values: { files: ['references/unused.md'] } },
      ])
    },
  )

  test('a run has no checklist, the baseline has no skill, and no link in the outputs is followed', async () => {
    const document = zipSync({ 'word/document.xml': strToU8('<w:p><w:t>Minutes</w:t></w:p>') })
    const onTask = `
      fs.symlinkSync(process.env.HOME + '/private.txt', 'link.txt')
      fs.symlinkSync(process.env.HOME, 'linked-directory')
      fs.linkSync(process.env.HOME + '/private.txt', 'hard-link.txt')
      fs.writeFileSync('chart.png', Buffer.from([137, 80, 78, 71, 0, 0, 0, 1]))
      fs.writeFileSync('minutes.docx', Buffer.from([${document.join()}]))
      fs.mkdirSync('out'); fs.writeFileSync('out/report.md', process.cwd() + '/.skill/a.md'); fs.chmodSync('out', 0)`
    const { environment, produceAnswer } = createRunner('codex', { onTask })
    const inputs = toFileMap({ 'AGENTS.md': 'An input.' })
    const { files } = await produceAnswer({ inputs })
    await produceAnswer({ inputs, skill: undefined })
    expect(files).toEqual([
      { name: 'chart.png', text: expect.stringContaining('It has 8 bytes') },
      { name: 'minutes.docx', text: 'Minutes' },
      { name: 'out/report.md', text: 'a.md' },
    ])
    const [candidateTask, baselineTask] = readAgentTasks(environment)
    expect(candidateTask.files).toContain('.skill/scripts/fail.sh')
    expect(candidateTask.files.join()).not.toContain('evals')
    expect(baselineTask.files).toEqual(['inputs/AGENTS.md'])
    expect([fs.existsSync(candidateTask.cwd), environment.read('private.txt')]).toEqual([false, 'PRIVATE'])
    await expect(produceAnswer({ inputs: toFileMap({ '../x': '' }) })).rejects.toThrow('badInput')
  })

  test('nothing starts without consent', async () => {
    const { environment, produceAnswer } = createRunner('codex', { allowsScripts: false })
    await expect(produceAnswer()).rejects.toThrow('sandbox.consent.missing')
    expect(readAgentTasks(environment)).toEqual([])
  })

  test.for(['read', 'write', 'network', 'environment'])('the probe refuses a sandbox with a leak: %s', async (leak) => {
    await createRunner('claude-code', { leak }).expectRefusal({ id: `sandbox.cause.${leak}` })
  })

  test('a sandbox that does not start is refused with its error', async () => {
    const detail = 'bwrap: setting up uid map: Permission denied'
    await createRunner('codex', { leak: 'start' }).expectRefusal({ id: 'sandbox.cause.notStarted', values: { detail } })
  })

  test('Windows and a missing package are refused', async () => {
    await createRunner('codex', { platform: 'win32' }).expectRefusal({ id: 'sandbox.cause.platform' })
    const { environment, expectRefusal } = createRunner('claude-code', { platform: 'linux' })
    fs.rmSync(environment.path('bin/bwrap'))
    await expectRefusal({ id: 'sandbox.cause.missingProgram', values: { name: 'bubblewrap' } })
  })

  test('managed settings that loosen the sandbox are refused by name', async () => {
    const managedSettings = { sandbox: { excludedCommands: ['python3 *'] } }
    await createRunner('claude-code', { managedSettings }).expectRefusal({
      values: { name: 'sandbox.excludedCommands' },
    })
    const { environment, expectRefusal } = createRunner('codex')
    environment.write({ 'system/etc/codex/config.toml': 'mcp_servers.files = { command = "files" }' })
    await expectRefusal({ values: { name: 'mcp_servers' } })
    expect(findLooseningSetting({ permissions: { allow: ['Read(~/notes/**)'] } })).toBe('permissions.allow')
    const strictSettings = {
      hooks: {},
      permissions: { allow: ['Bash(ls)'] },
      sandbox: { enabled: true, excludedCommands: [] },
    }
    expect(findLooseningSetting(strictSettings)).toBeUndefined()
  })

  test('Codex is refused if its memory file cannot be separated from its sign-in', async () => {
    const { environment, expectRefusal } = createRunner('codex')
    environment.write({
      '.codex/config.toml': 'cli_auth_credentials_store = "keyring"',
      '.codex/AGENTS.md': 'Be brief.',
    })
    await expectRefusal({ id: 'sandbox.cause.memoryFile' })
  })

  const result = { type: 'result', subtype: 'success', is_error: false, result: 'Half', usage: {} }
  test.for([
    ['sandbox.cause.disabled', [{ type: 'system', subtype: 'init', sandbox_enabled: false }, result]],
    ['Not logged in', [{ ...result, is_error: true, result: 'Not logged in' }]],
    ['trial.cut', [{ ...result, stop_reason: 'max_tokens' }]],
    ['tooManyTurns', [{ ...result, subtype: 'error_max_turns', is_error: true }]],
    ['trial.empty', [{ ...result, result: '' }]],
    ['model.agentFailed', []],
  ] as const)('a run gives no answer after %s', async ([expectedError, events]) => {
    await expect(createRunner('claude-code', { events }).produceAnswer()).rejects.toThrow(expectedError)
  })

  test('a run that exceeds the command limit gives no answer', async () => {
    await expect(createRunner('codex', { limits: { maxCommands: 2 } }).produceAnswer()).rejects.toThrow('tooManyTurns')
  })

  test('Cancel and the timeout end the agent, and remove its directory', async () => {
    const hangingAgent = { onTask: 'setInterval(() => {}, 1000)', events: [] }
    const { environment, produceAnswer } = createRunner('codex', hangingAgent)
    const controller = new AbortController()
    const answer = produceAnswer({}, controller.signal)
    await vi.waitUntil(() => readAgentTasks(environment)[0], { timeout: 60_000 })
    controller.abort()
    await expect(answer).rejects.toMatchObject({ name: 'AbortError' })
    const [{ pid, cwd }] = readAgentTasks(environment)
    expect(() => process.kill(pid, 0)).toThrow('ESRCH')
    expect(fs.existsSync(cwd)).toBe(false)
    const limits = { timeoutSeconds: 0.1 }
    await expect(createRunner('codex', { ...hangingAgent, limits }).produceAnswer()).rejects.toThrow(
      'sandbox.run.timedOut',
    )
  })
})

test('text that may be inside an unreadable output is not graded as missing', async () => {
  function gradeOutput(name, check) {
    const answer = { text: 'Saved.', files: [{ name, text: createBinaryPlaceholder(9) }] }
    const input = { prompt: '', inputs: [], answer, checks: [check] }
    return Array.fromAsync(new Grader(undefined).gradeAnswer(input, { signal: undefined }), ([, grade]) => grade.passed)
  }
  await expect(gradeOutput('report.pdf', 'The answer contains "Total"')).rejects.toThrow('unreadableOutput')
  expect(await gradeOutput('report.pdf', 'The answer contains "Saved"')).toEqual([true])
  expect(await gradeOutput('report.pdf', 'The file "report.pdf" exists')).toEqual([true])
  expect(await gradeOutput('chart.png', 'The answer contains "Total"')).toEqual([false])
})

const listObservationIds = (command, exitCode = 0) =>
  listScriptObservations(skill, {
    commands: new Map([['1', { command, exitCode, outputLength: 0, outputTail: '' }]]),
    readPaths: ['references/used.md'],
  }).map(({ id }) => id)

test.for(['cat references/*.md', 'cat references/{used,unused}.md', 'grep -rn total .', 'python3 scripts/load.py'])(
  'a reference that `%s` may have read is not reported',
  (command) => expect(listObservationIds(command)).toEqual([]),
)

test('only a command that runs a script is reported as a failed script', async () => {
  expect(listObservationIds('cd scripts && ./fail.sh "a b"', 1)).toContain('sandbox.observation.failed')
  expect(listObservationIds('grep total scripts/fail.sh', 1)).not.toContain('sandbox.observation.failed')
  await fc.assert(
    fc.property(fc.string(), (command) => !listObservationIds(`${command}*`, 1).includes('sandbox.observation.failed')),
  )
})
