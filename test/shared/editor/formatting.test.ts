import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { toggleFormat } from '../../../shared/editor/formatting.ts'
import { applyEdits } from '../../../shared/skill/text-edit.ts'

/** `‹` and `›` mark the selection. */
function applyFormat(markedText, format) {
  const text = markedText.replace(/[‹›]/g, '')
  return applyEdits(
    text,
    toggleFormat(text, { from: markedText.indexOf('‹'), to: markedText.indexOf('›') - 1 }, format),
  )
}

test.each([
  ['Be ‹brief ›now', 'bold', 'Be **brief** now'],
  ['Be **‹brief›**', 'bold', 'Be brief'],
  ['Be ‹**brief**›', 'italic', 'Be ***brief***'],
  ['‹- one\n\n- two›', 'bold', '- **one**\n\n- **two**'],
  ['‹one\n\ntwo\n›three', 'numbers', '1. one\n\n2. two\nthree'],
  ['‹- one\n  - two›', 'checklist', '- [ ] one\n  - [ ] two'],
  ['one\n### T‹›wo', 'heading', 'one\nTwo'],
  ['‹›\none', 'bullets', '- \none'],
])('%j with %s becomes %j', (markedText, format, expected) => {
  expect(applyFormat(markedText, format)).toBe(expected)
})

test('formatting changes only markers', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', '字', ' ', '\n', '*', '`', '- ', '# '), maxLength: 20 })
  const format = fc.constantFrom(...(['bold', 'italic', 'code', 'heading', 'bullets', 'numbers', 'checklist'] as const))
  const removeMarkers = (value) => value.replace(/[^a字\n]/g, '')
  const property = fc.property(text, text, text, format, (before, selected, after, selectedFormat) => {
    const result = applyFormat(`${before}‹${selected}›${after}`, selectedFormat)
    expect(removeMarkers(result)).toBe(removeMarkers(before + selected + after))
  })
  await fc.assert(property, { seed: 17, numRuns: 500 })
})
