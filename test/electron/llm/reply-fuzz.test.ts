import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { ModelFailure } from '../../../electron/llm/failure.ts'
import { Model } from '../../../electron/llm/model.ts'
import { parseIntent, parseParaphrases } from '../../../shared/overlaps/prompts.ts'
import { parseReply } from '../../../shared/trigger-tests/parse-reply.ts'
import { parseRewrite } from '../../../shared/trigger-tests/rewriting.ts'
import { parseSuggestions } from '../../../shared/trigger-tests/suggestions.ts'
import { TEST_SKILL_PROMPT } from '../../support/scripted-model.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

const RESPONSE_KEYS =
  `choices message content tool_calls function name arguments finish_reason usage output type candidates parts
  functionCall args error code text input done`.split(/\s+/)
const jsonArbitrary = fc.anything({
  key: fc.constantFrom(...RESPONSE_KEYS),
  values: [fc.constantFrom('load_skill', 'notes', '{"name":"notes"}', 'stop', 'text', 'tool_use', '', null, true, 429)],
  maxDepth: 6,
})

test.each(['anthropic', 'openai', 'google', 'openai-compatible', 'ollama'] as const)(
  'any response from %s is parsed, or fails with a typed error',
  async (provider) => {
    const { host } = createTemporaryEnvironment()
    const property = fc.property(jsonArbitrary, async (body) => {
      const fetch = async () => Response.json(body)
      const model: any = new Model({ provider, address: 'http://127.0.0.1/v1', model: 'm', fetch }, host)
      // Bypass the request queue, which would back off and retry.
      const outcome = await model
        .sendPromptOnce({ ...TEST_SKILL_PROMPT.prompt, request: 'a' }, new AbortController().signal)
        .then(
          (reply) => typeof parseReply(reply, TEST_SKILL_PROMPT).kind === 'string',
          (error) => error instanceof ModelFailure || error,
        )
      expect(outcome).toBe(true)
    })
    await fc.assert(property, { numRuns: 150 })
  },
)

test('any model output parses to valid drafts, requests and rewrites, or to none', async () => {
  const fragments = [
    '<intent>',
    '</intent>',
    '<request>',
    '</request>',
    '<description>',
    'this',
    'none',
    'a b',
    '&amp;',
    '```',
  ]
  const partsArbitrary = fc.array(fc.constantFrom(...fragments, ...'|｜\n :"“”*-1.<'), { size: 'max', maxLength: 30 })
  const property = fc.property(partsArbitrary, (parts) => {
    const reply = parts.join('')
    const generatedTexts = [parseIntent(reply), parseRewrite(reply), ...parseParaphrases(reply, 'a')]
    const queries = parseSuggestions(reply, 'own', ['rival']).map(({ query }) => query)
    expect([...generatedTexts, ...queries]).not.toContain('')
    expect(parseRewrite(reply) ?? '').not.toMatch(/[<>\n]/)
  })
  await fc.assert(property, { numRuns: 2000 })
})
