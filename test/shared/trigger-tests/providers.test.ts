import { expect, test } from 'vitest'
import { normalizeProviderAddress, isLoopback } from '../../../shared/trigger-tests/providers.ts'

test.each([
  ['openai-compatible', ' localhost:8000/v1/ ', 'http://localhost:8000/v1'],
  ['openai-compatible', 'example.com/api/v1/chat/completions', 'https://example.com/api/v1'],
  ['openai-compatible', 'example.com:443/v1', 'https://example.com/v1'],
  ['anthropic', 'https://example.com', 'https://example.com/v1'],
  ['google', 'https://example.com/', 'https://example.com/v1beta'],
  ['ollama', 'http://box:1/v1', 'http://box:1'],
  ['ollama', 'http://box:1/api/chat', 'http://box:1'],
])('%s normalizes the address %s', (provider: any, input, expectedAddress) =>
  expect(normalizeProviderAddress(provider, input)).toBe(expectedAddress),
)

test.each(['file:///etc', 'https://me:secret@example.com', 'https://example.com/?key=secret', 'not an address'])(
  'rejects %s',
  (input) => expect(() => normalizeProviderAddress('openai-compatible', input)).toThrow(/^model.badAddress$/),
)

test('only loopback hosts count as local', () => {
  const addresses = [
    'http://localhost:1',
    'http://[::1]',
    'http://localhost.example.com',
    'http://127.0.0.1.example.com',
  ]
  expect(addresses.map(isLoopback)).toEqual([true, true, false, false])
})
