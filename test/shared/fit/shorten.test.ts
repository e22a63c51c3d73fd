import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { removeOptionalSentences } from '../../../shared/fit/shorten.ts'

const FILLER = ' It supports many options and formats of every size.'
const REFERRAL = ' For requests like "plan a trip", use trips instead.'

test.each([
  [
    `Plans meals.${FILLER.repeat(9)} Use when the user asks for a menu. Not for wine.${REFERRAL}`,
    `Plans meals.${FILLER.repeat(3)} Use when the user asks for a menu. Not for wine.${REFERRAL}`,
  ],
  [
    `整理会议纪要。${'支持很多格式和选项'.repeat(30)}。当用户要求写纪要时使用。`,
    '整理会议纪要。当用户要求写纪要时使用。',
  ],
  ['word '.repeat(80), 'word '.repeat(80)],
])('retains the purpose, the trigger and the boundaries (%#)', (description, expected) => {
  expect(removeOptionalSentences(description)).toBe(expected)
})

test('the result is never longer, and has only whole sentences of the original', async () => {
  const sentence = fc.constantFrom(FILLER, ' Use when asked.', ' Never for wine.', ' Reads v1.2 files, e.g. Menus.')
  await fc.assert(
    fc.asyncProperty(fc.array(sentence, { maxLength: 20 }), async (sentences) => {
      const description = `Plans meals.${sentences.join('')}${REFERRAL}`
      const shortened = removeOptionalSentences(description)
      expect(shortened.length).toBeLessThanOrEqual(description.length)
      expect(sentences.reduce((text, item) => text.replace(item, ''), shortened)).toBe(`Plans meals.${REFERRAL}`)
    }),
  )
})
