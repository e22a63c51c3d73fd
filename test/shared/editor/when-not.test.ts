import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { isVagueDescription } from '../../../shared/checks/description/description-vague.ts'
import { hasTriggerPhrase } from '../../../shared/checks/description/wording.ts'
import { applyFormChange, parseForm, serializeForm } from '../../../shared/editor/form.ts'
import { joinDescription, splitDescription } from '../../../shared/editor/when-not.ts'
import { parseClaims } from '../../../shared/matching/claims.ts'
import { insertSentence } from '../../../shared/overlaps/sentence-templates.ts'

const createSkillText = (description) => `---\nname: notes\ndescription: ${description}\n---\nSteps\n`
const sliceRanges = (text, ranges) => ranges.map(({ from, to }) => text.slice(from, to))

test.each([
  ['Takes notes.', 'Never for invoices.', 'Takes notes. When not to use: Never for invoices.'],
  ['Takes notes', 'translating', 'Takes notes. When not to use: translating'],
  ['Takes notes.', 'The user wants a poem', 'Takes notes. When not to use: The user wants a poem'],
  ['Takes notes.', '- poems\n- code, e.g. SQL', 'Takes notes. When not to use: - poems\n- code, e.g. SQL'],
  ['Takes notes.', 'When not to use: poems', 'Takes notes. When not to use: poems'],
  ['整理会议纪要。', '不要翻译文章。', '整理会议纪要。不适用的情况：不要翻译文章。'],
  ['整理 Zoom 会议纪要', '当用户要写诗时', '整理 Zoom 会议纪要。不适用的情况：当用户要写诗时'],
])('joins %j and %j without rewording', (when, whenNot, expected) => {
  expect(joinDescription({ when, whenNot })).toBe(expected)
})

test('typed text round-trips through the file, and none of it is read as a claim', async () => {
  const fragments = ['Never for invoices.', 'Do not use', 'poems', '不要翻译文章。', '用于广告', 'SQL', 'e.g.', '---']
  const separators = [' ', '\n', '. ', ': ', '; ', '"', "'", ' #', '- ', '(', '\\', '，', '😀']
  const typedText = fc
    .array(fc.constantFrom(...fragments, ...separators), { minLength: 1, maxLength: 10 })
    .map((parts) => parts.join('').trim())
    .filter(Boolean)
  const property = fc.property(
    fc.constantFrom(
      'Takes notes.',
      '整理会议纪要。',
      'Reads 3" disks.',
      'Compares x vs.',
      'Takes notes. Not for code.',
    ),
    fc.constantFrom('Old.', '"Old."', "'Old.'", '>-\n  Old.', '|\n  Old.'),
    typedText,
    (when, yamlValue, whenNot) => {
      const text = serializeForm(applyFormChange(parseForm(createSkillText(yamlValue), 'notes'), { when, whenNot }))
      const reopenedForm = parseForm(text, 'notes')
      expect(reopenedForm).toMatchObject({ when, whenNot })
      expect(serializeForm(applyFormChange(reopenedForm, { whenNot }))).toBe(text)
      expect(parseClaims(reopenedForm.original.description).claims).toEqual(parseClaims(when).claims)
    },
  )
  await fc.assert(property, { numRuns: 500 })
})

test.each([
  ['Takes notes. ', 'Not for Never for invoices.'],
  ['Takes notes. ', 'Not when the user wants a poem. Not for code, e.g. SQL.'],
  ['Takes notes. ', 'Do not use for poems'],
  ['整理会议纪要。', '不适用于不要翻译文章。不适用于 SQL 查询。'],
])('the released wording %j%j is parsed into the field and stays byte-identical', (prefix, whenNot) => {
  const text = createSkillText(prefix + whenNot)
  const form = parseForm(text, 'notes')
  expect(form).toMatchObject({ when: prefix.trim(), whenNot })
  expect(serializeForm(applyFormChange(applyFormChange(form, { whenNot: 'other' }), { whenNot }))).toBe(text)
  expect(serializeForm(applyFormChange(form, { when: `X${form.when}` }))).toBe(createSkillText(`X${prefix}${whenNot}`))
})

test.each([
  ['Takes notes. When not to use: Poems. Invoices', ['Takes notes.'], ['Poems.', 'Invoices']],
  ['整理纪要。不适用的情况：翻译。写诗', ['整理纪要。'], ['翻译。', '写诗']],
  ['When NOT to use: poems. Use when asked for minutes.', ['Use when asked for minutes.'], ['poems.']],
])('the matcher splits %j', (description, expectedClaims, expectedExclusions) => {
  const { claims, exclusions } = parseClaims(description)
  expect(sliceRanges(description, claims)).toEqual(expectedClaims)
  expect(sliceRanges(description, exclusions)).toEqual(expectedExclusions)
})

test('the description rules take no trigger or subject from the exclusions', () => {
  expect(hasTriggerPhrase('Takes notes. When not to use: when the user wants a poem')).toBe(false)
  expect(hasTriggerPhrase('整理纪要。不适用的情况：当用户要写诗时')).toBe(false)
  expect(hasTriggerPhrase('Takes notes. When not to use: poems. Use when asked for minutes.')).toBe(true)
  expect(
    isVagueDescription({ name: 'x', description: 'Helps with stuff. When not to use: poems, invoices, slides' }),
  ).toBe(true)
})

test('a claim from the overlap dialog is inserted before the exclusions', () => {
  const limits = { limit: 1024, visibleLength: 1024 }
  const description = insertSentence('Takes notes. When not to use: poems', 'Use it for calls.', limits)
  expect(splitDescription(description)).toMatchObject({ when: 'Takes notes. Use it for calls.', whenNot: 'poems' })
})
