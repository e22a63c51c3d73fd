import { expect, test } from 'vitest'
import { extractFirstParagraph } from '../../../shared/checks/loading/first-paragraph.ts'

const CODE_BLOCKS = [
  '```python\nimport os\n\nprint(os.name)\n```',
  '```sh\n# comment\nmake all\n```',
  '~~~\n\nmake all\n~~~',
  '````md\n```\n\nsample\n```\n\nsample\n````',
  '    make all\n\n    make test',
  '\tmake all',
  '<!--\n\nlicense\n-->',
  '<pre>\n\nmake all\n</pre>',
]

test.each(CODE_BLOCKS)('skips %j', (block) => {
  for (const lineEnding of ['\n', '\r\n']) {
    const extract = (body) => extractFirstParagraph({ body: body.replaceAll('\n', lineEnding) })
    expect(extract(`Meals\n=====\n\n${block}\n\nPlans\nmeals.\n`)).toBe('Plans meals.')
    expect(extract(`# Meals\n\n${block}\n`)).toBe('')
  }
})

test('ends the paragraph at an adjacent fence, even an unclosed one', () =>
  expect(extractFirstParagraph({ body: 'Plans meals.\n```\nmake all' })).toBe('Plans meals.'))
