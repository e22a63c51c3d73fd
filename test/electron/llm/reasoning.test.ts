import { describe, expect, test } from 'vitest'
import { ProviderRunner } from '../../../electron/features/evaluation/provider-runner.ts'
import { classifyHttpFailure } from '../../../electron/llm/failure.ts'
import { listModels } from '../../../electron/llm/model-list.ts'
import { getOutputLimit } from '../../support/model-requirements.ts'
import { createScriptedModel, createTriggerQueries, createTriggerQuery } from '../../support/scripted-model.ts'

const listOutputLimits = (server) => server.received.map(({ body }) => getOutputLimit(body))

describe.each([
  ['anthropic', {}],
  ['openai', {}],
  ['google', {}],
  ['deepseek', { field: 'reasoning_content' }],
  ['kimi', { field: 'reasoning_content' }],
  ['openrouter', { field: 'reasoning_details' }],
  ['openai-compatible', { field: 'reasoning' }],
  ['lm-studio', { field: 'reasoning_content' }],
  ['ollama', {}],
])('a reasoning model on %s', (provider, reasoning) => {
  test('receives its reasoning again in a trigger test', async () => {
    const script = ({ index }) => (index < 2 ? { calls: [{ tool: 'web_search', input: { q: 'x' } }] } : 'notes')
    const { createRunner } = await createScriptedModel(script, { provider, reasoning })
    expect(await createRunner({ runs: 1 }).evaluateQueries([createTriggerQuery('a')])).toMatchObject([
      { outcome: 'pass' },
    ])
  })

  test('receives its reasoning again in an output test', async () => {
    const calls = [{ tool: 'write_file', input: { path: 'a.txt', content: 'A' } }]
    const script = ({ index }) => (index < 2 ? { calls } : { text: 'Saved.' })
    const { model } = await createScriptedModel(script, { provider, reasoning })
    const answer = await new ProviderRunner(model).produceAnswer(
      { prompt: 'Save a.txt.', inputs: new Map() },
      { signal: new AbortController().signal },
    )
    expect(answer).toMatchObject({ text: 'Saved.', usage: { calls: 3 } })
  })

  test('is not cut off by 12,000 tokens of reasoning', async () => {
    const { server, createRunner } = await createScriptedModel(() => 'notes', {
      provider,
      reasoning: { ...reasoning, tokens: 12_000 },
    })
    const results = await createRunner({ runs: 1 }).evaluateQueries(createTriggerQueries(2))
    expect(results.map(({ outcome }) => outcome)).toEqual(['pass', 'pass'])
    const isLocal = ['ollama', 'lm-studio'].includes(provider)
    expect(listOutputLimits(server)).toEqual(isLocal ? [2000, 16_000, 16_000] : [32_000, 32_000])
  })
})

test('an output limit that the model rejects is lowered once for all calls', async () => {
  const { server, createRunner } = await createScriptedModel(() => 'notes', { provider: 'qwen', maxOutputTokens: 8192 })
  const results = await createRunner({ runs: 1 }).evaluateQueries(createTriggerQueries(2))
  expect(results.map(({ outcome }) => outcome)).toEqual(['pass', 'pass'])
  expect(listOutputLimits(server)).toEqual([32_000, 16_000, 8000, 8000])
})

test.each([
  [402, 'This request requires more credits, or fewer max_tokens.'],
  [400, 'The maximum context length is 8192 tokens.'],
  [429, 'Request too large on tokens per min (TPM).'],
  [422, '参数错误'],
  [403, '预扣费额度失败'],
  [404, 'No endpoints found that can handle the requested parameters.'],
  [429, 'Tokens per minute limit exceeded.'],
  [500, 'Internal error'],
])('status %i for a high output limit is retried with a lower one', async (status, message) => {
  const script = ({ body }) => (body.max_tokens > 4000 ? { status, body: { error: { message } } } : 'notes')
  const { createRunner } = await createScriptedModel(script, { provider: 'openrouter' })
  expect(await createRunner({ runs: 1 }).evaluateQueries([createTriggerQuery('a')])).toMatchObject([
    { outcome: 'pass' },
  ])
})

test('an unexplained rejection of an output limit is not repeated for later calls', async () => {
  const script = ({ body }) => (body.max_tokens > 4000 ? { status: 413, body: { error: 'Too large' } } : 'notes')
  const { server, createRunner } = await createScriptedModel(script, { provider: 'openai-compatible' })
  await createRunner({ runs: 1 }).evaluateQueries(createTriggerQueries(2))
  expect(listOutputLimits(server)).toEqual([32_000, 16_000, 8000, 2000, 2000])
})

test('a reasoning model regains the high output limit after a transient error', async () => {
  const script = ({ index }) => (index === 0 ? { status: 500, body: { error: 'Internal error' } } : 'notes')
  const reasoning = { field: 'reasoning_content', tokens: 12_000 }
  const { server, createRunner } = await createScriptedModel(script, { provider: 'deepseek', reasoning })
  const results = await createRunner({ runs: 1 }).evaluateQueries(createTriggerQueries(2))
  expect(results.map(({ outcome }) => outcome)).toEqual(['pass', 'pass'])
  expect(listOutputLimits(server)).toEqual([32_000, 2000, 32_000, 32_000])
})

test.each([
  ['dashscope.aliyuncs.com', 429, { code: 'insufficient_quota' }, 'rate-limit model.busy'],
  ['api.openai.com', 429, { code: 'insufficient_quota' }, 'fatal model.noCredit'],
  ['dashscope.aliyuncs.com', 400, { message: 'Range of input length should be [1, 30720]' }, 'request model.tooLong'],
  ['openrouter.ai', 403, { metadata: { flagged_input: 'my credit balance' } }, 'request trial.refused'],
  ['generativelanguage.googleapis.com', 400, { message: 'User location is not supported' }, 'fatal model.forbidden'],
])('%s status %i with %j is classified', (host, status, error, expected) => {
  const { kind, reason } = classifyHttpFailure({ status, headers: new Headers() }, JSON.stringify({ error }), host)
  expect(`${kind} ${reason.id}`).toBe(expected)
})

test('a prompt that Gemini blocks is a refusal', async () => {
  const script = () => ({ status: 200, body: { promptFeedback: { blockReason: 'SAFETY' } } })
  const { createRunner } = await createScriptedModel(script, { provider: 'google' })
  expect(await createRunner().evaluateQueries([createTriggerQuery('a')])).toMatchObject([
    { cause: { id: 'trial.refused' } },
  ])
})

test.each(['anthropic', 'google'])('%s lists more models than its default page holds', async (provider) => {
  const models = Array.from({ length: 120 }, (_, index) => `model-${index}`)
  const { connection } = await createScriptedModel(() => null, { provider, models, key: 'test-key' })
  expect(await listModels(connection)).toHaveLength(120)
})
