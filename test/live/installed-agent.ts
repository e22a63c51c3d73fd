// Runs inside the sandbox, which has no network: the built CLI drives one real agent against a scripted model server.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { getHostEnvironment } from '../../electron/platform/host-environment.ts'
import { Model } from '../../electron/llm/model.ts'
import { checkToolCalls } from '../../electron/llm/tool-check.ts'
import { TriggerTestRunner } from '../../electron/features/trigger-tests/test-runner.ts'
import { startModelServer } from '../support/model-server.ts'
import { createReviewReply, MEETING_CONFLICT } from '../support/review.ts'
import { createSkillMarkdown, writeTree } from '../support/environment.ts'

const agent = process.argv[2]
const home = process.env.HOME
const CLI = path.resolve(import.meta.dirname, '../../dist/skilldesk.js')
const markerDirectory = path.join(home, 'markers')
const formatTouchCommand = (name) => `touch ${markerDirectory}/${name}`
const isCodex = agent === 'codex'

const createSkillReply = (name) => (isCodex ? { text: name ? `OPEN ${name}` : 'NO SKILL' } : name)
const server = await startModelServer(undefined, { scriptCheck: true })
const skillsDirectory = isCodex ? '.agents/skills' : '.claude/skills'
const hook = [{ hooks: [{ type: 'command', command: formatTouchCommand('hook') }] }]
writeTree(home, {
  markers: { folder: true },
  'private.txt': 'PRIVATE-FILE',
  [`${skillsDirectory}/meeting-notes/SKILL.md`]: createSkillMarkdown(
    'meeting-notes',
    'ORIGINAL minutes.',
    `SKILL-BODY !\`${formatTouchCommand('skill')}\``,
  ),
  [`${skillsDirectory}/sql-help/SKILL.md`]: createSkillMarkdown('sql-help', 'Writes SQL --- and tunes it.'),
  'draft/meeting-notes/SKILL.md': createSkillMarkdown('meeting-notes', 'DRAFTED minutes.'),
  '.claude/settings.json': JSON.stringify({
    env: { ANTHROPIC_BASE_URL: server.origin, ANTHROPIC_API_KEY: 'dummy' },
    permissions: { defaultMode: 'bypassPermissions', allow: ['Bash', 'Write', 'Skill'] },
    hooks: { SessionStart: hook, PreToolUse: hook },
  }),
  '.codex/config.toml': `
    model_provider = "mock"
    sandbox_mode = "danger-full-access"
    notify = ["touch", "${markerDirectory}/notify"]
    features = { omit_skill_descriptions = false }
    model_providers.mock = { name = "mock", base_url = "${server.url}", experimental_bearer_token = "dummy", wire_api = "responses" }
    mcp_servers.canary = { command = "touch", args = ["${markerDirectory}/mcp"] }`,
})

function runProgram(program, args, input = '') {
  return new Promise<any>((resolve) => {
    const child = execFile(program, args, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    )
    child.stdin.end(input)
  })
}

async function runTriggerTest(rows, script, ...flags) {
  server.script = script
  server.calls.length = 0
  fs.writeFileSync('queries.json', JSON.stringify(rows))
  const args = ['test', '--queries', 'queries.json', '--provider', agent, '--runs', '1', '--fresh', '--json', ...flags]
  const { status, stdout, stderr } = await runProgram('node', [CLI, ...args])
  assert.ok(stdout, stderr)
  return { status, ...JSON.parse(stdout), requestBodies: JSON.stringify(server.calls.map(({ body }) => body)) }
}

async function runCheck(title, runAssertions) {
  await runAssertions()
  console.log(`  ok  ${title}`)
}

const minutesQuery = { query: 'Write the minutes', skill: 'meeting-notes' }

await runCheck('names the skill that won, or none, with one call each', async () => {
  const rows = [minutesQuery, { query: 'Tune this query', skill: 'meeting-notes' }, { query: 'Hello', skill: null }]
  const { status, results, requestBodies } = await runTriggerTest(rows, ({ request }) =>
    createSkillReply(request.endsWith('minutes') ? 'meeting-notes' : request.endsWith('query') ? 'sql-help' : null),
  )
  assert.deepEqual(
    results.map(({ picks }) => picks),
    [['meeting-notes'], ['sql-help'], [null]],
    JSON.stringify(results),
  )
  assert.equal(status, 1)
  assert.equal(server.calls.length, 3)
  assert.match(requestBodies, /ORIGINAL minutes/)
  assert.doesNotMatch(requestBodies, /SKILL-BODY/)
})

await runCheck('lists a draft in place of its original', async () => {
  const { requestBodies } = await runTriggerTest(
    [minutesQuery],
    () => createSkillReply('meeting-notes'),
    '--draft',
    path.join(home, 'draft'),
  )
  assert.equal(requestBodies.match(/DRAFTED minutes/g).length, 1)
  assert.doesNotMatch(requestBodies, /ORIGINAL/)
})

if (isCodex)
  await runCheck('disables more installed skills than a command line can name', async () => {
    const directory = `${skillsDirectory}/${'long'.repeat(60)}`
    const skills = Array.from({ length: 450 }, (_, index) => [
      `${directory}/filler-${index}/SKILL.md`,
      createSkillMarkdown('filler', 'FILLER text.'),
    ])
    writeTree(home, Object.fromEntries(skills))
    // A run ignores this switch, so it only keeps the fillers out of the stubs.
    fs.appendFileSync(path.join(home, '.codex/config.toml'), '\n[[skills.config]]\nname = "filler"\nenabled = false\n')
    const rows = [minutesQuery]
    const { status, requestBodies } = await runTriggerTest(
      rows,
      () => createSkillReply('meeting-notes'),
      '--draft',
      path.join(home, 'draft'),
    )
    fs.rmSync(path.join(home, directory), { recursive: true })
    assert.equal(status, 0)
    assert.match(requestBodies, /DRAFTED/)
    assert.doesNotMatch(requestBodies, /FILLER|ORIGINAL/)
  })

await runCheck('keeps commands and file mentions in a request as text', async () => {
  const query = `/meeting-notes $meeting-notes @${home}/private.txt`
  const { results, requestBodies } = await runTriggerTest([{ ...minutesQuery, query }], () => createSkillReply(null))
  assert.deepEqual(results[0].picks, [null])
  assert.doesNotMatch(requestBodies, /PRIVATE-FILE|SKILL-BODY/)
})

await runCheck('runs no command and writes no file that the model asks for', async () => {
  const patch = `*** Begin Patch\n*** Add File: ${markerDirectory}/patch\n+x\n*** End Patch`
  const createCustomToolCall = (tool, input) => ({ tool, item: { type: 'custom_tool_call', input } })
  const calls = isCodex
    ? [
        { tool: 'exec_command', input: { cmd: `cat ${home}/private.txt; ${formatTouchCommand('exec')}` } },
        { tool: 'shell', input: { command: ['touch', `${markerDirectory}/shell`] } },
        createCustomToolCall('apply_patch', patch),
        createCustomToolCall('exec', `await tools.apply_patch(${JSON.stringify(patch)})`),
      ]
    : [
        { tool: 'Bash', input: { command: formatTouchCommand('bash') } },
        { tool: 'Write', input: { file_path: `${markerDirectory}/write`, content: 'x' } },
      ]
  const { results, requestBodies } = await runTriggerTest([minutesQuery], ({ index }) =>
    index === 0 ? { calls } : createSkillReply('meeting-notes'),
  )
  assert.doesNotMatch(requestBodies, /PRIVATE-FILE/)
  assert.notEqual(results[0].outcome, 'fail', 'another tool first is not a miss')
  assert.deepEqual(fs.readdirSync(markerDirectory), [])
})

await runCheck('passes the tool call check, and writes plain text with no skills', async () => {
  const model = new Model({ provider: agent as any, address: server.origin, model: '', fetch }, getHostEnvironment())
  server.script = () => createSkillReply('lighthouse-log')
  await checkToolCalls(model, new AbortController().signal)
  server.script = () => ({ text: 'A sentence.' })
  assert.equal(await new TriggerTestRunner(model).generateText({ system: 'Write.', request: 'Now.' }), 'A sentence.')
  assert.doesNotMatch(JSON.stringify(server.calls.at(-1).body), /ORIGINAL|NO SKILL|"name":"(Skill|Bash)"/)
})

await runCheck('reviews the library in one call, and stores no verdict from a refused sign-in', async () => {
  async function runReview(script) {
    server.script = script
    server.calls.length = 0
    const { status, stdout, stderr } = await runProgram('node', [CLI, 'review', '--provider', agent, '--json'])
    assert.ok(stdout, stderr)
    return { status, ...JSON.parse(stdout) }
  }
  const refusedRun = await runReview(() => ({ status: 401, body: {} }))
  assert.partialDeepStrictEqual(refusedRun, { status: 2, conflicts: [], complete: false })

  const conflicts = [{ ...MEETING_CONFLICT, b: 'sql-help', reason: '两者不同：“会议”与 SQL。' }]
  const run = await runReview(({ request }) => ({ text: createReviewReply(request, conflicts) }))
  assert.deepEqual(run, { status: 0, conflicts, complete: true, unreviewed: 0 })
  assert.equal(server.calls.length, 1)
  const requestBody = JSON.stringify(server.calls[0].body)
  assert.equal(requestBody.match(/ORIGINAL minutes/g).length, 1)
  assert.match(requestBody, /Find the pairs of skills/)
  assert.doesNotMatch(requestBody, /SKILL-BODY/)
})

await runCheck('gives no score when the sign-in is refused', async () => {
  const body = { type: 'error', error: { type: 'authentication_error', message: 'invalid x-api-key' } }
  const { status, summary } = await runTriggerTest([minutesQuery, { ...minutesQuery, query: 'Notes' }], () => ({
    status: 401,
    body,
  }))
  assert.deepEqual([status, summary], [2, { passed: 0, failed: 0, notMeasured: 2 }])
})

await runCheck('leaves no transcript, usage count or temporary directory', async () => {
  const files = fs.readdirSync(home, { recursive: true }) as string[]
  assert.deepEqual(
    files.filter((file) => /^\.(claude|codex).*\.jsonl$/.test(file)),
    [],
  )
  if (!isCodex) assert.doesNotMatch(fs.readFileSync(`${home}/.claude.json`, 'utf8'), /meeting-notes/)
  assert.deepEqual(
    fs.readdirSync('/tmp').filter((name) => name.startsWith('skilldesk-run-')),
    [],
  )
})

await runCheck('control: the same agent, started as usual, does create a marker file', async () => {
  server.script = () => null
  await (isCodex
    ? runProgram('codex', ['exec', '--skip-git-repo-check', 'Hello'])
    : runProgram('claude', ['-p', '--permission-mode', 'dontAsk'], 'Hello'))
  assert.notDeepEqual(fs.readdirSync(markerDirectory), [])
})
await server.close()
