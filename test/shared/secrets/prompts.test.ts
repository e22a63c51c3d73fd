import { expect, test } from 'vitest'
import { createAgentModePrompt } from '../../../shared/trigger-tests/skill-prompt.ts'
import { createSuggestionPrompt } from '../../../shared/trigger-tests/suggestions.ts'
import { generateKey } from '../../support/secrets.ts'

const KEY = `xai-${generateKey('prompts', 80)}`

test('a key that an agent’s budget truncates is still masked', () => {
  const description = `Signs in with ${KEY}.`
  const row = { name: 'mail', description, shownDescription: `${description.slice(0, 60)}…` }
  const { prompt } = createAgentModePrompt({ agent: 'claude-code', rows: [row], entries: [], omitted: [] } as any)
  expect(prompt.system).toContain('Signs in with xai-•••')
  expect(prompt.system).not.toContain(KEY.slice(4, 12))
})

test('a key is masked before an existing request is truncated', () => {
  const { request } = createSuggestionPrompt({ name: 'mail', description: 'Mails.' }, [], 2, [
    `${'a '.repeat(80)}${KEY}`,
  ])
  expect(request).toContain('xai-•••')
})
