import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  applyNormalizedEdits,
  computeMinimalEdit,
  toNormalizedOffset,
  normalizeLineEndings,
} from '../../../shared/editor/line-endings.ts'
import { applyEdits } from '../../../shared/skill/text-edit.ts'

const createTextArbitrary = (...fragments) =>
  fc.array(fc.constantFrom(...fragments), { maxLength: 12 }).map((parts) => parts.join(''))
const fileTexts = createTextArbitrary('a', '会', '\n', '\r\n', '\r')

test('an inserted line break uses the ending of the line that it splits, and other line endings are unchanged', () => {
  const edits = [1, 4, 8].map((index) => ({ from: index, to: index, insert: '\n' }))
  expect(applyNormalizedEdits('ab\r\ncd\nef', edits)).toBe('a\r\nb\r\nc\nd\nef\r\n')
  expect(applyNormalizedEdits('ab', edits.slice(0, 1), '\r\n')).toBe('a\r\nb')
})

test('the normalized file always equals the editor text, and nothing outside an edit changes', async () => {
  const property = fc.property(
    fileTexts,
    fc.nat(),
    fc.nat(),
    createTextArbitrary('x', '\n'),
    (text, start, length, insert) => {
      const editorText = normalizeLineEndings(text)
      const from = start % (editorText.length + 1)
      const edit = { from, to: from + (length % (editorText.length - from + 1)), insert }
      const editedText = applyNormalizedEdits(text, [edit])
      expect(normalizeLineEndings(editedText)).toBe(applyEdits(editorText, [edit]))
      const toFileOffset = (offset) =>
        [...Array(text.length + 1).keys()].findLast((index) => toNormalizedOffset(text, index) === offset)
      expect(editedText.startsWith(text.slice(0, toFileOffset(edit.from)))).toBe(true)
      expect(editedText.endsWith(text.slice(toFileOffset(edit.to)))).toBe(true)
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 1000 })
})

test('a single edit transforms any text into any other', async () => {
  const property = fc.property(fileTexts, fileTexts, (a, b) => applyEdits(a, [computeMinimalEdit(a, b)]) === b)
  await fc.assert(property, { seed: 2 })
  expect(computeMinimalEdit('one two', 'one 2 two')).toEqual({ from: 4, to: 4, insert: '2 ' })
})
