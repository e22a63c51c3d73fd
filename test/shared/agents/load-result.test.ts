import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { AGENT_IDS, resolveAgentId, TESTED_AGENTS } from '../../../shared/agents/catalog.ts'
import { matchesPattern } from '../../../shared/agents/switches.ts'
import { getAgentEvidence } from '../../../shared/agents/traits.ts'
import { computeLoadResultFromBytes } from '../../../shared/agents/load-result.ts'

const LOADERS = [...TESTED_AGENTS.map(({ id }) => id), 'zed', 'roo']
const loadSkillText = (agent, text, directory = 'notes') =>
  computeLoadResultFromBytes(agent, new TextEncoder().encode(text), directory)
const createSkillText = (lines) => `---\n${lines}\n---\nFirst line.\n`

test('the agent table contains the 79 agents and two chat apps, each resolvable by id or name', () => {
  expect(AGENT_IDS).toHaveLength(81)
  expect(['github-copilot', 'Claude Code', ' CODEX '].map(resolveAgentId)).toEqual([
    'copilot-cli',
    'claude-code',
    'codex',
  ])
  expect(() => resolveAgentId('constructor')).toThrow('agents.unknown')
  expect(['codex', 'cursor', 'zed'].map((id) => getAgentEvidence(id).kind)).toEqual([
    'tested',
    'documented',
    'open-spec',
  ])
})

test.each([
  ['codex', `\uFEFF${createSkillText('name: notes\ndescription: A')}`, { cause: 'byte-order-mark' }],
  ['codex', '---\nname: notes\ndescription: A\n', { cause: 'unclosed-front-matter' }],
  ['codex', createSkillText('description: A\nmetadata: text'), { cause: 'wrong-type', field: 'metadata' }],
  [
    'copilot-cli',
    createSkillText('description: A\nargument-hint: [file]'),
    { cause: 'wrong-type', field: 'argument-hint' },
  ],
  ['copilot-cli', createSkillText('description: A: B'), { cause: 'invalid-yaml' }],
  ['gemini-cli', createSkillText('description: A'), { cause: 'no-name' }],
  ['claude-code', createSkillText('description: "A" B'), { origin: 'body', frontMatter: 'ignored' }],
  ['claude-code', createSkillText('description: A: B'), { origin: 'field', frontMatter: 'repaired' }],
  ['claude-code', createSkillText('description: A\npaths: src/**'), { hidden: 'until-paths-match' }],
  ['zed', createSkillText('name: other\ndescription: A: B'), { name: 'other', description: 'A: B' }],
  ['zed', createSkillText('name: notes'), { cause: 'no-description' }],
  ['roo', createSkillText('name: other\ndescription: A'), { cause: 'name-differs-from-folder' }],
  ['pi', createSkillText('description: A: B'), { cause: 'invalid-yaml' }],
  [
    'hermes-agent',
    createSkillText(`description: ${'a'.repeat(99)}`),
    { description: `${'a'.repeat(57)}...`, fullDescription: 'a'.repeat(99) },
  ],
])('%s returns the expected load result for %j', (agent, text, expected) => {
  expect(loadSkillText(agent, text)).toMatchObject(expected)
})

describe.each(LOADERS)('%s', (agent) => {
  test.each(['---js', '--- JavaScript', '\uFEFF---JS'])('never executes front matter that opens with %j', (opener) => {
    const result = loadSkillText(agent, `${opener}\n{ name: "a", description: (globalThis.hasRun = "ran") }\n---\n`)
    expect((globalThis as any).hasRun).toBeUndefined()
    if (agent === 'opencode') expect(result).toEqual({ loads: false, cause: 'runs-code' })
  })

  test('never expands an alias bomb, a circular alias or extreme nesting', () => {
    const levels = Array.from({ length: 30 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}, *a${i}]`)
    for (const frontMatter of [
      `a0: &a0 [x]\n${levels.join('\n')}\nwhen_to_use: *a30`,
      `a0: &a0 [x]\n${levels.join('\n')}\n? *a30\n: x\nflush: "a\nb"`,
      'when_to_use: &a [*a]',
      `when_to_use: ${'['.repeat(50_000)}${']'.repeat(50_000)}`,
    ]) {
      expect(
        JSON.stringify(loadSkillText(agent, createSkillText(`name: notes\ndescription: A\n${frontMatter}`))).length,
      ).toBeLessThan(5_000)
    }
  })

  // A backtracking regex would take minutes on these inputs, and the test would time out.
  test.each([' ', '\n', '\t', '-', ':', ': ', '#', '"', '\n---', ' \n', '\u200d', '<'])(
    'handles a long run of %j',
    (unit) => {
      const repeatedText = unit.repeat(400_000 / unit.length)
      for (const text of [
        `---${repeatedText}x`,
        `---\n${repeatedText}x`,
        createSkillText(`name: notes\ndescription: a${repeatedText}b: c`),
        createSkillText(`a${repeatedText}b`),
      ]) {
        expect(loadSkillText(agent, text)).toHaveProperty('loads')
      }
    },
  )

  test('returns a load result for any text, and lists any quoted description verbatim', async () => {
    const fragment = fc.constantFrom(
      ...'---|\n|\r\n|name|description|: |:|"|\'|[|]|{|}|  |\t|#|&a |*a|!x |>|- |toString|__proto__|1'.split('|'),
    )
    await fc.assert(
      fc.property(
        fc.array(fragment, { maxLength: 30 }),
        (fragments) => 'loads' in loadSkillText(agent, createSkillText(fragments.join(''))),
      ),
      { numRuns: 500 },
    )
    await fc.assert(
      fc.property(fc.stringMatching(/^\w[\w:#"'&*会议,.[\]]{0,60}$/), (description) => {
        expect(
          loadSkillText(agent, createSkillText(`name: notes\ndescription: ${JSON.stringify(description)}`)),
        ).toMatchObject(
          // Hermes lists 60 characters, and removes trailing quotation marks.
          agent === 'hermes-agent' ? { fullDescription: description.replace(/["']+$/, '') } : { description },
        )
      }),
    )
  })
})

test('wildcard patterns match like the equivalent regular expression', async () => {
  await fc.assert(
    fc.property(fc.stringMatching(/^[ab*?]{0,6}$/), fc.stringMatching(/^[ab]{0,7}$/), (pattern, name) => {
      const expression = new RegExp(`^${pattern.replaceAll('?', '.').replaceAll('*', '.*')}$`)
      expect(matchesPattern(pattern, name)).toBe(expression.test(name))
    }),
    { numRuns: 500 },
  )
})
