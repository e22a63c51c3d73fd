import { once } from 'node:events'
import * as fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { createPasteBatch, groupIntoBatches } from '../../../electron/llm/paste-batch.ts'
import { createTestBackend } from '../../support/backend.ts'
import { createChatReply } from '../../support/chat-app.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { CHECKS, createEvalsFixture, HELPFUL_BODY } from '../../support/evaluation.ts'
import { TEST_SKILL_PROMPT } from '../../support/scripted-model.ts'
import { generateKey } from '../../support/secrets.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

const SKILL_FILES = {
  '.claude/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Writes minutes.'),
  '.claude/skills/summarizer/SKILL.md': createSkillMarkdown('summarizer', 'Shortens articles and calls.'),
}

async function createRelayBackend(files = SKILL_FILES) {
  const backend = createTestBackend(createTemporaryEnvironment(files))
  onTestFinished(backend.close)
  const { invokeRequest, services, getSkillId } = backend
  await invokeRequest('enablePasteRelay')
  await invokeRequest('setTestOptions', { form: 'open' })
  return {
    ...backend,
    addTriggers: (...queries) =>
      invokeRequest('addCases', {
        skillId: getSkillId('notes'),
        cases: queries.map((query) => ({ query, kind: 'trigger' })),
      }),
    runJob: (kind) => invokeRequest('runJob', { kind, skillId: getSkillId('notes'), form: 'open' }),
    getResults: async () =>
      (await invokeRequest('getTestsView', { skillId: getSkillId('notes') })).cases.map(({ result }) => result),
    /** Answers every later prompt, and returns the array in which they are recorded. */
    answerPrompts(generate?) {
      const prompts = []
      services.events.on('relayedPromptChanged', (prompt) => {
        if (!prompt) return
        prompts.push(prompt)
        void invokeRequest('submitRelayedReply', { promptId: prompt.id, reply: createChatReply(prompt.text, generate) })
      })
      return prompts
    },
  }
}

test('a trigger test takes one paste, rejects a partial reply, and is stored as an opinion that confirms no overlap', async () => {
  const { invokeRequest, services, addTriggers, runJob, getResults } = await createRelayBackend()
  const apiKey = generateKey('relay')
  await addTriggers(`Take minutes. API key: ${apiKey}`, 'Recap our calls')
  const jobPromise = runJob('test')
  const [{ id: promptId, text }] = await once(services.events, 'relayedPromptChanged')
  expect(text).not.toContain(apiKey.slice(-12))
  const submitReply = async (reply) => (await invokeRequest('submitRelayedReply', { promptId, reply }))?.id
  expect(await submitReply(JSON.stringify({ prompt_id: promptId, answers: { 1: 'notes' } }))).toBe(
    'relay.missingAnswer',
  )
  expect(await submitReply(createChatReply(text).slice(0, -12))).toBe('paste.incomplete')
  expect(await submitReply(createChatReply(text).replace(promptId, 'p00000000'))).toBe('paste.otherPrompt')
  expect(await submitReply(text)).toBe('paste.noAnswer')
  expect(await submitReply(createChatReply(text))).toBeUndefined()
  expect((await jobPromise).job).toMatchObject({ isPasted: true, done: 2 })
  const marks = { isPasted: true, isEstimate: true, model: 'chat app' }
  expect(await getResults()).toMatchObject([
    { outcome: 'pass', ...marks },
    { outcome: 'fail', ...marks },
  ])
  expect((await services.getTestResultStore()).getConfirmedPairs()).toEqual([])
  expect((await invokeRequest('getModelStatus')).model).toBeUndefined()
})

test('canceling the prompt stops the job and stores nothing', async () => {
  const { invokeRequest, services, addTriggers, runJob, getResults } = await createRelayBackend()
  await addTriggers('Take minutes')
  const jobPromise = runJob('test')
  await once(services.events, 'relayedPromptChanged')
  await invokeRequest('cancelRelayedPrompts')
  expect((await jobPromise).job.stopReason.id).toBe('trial.cancelled')
  expect((await getResults())[0].isPasted).toBeUndefined()
})

test('suggesting requests takes one paste, and improving a description four', async () => {
  const { addTriggers, runJob, answerPrompts } = await createRelayBackend()
  const prompts = answerPrompts((task) =>
    task.startsWith('You rewrite') ? 'Writes minutes or a recap.' : ['this | Shorten these articles'],
  )
  expect((await runJob('suggest')).suggestions).toMatchObject([{ query: 'Shorten these articles', kind: 'trigger' }])
  await addTriggers(...Array.from({ length: 8 }, (_, index) => `Recap no. ${index}`))
  expect((await runJob('improve')).job).toMatchObject({
    isPasted: true,
    improvement: { after: 'Writes minutes or a recap.' },
  })
  expect(prompts.map(({ kind }) => kind)).toEqual(['generation', 'generation', 'selection', 'generation', 'selection'])
})

test('a verification is marked as pasted, and leaves the resolution unverified', async () => {
  const { invokeRequest, services, getSkillId, answerPrompts } = await createRelayBackend()
  answerPrompts(() => '<request>Please jot down our telephone chat</request>')
  const decision = {
    request: 'Sum up this phone chat',
    winner: getSkillId('notes'),
    losers: [getSkillId('summarizer')],
  }
  const rewordings = await invokeRequest('suggestRewordings', { decision })
  const { id: changeId } = await invokeRequest('previewRewordings', { decision, rewordings })
  await invokeRequest('applyChange', { changeId })
  const resolutions = await services.getResolutionService()
  resolutions.markVerified = () => expect.unreachable()
  const { rows } = await invokeRequest('verifyResolution', { changeId })
  expect(rows.slice(0, 2)).toMatchObject(
    Array(2).fill({ before: { outcome: 'fail' }, after: { outcome: 'pass', isPasted: true } }),
  )
})

test('descriptions are shortened in one paste, and their check is marked as pasted', async () => {
  const { invokeRequest, getSkillId, addTriggers, answerPrompts } = await createRelayBackend()
  const prompts = answerPrompts(() => 'Minutes.')
  const drafts = [
    ['notes', 'Writes minutes.'],
    ['summarizer', 'Shortens articles and calls.'],
  ].map(([name, before]) => ({ skillId: getSkillId(name), before, after: 'Minutes.' }))
  const runTask = (task, taskDrafts) =>
    invokeRequest('runShorteningTask', { agentId: 'claude-code', task, drafts: taskDrafts })
  expect((await runTask('rewrite', drafts)).results).toMatchObject([{ after: 'Minutes.' }, { after: 'Minutes.' }])
  expect(prompts).toHaveLength(1)
  await addTriggers('Take minutes')
  expect((await runTask('check', drafts.slice(0, 1))).results[0].check).toEqual({
    status: 'passed',
    count: 1,
    isPasted: true,
  })
})

test('an output test gives each side a chat of its own, and no verdict however many cases it wins', async () => {
  const evals = Array.from({ length: 6 }, (_, id) => ({ id, prompt: `Write minutes ${id}.`, expectations: CHECKS }))
  const { invokeRequest, getSkillId, answerPrompts } = await createRelayBackend(createEvalsFixture(HELPFUL_BODY, evals))
  const prompts = answerPrompts()
  const skillId = getSkillId('minutes')
  await invokeRequest('runOutputTests', { skillId })
  const answerTexts = prompts.filter(({ kind }) => kind === 'standalone').map(({ text }) => text)
  expect(answerTexts.filter((text) => text.includes(HELPFUL_BODY))).toHaveLength(6)
  expect(answerTexts).toHaveLength(12)
  expect(answerTexts.join()).not.toContain(CHECKS[0])
  expect((await invokeRequest('getOutputTests', { skillId })).result.summary).toMatchObject({
    verdict: 'pasted',
    passRate: 1,
    baselinePassRate: 0.5,
  })
})

test('no truncation of a reply is accepted with other answers than the whole reply has', async () => {
  const selectionPrompts = ['minutes', 'hello'].map((request) => ({ ...TEST_SKILL_PROMPT.prompt, request }))
  const standalonePrompt = { system: 'Help.', request: 'Write.', isStandalone: true }
  for (const batch of [
    createPasteBatch(selectionPrompts[0], selectionPrompts),
    createPasteBatch(standalonePrompt, [standalonePrompt]),
  ]) {
    const reply = createChatReply(batch.text)
    const tryParse = (text) => Promise.try(() => batch.parseReply(text)).catch((error) => error.reason.id)
    expect(await tryParse(batch.text)).toBeTypeOf('string')
    for (let length = 0; length < reply.length; length++) {
      const result = await tryParse(reply.slice(0, length))
      if (typeof result !== 'string') expect(result).toEqual(batch.parseReply(reply))
    }
  }
})

test('every call is in exactly one batch, with calls of its own kind and listing', async () => {
  const promptArbitrary = fc.record({
    system: fc.constantFrom('a', 'b'),
    request: fc.nat(30_000).map((length) => 'x'.repeat(length)),
    tool: fc.constantFrom(undefined, TEST_SKILL_PROMPT.prompt.tool),
    isStandalone: fc.boolean(),
  })
  await fc.assert(
    fc.property(fc.array(fc.record({ prompt: promptArbitrary })), (calls) => {
      const batches = groupIntoBatches(calls)
      expect([batches.flat().length, new Set(batches.flat()).size]).toEqual([calls.length, calls.length])
      // A standalone call has a key of its own.
      const getKey = ({ prompt }, index) => (prompt.tool ? prompt.system : prompt.isStandalone ? index : '')
      for (const batch of batches) expect(new Set(batch.map(getKey)).size).toBe(1)
    }),
  )
})
