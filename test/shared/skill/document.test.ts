import * as fc from 'fast-check'
import { load } from 'js-yaml'
import { describe, expect, test } from 'vitest'
import { parseGrayMatterYaml } from '../../../shared/skill/gray-matter.ts'
import { decodeBytes } from '../../../shared/skill/decode.ts'
import { parseSkillDocument } from '../../../shared/skill/document.ts'
import { applyEdits } from '../../../shared/skill/text-edit.ts'

const BODY = '# Steps\nBody text.\n'
const FIELDS = 'name: meals\ndescription: Plans meals.\n'
const VALID_TEXT = `---\n${FIELDS}---\n${BODY}`
const createSkillText = (fields) => `---\n${fields}\n---\n${BODY}`
const createTextWithDescription = (rawDescription) => createSkillText(`name: meals\ndescription: ${rawDescription}`)
const parseSkillText = (text) => parseSkillDocument(text, 'meals')
const getProblemKinds = (text) => parseSkillText(text).problems.map(({ kind }) => kind)
const applyRepairs = (text) =>
  applyEdits(
    text,
    parseSkillText(text).problems.flatMap(({ edits }) => edits),
  )
/** Parses the front matter with two YAML parsers, without the product's repairs, and asserts that they agree. */
function parseFieldsStrictly(text): any {
  const frontMatter = /^---\n([^]*?\n)---(\n|$)/.exec(text.replaceAll('\r\n', '\n'))![1]
  const fields = load(frontMatter)
  expect(parseGrayMatterYaml(frontMatter)).toEqual(fields)
  return fields
}

describe.each(['\n', '\r\n'])('with line ending %j', (lineEnd) => {
  const convertLineEndings = (text) => text.replaceAll('\n', lineEnd)

  test.each([
    ['byte-order-mark', `\uFEFF${VALID_TEXT}`, VALID_TEXT],
    ['text-above-header', `\n \n${VALID_TEXT}`, VALID_TEXT],
    ['text-above-header', `<!-- MIT -->\n\n${VALID_TEXT}`, `---\n${FIELDS}---\n<!-- MIT -->\n${BODY}`],
    ['text-above-header', `# Title\n---\n${FIELDS}---`, `---\n${FIELDS}---\n# Title\n`],
    [
      'pasted-code-fence',
      `\`\`\`markdown\n${VALID_TEXT}\`\`\`sh\nls\n\`\`\`\n\`\`\`\n`,
      `${VALID_TEXT}\`\`\`sh\nls\n\`\`\`\n`,
    ],
    ['pasted-code-fence', `\`\`\`yaml\n---\n${FIELDS}---\n\`\`\`\n${BODY}`, VALID_TEXT],
    ['pasted-code-fence', `\`\`\`yaml\n${FIELDS}\`\`\`\n${BODY}`, VALID_TEXT],
    ['pasted-code-fence', `\`\`\`\n${VALID_TEXT}`, VALID_TEXT],
    ['header-dashes', `—\n${FIELDS}—\n${BODY}`, VALID_TEXT],
    ['header-dashes', `----\n${FIELDS}--\n${BODY}`, VALID_TEXT],
    ['header-dashes', ` ---\n${FIELDS}---\n${BODY}`, VALID_TEXT],
    ['header-dashes', `---\n${FIELDS}...\n${BODY}`, VALID_TEXT],
    ['header-dashes', `${FIELDS}---\n${BODY}`, VALID_TEXT],
    ['header-dashes', `--- # note\n${FIELDS}---\n${BODY}`, `---\n# note\n${FIELDS}---\n${BODY}`],
    ['header-unclosed', `---\n${FIELDS}${BODY}`, VALID_TEXT],
    ['header-unclosed', `---\n${FIELDS}\n${BODY}\n---\nMore\n`, `---\n${FIELDS}---\n\n${BODY}\n---\nMore\n`],
    ['field-label', createSkillText('name：meals\ndescription：Plans meals.'), VALID_TEXT],
    ['field-label', createSkillText('name:meals\ndescription:Plans meals.'), VALID_TEXT],
    ['field-label', createSkillText('Name: meals\nDiscription: Plans meals.'), VALID_TEXT],
    ['field-label', createSkillText('名称：meals\n**description**:\u00A0Plans meals.'), VALID_TEXT],
    ['field-indent', createSkillText('name: meals\n  description: Plans meals.'), VALID_TEXT],
    ['field-indent', createSkillText(`${FIELDS}metadata:\n\tby: x`), createSkillText(`${FIELDS}metadata:\n  by: x`)],
    ['field-needs-quotes', createSkillText(`${FIELDS}hint: [a] [b]`), createSkillText(`${FIELDS}hint: "[a] [b]"`)],
    ['field-needs-quotes', createSkillText(`${FIELDS}m:\n  a: b: c`), createSkillText(`${FIELDS}m:\n  a: "b: c"`)],
    ['field-given-twice', createSkillText(`${FIELDS}name: meals`), VALID_TEXT],
    ['name-missing', createSkillText('description: Plans meals.'), VALID_TEXT],
    ['name-missing', createSkillText('name:\ndescription: Plans meals.'), VALID_TEXT],
  ])('%s in %j', (kind, brokenText, repairedText) => {
    expect(new Set(getProblemKinds(convertLineEndings(brokenText)))).toEqual(new Set([kind]))
    expect(parseSkillText(convertLineEndings(brokenText))).toMatchObject({ name: 'meals', description: 'Plans meals.' })
    expect(applyRepairs(convertLineEndings(brokenText))).toBe(convertLineEndings(repairedText))
  })

  test.each([
    ['field-needs-quotes', 'Use when: hungry'],
    ['field-needs-quotes', '"Plan my week" and the user\'s other asks'],
    ['field-needs-quotes', '"Plan" or "Shop"'],
    ['field-needs-quotes', '[Beta] Plans meals'],
    ['field-needs-quotes', '[TODO: fill in]'],
    ['field-needs-quotes', '**Always** use for C:\\menus'],
    ['field-needs-quotes', '!Important plans'],
    ['field-needs-quotes', '2027'],
    ['field-needs-quotes', "'Plans the user's meals'", "Plans the user's meals"],
    ['field-needs-quotes', '"Use for "plan my week" asks"', 'Use for "plan my week" asks'],
    ['field-needs-quotes', '"Reads C:\\Users\\menus"', 'Reads C:\\Users\\menus'],
    ['field-needs-quotes', '"Plans meals', 'Plans meals'],
    ['field-needs-quotes', 'Plans meals.\n  Use when: hungry', 'Plans meals. Use when: hungry'],
    ['description-cut-at-hash', 'Tracks issue #12 and more'],
    ['description-cut-at-hash', '#1 meal planner'],
    ['description-cut-at-hash', 'Posts to\n  #general', 'Posts to #general'],
    ['field-indent', 'Plans meals.\nSecond line.', 'Plans meals. Second line.'],
    ['field-indent', '|\nPlans meals.\nSecond line.', 'Plans meals.\nSecond line.'],
    ['field-indent', 'Plans meals.\nUse when: hungry', 'Plans meals. Use when: hungry'],
    ['field-indent', '|\n    Plans meals.\n  Second line.', 'Plans meals.\nSecond line.'],
    ['description-is-list', '\n  - Plans meals\n  - Use when: hungry', 'Plans meals; Use when: hungry'],
  ])('%s in description: %j', (kind, rawDescription, expectedDescription = rawDescription) => {
    const text = convertLineEndings(createTextWithDescription(rawDescription))
    expect(getProblemKinds(text)[0]).toBe(kind)
    expect(parseSkillText(text).description).toBe(expectedDescription)
    expect(parseFieldsStrictly(applyRepairs(text)).description.trim()).toBe(expectedDescription)
    expect(getProblemKinds(applyRepairs(text))).toEqual([])
  })
})

test.each([
  VALID_TEXT,
  `--- \n${FIELDS}--- \n`,
  createTextWithDescription('"Tracks issue #12" # a note'),
  createTextWithDescription('>\n  Tracks issue #12: all of it'),
  createTextWithDescription('Writes C# code'),
  createSkillText(`# a note\n${FIELDS}Description: for people\nbase: &base [a]\nmore: *base\ntags:\n- a\n- b`),
  createSkillText('{"name": "meals", "description": "Issue #12"}'),
])('reports no problem for %j', (text) => expect(getProblemKinds(text)).toEqual([]))

test.each([
  ['header-missing', '# Meals\nPlans meals.\n'],
  ['header-missing', '# Skill writer\n\nStart so:\n\n```yaml\n---\nname: sample\ndescription: Sample.\n---\n```\n'],
  ['description-missing', createSkillText('name: meals')],
  ['description-comment', createTextWithDescription('Plans meals. # keep this short')],
  ['field-given-twice', createSkillText(`${FIELDS}description: Shops.`)],
  ['header-unreadable', createSkillText('name: meals\nstray words\ndescription: Plans meals.')],
  ['header-unreadable', createSkillText(`${FIELDS}metadata:\n    a: 1\n  b: 2`)],
])('offers no automatic repair for %s', (kind, text) => {
  expect(parseSkillText(text).problems).toMatchObject([{ kind, edits: [] }])
})

test('reads a file with classic Mac (CR) line endings', () => {
  const text = VALID_TEXT.replaceAll('\n', '\r')
  expect(parseSkillText(text).description).toBe('Plans meals.')
  expect(applyRepairs(text)).toBe(VALID_TEXT)
})

test.each(['---js', '---JavaScript', '\uFEFF--- js'])('never executes front matter that opens with %j', (opener) => {
  const text = `${opener}\n{ description: (globalThis.ranFrontMatter = 'ran') }\n---\n`
  expect(parseSkillText(text).description).toBe('')
  expect(getProblemKinds(text)).toContain('header-is-code')
  expect(globalThis.ranFrontMatter).toBeUndefined()
})

test('an alias bomb is reported as one problem, and the description is still parsed', () => {
  const levels = Array.from({ length: 12 }, (_, n) => `l${n + 1}: &l${n + 1} [${Array(9).fill(`*l${n}`).join(',')}]`)
  const text = createSkillText(`${FIELDS}l0: &l0 [x]\n${levels.join('\n')}`)
  expect(getProblemKinds(text)).toEqual(['header-too-complex'])
  expect(parseSkillText(text).description).toBe('Plans meals.')
})

test('decodes only the encoding that a file declares', () => {
  const utf16Bytes = Buffer.from(`\uFEFF${VALID_TEXT}`, 'utf16le')
  expect(decodeBytes(utf16Bytes)).toEqual({ text: `\uFEFF${VALID_TEXT}`, encoding: 'utf-16le' })
  expect(decodeBytes(Buffer.from(utf16Bytes).swap16()).encoding).toBe('utf-16be')
  expect(decodeBytes(Buffer.from('café', 'latin1')).encoding).toBe('unknown')
  expect(decodeBytes(Buffer.from('caf\uFFFD')).encoding).toBe('utf-8')
  expect(decodeBytes(Buffer.from([0x50, 0x4b, 3, 4, 0, 0])).encoding).toBe('binary')
})

test('any text after "description:" is parsed and repaired verbatim', async () => {
  const word = fc.constantFrom(
    ...`plan 会议 a: #12 "b" it's C:\\x [c] {d} *e &f @g \`h\` 50% | > - ? ： “i”`.split(' '),
  )
  await fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 8 }), (words) => {
      const rawDescription = `${words.join(' ')} end`
      // A quoted phrase followed by # may be a value and its comment, so the user must decide.
      fc.pre(!rawDescription.startsWith('"b" #'))
      expect(parseSkillText(createTextWithDescription(rawDescription)).description).toBe(rawDescription)
      expect(parseFieldsStrictly(applyRepairs(createTextWithDescription(rawDescription))).description).toBe(
        rawDescription,
      )
    }),
    { numRuns: 500 },
  )
})

test('any combination of lines is parsed, and its repair loses no word', async () => {
  const line = fc.constantFrom(
    ...['---', '—', '```', '```md', '', '# alpha', 'beta', '  gamma: delta: x', '\tepsilon', '- zeta', '<!-- eta -->'],
    ...['name: theta', 'Name：iota', 'description: kappa #lambda', 'description: "mu', 'description:', 'nu: [xi'],
  )
  const words = (text) => new Set(text.toLowerCase().match(/[a-z]{2,}/g) ?? [])
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
      const text = lines.join('\n')
      expect(text.endsWith(parseSkillText(text).body)).toBe(true)
      const retainedWords = words(`${applyRepairs(text)} md`)
      expect([...words(text)].filter((word) => !retainedWords.has(word))).toEqual([])
    }),
    { numRuns: 2000 },
  )
})

test('extreme nesting after another syntax error is reported, and not quoted', () => {
  const text = createSkillText(`${FIELDS}hint: a: b\nx:\n  ${'- '.repeat(80)}a`)
  expect(parseSkillText(text).problems).toMatchObject([
    { kind: 'header-too-complex', from: text.indexOf('x:\n'), edits: [] },
  ])
})
