import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parsePortableReply } from '../../../electron/llm/portable-prompt.ts'
import { computeReviewBatches, MAX_PROMPT_SKILLS } from '../../../shared/overlaps/review-batches.ts'
import { CHECK_ANSWERS, createSkillLabels, parseReviewReply } from '../../../shared/overlaps/review-prompt.ts'

const PARAMETERS = { seed: 15, numRuns: 50 }

test('every target is in exactly one batch, and no batch exceeds the prompt limit', async () => {
  const neighborPairs = fc.array(fc.tuple(fc.nat(500), fc.nat(500)), { maxLength: 1000, size: 'max' })
  await fc.assert(
    fc.property(fc.nat(400), neighborPairs, (targetCount, pairs) => {
      const targets = [...Array(targetCount).keys()]
      const batches = computeReviewBatches(targets, pairs)
      expect(batches.flatMap((batch) => batch.targets).sort((x, y) => x - y)).toEqual(targets)
      for (const batch of batches) {
        const members = [...batch.targets, ...batch.context]
        expect(members.length).toBeLessThanOrEqual(MAX_PROMPT_SKILLS)
        expect(new Set(members).size).toBe(members.length)
      }
    }),
    PARAMETERS,
  )
})

test('an answer is extracted from any prose, and every truncation of it is rejected', async () => {
  await fc.assert(
    fc.property(fc.string(), fc.string(), fc.boolean(), fc.nat(), (prose, text, isIdFirst, length) => {
      const value = isIdFirst ? { prompt_id: 'p1', items: [{ text }] } : { items: [{ text }], prompt_id: 'p1' }
      const json = JSON.stringify(value)
      expect(parsePortableReply(`${prose}\n${json}\n${prose}`)).toEqual({ promptId: 'p1', value })
      expect(() => parsePortableReply(`${prose}\n${json.slice(0, length % json.length)}`)).toThrow(/paste\./)
    }),
    PARAMETERS,
  )
})

test('a corrected answer replaces the first, even if the correction is truncated', () => {
  expect(parsePortableReply('{"prompt_id":"p1"} Correction: {"prompt_id":"p2"}').promptId).toBe('p2')
  expect(() => parsePortableReply('{"prompt_id":"p1"} Correction: {"prompt_id":"p1",')).toThrow('paste.incomplete')
})

test('skills with the same name get distinct labels', () => {
  const skills = ['pdf', 'PDF', 'pdf#2'].map((name) => ({ name, description: '' }))
  expect(createSkillLabels(skills)).toEqual(['pdf', 'PDF#2', 'pdf#2#2'])
})

test('a reply in which no name is known is no verdict', () => {
  const reply = {
    check: CHECK_ANSWERS,
    conflicts: [{ a: 'a (skill)', b: 'b (skill)', request: 'Do it', reason: 'Both do' }],
  }
  expect(() => parseReviewReply(reply, [{ label: 'a' }, { label: 'b' }])).toThrow('review.unknownNames')
})
