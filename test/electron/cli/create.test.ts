import fs from 'node:fs'
import { deflateSync } from 'node:zlib'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { createDraftReply } from '../../support/authoring.ts'
import {
  buildDocx,
  buildPdf,
  DRAW_SCAN,
  drawText,
  formatHeading,
  formatListItem,
  formatParagraph,
  formatPart,
  formatRun,
  formatTable,
  REFUND_POLICY_DOCX,
} from '../../support/documents.ts'
import { answerAndJudge } from '../../support/evaluation.ts'
import { startTemporaryModelServer } from '../../support/scripted-model.ts'
import { generateKey } from '../../support/secrets.ts'
import { createTemporaryEnvironment, runCli } from '../../support/unit.ts'

const SKILL_DIRECTORY = '.claude/skills/refunds'

function createFixture(file, content) {
  const environment = createTemporaryEnvironment({ [file]: content })
  const args = ['create', '--json', '--from', environment.path(file), '--name', 'refunds', '--agent', 'claude-code']
  return {
    environment,
    runCreate: (...otherArgs) => runCli(environment, [...args, ...otherArgs]),
    readInstructions: () => environment.read(`${SKILL_DIRECTORY}/SKILL.md`).split('\n---\n\n')[1],
    isPublished: () => fs.existsSync(environment.path(SKILL_DIRECTORY)),
  }
}

test('a dry run writes nothing, the real run installs the text, and a taken name is refused', async () => {
  const text = '你是客服。请先感谢客户，再说明三十天内可以退款。\r\n不要承诺运费。\r\n'
  const { environment, runCreate, readInstructions, isPublished } = createFixture('a.txt', iconv.encode(text, 'gbk'))
  expect((await runCreate('--dry-run')).json()).toMatchObject({ dryRun: true, installed: [{ name: 'refunds' }] })
  expect(isPublished()).toBe(false)
  expect((await runCreate('--description', 'Use when: refunds')).json().installed).toMatchObject([
    { name: 'refunds', path: environment.path(SKILL_DIRECTORY), description: 'Use when: refunds' },
  ])
  expect(readInstructions()).toBe(text)
  expect(await runCreate()).toMatchObject({ status: 2, stderr: expect.stringContaining('already have') })
})

test('a Word file keeps its structure, and its omitted parts are named', async () => {
  const body =
    formatHeading('退款规定') +
    `<w:p>${formatRun('致 [first_name]')}${formatRun('注意：', '<w:b/>')}<w:fldSimple w:instr="REF a">${formatRun('见')}</w:fldSimple><w:hyperlink r:id="link">${formatRun('政策')}</w:hyperlink></w:p>` +
    formatListItem('Thank them.') +
    formatListItem('Refund.') +
    formatTable([
      ['Item', 'Limit'],
      ['A|B', ['30 days', 'unused']],
    ])
  const { runCreate, readInstructions } = createFixture(
    'a.docx',
    buildDocx(body, {
      'word/comments.xml': formatPart('comments', `<w:comment w:id="1">${formatParagraph('Sure?')}</w:comment>`),
      'word/header1.xml': formatPart('hdr', formatParagraph('Internal')),
    }),
  )
  expect((await runCreate()).json().omissions).toEqual([
    'Comments were left out.',
    'Page headers and footers were left out.',
  ])
  expect(readInstructions()).toBe(
    '# 退款规定\n\n致 [first_name]**注意：**见[政策](https://example.com/policy)\n\n1. Thank them.\n2. Refund.\n\n| Item | Limit |\n| - | - |\n| A\\|B | 30 days<br>unused |\n',
  )
})

test('a style with an outline level is a heading, and text in an unknown element is reported', async () => {
  const style =
    '<w:style w:type="paragraph" w:styleId="a1"><w:name w:val="章节"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>'
  const body = `${formatParagraph('Refunds', '<w:pStyle w:val="a1"/>')}<w:p><w:future>${formatRun('Ask first.')}</w:future></w:p>`
  const { runCreate, readInstructions } = createFixture(
    'a.docx',
    buildDocx(body, { 'word/styles.xml': formatPart('styles', style) }),
  )
  expect((await runCreate()).json().omissions).toEqual([expect.stringMatching(/^Some text/)])
  expect(readInstructions()).toBe('## Refunds\n')
})

test('a Word file keeps the numbers of its lists and headings', async () => {
  const formatLevel = (index, format, template, other = '') =>
    `<w:lvl w:ilvl="${index}"><w:numFmt w:val="${format}"/><w:lvlText w:val="${template}"/>${other}</w:lvl>`
  const formatList = (id, abstractId, other = '') =>
    `<w:num w:numId="${id}"><w:abstractNumId w:val="${abstractId}"/>${other}</w:num>`
  const numbering = [
    `<w:abstractNum w:abstractNumId="0">${formatLevel(0, 'decimal', '%1.')}${formatLevel(1, 'lowerLetter', '(%2)')}</w:abstractNum>`,
    `<w:abstractNum w:abstractNumId="1">${formatLevel(0, 'chineseCounting', '第%1条', '<w:start w:val="12"/>')}</w:abstractNum>`,
    formatList(1, 0),
    formatList(2, 0, '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'),
    formatList(3, 1),
  ].join('')
  const formatProperties = (id, level) => `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${id}"/></w:numPr>`
  const formatItem = (text, id = 1, level = 0) => formatParagraph(text, formatProperties(id, level))
  const style = `<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/><w:pPr>${formatProperties(3, 0)}</w:pPr></w:style>`
  const body = [
    formatHeading('Refunds'),
    formatItem('Thank.') + formatItem('Warmly.', 1, 1) + formatParagraph('A note.'),
    formatItem('Refund.') + formatItem('In full.', 1, 1) + formatItem('Today.', 1, 1),
    formatHeading('Returns') + formatItem('Collect.', 2) + formatItem('Close.', 2),
  ].join('')
  const parts = {
    'word/numbering.xml': formatPart('numbering', numbering),
    'word/styles.xml': formatPart('styles', style),
  }
  const { runCreate, readInstructions } = createFixture('a.docx', buildDocx(body, parts))
  expect((await runCreate()).json().omissions).toEqual([])
  expect(readInstructions().split(/\n\s*/)).toEqual([
    ...['# 第十二条 Refunds', '1. Thank.', '- (a) Warmly.', 'A note.', '2. Refund.', '- (a) In full.', '- (b) Today.'],
    ...['# 第十三条 Returns', '7. Collect.', '8. Close.', ''],
  ])
})

test('a PDF font that maps 口 to the radical of 又 gets a notice', async () => {
  const pdf = buildPdf([drawText('Read the A carefully before you reply.', 72, 700)])
    .toString()
    .replace('/Helvetica', '/Helvetica /Encoding << /Differences [65 /uni2F1C] >>')
  expect((await createFixture('a.pdf', pdf).runCreate()).json().omissions).toEqual([expect.stringContaining('口')])
})

test('a PDF keeps its structure and its Chinese text, and a scanned page is named', async () => {
  const page = [
    drawText('Refunds', 72, 720, 20),
    drawText('三十天内可以退款。', 72, 690),
    drawText('1. Thank the customer.', 72, 660),
    drawText('2. Read the policy', 72, 645),
    drawText('Item', 72, 600) + drawText('Limit', 200, 600),
    drawText('Kettle', 72, 580) + drawText('30 days', 200, 580),
  ].join('')
  const annotations = '<< /Subtype /Link /Rect [70 642 170 656] /A << /S /URI /URI (https://example.com/policy) >> >>'
  const { runCreate, readInstructions } = createFixture('a.pdf', buildPdf([page, DRAW_SCAN], { annotations }))
  expect((await runCreate()).json().omissions).toEqual([
    expect.stringMatching(/^Page 2 .*scanned/),
    expect.stringMatching(/^Pictures/),
  ])
  expect(readInstructions()).toBe(
    '# Refunds\n\n三十天内可以退款。\n\n1. Thank the customer.\n2. Read the policy <https://example.com/policy>\n\n| Item | Limit |\n| - | - |\n| Kettle | 30 days |\n',
  )
})

const COMPOUND_FILE_HEADER = Buffer.from('d0cf11e0a1b11ae1', 'hex')
const ENCRYPTION = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${'ab'.repeat(32)}> /U <${'cd'.repeat(32)}> >> /ID [<01> <01>]`

/** The content stream of its page inflates to `byteCount` bytes of `content`. */
function buildCompressedPdf(content, byteCount) {
  const stream = deflateSync(deflateSync(Buffer.alloc(byteCount, content), { level: 1 })).toString('hex')
  const length = `/Length ${stream.length}`
  return buildPdf([stream]).toString().replace(length, `/Filter [/ASCIIHexDecode /FlateDecode /FlateDecode] ${length}`)
}

test.each([
  ['bomb.pdf', () => buildCompressedPdf(' ', 200e6), 'too much memory'],
  ['dense.pdf', () => buildCompressedPdf(drawText('Refund within 30 days.', 72, 700), 20e6), '300'],
  ['scan.pdf', () => buildPdf([DRAW_SCAN + drawText('Scanned with a phone', 72, 20)]), 'scanned'],
  ['locked.pdf', () => buildPdf([drawText('Secret', 72, 700)], { trailer: ENCRYPTION }), 'password'],
  ['cut.pdf', () => '%PDF-1.4\n1 0 obj\n<<', 'damaged'],
  ['long.pdf', () => buildPdf(Array.from({ length: 501 }, () => '')), '501 pages'],
  ['cut.docx', () => REFUND_POLICY_DOCX.subarray(0, 300), 'damaged'],
  ['bomb.docx', () => buildDocx(' '.repeat(12_000_000)), '200'],
  ['locked.docx', () => Buffer.concat([COMPOUND_FILE_HEADER, Buffer.from('EncryptedPackage', 'utf16le')]), 'password'],
  ['old.doc', () => COMPOUND_FILE_HEADER, 'save it as .docx'],
  ['blank.docx', () => buildDocx(formatParagraph(' ')), 'is empty'],
  ['empty.txt', () => '', 'is empty'],
  ['long.txt', () => 'word '.repeat(70_000), '300'],
  ['photo.png', () => Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), 'is not a text'],
])('%s is refused with its cause', async (file, createContent, cause) => {
  const { runCreate, isPublished } = createFixture(file, createContent())
  const { status, stderr } = await runCreate()
  expect([status, isPublished()]).toEqual([2, false])
  expect(stderr).toContain(file)
  expect(stderr).toContain(cause)
})

test('with a model, a partial reply publishes nothing, and a complete one keeps the source', async () => {
  const server = await startTemporaryModelServer(({ request }) => ({ text: createDraftReply(request).slice(0, -30) }))
  const text = 'Thank the customer.\nRefund within 30 days.\n'
  const { environment, runCreate, readInstructions, isPublished } = createFixture('a.md', text)
  const modelArgs = ['--provider', 'openai-compatible', '--model', 'm', '--base-url', server.url]
  expect([(await runCreate(...modelArgs)).status, isPublished()]).toEqual([2, false])
  server.script = ({ request }) => ({ text: createDraftReply(request) })
  expect((await runCreate(...modelArgs)).json().tests).toEqual({ trigger: 3, output: 1 })
  expect(readInstructions()).toContain('## Self-check')
  expect(environment.read(`${SKILL_DIRECTORY}/references/source.md`)).toBe(text)

  server.script = answerAndJudge
  const { cases } = (
    await runCli(environment, ['eval', environment.path(SKILL_DIRECTORY), '--json', '--runs', '1', ...modelArgs])
  ).json()
  expect(cases).toMatchObject([{ prompt: 'Reply to: I want a refund for my kettle.' }])
})

test('a key in the source is not sent, printed or published', async () => {
  const server = await startTemporaryModelServer()
  const key = `ghp_${generateKey('create', 36)}`
  const { runCreate, isPublished } = createFixture('a.docx', buildDocx(formatParagraph(`Sign in with ${key}.`)))
  const { status, stdout, stderr } = await runCreate(
    '--provider',
    'openai-compatible',
    '--model',
    'm',
    '--base-url',
    server.url,
  )
  expect([status, isPublished(), server.received]).toEqual([2, false, []])
  expect(stderr).toContain('password or key')
  expect(stdout + stderr).not.toContain(key)
})
