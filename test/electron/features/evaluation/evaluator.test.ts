import { expect, onTestFinished, test } from 'vitest'
import { Model } from '../../../../electron/llm/model.ts'
import { createTestBackend } from '../../../support/backend.ts'
import { answerAndJudge, CHECKS, createEvalsFixture, hasSkill, HELPFUL_BODY } from '../../../support/evaluation.ts'
import { isJudgeCall, PROMPT, SKILL_DIRECTORY, USELESS_BODY } from '../../../support/evaluation.ts'
import { startTemporaryModelServer } from '../../../support/scripted-model.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

async function createFixture(tree, script = answerAndJudge, provider: any = 'openai-compatible') {
  const environment = createTemporaryEnvironment(tree)
  const server = await startTemporaryModelServer(script)
  const address = provider === 'ollama' ? server.origin : server.url
  async function evaluate(onStart = (_services) => {}) {
    const { services, getSkillId, close } = createTestBackend(environment)
    onTestFinished(close)
    const service = await services.getEvaluationService()
    const model = new Model({ provider, address, model: 'm', key: 'k', fetch }, environment.host)
    onStart(services)
    const skill = services.getLibrary().getSkill(getSkillId('minutes'))
    return service.runEvaluation(service.planEvaluation(skill, model, { runCount: 3 }))
  }
  return { server, evaluate }
}

const createToolReply = (tool, ...inputs) => ({ calls: inputs.map((input) => ({ tool, input })) })
const createGrades = (quote) => ({
  text: JSON.stringify(CHECKS.map((_, i) => ({ id: i + 1, verdict: 'pass', quote }))),
})

test.each([
  ['answer', { status: 400, body: {} }, 'model.error'],
  ['answer', { text: 'Owner: Dana. Friday', finish: 'length' }, 'trial.cutOff'],
  ['answer', { text: 'No.', finish: 'refusal' }, 'trial.refused'],
  ['answer', { text: '<think>Hm.</think>' }, 'trial.empty'],
  ['answer', { text: '<tool_call>{"name": "read_file"}</tool_call>' }, 'evaluation.cause.callAsText'],
  ['answer', createToolReply('run_script', { command: 'ls' }), 'evaluation.cause.needsScript'],
  ['answer', createToolReply('read_file', { path: 'SKILL.md' }), 'evaluation.cause.tooManyTurns'],
  ['judge', { status: 400, body: {} }, 'model.error'],
  ['judge', { text: 'Looks good to me.' }, 'evaluation.cause.judge.missing'],
  ['judge', { ...createGrades('report'), finish: 'length' }, 'evaluation.cause.judge.missing'],
  ['judge', createGrades('an invented passage'), 'evaluation.cause.judge.unsupported'],
])('a failure of the %s gives no score: %j', async (stage, reply, causeId) => {
  const script = (call) => (isJudgeCall(call) === (stage === 'judge') ? reply : answerAndJudge(call))
  const { summary, cases } = await (await createFixture(createEvalsFixture(HELPFUL_BODY), script)).evaluate()
  expect(summary).toMatchObject({ verdict: 'not-measured', passRate: null, baselinePassRate: null })
  expect(cases[0].candidate[0].cause.id).toBe(causeId)
})

test('a failing baseline does not make a useless skill look better, and is retried later', async () => {
  const script = (call) => (isJudgeCall(call) || hasSkill(call) ? answerAndJudge(call) : { status: 400, body: {} })
  const { server, evaluate } = await createFixture(createEvalsFixture(USELESS_BODY), script)
  expect((await evaluate()).summary).toMatchObject({ verdict: 'not-measured', passRate: 0.5, baselinePassRate: null })
  server.script = answerAndJudge
  expect(await evaluate()).toMatchObject({ summary: { verdict: 'too-close' }, usage: { calls: 6 } })
})

test.each(['openai-compatible', 'openai', 'anthropic', 'google', 'ollama'])(
  'with %s, both sides have the same tools, which reach neither the checklist nor a path outside',
  async (provider) => {
    const checks = ['The file "minutes.md" exists', 'The answer does not contain "RUBRIC"']
    const evals = [
      { prompt: PROMPT, expected_output: 'RUBRIC', files: ['files/notes.txt', 'SKILL.md'], assertions: checks },
    ]
    const tree = {
      ...createEvalsFixture(HELPFUL_BODY, evals),
      'outside.txt': 'OUTSIDE',
      [`${SKILL_DIRECTORY}/evals/files/notes.txt`]: 'INPUT',
      [`${SKILL_DIRECTORY}/references/style.md`]: 'STYLE',
      [`${SKILL_DIRECTORY}/out.txt`]: { link: 'outside.txt' },
      [`${SKILL_DIRECTORY}/in.json`]: { link: `${SKILL_DIRECTORY}/evals/evals.json` },
    }
    const paths = ['evals/evals.json', 'references/../evals/evals.json', '../../../outside.txt', 'out.txt', 'in.json']
    const calls = [
      ...createToolReply('read_file', ...[...paths, './references/style.md'].map((path) => ({ path }))).calls,
      ...createToolReply('write_file', { path: 'minutes.md', content: 'x' }, { path: '../x.md', content: 'x' }).calls,
    ]
    const script = (call) => (JSON.stringify(call.body).includes('Saved.') ? { text: 'Done.' } : { calls })
    const { server, evaluate } = await createFixture(tree, script, provider)
    const { summary, cases } = await evaluate()
    expect(summary).toMatchObject({ passRate: 1, baselinePassRate: 1, verdict: 'too-close' })
    expect(cases[0].uninformativeChecks).toEqual(checks)
    expect(cases[0].baseline[0].answer.files).toEqual([{ name: 'minutes.md', text: 'x' }])
    const getSentText = (isSkillSide) => JSON.stringify(server.calls.filter((call) => hasSkill(call) === isSkillSide))
    expect(getSentText(true)).toMatch(/INPUT.*STYLE/)
    expect(getSentText(true)).not.toMatch(/RUBRIC|OUTSIDE/)
    expect(getSentText(false)).toContain('INPUT')
    expect(getSentText(false)).not.toMatch(/RUBRIC|OUTSIDE|STYLE|Always name/)
    expect(new Set(server.calls.map(({ tools }) => JSON.stringify(tools))).size).toBe(1)
  },
)

test('the judge cannot tell the sides apart', async () => {
  const { server, evaluate } = await createFixture(createEvalsFixture(USELESS_BODY))
  await evaluate()
  expect(new Set(server.calls.filter(isJudgeCall).map(({ body }) => JSON.stringify(body))).size).toBe(1)
})

const REFERENCE_TREE = { ...createEvalsFixture('See style.md.'), [`${SKILL_DIRECTORY}/style.md`]: HELPFUL_BODY }
const rejectTools = (call) =>
  call.tools.length > 0 ? { status: 400, body: { error: 'm does not support tools' } } : answerAndJudge(call)

test('an unopened reference is reported', async () => {
  const { cases } = await (await createFixture(REFERENCE_TREE)).evaluate()
  expect(cases[0].candidate[0].answer.observations).toMatchObject([{ values: { files: ['style.md'] } }])
})

test('a reference is found under a prefix that stands for the skill directory', async () => {
  const script = (call) =>
    JSON.stringify(call.body).includes('"role":"tool"')
      ? { text: 'Done.' }
      : createToolReply('read_file', { path: '{baseDir}/style.md' })
  const { server, evaluate } = await createFixture(REFERENCE_TREE, script)
  await evaluate()
  expect(JSON.stringify(server.calls)).toContain(HELPFUL_BODY)
})

test('a server without tools receives the references, and is not graded on saving a file', async () => {
  expect((await (await createFixture(REFERENCE_TREE, rejectTools)).evaluate()).summary.verdict).toBe('better')
  const tree = createEvalsFixture(HELPFUL_BODY, [{ prompt: PROMPT, assertions: ['The file "a.md" exists'] }])
  const { summary, cases } = await (await createFixture(tree, rejectTools)).evaluate()
  expect([summary.passRate, cases[0].baseline[0].cause.id]).toEqual([null, 'evaluation.cause.cannotSaveFiles'])
})

const OPTIONAL_SCRIPT_BODY = 'If there are votes, run tally.py.'

test.each([
  ['1. Run `python tally.py`, and report its output.', '', 'needsScript'],
  [`${'Be brief. '.repeat(200)}\n**Always** run tally.py first.`, '', 'needsScript'],
  ['先运行 tally.py。', '', 'needsScript'],
  [OPTIONAL_SCRIPT_BODY, 'I ran `python tally.py`.', 'claimedExecution'],
  [OPTIONAL_SCRIPT_BODY, 'The script returned 3 votes.', 'claimedExecution'],
  [OPTIONAL_SCRIPT_BODY, 'Output of `tally.py`:\n3', 'claimedExecution'],
  [OPTIONAL_SCRIPT_BODY, '我运行了 tally.py。', 'claimedExecution'],
  [OPTIONAL_SCRIPT_BODY, 'I have not run tally.py. You can run the script later.', undefined],
  [OPTIONAL_SCRIPT_BODY, 'I ran out of agenda items.', undefined],
  [`${'Be brief. '.repeat(200)}\n## Votes\nRun tally.py.`, '', undefined],
])('a script that is required or claimed leaves the case unmeasured: %#', async (body, claim, expectedCause) => {
  const tree = { ...createEvalsFixture(`${HELPFUL_BODY}\n${body}`), [`${SKILL_DIRECTORY}/tally.py`]: 'print(1)' }
  const script = (call) => (hasSkill(call) ? { text: `${claim}\n${answerAndJudge(call).text}` } : answerAndJudge(call))
  const { summary, cases } = await (await createFixture(tree, script)).evaluate()
  expect(cases[0].candidate[0].cause?.id.split('.').at(-1)).toBe(expectedCause)
  expect(summary.verdict).toBe(expectedCause ? 'not-measured' : 'better')
})

test('a case that cannot be measured names its cause, and the others still count', async () => {
  const evals = [
    { prompt: 'Run tally.py on this.', assertions: CHECKS },
    { prompt: 'b', files: ['../../../outside.txt'], assertions: CHECKS },
    { prompt: 'c', files: ['evals/evals.json'], assertions: CHECKS },
    { prompt: 'd', files: ['scan.png'], assertions: CHECKS },
    { prompt: 'e', assertions: ['The answer matches /(/'] },
    { prompt: 'slow', assertions: ['The answer matches /^(a+)+$/'] },
    { prompt: PROMPT, assertions: CHECKS },
  ]
  const tree = {
    ...createEvalsFixture(HELPFUL_BODY, evals),
    'outside.txt': 'OUTSIDE',
    [`${SKILL_DIRECTORY}/tally.py`]: 'print(1)',
    [`${SKILL_DIRECTORY}/scan.png`]: Uint8Array.of(0x89, 0, 0xff),
  }
  const script = (call) => (call.request === 'slow' ? { text: `${'a'.repeat(60)}!` } : answerAndJudge(call))
  const { summary, cases } = await (await createFixture(tree, script)).evaluate()
  expect(cases.map(({ baseline }) => baseline[2].cause?.id.split('.').at(-1))).toEqual([
    ...'needsScript badInput checklistAsInput notText badPattern slowPattern'.split(' '),
    undefined,
  ])
  expect(summary).toMatchObject({ verdict: 'better', comparedCaseCount: 1, incompleteCaseCount: 6 })
})

test('a canceled test resumes after a restart without repeating a stored answer', async () => {
  const { server, evaluate } = await createFixture(createEvalsFixture(HELPFUL_BODY))
  const { cases, summary } = await evaluate((services) => {
    server.script = (call) => {
      if (isJudgeCall(call)) services.getJobRunner().cancelJob('output-test')
      return answerAndJudge(call)
    }
  })
  const answerCount = [...cases[0].candidate, ...cases[0].baseline].filter(({ answer }) => answer).length
  expect([summary.verdict, answerCount > 0]).toEqual(['not-measured', true])
  server.script = answerAndJudge
  expect(await evaluate()).toMatchObject({ summary: { verdict: 'better' }, usage: { calls: 12 - answerCount } })
})
