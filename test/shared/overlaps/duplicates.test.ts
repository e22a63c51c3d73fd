import { expect, test } from 'vitest'
import { areNearDuplicates } from '../../../shared/overlaps/duplicates.ts'

const SUFFIX = 'Use it when the user has a file and asks for a conversion, and always check the result first.'
const CHINESE_SUFFIX = '数据，识别长期趋势和异常，并生成适合带给医生查看的报告。'

test.each([
  ['case and punctuation', true, ['a', 'Fixes flat tyres.'], ['b', 'fixes  flat tyres!']],
  ['a synonym', true, ['a', `Converts tables. ${SUFFIX}`], ['b', `Transforms tables. ${SUFFIX}`]],
  ['an added word', true, ['a', `分析睡眠${CHINESE_SUFFIX}`], ['b', `分析每日睡眠${CHINESE_SUFFIX}`]],
  ['the vendor', false, ['slack-kit', `Automates Slack. ${SUFFIX}`], ['jira-kit', `Automates Jira. ${SUFFIX}`]],
  ['the direction', false, ['csv-to-json', `CSV to JSON. ${SUFFIX}`], ['json-to-csv', `JSON to CSV. ${SUFFIX}`]],
  ['a Chinese subject', false, ['a', `分析睡眠${CHINESE_SUFFIX}`], ['b', `分析运动${CHINESE_SUFFIX}`]],
  ['most words', false, ['a', 'Fixes flat tyres.'], ['b', 'Repairs a punctured bicycle wheel.']],
  ['nothing but are empty', false, ['a', ''], ['b', '']],
])('descriptions that differ in %s: %s', (_, expected, ...skills) => {
  const [a, b] = skills.map(([name, description]) => ({ name, description }))
  expect([areNearDuplicates(a, b), areNearDuplicates(b, a)]).toEqual([expected, expected])
})

test('two skills from one template that differ in a product name are not duplicates', () => {
  const createSkill = (name, subject) => ({
    name,
    description: `Use this skill to create, read, edit and convert ${subject} whenever the user asks for one or attaches one.`,
  })
  expect(
    areNearDuplicates(createSkill('docx', 'Word documents'), createSkill('pptx', 'PowerPoint presentations')),
  ).toBe(false)
})
