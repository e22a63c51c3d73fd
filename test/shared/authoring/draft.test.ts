import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { TESTED_AGENTS } from '../../../shared/agents/catalog.ts'
import { computeLoadResultFromBytes } from '../../../shared/agents/load-result.ts'
import { deriveDescription } from '../../../shared/authoring/derive-description.ts'
import { composeDescription } from '../../../shared/authoring/description.ts'
import { applyDraftReply, createDraftPrompt } from '../../../shared/authoring/draft-prompt.ts'
import { createSkillTexts, SOURCE_FILE, validateDescription } from '../../../shared/authoring/skill-files.ts'
import { isPromptText } from '../../../shared/authoring/source.ts'
import { hasTriggerPhrase } from '../../../shared/checks/description/wording.ts'
import { parseSkillDocument } from '../../../shared/skill/document.ts'
import { createDraftReply, createSkillDraft } from '../../support/authoring.ts'
import { generateKey } from '../../support/secrets.ts'

const fragment = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 30 }),
  fc.constantFrom('---', '\n', '\r\n', 'name: other', '# 标题', '```', '$&', ': ', '\t', '---js', ' #'),
)
const sourceText = fc
  .array(fragment, { minLength: 1, maxLength: 12 })
  .map((fragments) => fragments.join(''))
  .filter((text) => /\S/.test(text))

test('without a model, any text becomes the instructions whole, in a skill that every agent loads', async () => {
  const property = fc.property(sourceText, (instructions) => {
    const description = deriveDescription(instructions, 'my-skill')
    expect(validateDescription(description)).toBeUndefined()
    const texts = createSkillTexts({ instructions }, { name: 'my-skill', description })
    const text = texts.get('SKILL.md')
    expect([...texts.keys()]).toEqual(['SKILL.md'])
    expect(parseSkillDocument(text, 'my-skill').body).toBe(
      `\n${instructions}${instructions.endsWith('\n') ? '' : '\n'}`,
    )
    for (const { id } of TESTED_AGENTS) {
      const loadResult = computeLoadResultFromBytes(id, new TextEncoder().encode(text), 'my-skill')
      expect(loadResult).toMatchObject({ loads: true, name: 'my-skill' })
    }
  })
  await fc.assert(property, { seed: 17, numRuns: 200 })
})

test('with a model, the source is published whole, and each reference is an exact part of it', async () => {
  const range = fc.record({
    name: fc.oneof(fc.constantFrom('source', '../up', '表格', 'a'), fc.stringMatching(/^\w{1,80}$/)),
    read_when: fc.constant('Read it.'),
    first_line: fc.integer({ min: -1, max: 4 }),
    last_line: fc.integer({ min: -1, max: 4 }),
  })
  const property = fc.property(sourceText, fc.array(range, { maxLength: 4 }), (instructions, references) => {
    const draft = applyDraftReply(createSkillDraft({ instructions }), JSON.parse(createDraftReply('', { references })))
    const texts = createSkillTexts(draft, { name: 'a', description: 'b' })
    expect(texts.get(SOURCE_FILE)).toBe(instructions)
    for (const [file, text] of [...texts].filter(([path]) => path.startsWith('references/'))) {
      expect(instructions).toContain(text)
      expect(draft.instructions).toContain(`(${file})`)
    }
  })
  await fc.assert(property, { seed: 17, numRuns: 100 })
})

test.each([
  ['writes minutes', 'When someone asks for minutes', '', 'Writes minutes. Use when someone asks for minutes.'],
  [
    'Writes minutes.',
    'I paste a transcript',
    'emails',
    'Writes minutes. Use when I paste a transcript. When not to use: emails',
  ],
  ['iOS release notes', 'Use for App Store updates.', '', 'iOS release notes. Use for App Store updates.'],
  ['Writes minutes', '- board meetings\n- stand-ups', '', 'Writes minutes. When to use: board meetings; stand-ups.'],
  [
    '整理会议纪要',
    '用户给出会议记录时',
    '总结文章',
    '整理会议纪要。适用场景：用户给出会议记录时。不适用的情况：总结文章',
  ],
])('the answers %j, %j and %j make a description with a trigger', (purpose, when, whenNot, expected) => {
  expect(composeDescription({ purpose, when, whenNot })).toBe(expected)
  expect(hasTriggerPhrase(expected)).toBe(true)
})

test('a derived description comes from the title and the opening', () => {
  expect(deriveDescription('# Refund replies\n\nAnswer **angry** customers kindly.\n\n1. Thank them.', 'a')).toBe(
    'Answer angry customers kindly. Use when a request is about “Refund replies”.',
  )
  expect(deriveDescription('**周报**\n\n把本周的工作整理成周报。', 'a')).toBe(
    '把本周的工作整理成周报。当用户的请求涉及“周报”时使用。',
  )
})

test('numbering the lines does not expose a private key that spans them', () => {
  const keyLines = ['a', 'b', 'c'].map((seed) => generateKey(seed, 48))
  const label = ['PRIVATE', 'KEY'].join(' ')
  const instructions = `Sign in.\n-----BEGIN ${label}-----\n${keyLines.join('\n')}\n-----END ${label}-----\nDone.`
  const { request } = createDraftPrompt(createSkillDraft({ instructions }))
  for (const line of keyLines) expect(request).not.toContain(line.slice(8, 24))
  expect(request).toContain('7| Done.')
})

test.each([
  ['You are a careful editor.', true],
  ['把下面的内容翻译成英文', true],
  ['/review the text\nand be brief', true],
  ['https://example.com/a b c', false],
  ['npx skills ad owner/repository', false],
  ['~/My Documents/my new skill', false],
  ['hello', false],
])('%j is a prompt: %s', (text, expected) => {
  expect(isPromptText(text)).toBe(expected)
})
