import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseQueries } from '../../../../electron/features/trigger-tests/queries/parse.ts'
import {
  convertRowsToCases,
  serializeCases,
  parsePastedQueries,
} from '../../../../electron/features/trigger-tests/queries/suite-exchange.ts'

const findSkills = (name) => (['a', 'b'].includes(name) ? [name] : [])
const queryArbitrary = fc
  .string({ unit: fc.constantFrom(...'=+-@",;\t|\n\' x会`[{') })
  .map((query) => query.trim())
  .filter(Boolean)
const expectationArbitrary = fc.constantFrom({ kind: 'trigger' }, { kind: 'avoid' }, { kind: 'other', other: 'b' })
const suiteArbitrary = fc.array(
  fc
    .tuple(queryArbitrary, expectationArbitrary)
    .map(([query, expectation]) => ({ skillId: 'a', query, ...expectation })),
  { minLength: 1 },
)

test.each(['csv', 'json'] as const)('a suite survives a round trip through %s', async (format) => {
  await fc.assert(
    fc.property(suiteArbitrary, (cases: any) => {
      const exportedText = serializeCases(cases, (id) => id, format).replace(/^\uFEFF/, '')
      expect(convertRowsToCases(parseQueries(exportedText), findSkills, {}).cases).toEqual(cases)
    }),
    { numRuns: 300 },
  )
})

test('a formula is exported as text', () => {
  const cases: any = [{ skillId: 'a', query: '=HYPERLINK("x")', kind: 'trigger' }]
  expect(serializeCases(cases, () => '@a', 'csv')).toContain(`"'=HYPERLINK(""x"")",true,"'@a"`)
})

test('parsing a pasted list strips bullets, numbers and quotes, and preserves commas', () => {
  const pastedText = '1. First, please\r\n\r\n- "Second"\n• Third\n3、第四\n2024 in review\nFifth\tFALSE\n-5 degrees'
  expect(parsePastedQueries(pastedText)).toEqual([
    ...['First, please', 'Second', 'Third', '第四', '2024 in review'].map((query) => ({ query })),
    { query: 'Fifth', shouldTrigger: false },
    { query: '-5 degrees' },
  ])
})

test('a pasted request that starts like a column header is parsed as a request', () => {
  expect(parsePastedQueries('Question, what is due?\nAnother')).toEqual([
    { query: 'Question, what is due?' },
    { query: 'Another' },
  ])
})

test('rows are assigned to the skill that they name, and unknown names are reported', () => {
  const rows = [{ query: '1' }, { query: '2', skill: 'b' }, { query: '3', skill: 'c' }]
  expect(convertRowsToCases(rows, findSkills, { skillId: 'a', kind: 'avoid' })).toEqual({
    cases: [
      { skillId: 'a', query: '1', kind: 'avoid' },
      { skillId: 'b', query: '2', kind: 'avoid' },
    ],
    unknown: ['c'],
  })
})
