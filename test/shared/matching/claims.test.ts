import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseClaims } from '../../../shared/matching/claims.ts'
import { explainOverlap } from '../../../shared/matching/explain.ts'
import { isEnglish } from '../../../shared/matching/indexed-text.ts'
import { SkillProfile } from '../../../shared/matching/profile.ts'
import { extractTerms } from '../../../shared/matching/terms.ts'

const sliceRanges = (description, ranges) => ranges.map(({ from, to }) => description.slice(from, to))

test.each([
  'Not for slides; use deck-maker.',
  'NOT for slides (use deck-maker).',
  'Do not use for slides.',
  'Don’t use this for slides.',
  'Do NOT trigger when the user wants slides.',
  'This skill is not intended for slides.',
  'Does not handle slides.',
  'Skip when they want slides.',
  'For slides, use deck-maker instead.',
  'For slides, see deck-maker.',
  'Use deck-maker for slides.',
  'If the user wants slides, use deck-maker.',
  'Slides are handled by deck-maker.',
  'For requests like "make slides. Now!", use decks instead.',
  'Slides are out of scope.',
  'Slides are not supported; see deck-maker.',
  'Slides should go to the deck-maker skill.',
  'Avoid this skill for slides.',
  'It should not trigger on slides.',
  'Do not make slides; deck-maker does that.',
  'For slides → deck-maker.',
  '幻灯片不在本技能范围内。',
  '幻灯片由 deck-maker 负责。',
  '幻灯片请使用演示文稿技能。',
  '不能用于幻灯片。',
  '不适用于幻灯片，请改用 deck-maker。',
  '**不适用于**：幻灯片（用 deck-maker）。',
  '本技能不负责幻灯片。',
  '不要用于制作幻灯片；请使用 deck-maker。',
  '制作幻灯片请用 deck-maker。',
  '遇到“做幻灯片”这类请求，请改用 幻灯片助手。',
])('“%s” is an exclusion', (exclusion) => {
  const description = `Writes reports. ${exclusion}`
  const { claims, exclusions } = parseClaims(description)
  expect(sliceRanges(description, claims)).toEqual(['Writes reports.'])
  expect(sliceRanges(description, exclusions).join(' ')).toMatch(/slides|幻灯片/i)
})

test.each([
  'Use when the build does not pass.',
  'Use when the user says "do not use that, it is not for me".',
  'Use this instead of writing by hand.',
  'Use when a format is not supported.',
  'Do not write a report without it.',
  'For long reports, use this skill.',
  'Use report-writer for anything longer than a page.',
  '当用户不知道怎么写报告时使用。',
])('“%s” is a claim', (sentence) => {
  expect(parseClaims(`Writes reports. ${sentence}`, 'report-writer').exclusions).toEqual([])
})

test('an exclusion ends at its closing bracket, or where the next claim starts', () => {
  const description = 'Writes reports (not for slides) from notes. Not for code; use when asked for a memo.'
  expect(sliceRanges(description, parseClaims(description).claims)).toEqual([
    'Writes reports',
    'from notes.',
    'use when asked for a memo.',
  ])
})

test('boilerplate yields no terms, and Chinese yields character bigrams', () => {
  expect(extractTerms('Use this skill whenever the user asks for it')).toEqual([])
  expect(extractTerms('当用户需要会议纪要时使用 Slides').map(({ term }) => term)).toEqual([
    '会议',
    '议纪',
    '纪要',
    'slide',
  ])
})

test('only English text is routed to the English model', () => {
  expect(isEnglish('Writes a résumé for a de facto standard')).toBe(true)
  expect(['用 PyOpenMS 分析质谱数据', 'Erstellt eine Übersicht und Folien', 'Составляет отчёт'].some(isEnglish)).toBe(
    false,
  )
})

const fragments = [
  'Not for ',
  'use x-y',
  ' instead',
  '"',
  '(',
  ')',
  '. ',
  '; ',
  ', ',
  'For ',
  '不适用于',
  '。',
  '会议',
  'notes ',
  '😀',
]
const descriptions = fc.array(fc.oneof(fc.constantFrom(...fragments), fc.string())).map((parts) => parts.join(''))

function expectInOrder(ranges, length) {
  const offsets = ranges.flatMap(({ from, to }) => [from, to])
  expect([0, ...offsets, length]).toEqual([0, ...offsets, length].sort((a, b) => a - b))
}

test('ranges lie within their description and never overlap', async () => {
  await fc.assert(
    fc.property(descriptions, descriptions, (first, second) => {
      const { claims, exclusions } = parseClaims(first)
      expectInOrder(
        [...claims, ...exclusions].sort((a, b) => a.from - b.from),
        first.length,
      )
      const [a, b] = [first, second].map((description) => new SkillProfile({ name: 'a', description }))
      const { rangesA, rangesB } = explainOverlap(a, b)
      expectInOrder(rangesA, first.length)
      expectInOrder(rangesB, second.length)
    }),
    { numRuns: 500 },
  )
})
