import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { applyFormChange, findFormFieldSpan, parseForm, serializeForm } from '../../../shared/editor/form.ts'
import { joinDescription, splitDescription } from '../../../shared/editor/when-not.ts'

test.each([
  'Takes notes. Not for poems. Use when asked for minutes.',
  'Takes notes. Use this instead of a plain summary.',
  '整理代码。把旧项目改用新框架时使用。',
])('%j has no trailing exclusion', (description) => {
  expect(splitDescription(description)).toEqual({ when: description, whenNot: '' })
})

test('any description round-trips through split and join', async () => {
  const fragments = [
    'Takes notes',
    '. ',
    '.',
    '。',
    '\n',
    ' ',
    'Not for x',
    'Do not use',
    '不适用于',
    'When not to use:',
    'WHEN NOT TO USE: ',
    '不适用的情况：',
    '请改用',
    '- ',
    '"',
    ')',
    '！',
  ]
  const descriptions = fc.array(fc.constantFrom(...fragments), { maxLength: 12 }).map((parts) => parts.join('').trim())
  const property = fc.property(descriptions, (text) => {
    expect(joinDescription(splitDescription(text))).toBe(text)
  })
  await fc.assert(property, { seed: 3, numRuns: 5000 })
})

const TEXT =
  '\uFEFF---\r\n# mine\r\nname: notes\r\ndescription: Takes notes. Not for poems.\r\nv: 1.10\r\n---\r\n\r\nOne\nTwo'

test('reverting an edit restores the original text exactly', () => {
  const form = parseForm(TEXT, 'notes')
  expect(form).toMatchObject({ name: 'notes', when: 'Takes notes.', whenNot: 'Not for poems.', body: 'One\nTwo' })
  const colonForm = applyFormChange(form, { when: 'Takes: notes.' })
  expect(serializeForm(colonForm)).toContain('description: "Takes: notes. Not for poems."\r\n')
  expect(serializeForm(applyFormChange(colonForm, { when: 'Takes notes.' }))).toBe(TEXT)
  expect(serializeForm(applyFormChange(colonForm, { when: 'Makes notes.' }))).toBe(TEXT.replace('Takes', 'Makes'))
})

test('a file without front matter gets name and description, and one that ends at its delimiter gets a line break', () => {
  expect(serializeForm(applyFormChange(parseForm('# Notes\n', 'notes'), { when: 'Takes notes.' }))).toBe(
    '---\nname: notes\ndescription: Takes notes.\n---\n# Notes\n',
  )
  expect(serializeForm(applyFormChange(parseForm('---\nname: a\n---', 'a'), { body: 'Go' }))).toBe(
    '---\nname: a\n---\nGo',
  )
})

test('the form returns undefined where an edit could corrupt the file', () => {
  expect(parseForm('# Title\n---\nname: a\ndescription: B\n---\n', 'a')).toBeUndefined()
  expect(applyFormChange(parseForm('---\n{name: a, description: [B]}\n---\n', 'a'), { when: 'C' })).toBeUndefined()
})

test('a span of the file maps to the form field that displays it', () => {
  const locateText = (substring) =>
    findFormFieldSpan(parseForm(TEXT, 'notes'), {
      from: TEXT.indexOf(substring),
      to: TEXT.indexOf(substring) + substring.length,
    })
  expect(locateText('poems')).toEqual({ field: 'whenNot', from: 8, to: 13 })
  expect(locateText('Two')).toEqual({ field: 'body', from: 4, to: 7 })
  expect(locateText('1.10')).toBeUndefined()
})
