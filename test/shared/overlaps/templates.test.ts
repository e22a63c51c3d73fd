import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { extractFirstRequest, parsePhraseLists } from '../../../shared/overlaps/phrases.ts'
import { computeTrackedChanges } from '../../../shared/overlaps/tracked-changes.ts'
import { detectTextLanguage, insertSentence } from '../../../shared/overlaps/sentence-templates.ts'
import { SUMMARIZER_DESCRIPTION } from '../../support/overlap-fixtures.ts'

test.each([
  [
    SUMMARIZER_DESCRIPTION,
    ['summarize an article', 'summarize a report', 'summarize a meeting transcript', 'summarize a call'],
  ],
  ['Use when the user asks to fix, debug, or test a feature.', ['fix, debug, or test a feature']],
  ['Use when the user wants to create a Word or PDF document.', ['create a Word or PDF document']],
  ['Use when writing SQL, building pipelines, or when a query is slow.', ['writing SQL', 'building pipelines']],
  ['Triggers: "show my PRs", "open the board". Not for "merge this".', ['show my PRs', 'open the board']],
  ['撰写文档。当用户要求写需求文档、写 PRD 或梳理产品需求时使用。', ['写需求文档', '写 PRD', '梳理产品需求']],
  ['Use when forming a plan, aligning a team, before any test is designed.', ['forming a plan', 'aligning a team']],
  ['Helps with writing.', []],
])('extracts the requests in %s', (description, requests) => {
  expect(parsePhraseLists({ name: 'a', description }).flatMap((list) => list.map(({ text }) => text))).toEqual(requests)
})

test.each([
  ['飞书邮箱：用 lark-cli 发送、回复和搜索邮件', 'zh'],
  ['Sends mail. Use when the user says "发邮件给张三并抄送李四" or "查看收件箱里的未读邮件".', 'en'],
])('detects the language of %s', (text, language) => expect(detectTextLanguage(text)).toBe(language))

test('an exclusion is inserted within the text that agents show', () => {
  const longDescription = `Makes charts. ${'It knows a great many kinds. '.repeat(40)}`.slice(0, 999)
  const withEarlySentence = insertSentence(longDescription, 'Not for maps.', { visibleLength: 300 })
  expect(withEarlySentence).toBe(longDescription.replace('charts.', 'charts. Not for maps.'))
})

const proseArbitrary = fc
  .array(
    fc.constantFrom(
      'Use when the user asks to ',
      'sum up a call',
      ', ',
      ' or ',
      '. ',
      'A',
      '"',
      'hi there',
      '写文档',
      '、',
      '。',
      '😀',
      '\n',
    ),
    { maxLength: 30 },
  )
  .map((parts) => parts.join(''))

test('an edit in a very long sentence yields one tracked change', () => {
  const words = 'word '.repeat(100_000)
  expect(computeTrackedChanges(`${words}old end`, `${words}fresh end`)).toEqual([
    { from: 500_000, to: 500_005, removed: 'old' },
  ])
})

test('reverting tracked changes restores the original text exactly', async () => {
  await fc.assert(
    fc.property(proseArbitrary, proseArbitrary, (before, after) => {
      const revertedText = computeTrackedChanges(before, after).reduceRight(
        (text, { from, to, removed }) => text.slice(0, from) + removed + text.slice(to),
        after,
      )
      expect(revertedText).toBe(before)
    }),
    { seed: 4 },
  )
})

test('two listed requests are split, and the first is returned', () => {
  const skills = [{ name: 'a', description: 'Use when the user wants to prune old branches or tidy up a repository.' }]
  expect(extractFirstRequest('Prune old branches or tidy up a repository', skills)).toBe('Prune old branches')
  expect(extractFirstRequest('Create a Word or PDF document', skills)).toBe('Create a Word or PDF document')
})
