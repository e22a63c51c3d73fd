import { describe, expect, test } from 'vitest'
import { listModels } from '../../../electron/llm/model-list.ts'
import { checkToolCalls } from '../../../electron/llm/tool-check.ts'
import { maskSecrets } from '../../../shared/secrets/mask.ts'
import { createOpenModePrompt } from '../../../shared/trigger-tests/skill-prompt.ts'
import { generateKey } from '../../support/secrets.ts'
import { PROVIDER_IDS, PROVIDERS } from '../../../shared/trigger-tests/providers.ts'
import {
  createTestSkillPrompt,
  createTriggerQueries,
  startTemporaryModelServer,
  createScriptedModel,
  createTriggerQuery,
} from '../../support/scripted-model.ts'

const API_KEY = 'sk-test-0123456789abcdef'
const HTTP_PROVIDERS = PROVIDER_IDS.filter((id) => PROVIDERS[id].kind !== 'agent')
const API_PROTOCOLS = ['anthropic', 'openai', 'google', 'openai-compatible', 'ollama']

test.each(HTTP_PROVIDERS)(
  '%s lists its models, passes the tool call check, and reports selected skills and token usage',
  async (provider) => {
    const script = ({ request }) => (request === 'minutes' ? 'notes' : null)
    const { server, model, connection, createRunner } = await createScriptedModel(script, { provider, key: API_KEY })
    expect(await listModels(connection)).toMatchObject([{ name: 'test-model' }])
    await checkToolCalls(model, new AbortController().signal)

    const runner = createRunner({ runs: 1 })
    const results = await runner.evaluateQueries([createTriggerQuery('minutes'), createTriggerQuery('hello')])
    expect(results.map(({ outcome, counts }) => [outcome, counts[0].name])).toEqual([
      ['pass', 'notes'],
      ['fail', null],
    ])
    expect(runner.usage).toMatchObject({ calls: 2, outputTokens: 24 })
    expect(runner.usage.inputTokens).toBeGreaterThan(200)
    const [call] = server.calls
    expect(call.tools).toMatchObject([
      { name: 'load_skill', schema: { properties: { name: { enum: ['notes', 'sql'] } } } },
    ])
    expect(JSON.stringify(call.body)).not.toMatch(/temperature|top_p|"(required|any|ANY)"[,}]/)
    expect(server.received.map(({ url }) => url).join()).not.toContain(API_KEY)
  },
)

describe.each(API_PROTOCOLS)('%s', (provider) => {
  test('masks secrets in the name, description and request, and still resolves the selected skill', async () => {
    const [name, password, token] = [`sk-${generateKey('name')}`, `a&<${generateKey('password')}`, generateKey('token')]
    const { server, model } = await createScriptedModel(() => maskSecrets(name), { provider })
    const { prompt } = createOpenModePrompt([{ name, description: `Signs in with password: "${password}"` }])
    const reply = await model.sendPrompt(
      { ...prompt, request: `API key: ${token}` },
      { signal: new AbortController().signal },
    )
    for (const secret of [name, password, token]) expect(JSON.stringify(server.calls)).not.toContain(secret.slice(-12))
    expect(JSON.parse(reply.calls[0].input)).toEqual({ name })
  })

  test('rejects generated text that contains a masked secret', async () => {
    const { createRunner } = await createScriptedModel(({ request }) => ({ text: request }), { provider })
    const writePromise = createRunner().generateText({
      system: 'Rewrite.',
      request: `API key: ${generateKey('rewrite')}`,
    })
    await expect(writePromise).rejects.toMatchObject({ reason: { id: 'secret.maskInReply' } })
  })

  test('stops at the first authentication failure', async () => {
    const { server, createRunner } = await createScriptedModel(() => 'notes', {
      provider,
      key: API_KEY,
      serverKey: 'another',
    })
    const results = await createRunner().evaluateQueries(createTriggerQueries(10))
    expect(new Set(results.map(({ outcome, cause }) => `${outcome} ${cause.id}`))).toEqual(
      new Set(['not-measured model.badKey']),
    )
    expect(server.received).toHaveLength(1)
  })

  test.each([
    ['a cut-off reply', { text: 'Let me think', finish: 'length' }, 'trial.cutOff'],
    ['an unknown name', 'no-such-skill', 'trial.unknownName'],
    ['a call written as text', { text: '<tool_call>{"name":"load_skill"}</tool_call>' }, 'trial.callAsText'],
    ['an empty reply', { text: '' }, 'trial.empty'],
    ['a web page', { status: 200, body: '<html>Sign in</html>' }, 'model.unreadable'],
  ])('does not score %s', async (_label, reply, id) => {
    const { createRunner } = await createScriptedModel(() => reply, { provider })
    expect(await createRunner().evaluateQueries([createTriggerQuery('a')])).toMatchObject([
      { outcome: 'not-measured', runs: [], cause: { id } },
    ])
  })

  test('continues after another tool is called first', async () => {
    const script = ({ index }) => (index === 0 ? { calls: [{ tool: 'web_search', input: { q: 'x' } }] } : 'notes')
    const { server, createRunner } = await createScriptedModel(script, { provider })
    expect(await createRunner({ runs: 1 }).evaluateQueries([createTriggerQuery('a')])).toMatchObject([
      { outcome: 'pass' },
    ])
    expect(JSON.stringify(server.calls[1].body)).toMatch(/web_search.*not available/)
  })

  test('generates plain text without tools', async () => {
    const { server, createRunner } = await createScriptedModel(() => ({ text: '<think>Hm.</think> A sentence.' }), {
      provider,
    })
    expect(await createRunner().generateText({ system: 'Write.', request: 'Now.' })).toBe('A sentence.')
    expect(server.calls[0].tools).toEqual([])
  })

  test('never follows a redirect, and redacts the API key in error messages', async () => {
    const redirectTarget = await startTemporaryModelServer()
    const redirectFixture = await createScriptedModel(
      () => ({ status: 307, headers: { location: `${redirectTarget.url}/x` } }),
      {
        provider,
        key: API_KEY,
      },
    )
    expect(await redirectFixture.createRunner().evaluateQueries([createTriggerQuery('a')])).toMatchObject([
      { cause: { id: 'model.redirected' } },
    ])
    expect(redirectTarget.received).toEqual([])

    const echoFixture = await createScriptedModel(
      () => ({ status: 400, body: { error: { message: `Bad ${API_KEY}` } } }),
      {
        provider,
        key: API_KEY,
      },
    )
    const [{ cause }] = await echoFixture.createRunner().evaluateQueries([createTriggerQuery('a')])
    expect(cause.values.detail).toBe('400 Bad …')
  })
})

test.each([
  ['openai', 429, { error: { message: 'You exceeded your current quota.', code: 'insufficient_quota' } }],
  [
    'anthropic',
    400,
    { type: 'error', error: { type: 'invalid_request_error', message: 'Your credit balance is too low.' } },
  ],
  ['deepseek', 402, { error: { message: 'Insufficient Balance' } }],
  ['openrouter', 402, { error: { code: 402, message: 'Insufficient credits' } }],
  ['kimi', 429, { error: { type: 'exceeded_current_quota_error', message: 'Suspended' } }],
  ['qwen', 429, { error: { code: 'insufficient_quota', message: 'Free allocated quota exceeded.' } }],
  ['qwen', 403, { error: { code: 'AllocationQuota.FreeTierOnly', message: 'The free tier has been exhausted.' } }],
  ['qwen', 400, { error: { code: 'Arrearage', message: 'Access denied' } }],
  [
    'google',
    429,
    { error: { status: 'RESOURCE_EXHAUSTED', details: [{ quotaId: 'GenerateRequestsPerDayPerProject' }] } },
  ],
])('%s stops immediately when credit is exhausted', async (provider, status, body) => {
  const { server, createRunner } = await createScriptedModel(() => ({ status, body }), { provider })
  const runner = createRunner()
  await runner.evaluateQueries(createTriggerQueries(10))
  expect([runner.stopReason.id, server.calls.length]).toEqual(['model.noCredit', 1])
})

test.each([
  ['openai', { status: 429, headers: { 'retry-after-ms': '400' }, body: { error: { code: 'rate_limit_exceeded' } } }],
  ['anthropic', { status: 529, body: { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } } }],
  [
    'google',
    {
      status: 429,
      body: {
        error: {
          message: 'You exceeded your current quota, please check your plan and billing details.',
          details: [{ retryDelay: '0.4s' }],
        },
      },
    },
  ],
  ['qwen', { status: 429, body: { error: { code: 'insufficient_quota', message: 'Allocated quota exceeded.' } } }],
  ['llama-cpp', { status: 503, body: { error: { code: 503, message: 'Loading model' } } }],
  ['ollama', { status: 503, body: { error: 'server busy, please try again' } }],
])('%s is retried after a rate limit or overload response', async (provider, busyResponse) => {
  const { createRunner } = await createScriptedModel(({ index }) => (index === 0 ? busyResponse : 'notes'), {
    provider,
  })
  expect(await createRunner().evaluateQueries([createTriggerQuery('a')])).toMatchObject([{ outcome: 'pass' }])
})

test.each(['anthropic', 'openai', 'google', 'openai-compatible'])(
  '%s: a model refusal is not scored',
  async (provider) => {
    const { createRunner } = await createScriptedModel(() => ({ text: 'No.', finish: 'refusal' }), { provider })
    expect(await createRunner().evaluateQueries([createTriggerQuery('a')])).toMatchObject([
      { cause: { id: 'trial.refused' } },
    ])
  },
)

test('each provider receives its own token limit, cache and privacy fields', async () => {
  const captureRequestBodies = async (provider, model = 'test-model') => {
    const { server, createRunner } = await createScriptedModel(() => 'notes', { provider, model })
    await createRunner({ runs: 1 }).evaluateQueries(createTriggerQueries(2))
    return server.calls.map(({ body }) => body)
  }
  const [anthropicBody] = await captureRequestBodies('anthropic')
  expect(anthropicBody).toMatchObject({ max_tokens: 32_000, system: [{ cache_control: { type: 'ephemeral' } }] })
  const [firstBody, secondBody] = await captureRequestBodies('openai')
  expect(firstBody).toMatchObject({
    store: false,
    max_output_tokens: 32_000,
    prompt_cache_key: secondBody.prompt_cache_key,
  })
  expect(firstBody.prompt_cache_key).toMatch(/^\w{32}$/)
  expect((await captureRequestBodies('openrouter'))[0].provider).toEqual({
    require_parameters: true,
    allow_fallbacks: false,
  })
  const [{ messages }] = await captureRequestBodies('openrouter', 'anthropic/claude-sonnet-5')
  expect(messages[0].content).toMatchObject([{ type: 'text', cache_control: { type: 'ephemeral' } }])
  expect((await captureRequestBodies('openai', 'gpt-4o'))[0].max_output_tokens).toBe(2000)
  expect(JSON.stringify(firstBody)).not.toContain('breakpoint')
  const [{ input }] = await captureRequestBodies('openai', 'gpt-5.6')
  expect(input[0].content).toMatchObject([{ prompt_cache_breakpoint: { mode: 'explicit' } }])
  expect((await captureRequestBodies('qwen', 'qwen3-32b'))[0].enable_thinking).toBe(false)
  const [reasoningBody] = await captureRequestBodies('openai-compatible', 'gpt-5-mini')
  expect([reasoningBody.max_tokens, reasoningBody.max_completion_tokens]).toEqual([undefined, 32_000])
})

describe('a long listing on a local server', () => {
  const descriptions = Array.from({ length: 100 }, (_, index) => [
    `s${index}`,
    'Does one of many jobs well. '.repeat(14),
  ])
  const longListingQuery = createTriggerQuery('a', 's1', createTestSkillPrompt(Object.fromEntries(descriptions)))

  test('Ollama receives a num_ctx large enough for it', async () => {
    const { server, createRunner } = await createScriptedModel(() => 's1', { provider: 'ollama' })
    expect(await createRunner().evaluateQueries([longListingQuery])).toMatchObject([{ outcome: 'pass' }])
    const [{ body, bytes }] = server.calls
    expect(body).toMatchObject({ truncate: false, shift: false, stream: false })
    expect(body.options.num_ctx).toBeGreaterThan(bytes / 4 + body.options.num_predict)
  })

  test.each(['ollama', 'lm-studio'])('truncation by %s is detected', async (provider) => {
    const { createRunner } = await createScriptedModel(() => ({ text: 'No skill fits.', promptTokens: 2050 }), {
      provider,
    })
    expect(await createRunner().evaluateQueries([longListingQuery])).toMatchObject([
      { outcome: 'not-measured', cause: { id: 'model.truncated' } },
    ])
  })
})

test('the tool call check rejects a model that never calls a tool', async () => {
  const { model } = await createScriptedModel(() => null, { scriptCheck: true })
  await expect(checkToolCalls(model, new AbortController().signal)).rejects.toThrow('model.neverCalls')
})

test.each(['openai-compatible', 'ollama'])('a reply from %s over the size limit stops the run', async (provider) => {
  const { server, createRunner } = await createScriptedModel(() => ({ status: 200, body: ' '.repeat(11e6) }), {
    provider,
  })
  expect((await createRunner().evaluateQueries(createTriggerQueries(3)))[2]).toMatchObject({
    cause: { id: 'model.replyTooLarge' },
  })
  expect(server.calls).toHaveLength(1)
})

test('a request duplicated in 200,000 rows costs the calls of one request', async () => {
  const { createRunner } = await createScriptedModel(() => 'notes')
  expect(createRunner().estimateCost(Array(200_000).fill(createTriggerQuery('a'))).calls).toBe(2)
})
