import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { readQueriesFile } from '../../../../electron/features/trigger-tests/queries/file.ts'
import { createTemporaryEnvironment } from '../../../support/unit.ts'

const readRows = async (content) =>
  (await readQueriesFile(createTemporaryEnvironment({ file: content }).path('file'))).rows

const EXPECTED_ROWS = [
  { query: 'Sum up, please', shouldTrigger: true },
  { query: 'Say "hi"', shouldTrigger: false },
]

test.each([
  [
    "skill-creator's JSON",
    '[{"query":"Sum up, please","should_trigger":true},{"query":"Say \\"hi\\"","should_trigger":false}]',
  ],
  [
    'JSON from a chat',
    '```json\n// mine\n[{"Query":"Sum up, please","shouldTrigger":"yes"},{"query":"Say \\"hi\\"","should_trigger":0},]\n```',
  ],
  ["Excel's CSV", '\uFEFFquery,should_trigger\r\n"Sum up, please",TRUE\r\n"Say ""hi""",FALSE\r\n,\r\n'],
  ['semicolons under a title', 'sep=;\nMy tests;\n\nQuery; Should trigger\nSum up, please;WAHR\n\nSay "hi";FALSCH'],
  ['tabs and old line ends', 'should_trigger\tnotes\tquery\r1\tx\tSum up, please\r0\t\tSay "hi"\r'],
  ['a heading of two lines', 'query,should_trigger,"My\r\nnotes"\r\n"Sum up, please",1\r\nSay "hi",0,x'],
  ['Chinese headings', '请求,是否触发\n"Sum up, please",是\nSay "hi",否'],
])('decodes %s', async (_label, text) => expect(await readRows(text)).toEqual(EXPECTED_ROWS))

test.each([
  ['utf-8', 'What’s the plan for the rest of the week and the month'],
  ['utf-16', '帮我整理会议纪要'],
  ['gbk', '帮我整理今天的会议纪要'],
  ['windows-1252', 'What’s on the café menu'],
  ['gbk', '写周报'],
  ['windows-1250', 'Shrň zápis ze schůzky'],
  ['windows-1250', 'Zápis ze schůzky'],
  ['windows-1250', 'Napisz wiadomość do klienta'],
  ['windows-1251', 'Подведи итоги встречи'],
  ['windows-1253', 'Μετάφρασε το άρθρο'],
  ['windows-1254', 'Toplantı notlarını özetle'],
  ['big5', '幫我整理會議記錄'],
  ['shift_jis', 'この記事を翻訳して'],
  ['cp949', '회의 내용을 요약해 줘'],
])('reads %s', async (encoding, query) => {
  expect(await readRows(iconv.encode(`query\r\n${query}\r\n`, encoding as any))).toEqual([{ query }])
})

test('decodes UTF-8 whose first non-ASCII character is near the end of a large file', async () => {
  expect((await readRows(`query\n${'A plain request\n'.repeat(20_000)}会议`)).at(-1).query).toBe('会议')
})

test.each([
  ['', 'queries.empty'],
  ['Expected,Skill\ntrue,notes', 'queries.noHeader'],
  ['[]', 'queries.empty'],
  ['Anfrage\tThema\nSing\tMusik', 'queries.noHeader'],
  ['['.repeat(100_000), 'queries.notAList'],
  [`query\n${'a\n'.repeat(500_000)}`, 'queries.tooManyRows'],
  [`[${'"a",'.repeat(500_000)}"a"]`, 'queries.tooManyRows'],
  [`[${'{},'.repeat(1_500_000)}{}]`, 'queries.tooManyValues'],
  [`query,skill\na,b\nc${','.repeat(1_000_000)}`, 'queries.longLine {"row":3'],
  ['{"a":1}', 'queries.notAList'],
  ['[{"query":"a"},\n{"query":"b"', 'queries.badJson {"line":2}'],
  ['[{"skill":"a"}]', 'queries.noQuery {"row":1}'],
  ['Title\nquery,should_trigger\nSum up, please,true', 'queries.extraCells {"row":3}'],
  ['query,skill\n"Never closed,a', 'queries.badCsv'],
  [`query\n${'x'.repeat(60_000)}`, 'queries.tooLong'],
  [new Uint8Array([0x50, 0x4b, 3, 4, ...Array(200).fill(0)]), 'zip.damaged'],
  [new Uint8Array([0xd0, 0xcf, 0x11, 0xe0, ...Array(200).fill(0)]), 'queries.notText'],
])('reports a specific error for invalid file %#', (content, errorId) =>
  expect(readRows(content)).rejects.toThrow(errorId),
)
