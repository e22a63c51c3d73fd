import { expect, test } from 'vitest'
import { extractIntent } from '../../../shared/overlaps/intent.ts'
import { createImprovementPrompt } from '../../../shared/trigger-tests/rewriting.ts'

const TOKEN = ['ghp', 'R8kq2LmZ7xT4vB9nW1cY6dF3hJ5sP0aGuE2i'].join('_')
const TOKEN_PREFIX = TOKEN.slice(0, 8)

test('a key that spans the length limit of a failed request is masked', () => {
  for (let offset = 550; offset <= 600; offset++) {
    const failures = [{ query: `${'x'.repeat(offset)} ${TOKEN}`, shouldTrigger: true, winner: null }]
    const { request } = createImprovementPrompt({ name: 'a', description: 'b' }, [], [{ description: 'b', failures }])
    expect(request).not.toContain(TOKEN_PREFIX)
  }
})

test('a key in a request that is quoted in a description is masked', () => {
  for (let offset = 0; offset <= 100; offset++)
    expect(extractIntent(`总结会议${'登'.repeat(offset)}=${TOKEN}`, [])).not.toContain(TOKEN_PREFIX)
})
