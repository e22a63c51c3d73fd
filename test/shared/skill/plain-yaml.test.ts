import * as fc from 'fast-check'
import { CORE_SCHEMA, legacyMapTag, load } from 'js-yaml'
import { expect, test } from 'vitest'
import { parsePlainYaml } from '../../../shared/skill/plain-yaml.ts'

const parseWithFullParser = (yaml) => load(`${yaml}\n`, { schema: CORE_SCHEMA.withTags(legacyMapTag) })

test.each([
  'name: meals\ndescription: Plans meals, menus and 菜谱 (see http://a.b/c#d).',
  'description: "Say \\"hi\\": now"\nlicense: \'It\'\'s ours\'',
  'description: >-\n  Folded\n  text\n\nnote: |\n  Kept\n\n    as typed',
  'description: Wrapped by\n  a tool',
  'metadata:\n  version: 1.10\n  build: 1.2.3\n  updated: 2026-01-02\n  tags: [a, "b"]\n  on: true\n  none:',
  'tags:\n- a\n- b\ntools:\n  - Bash(git:*)',
])('parses %j without the full parser', (yaml) => expect(parsePlainYaml(yaml)).toStrictEqual(parseWithFullParser(yaml)))

const SPECIAL_FRAGMENTS = [
  ...' "\'#[]{},>|&*!%@`\\:-?~.+=<\t\u00A0\u3000\u0085\u2028\uFEFF\uD83D会😀',
  ...": ; #;'';\\\";\\n;---;...;true;True;null;NULL;no;0;1;01;1.0;1.;1e3;0x1f;0o7;1_0;.inf;2026-01-02;- ".split(';'),
]
const words = fc
  .array(fc.oneof(fc.constantFrom('a', 'b c'), fc.constantFrom(...SPECIAL_FRAGMENTS)), { minLength: 1, maxLength: 3 })
  .map((fragments) => fragments.join(''))
const value = fc.oneof(
  words,
  fc.tuple(fc.constantFrom('""', "''", '[]'), words).map(([[open, close], inner]) => open + inner + close),
  fc.constantFrom('', '', '', '|', '>', '|-', '>-', '|+', '>2', '"a', "'a", 'a"', "a'", '[a, b]'),
)
const label = fc.oneof(
  { weight: 8, arbitrary: fc.constantFrom('a: ', 'b: ', 'c: ', 'd:', 'e:  ') },
  fc.constantFrom('True: ', 'null: ', 'toString: ', '__proto__: ', '<<: ', '1: ', 'a b: '),
)
const indent = fc.constantFrom('', '', ' ', '  ', '  ', '  ', '    ')
const line = fc.tuple(indent, fc.oneof(label, fc.constantFrom('', '- ')), value).map((parts) => parts.join(''))
const yaml = fc
  .tuple(label, value, fc.array(line, { maxLength: 4 }))
  .map(([key, firstValue, lines]) => [key + firstValue, ...lines].join('\n'))

test('any input that it accepts is parsed the same as by the full parser', async () => {
  let parsedCount = 0
  await fc.assert(
    fc.property(yaml, (text) => {
      const data = parsePlainYaml(text)
      if (data === undefined) return
      parsedCount++
      expect(data).toStrictEqual(parseWithFullParser(text))
    }),
    { numRuns: 10_000 },
  )
  expect(parsedCount).toBeGreaterThan(500)
})
