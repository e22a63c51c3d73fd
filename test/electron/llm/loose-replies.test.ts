import { expect, test } from 'vitest'
import { listModels } from '../../../electron/llm/model-list.ts'
import { Model } from '../../../electron/llm/model.ts'
import { TriggerTestRunner } from '../../../electron/features/trigger-tests/test-runner.ts'
import {
  createTestSkillPrompt,
  createTriggerQueries,
  createScriptedModel,
  createTriggerQuery,
} from '../../support/scripted-model.ts'

const input = { name: 'notes' }
const toolCall = { name: 'load_skill', arguments: JSON.stringify(input) }
const createChatReply = (message, extraFields = {}) => ({ choices: [{ message, ...extraFields }] })
const respondNotFound = () => ({ status: 404, body: { error: 'Not found' } })

test.each([
  [
    'arguments as an object',
    'lm-studio',
    'pass',
    createChatReply({ tool_calls: [{ function: { ...toolCall, arguments: input } }] }),
  ],
  ['the older function_call', 'lm-studio', 'pass', createChatReply({ content: 'Sure.', function_call: toolCall })],
  [
    'numbers for ids',
    'lm-studio',
    'pass',
    { id: 1, ...createChatReply({ tool_calls: [{ id: 0, function: toolCall }] }) },
  ],
  ['an end called eos', 'lm-studio', 'fail', createChatReply({ content: 'Hello.' }, { finish_reason: 'eos' })],
  ['an end called error', 'lm-studio', 'not-measured', createChatReply({ content: 'Hel' }, { finish_reason: 'error' })],
  ['no usage', 'anthropic', 'pass', { content: [{ type: 'tool_use', id: 'a', name: 'load_skill', input }] }],
  ['no ids', 'openai', 'pass', { output: [{ type: 'function_call', call_id: 'a', ...toolCall }] }],
  [
    'no annotations',
    'openai',
    'fail',
    { output: [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Hello.' }] }] },
  ],
])('a reply with %s from %s has the outcome %s', async (_label, provider, outcome, body) => {
  const { createRunner } = await createScriptedModel(() => ({ status: 200, body }), { provider })
  expect(await createRunner({ runs: 1 }).evaluateQueries([createTriggerQuery('a')])).toMatchObject([{ outcome }])
})

test('exhausted credit stops the run even when the HTTP status is 200', async () => {
  const body = { error: { code: 402, message: 'Add credits' } }
  const { server, createRunner } = await createScriptedModel(() => ({ status: 200, body }), { provider: 'openrouter' })
  expect((await createRunner().evaluateQueries(createTriggerQueries(5)))[4]).toMatchObject({
    cause: { id: 'model.noCredit' },
  })
  expect(server.received).toHaveLength(1)
})

test('a base URL without /v1 is tried once unchanged, and then with /v1', async () => {
  const routes = { '/chat/completions': respondNotFound, '/models': respondNotFound }
  const { server, connection, host } = await createScriptedModel(() => 'notes', { routes })
  const connectionWithoutV1 = { ...connection, address: server.origin }
  const results = await new TriggerTestRunner(new Model(connectionWithoutV1, host)).evaluateQueries(
    createTriggerQueries(2),
  )
  expect([results.map(({ outcome }) => outcome), server.received.length]).toEqual([['pass', 'pass'], 5])
  expect(await listModels(connectionWithoutV1)).toMatchObject([{ name: 'test-model' }])
})

test('an OpenAI-compatible server may lack the Responses endpoint', async () => {
  const { createRunner } = await createScriptedModel(() => 'notes', {
    provider: 'openai',
    routes: { '/v1/responses': respondNotFound },
  })
  expect(await createRunner().evaluateQueries([createTriggerQuery('a')])).toMatchObject([{ outcome: 'pass' }])
})

test.each([
  [20, 'pass'],
  [200, 'not-measured'],
])('an implausibly low token count from Ollama for %i skills has the outcome %s', async (skillCount, outcome) => {
  const skills = Array.from({ length: skillCount }, (_, index) => [`s${index}`, 'Does one job well. '.repeat(12)])
  const reply = { calls: [{ tool: 'load_skill', input: { name: 's1' } }], promptTokens: 10 }
  const { createRunner } = await createScriptedModel(() => reply, { provider: 'ollama' })
  expect(
    await createRunner().evaluateQueries([
      createTriggerQuery('a', 's1', createTestSkillPrompt(Object.fromEntries(skills))),
    ]),
  ).toMatchObject([{ outcome }])
})
