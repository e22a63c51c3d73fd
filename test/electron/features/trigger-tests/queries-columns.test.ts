import { describe, expect, test } from 'vitest'
import { readQueriesFile } from '../../../../electron/features/trigger-tests/queries/file.ts'
import {
  convertRowsToCases,
  parsePastedQueries,
} from '../../../../electron/features/trigger-tests/queries/suite-exchange.ts'
import { getRowExpectation } from '../../../../shared/trigger-tests/row-expectation.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'
import { createWorkbook } from '../../../support/workbook.ts'

const findSkills = (name) => (['notes', 'sql'].includes(name) ? [name] : [])
const isSkillName = (name) => findSkills(name).length > 0
const readFile = (content, name = 'tests.csv', options = {}) =>
  readQueriesFile(createTemporaryEnvironment({ [name]: content }).path(name), { isSkillName, ...options })
const readRows = async (content, name?, options?) => (await readFile(content, name, options)).rows
const createTable = (header, firstValue, secondValue) =>
  `Request,${header}\nTake minutes,${firstValue}\nSing a song,${secondValue}\n`
const EXPECTED_ROWS = [
  { query: 'Take minutes', shouldTrigger: true },
  { query: 'Sing a song', shouldTrigger: false },
]

test.each([
  ['Expected', 'TRUE', 'FALSE'],
  ['Should use this skill?', 'Yes', 'No'],
  ['Should the skill be triggered? (Y/N)', 'y', 'n'],
  ['Expected result', 'Should use', "Don't use"],
  ['Expected', 'trigger', 'no trigger'],
  ['Expected to trigger', '1', '0'],
  ['Use this skill', '✔️', '❌'],
  ['Trigger', '✓', 'x'],
  ['Expected', 'PRAVDA', 'NEPRAVDA'],
  ['是否应该使用此技能？', '是', '否'],
  ['该不该触发', '√', '×'],
  ['预期结果', '触发', '不触发'],
  ['Should NOT use this skill', 'No', 'Yes'],
  ['Shouldn’t trigger', 'FALSE', 'TRUE'],
  ['Near miss?', '0', '1'],
  ['不应触发', '否', '是'],
])('reads the column %s with %s and %s', async (header, firstValue, secondValue) => {
  const table = createTable(header, firstValue, secondValue)
  expect(await readRows(table)).toEqual(EXPECTED_ROWS)
  expect(parsePastedQueries(table)).toEqual(EXPECTED_ROWS)
})

test.each([
  ['Label', 'pos', 'neg'],
  ['OK?', 'yes', 'no'],
  ['Triggered', 'TRUE', 'FALSE'],
  ['Expected', 'pass', 'fail'],
  ['Expected', 'notes', ''],
  ['Expected (1 = stay silent)', '0', '1'],
  ['Should use this skill?', '✓', ''],
  ['should_trigger', 'x', ''],
  ['Should not use', '', '✗'],
  ['Erwartet', 'auslösen', 'ignorieren'],
  ['Notes', 'fine', 'should not trigger'],
])(
  'prompts for the meaning of the column %s with "%s" and "%s", and applies the answer',
  async (column, firstValue, secondValue) => {
    const table = createTable(column, firstValue, secondValue)
    await expect(readRows(table)).rejects.toMatchObject({
      question: { column, values: [{ value: firstValue }, { value: secondValue }] },
    })
    expect(() => parsePastedQueries(table)).toThrow('queries.ambiguousColumn')
    const readRowsWithAnswer = (answer) => readRows(table, undefined, { answers: [{ column, ...answer }] })
    expect(await readRowsWithAnswer({ kind: 'values', use: [firstValue], avoid: [secondValue] })).toEqual(EXPECTED_ROWS)
    expect(await readRowsWithAnswer({ kind: 'ignore' })).toEqual(EXPECTED_ROWS.map(({ query }) => ({ query })))
    await expect(readRowsWithAnswer({ kind: 'values', use: [firstValue], avoid: [] })).rejects.toThrow(
      'queries.ambiguousColumn',
    )
  },
)

test.each([
  'id,query,notes\n1,Take minutes,from Ann\n2,Sing a song,',
  'query,should_trigger,reviewed\nTake minutes,true,no\nSing a song,,yes',
  '{"evals":[{"id":1,"prompt":"Take minutes","expected_output":"A list"},{"id":2,"prompt":"Sing a song"}]}',
])('does not prompt for unrelated columns: %s', async (table) => {
  expect((await readRows(table)).map(({ shouldTrigger }) => shouldTrigger ?? true)).toEqual([true, true])
})

test('rejects a row whose columns contradict each other', async () => {
  await expect(readRows('query,Should use,Should not use\na,yes,no\nb,yes,yes')).rejects.toThrow(
    'queries.conflict {"row":3',
  )
})

test.each(['Expected', 'Expected skill', '期望技能'])('reads skill names under %s', async (header) => {
  const rows = await readRows(`Request,${header}\nTake minutes,notes\nFix the query,sql\nSing a song,none`)
  expect(convertRowsToCases(rows, findSkills, { skillId: 'notes' }).cases).toEqual([
    { skillId: 'notes', query: 'Take minutes', kind: 'trigger' },
    { skillId: 'notes', query: 'Fix the query', kind: 'other', other: 'sql' },
    { skillId: 'notes', query: 'Sing a song', kind: 'avoid' },
  ])
  expect(rows.map((row) => getRowExpectation(row, findSkills, 'notes'))).toEqual([
    { expectedSkills: ['notes'] },
    { expectedSkills: ['sql'] },
    { forbiddenSkills: 'any' },
  ])
})

describe('a file without a query header', () => {
  const QUERIES = ['Question, what is due?', 'Sum up, please; then file it', 'Book it, no']
  test.each([
    ['tests.txt', QUERIES.join('\r\n\r\n')],
    ['tests.txt', ['Requests', ...QUERIES].join('\n')],
    ['tests.csv', QUERIES.map((query) => `"${query}"`).join('\n')],
    ['tests.csv', QUERIES.map((query) => `"${query}",,`).join('\n')],
    ['tests.csv', QUERIES.join('\n')],
  ])('%s preserves its commas: %j', async (name, content) => {
    expect(await readRows(content, name)).toEqual(QUERIES.map((query) => ({ query })))
  })

  test.each([
    ['tests.txt', 'Should trigger:\n- Take minutes\n\n## Should not trigger\n- Sing a song'],
    ['tests.csv', 'Should trigger\nRequest\nTake minutes\nShould not trigger\nSing a song'],
    ['tests.txt', 'Take minutes\tTRUE\nSing a song\tFALSE'],
    ['tests.csv', 'What people type;Expected\nTake minutes;yes\nSing a song;no'],
  ])('%s preserves its expectations: %j', async (name, content) =>
    expect(await readRows(content, name)).toEqual(EXPECTED_ROWS),
  )

  test.each(['tests.csv', 'tests.txt'])('%s with booleans prompts for the meaning of the column', async (name) => {
    await expect(readRows('Take minutes,TRUE\nSing a song,FALSE', name)).rejects.toMatchObject({
      question: { column: 'B' },
    })
  })
})

test('a short request that resembles a column header is parsed as a request', () => {
  expect(parsePastedQueries('不用\nUse it')).toEqual([{ query: '不用' }, { query: 'Use it' }])
})

describe('a workbook', () => {
  const readSheets = async (sheets, options?) => readFile(await createWorkbook(sheets), 'tests.xlsx', options)

  test('is read below its title rows and across sheets, and reports the skipped sheets', async () => {
    const header = ['', 'Request', 'Expected']
    const sheets = {
      About: [['Fill in the next sheets']],
      May: [['My tests'], [], header, ['', 'Take minutes', true]],
      June: [header, ['', 'Sing a song', 0]],
    }
    expect(await readSheets(sheets)).toEqual({ rows: EXPECTED_ROWS, skippedSheets: ['About'] })
  })

  test('infers the expectation from sheet names, or prompts for it', async () => {
    const [firstValue, secondValue] = [[['Take minutes']], [['Sing a song']]]
    expect((await readSheets({ 'Should use': firstValue, 'Should not use': secondValue })).rows).toEqual(EXPECTED_ROWS)
    await expect(readSheets({ Good: firstValue, Bad: secondValue })).rejects.toMatchObject({
      question: { isSheetName: true },
    })
    const answers = [{ column: 'sheet', kind: 'values', use: ['Good'], avoid: ['Bad'] }]
    expect((await readSheets({ Good: firstValue, Bad: secondValue }, { answers })).rows).toEqual(EXPECTED_ROWS)
  })

  test.each([
    ['one distant cell', '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', 'queries.tooManyCells'],
    ['broken XML', '<row r="1"><c r="A1"></row>', 'queries.notWorkbook'],
  ])('is rejected for %s', (_, xml, errorId) => expect(readSheets({ Tests: xml })).rejects.toThrow(errorId))

  test('is rejected when its uncompressed size exceeds the limit', async () => {
    const bytes = await createWorkbook({ Tests: [['a']] })
    // The uncompressed size in the last entry of the central directory.
    bytes.writeUInt32LE(200e6, bytes.lastIndexOf('PK\x01\x02') + 24)
    await expect(readFile(bytes, 'tests.xlsx')).rejects.toThrow('zip.unpacksTooLarge')
  })
})
