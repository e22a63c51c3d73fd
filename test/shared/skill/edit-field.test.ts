import * as fc from 'fast-check'
import { load } from 'js-yaml'
import { describe, expect, test } from 'vitest'
import { REFERENCE_AGENT_IDS } from '../../../shared/agents/catalog.ts'
import { computeLoadResultFromBytes } from '../../../shared/agents/load-result.ts'
import { parseSkillDocument } from '../../../shared/skill/document.ts'
import { computeFieldEdits, setField } from '../../../shared/skill/edit-field.ts'
import { parseGrayMatterYaml } from '../../../shared/skill/gray-matter.ts'

const file = (frontMatterText) => `---\n${frontMatterText}\n---\n# Body\n\n---\ndescription: not this one\n`

describe('setting a value preserves its YAML style', () => {
  test.each([
    ['description: Old', 'New words', 'description: New words'],
    ['description:   Old.  # why', 'New', 'description:   New  # why'],
    ["description: 'Old'", "It's new", "description: 'It''s new'"],
    ['description: "Old" # why', 'New', 'description: "New" # why'],
    ['description: Old', 'Use when: hungry', 'description: "Use when: hungry"'],
    ['description: Old', 'Issue #4', 'description: "Issue #4"'],
    ['description: Old', '1.10', 'description: "1.10"'],
    ['description: Old', 'no', 'description: "no"'],
    ['description: Old', '[draft] notes', 'description: "[draft] notes"'],
    ['description: Old', 'a --- b', 'description: "a -\\x2D- b"'],
    ['description: Fixes issue #4 fast', 'New', 'description: New'],
    ['description: Use when: hungry', 'Use when: hungry', 'description: "Use when: hungry"'],
    ['description:', 'New', 'description: New'],
    ['description:\n- one\n- two', 'New', 'description: New'],
    ['description:\n  Old words', 'New', 'description:\n  New'],
    ['description: | # why\n    a\n    # b', 'c\n\nd', 'description: | # why\n    c\n\n    d'],
    ['description: >-\n  one two\n  three\n  four', 'one two 3 four', 'description: >-\n  one two\n  3\n  four'],
    ['description: > # why\n  Old', 'a --- b', 'description: "a -\\x2D- b" # why'],
    ['description: One\ndescription: Two', 'New', 'description: New'],
  ])('%j to %j', (before, value, after) => {
    const embedField = (field) => file(`# note\nname: a\n${field}\nversion: 1.10`)
    expect(setField(embedField(before), 'description', value)).toBe(embedField(after))
  })

  test('editing a block description next to allowed-tools preserves every other byte', () => {
    const text = (description) =>
      `\uFEFF---\r\nname: a\r\ndescription: |\r\n  ${description}\r\n  Second line.\r\nallowed-tools:\r\n  - Read # safe\r\n---\r\nBody\n`
    expect(setField(text('Old.'), 'description', 'New.\nSecond line.')).toBe(text('New.'))
    expect(computeFieldEdits(text('Old.'), 'description', 'Old.\nSecond line.')).toEqual([])
  })
})

test.each([
  ['name: a', 'manual', true, 'name: a\nmanual: true'],
  ['license: MIT', 'name', 'a', 'name: a\nlicense: MIT'],
  ['name: a\nlicense: MIT', 'description', 'B', 'name: a\ndescription: B\nlicense: MIT'],
  ['name: a\nx:\n  - 1\n# kept\ny: 2', 'x', undefined, 'name: a\n# kept\ny: 2'],
  ['name: a', ['metadata', 'version'], '1.10', 'name: a\nmetadata:\n  version: "1.10"'],
  ['metadata:\n    by: me\nname: a', ['metadata', 'v'], '1.0.1', 'metadata:\n    by: me\n    v: 1.0.1\nname: a'],
  ["v: 1\nmetadata:\n  v: '1' # c", ['metadata', 'v'], '2', "v: 1\nmetadata:\n  v: '2' # c"],
  ['metadata: { a: [v, 1.10], v: 1 }', ['metadata', 'v'], '2', 'metadata: { a: [v, 1.10], v: "2" }'],
  ['metadata: {a: 1.10}', ['metadata', 'v'], '2', 'metadata: {"v": "2", a: 1.10}'],
  ['metadata: {v: 1, a: 1.10}', ['metadata', 'v'], undefined, 'metadata: {a: 1.10}'],
  ['{"name": "a", "description": "B"}', 'name', 'c', '{"name": "c", "description": "B"}'],
])('in %j, %j becomes %j', (before, field, value, after) => {
  expect(setField(file(before), field, value)).toBe(file(after))
})

test('front matter is added to a file that has none', () => {
  expect(setField('# Title\r\n', 'name', 'a')).toBe('---\r\nname: a\r\n---\r\n# Title\r\n')
})

test('executable front matter, or an edit that would alter another field, is rejected', () => {
  expect(() => setField('---js\n{name: "a"}\n---\n', 'name', 'b')).toThrow('editor.cannotSetField')
  expect(computeFieldEdits(file('name: &n a\ndescription: B\nalias: *n'), 'name', 'b')).toBeUndefined()
})

test('any description round-trips through every agent and parser, whatever style it replaces', async () => {
  const specialFragments = [
    ' #',
    ': ',
    '---',
    '"',
    "'",
    '[',
    '{',
    '\n',
    '\n\n',
    ' ',
    '\t',
    '\\',
    '1.10',
    'yes',
    '- ',
    '|',
    '>',
  ]
  const otherFragments = [
    '&a',
    '*a',
    '!',
    '%',
    '会议',
    '😀',
    'word',
    'two words ',
    '\u2028',
    '\x85',
    '2024-01-01',
    'name: x',
    '...',
  ]
  const fragment = fc.oneof(fc.constantFrom(...specialFragments, ...otherFragments), fc.string({ maxLength: 3 }))
  const values = fc.array(fragment, { minLength: 1, maxLength: 8 }).map((fragments) => fragments.join('').trim() || 'x')
  const styles = ['Old', '"Old"', "'Old'", '|-\n  Old', '>-\n  Old\n  words', 'Old\n  words', '"Old\n  words"', '']
  const normalizeWhitespace = (text) => text.replace(/[\s\0-\x1F\x7F-\x9F]+/g, ' ').trim()
  const property = fc.property(values, fc.constantFrom(...styles), fc.boolean(), (value, style, isWindows) => {
    // Agents treat a description of only control characters as missing.
    fc.pre(normalizeWhitespace(value) !== '')
    const convertLineEndings = (text) => (isWindows ? text.replaceAll('\n', '\r\n') : text)
    const [start, end] = [
      convertLineEndings('---\nname: a # c\ndescription:'),
      convertLineEndings('\nversion: 1.10\n---\nBody\n'),
    ]
    const text = setField(`${start} ${convertLineEndings(style)}${end}`, 'description', value)
    expect([text.startsWith(start), text.endsWith(end)]).toEqual([true, true])
    const { frontMatterSpan, problems } = parseSkillDocument(text, 'a')
    expect(problems).toEqual([])
    for (const parseYamlText of [load, parseGrayMatterYaml]) {
      expect(parseYamlText(text.slice(frontMatterSpan.from, frontMatterSpan.to)).description).toBe(value)
    }
    for (const id of REFERENCE_AGENT_IDS) {
      const loadResult: any = computeLoadResultFromBytes(id, new TextEncoder().encode(text), 'a')
      expect([id, loadResult.frontMatter, normalizeWhitespace(loadResult.fullDescription)]).toEqual([
        id,
        'valid',
        normalizeWhitespace(value),
      ])
    }
  })
  await fc.assert(property, { seed: 5, numRuns: 500 })
})
