import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { findGeneratedSentences, getAuthorText } from '../../../shared/overlaps/generated-sentences.ts'
import { extractIntent } from '../../../shared/overlaps/intent.ts'
import { planRewordings } from '../../../shared/overlaps/rewording-plan.ts'
import { NOTES_DESCRIPTION, SUMMARIZER_DESCRIPTION } from '../../support/overlap-fixtures.ts'

const createSkill = (name, description, limit = 1024, visibleLength = Infinity) => ({
  name,
  description,
  lengthLimits: { limit, visibleLength },
})

function applyDecision(request, winner, losers, otherSkills: any[] = []) {
  const plan = planRewordings({ request, winner, losers, otherSkills })
  for (const [skill, description] of plan.descriptions) skill.description = description
  return plan
}

test('giving “Post to X” to one skill leaves 微信公众号 with the other', () => {
  const authorText =
    'Posts articles to WeChat. Use when the user mentions "发布公众号", "post to wechat" or "微信公众号".'
  const loser = createSkill('post-to-wechat', authorText)
  applyDecision('Post to X', createSkill('post-to-x', 'Posts content to X (Twitter).'), [loser])
  expect(loser.description).toBe(`${authorText} For requests like "Post to X", use post-to-x instead.`)
})

test('the word that distinguishes two skills survives the removal of a detail before it', () => {
  expect(extractIntent('Post an article about our cats to X', ['Posts content to X.'])).toBe('Post an article to X')
})

test('a sentence that does not fit is reported, and the winner claims precedence instead', () => {
  const authorText = `${'Summarizes any text. '.repeat(47)}Never invents a fact.`
  const [loser, winner] = [createSkill('summarizer', authorText), createSkill('notes', NOTES_DESCRIPTION)]
  const { warnings } = applyDecision('Summarize a call', winner, [loser])
  expect(loser.description).toBe(authorText)
  expect(warnings).toMatchObject([{ id: 'resolve.noRoom', values: { name: 'summarizer', count: 41 } }])
  expect(winner.description).toContain('rather than summarizer for requests like "Summarize a call".')
})

test.each([
  ['Summarize the call with Jane Doe about the $4.2M deal', 'Summarize the call'],
  ['summarize the acme call with jane', 'summarize the call'],
  ['Hi, can you summarize https://acme.example/call?id=7 and email jane@acme.example', 'summarize and email'],
  ['Summarize my 3pm meeting at 12 Elm Street', 'Summarize my meeting'],
  ['Summarize "the report on action items" call', 'Summarize call'],
  ['帮我总结张伟和王芳的会议，预算三百万，电话13800138000', '总结会议'],
  ['Summarize this call and ping Jane the action items', 'Summarize this call'],
  ["I've a meeting transcript; summarize it for a report", 'summarize it for a report'],
  ['banana', undefined],
])('the intent of “%s” is “%s”', (request, expected) => {
  expect(extractIntent(request, [NOTES_DESCRIPTION, SUMMARIZER_DESCRIPTION])).toBe(expected)
})

test.each([
  ['Design an A/B test for the new checkout', 'Design an A/B test'],
  ['Review the P&L in a follow-up email to x9/acme', 'Review the P&L in a follow-up email'],
  ['Write an urgent report', 'Write a report'],
  ['Deploy my site and give me a link', 'Deploy my site'],
  ['Why is my landing page not converting?', 'landing page'],
  ['帮我设计一个A/B测试', '设计一个 A/B 测试'],
])('the intent of “%s” keeps whole terms and stays grammatical', (request, expected) =>
  expect(extractIntent(request, ['Tests a landing page, its P&L and follow-up. 设计测试'])).toBe(expected),
)

test('a review’s own request keeps its wording, and a detail that the user adds to it does not', () => {
  const [winner, loser] = ['deals', 'legal'].map((name) => createSkill(name, 'Reviews a contract.'))
  const { intent } = planRewordings({
    request: 'Look over this vendor contract from acme',
    reviewedRequests: ['Look over this vendor contract'],
    winner,
    losers: [loser],
  })
  expect(intent).toBe('Look over this vendor contract')
})

test('an unrelated request is not quoted, and is reported', () => {
  const loser = createSkill('summarizer', SUMMARIZER_DESCRIPTION)
  const { warnings } = applyDecision('banana', createSkill('notes', NOTES_DESCRIPTION), [loser])
  expect(loser.description).toBe(`${SUMMARIZER_DESCRIPTION} For requests that both skills fit, use notes instead.`)
  expect(warnings).toEqual([{ id: 'resolve.generalIntent' }])
})

test('a reversed decision replaces the sentences that the first release wrote', () => {
  const summarizer = createSkill(
    'summarizer',
    `总结任何长文。遇到“Recap Jane's call”、“总结会议”这类请求，请改用 notes。`,
  )
  const notes = createSkill(
    'notes',
    `${NOTES_DESCRIPTION} Use it for requests like "Recap Jane's call". For requests like "Summarize an article" or "Summarize a report", use summarizer instead.`,
  )
  applyDecision('总结会议', summarizer, [notes])
  expect(summarizer.description).not.toMatch(/notes|Jane/)
  expect(notes.description).toBe(
    `${NOTES_DESCRIPTION} For requests like "Summarize an article" or "Summarize a report", use summarizer instead. For requests like "总结会议", use summarizer instead.`,
  )
})

test("a loser's referral of other requests to the winner stays, since the author may have written it", () => {
  const authorText = 'Writes reports. For requests like "merge two PDFs" or "fill a tax form", use forms instead.'
  const loser = createSkill('reports', authorText)
  applyDecision('Write a report', createSkill('forms', 'Writes reports and forms.'), [loser])
  expect(loser.description).toBe(`${authorText} For requests like "Write a report", use forms instead.`)
})

test('a request is referred to one skill only', () => {
  const [loser, first, second] = ['drafts', 'first', 'second'].map((name) => createSkill(name, 'Writes reports.'))
  applyDecision('Write a report', first, [loser], [second])
  applyDecision('Write a report', second, [loser], [first])
  expect(loser.description).toBe('Writes reports. For requests like "Write a report", use second instead.')
})

test('a name that a model transliterated stays out of the description', () => {
  const [winner, loser] = ['letters', 'mail'].map((name) => createSkill(name, 'Writes a layoff letter.'))
  const { intent } = planRewordings({
    request: '给张伟写裁员邮件',
    draftedIntent: 'Zhangwei layoff letter',
    winner,
    losers: [loser],
  })
  expect(intent).toBe('layoff letter')
})

test('the author’s referral to the loser is retained and reported', () => {
  const winner = createSkill('notes', `${NOTES_DESCRIPTION} For articles, use summarizer instead.`)
  const { warnings } = applyDecision('Summarize a call', winner, [createSkill('summarizer', SUMMARIZER_DESCRIPTION)])
  expect(winner.description).toContain('For articles, use summarizer instead.')
  expect(warnings.map(({ id }) => id)).toEqual(['resolve.authorReferral'])
})

test('an author’s sentence in the form of a template is deleted only when that deletion is accepted', () => {
  const sentence = 'For requests like "Summarize a call", use summarizer instead.'
  const winner = { ...createSkill('notes', `${NOTES_DESCRIPTION} ${sentence}`), authorSentences: [sentence] }
  const loser = createSkill('summarizer', SUMMARIZER_DESCRIPTION)
  const input = { request: 'Summarize a call', winner, losers: [loser] }

  const blockedPlan = planRewordings(input)
  expect(blockedPlan).toMatchObject({ isExpressed: false, opposingSentences: [{ name: 'notes', sentence }] })
  expect([...blockedPlan.descriptions.values()]).toEqual([loser.description, winner.description])

  const otherRequestPlan = planRewordings({ ...input, request: 'Write the meeting notes' })
  expect(otherRequestPlan.isExpressed).toBe(true)
  expect(otherRequestPlan.descriptions.get(winner)).toContain(sentence)

  const acceptedPlan = planRewordings({ ...input, deletedSentences: [sentence] })
  expect(acceptedPlan).toMatchObject({ isExpressed: true, opposingSentences: [] })
  expect(acceptedPlan.descriptions.get(winner)).not.toContain(sentence)
})

/** With `request`, only the sentences that quote it count. */
function hasCycle(skills, request?) {
  const edges = skills.flatMap((skill) =>
    findGeneratedSentences(skill.description)
      .filter(({ name, requests }) => name && (!request || requests.includes(request)))
      .map(({ kind, name }) => (kind === 'referral' ? [skill.name, name] : [name, skill.name])),
  )
  const revisitsNode = (path) =>
    edges.some(
      ([source, target]) => source === path.at(-1) && (path.includes(target) || revisitsNode([...path, target])),
    )
  return skills.some(({ name }) => revisitsNode([name]))
}

test('no sequence of resolutions loses a word of the author’s or creates a cycle', async () => {
  const fragments = [
    'Use when asked to ',
    'summarize a call',
    ', ',
    ' or ',
    '. ',
    'Posts to X',
    '"',
    '写文档',
    '。',
    '\n',
    ' When not to use: poems',
  ]
  const skillArbitrary = fc.record({
    text: fc.array(fc.constantFrom(...fragments), { maxLength: 12 }).map((parts) => `Helps ${parts.join('')}`.trim()),
    limit: fc.constantFrom(300, 1024),
    visibleLength: fc.constantFrom(200, Infinity),
    isReadOnly: fc.constantFrom(false, false, false, true),
  })
  const decisionArbitrary = fc.record({
    indexes: fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 1, maxLength: 4 }),
    hasWinner: fc.constantFrom(true, true, true, false),
    request: fc.constantFrom('Summarize a call with Jane', 'Post to X', '写文档', 'banana'),
  })
  const getLetters = (text) => text.replace(/[\s.。]/g, '')
  await fc.assert(
    fc.property(
      fc.array(skillArbitrary, { minLength: 5, maxLength: 5 }),
      fc.array(decisionArbitrary, { minLength: 4, maxLength: 10 }),
      (specifications, decisions) => {
        const skills = specifications.map(({ text, limit, visibleLength, isReadOnly }, i) => ({
          ...createSkill(`skill-${i}`, text, limit, visibleLength),
          ...(isReadOnly && { lengthLimits: undefined }),
        }))
        for (const { indexes, hasWinner, request } of decisions) {
          const group = indexes.map((index) => skills[index])
          const otherSkills = skills.filter((skill) => !group.includes(skill))
          applyDecision(request, hasWinner ? group[0] : undefined, group.slice(hasWinner ? 1 : 0), otherSkills)
          expect(hasCycle(skills)).toBe(false)
          for (const [i, { description }] of skills.entries()) {
            expect(getLetters(getAuthorText(description))).toBe(getLetters(specifications[i].text))
            expect(description).not.toMatch(/Jane|banana/)
            expect(description.length).toBeLessThanOrEqual(specifications[i].limit)
          }
        }
      },
    ),
    { seed: 15, numRuns: 200 },
  )
})

test('no sequence of resolutions deletes an author’s referral, or sends its request back', async () => {
  const requests = ['Summarize a call', 'Post an article']
  const referralArbitrary = fc.record({ offset: fc.integer({ min: 1, max: 2 }), request: fc.constantFrom(...requests) })
  const decisionArbitrary = fc.record({
    indexes: fc.shuffledSubarray([0, 1, 2], { minLength: 2 }),
    request: fc.constantFrom(...requests),
  })
  await fc.assert(
    fc.property(referralArbitrary, fc.array(decisionArbitrary, { minLength: 3 }), (referral, decisions) => {
      const skills: any[] = [0, 1, 2].map((i) => createSkill(`skill-${i}`, 'Summarizes a call, or posts an article.'))
      const sentence = `For requests like "${referral.request}", use skill-${referral.offset} instead.`
      skills[0].description += ` ${sentence}`
      skills[0].authorSentences = [sentence]
      for (const { indexes, request } of decisions) {
        const [winner, ...losers] = indexes.map((index) => skills[index])
        const otherSkills = skills.filter((_, i) => !indexes.includes(i))
        applyDecision(request, winner, losers, otherSkills)
        expect(skills[0].description).toContain(sentence)
        for (const testedRequest of requests) expect(hasCycle(skills, testedRequest.toLowerCase())).toBe(false)
      }
    }),
    { seed: 15, numRuns: 100 },
  )
})
