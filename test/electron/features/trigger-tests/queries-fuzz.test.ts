import fs from 'node:fs'
import { stringify } from 'csv-stringify/sync'
import * as fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { readQueriesFile } from '../../../../electron/features/trigger-tests/queries/file.ts'
import { parseQueries } from '../../../../electron/features/trigger-tests/queries/parse.ts'
import { parsePastedQueries } from '../../../../electron/features/trigger-tests/queries/suite-exchange.ts'
import { UserFacingError } from '../../../../shared/messages/message.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { createWorkbook } from '../../../support/workbook.ts'

const FRAGMENTS = [
  'query',
  'should_trigger',
  'skill',
  '请求',
  'true',
  '否',
  'null',
  'a b',
  '1',
  '=',
  '```',
  '//',
  '\0',
  '\uD800',
]
const randomTextArbitrary = fc
  .array(fc.constantFrom(...FRAGMENTS, ...`"'[]{},;:|\t\n\r \\，`), { maxLength: 40, size: 'max' })
  .map((fragments) => fragments.join(''))
const malformedInputArbitrary = fc.tuple(
  fc.constantFrom('', 'query,skill\n', 'query\n', '[{"query":', '{"cases":['),
  randomTextArbitrary,
)

test.each([parseQueries, parsePastedQueries])(
  'any text parses to requests or throws a UserFacingError: %o',
  async (parse) => {
    const counts = { accepted: 0, rejected: 0 }
    const property = fc.property(malformedInputArbitrary, ([prefix, suffix]) => {
      let rows
      try {
        rows = parse(prefix + suffix)
      } catch (error) {
        if (!(error instanceof UserFacingError)) throw error
        counts.rejected++
        return
      }
      counts.accepted++
      expect(rows.length).toBeGreaterThan(0)
      expect(rows.filter(({ query }) => !query.trim())).toEqual([])
    })
    await fc.assert(property, { numRuns: 3000, seed: 13 })
    // Fails for a parser that rejects all input or accepts all input.
    expect(Math.min(counts.accepted, counts.rejected)).toBeGreaterThan(600)
  },
)

test('a table round-trips with any delimiter, line ending and title row', async () => {
  const query = randomTextArbitrary.map((text) => `Do ${text.replace(/[\r\uD800]/g, '')}.`)
  const rows = fc.array(fc.record({ query, shouldTrigger: fc.boolean() }), { minLength: 1 })
  const styleArbitrary = fc.tuple(fc.constantFrom(',', ';', '\t'), fc.constantFrom('\n', '\r\n', '\r'), fc.boolean())
  const property = fc.property(rows, styleArbitrary, (expectedRows, [separator, lineEnd, hasTitle]) => {
    const lines = [
      ...(hasTitle
        ? [
            ['My "tests', ''],
            ['', ''],
          ]
        : []),
      ['Query', 'Should trigger'],
      ...expectedRows.map((row) => [`"${row.query.replaceAll('"', '""')}"`, row.shouldTrigger]),
    ]
    expect(parseQueries(lines.map((cells) => cells.join(separator)).join(lineEnd))).toEqual(expectedRows)
  })
  await fc.assert(property, { numRuns: 500, seed: 13 })
})

test('a well-formed table parses to the same cases in any common format', async () => {
  const wordArbitrary = fc.constantFrom(
    'the notes,',
    '"Q3"',
    'café;',
    '会议，纪要',
    'no',
    'a|b',
    '<b>&',
    'TRUE',
    'two\nlines',
  )
  const query = fc
    .array(wordArbitrary, { minLength: 1, maxLength: 5 })
    .map((selectedWords) => `Review ${selectedWords.join(' ')}`)
  const styleArbitrary = fc.record({
    format: fc.constantFrom('csv', 'txt', 'xlsx', 'json'),
    queryHeader: fc.constantFrom('query', 'Request', 'User prompt', '请求'),
    flagHeader: fc.constantFrom('should_trigger', 'Expected', 'Should use this skill?', 'Should not use', '是否触发'),
    flags: fc.constantFrom([true, false], ['Yes', 'No'], ['是', '否'], [1, 0], ['✓', '✗'], ['WAHR', 'FALSCH']),
    delimiter: fc.constantFrom(',', ';', '\t'),
    lineEnding: fc.constantFrom('\n', '\r\n', '\r'),
    encoding: fc.constantFrom('utf8', 'utf16le', 'utf16be'),
    hasTitle: fc.boolean(),
    isReversed: fc.boolean(),
    isQuoted: fc.boolean(),
  })
  const casesArbitrary = fc.array(fc.record({ query, shouldTrigger: fc.boolean() }), { minLength: 1 })
  const environment = createTemporaryEnvironment({})
  const property = fc.asyncProperty(casesArbitrary, styleArbitrary, async (expected, fileStyle: any) => {
    const isNegated = fileStyle.flagHeader === 'Should not use'
    // A column of only ✗ marks under a negated header is ambiguous.
    fc.pre(!(isNegated && fileStyle.flags[0] === '✓' && expected.every(({ shouldTrigger }) => shouldTrigger)))
    const header = [fileStyle.queryHeader, fileStyle.flagHeader]
    const body = expected.map((row) => [row.query, fileStyle.flags[row.shouldTrigger === isNegated ? 1 : 0]])
    const table = [header, ...body].map((cells) => (fileStyle.isReversed ? cells.toReversed() : cells))
    if (fileStyle.hasTitle) table.unshift(['My tests', ''], ['', ''])
    const text =
      fileStyle.format === 'json'
        ? JSON.stringify(body.map(([request, flag]) => ({ [header[0]]: request, [header[1]]: flag })))
        : stringify(table, {
            delimiter: fileStyle.delimiter,
            record_delimiter: fileStyle.lineEnding,
            quoted: fileStyle.isQuoted,
            quoted_match: '\n',
            cast: { boolean: (flag) => String(flag).toUpperCase() },
          })
    const file = environment.path(`tests.${fileStyle.format}`)
    const addBOM = fileStyle.encoding !== 'utf8' || fileStyle.isQuoted
    fs.writeFileSync(
      file,
      fileStyle.format === 'xlsx'
        ? await createWorkbook({ Tests: table })
        : iconv.encode(text, fileStyle.encoding, { addBOM }),
    )
    expect((await readQueriesFile(file)).rows).toEqual(expected)
  })
  await fc.assert(property, { numRuns: 400, seed: 13 })
})
