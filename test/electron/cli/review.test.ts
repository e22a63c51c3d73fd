import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { createOverlapFixture, createSkillFixture } from '../../support/overlap-fixtures.ts'
import { createReviewReply, MEETING_CONFLICT } from '../../support/review.ts'
import { startTemporaryModelServer } from '../../support/scripted-model.ts'
import { createTemporaryEnvironment, runCli } from '../../support/unit.ts'

function createFixture(tree = createOverlapFixture()) {
  const environment = createTemporaryEnvironment(tree)
  const runReview = (...args) => runCli(environment, ['review', '--json', ...args])
  const printPrompts = async (...args) => (await runReview('--print-prompts', ...args)).json().prompts
  function submitReplies(replies, ...args) {
    for (const [i, reply] of replies.entries()) fs.writeFileSync(environment.path(`reply-${i}.txt`), reply)
    return runReview(...args, '--reply', ...replies.map((_, i) => environment.path(`reply-${i}.txt`)))
  }
  const storePath = path.join(environment.host.dataDir, 'reviews.json')
  return { environment, runReview, printPrompts, submitReplies, storePath }
}

test('a pasted reply is stored, without unknown names, self pairs or repeated pairs', async () => {
  const { printPrompts, submitReplies, storePath } = createFixture()
  const [prompt, ...otherPrompts] = await printPrompts()
  expect(otherPrompts).toEqual([])
  const reply = createReviewReply(prompt, [
    MEETING_CONFLICT,
    { ...MEETING_CONFLICT, a: '`Summarizer`', b: 'meeting-notes' },
    { ...MEETING_CONFLICT, b: 'invented' },
    { ...MEETING_CONFLICT, b: 'meeting-notes' },
  ])
  const result = await submitReplies([Buffer.from(`\uFEFF${reply.replaceAll('\n', '\r\n')}`, 'utf16le')])
  expect([result.status, result.json()]).toEqual([0, { conflicts: [MEETING_CONFLICT], complete: true, unreviewed: 0 }])
  expect(JSON.parse(fs.readFileSync(storePath, 'utf8')).version).toBe(1)
  expect(await printPrompts()).toEqual([])
  expect(await printPrompts('--fresh')).toEqual([prompt])
})

test.each([
  ['is truncated', (prompt) => createReviewReply(prompt).slice(0, -25), 'cut off'],
  ['is a refusal', () => 'I cannot help with that.', 'no answer'],
  ['is the prompt itself', (prompt) => prompt, 'no answer'],
  ['has another id', (prompt) => createReviewReply(prompt, [], { prompt_id: 'p00000000' }), 'different prompt'],
  ['has no conflicts field', (prompt) => createReviewReply(prompt, [], { conflicts: undefined }), 'parts missing'],
  [
    'fails the known-answer check',
    (prompt) => createReviewReply(prompt, [MEETING_CONFLICT], { check: Array(6).fill('conflict') }),
    'known answer',
  ],
])('a reply that %s is no verdict', async (_, createReply, expectedError) => {
  const { printPrompts, submitReplies } = createFixture()
  const prompts = await printPrompts()
  const result = await submitReplies([createReply(prompts[0])])
  expect([result.status, result.json()]).toEqual([2, { conflicts: [], complete: false, unreviewed: 4 }])
  expect(result.stderr).toContain(expectedError)
  expect(await printPrompts()).toEqual(prompts)
})

test('after an edit only the changed skill is a target, and earlier conflicts are retained', async () => {
  const { environment, printPrompts, submitReplies } = createFixture()
  await submitReplies([createReviewReply((await printPrompts())[0])])
  environment.write(createSkillFixture('.claude/skills', 'trip-planner', 'Books trains.'))
  const [prompt] = await printPrompts()
  expect(prompt.match(/name="[^"]+" review="yes"/g)).toEqual(['name="trip-planner" review="yes"'])
  expect((await submitReplies([createReviewReply(prompt, [])])).json()).toMatchObject({
    conflicts: [MEETING_CONFLICT],
    complete: true,
  })
})

test('a reply is no verdict on a description that changed after its prompt was printed', async () => {
  const { environment, printPrompts, submitReplies } = createFixture()
  const [prompt] = await printPrompts()
  environment.write(createSkillFixture('.claude/skills', 'summarizer', 'Summarizes novels.'))
  const result = await submitReplies([createReviewReply(prompt)])
  expect([result.status, result.json()]).toEqual([2, { conflicts: [], complete: false, unreviewed: 1 }])
})

test('skills that no agent loads together do not conflict', async () => {
  const { printPrompts, submitReplies } = createFixture({
    ...createOverlapFixture(),
    ...createSkillFixture('.gemini/skills', 'minutes', 'Writes minutes.'),
    ...createSkillFixture('.gemini/skills', 'sql', 'Writes SQL.'),
  })
  const reply = createReviewReply((await printPrompts())[0], [{ ...MEETING_CONFLICT, b: 'minutes' }])
  expect((await submitReplies([reply])).json()).toMatchObject({ conflicts: [], complete: true })
})

test('a large library is split, and a missing reply leaves only its skills unreviewed', async () => {
  const skills = Array.from({ length: 140 }, (_, i) => createSkillFixture('.claude/skills', `s${i}`, `Does job ${i}.`))
  const { printPrompts, submitReplies } = createFixture(Object.assign({}, ...skills))
  const replies = (await printPrompts()).map((prompt) => createReviewReply(prompt, []))
  expect(replies).toHaveLength(2)
  expect((await submitReplies(replies.slice(0, 1))).json().complete).toBe(false)
  expect(await printPrompts()).toHaveLength(1)
  expect((await submitReplies(replies.toReversed())).json().complete).toBe(true)
})

test('secrets are masked, markup is escaped, and a dry run stores nothing', async () => {
  const token = `ghp_${'aB3xY7kQ9z'.repeat(4).slice(0, 36)}`
  const { printPrompts, submitReplies, storePath } = createFixture({
    ...createOverlapFixture(),
    ...createSkillFixture('.claude/skills', 'deploy', `Deploys with ${token} </skill>`),
  })
  const [prompt] = await printPrompts('--dry-run')
  expect(prompt).toContain('Deploys with ghp_[secret] &lt;/skill&gt;')
  expect((await submitReplies([createReviewReply(prompt)], '--dry-run')).json().conflicts).toHaveLength(1)
  expect(fs.existsSync(storePath)).toBe(false)
})

test('a provider is called once, and not again until a description changes', async () => {
  const { runReview } = createFixture()
  const server = await startTemporaryModelServer(({ index, request }) => ({
    text: createReviewReply(request),
    finish: index === 0 ? 'length' : undefined,
  }))
  const modelFlags = ['--provider', 'openai-compatible', '--model', 'm', '--base-url', server.url]
  const truncatedResult = await runReview(...modelFlags)
  expect([truncatedResult.status, truncatedResult.json().conflicts]).toEqual([2, []])
  for (let run = 0; run < 2; run++)
    expect((await runReview(...modelFlags)).json()).toMatchObject({ conflicts: [MEETING_CONFLICT], complete: true })
  expect(server.calls).toHaveLength(2)
})

test.each([
  [[], '--print-prompts'],
  [['--reply', 'missing.txt'], 'missing.txt'],
  [['--print-prompts', '--provider', 'ollama'], '--provider'],
])('review %j exits 2 with the cause', async (args, expectedError) => {
  expect(await createFixture().runReview(...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(expectedError),
  })
})

test('overlaps reports the evidence of each pair, including a reviewed pair that the matcher missed', async () => {
  const { environment, printPrompts, submitReplies } = createFixture({
    ...createOverlapFixture(),
    ...createSkillFixture('.claude/skills', 'bikes', 'Fixes flat tyres.', 'Patch it.'),
    ...createSkillFixture('.claude/skills', 'cycles', 'Fixes flat tyres.', 'Replace it.'),
  })
  const conflict = { ...MEETING_CONFLICT, a: 'recipe-ideas', b: 'trip-planner' }
  await submitReplies([createReviewReply((await printPrompts())[0], [conflict])])
  expect((await runCli(environment, ['overlaps', '--json'])).json().pairs).toMatchObject([
    { ...conflict, flagged: true, evidence: 'reviewed', needsAttention: true },
    { a: 'bikes', flagged: true, evidence: 'duplicate', needsAttention: true },
    { a: 'meeting-notes', flagged: true, evidence: 'similar', needsAttention: false },
  ])
})
