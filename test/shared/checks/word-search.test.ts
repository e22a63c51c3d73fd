import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { findBodyMatches } from '../../../shared/checks/keyword-matches.ts'
import { searchKeywords, registerKeywords } from '../../../shared/checks/word-search.ts'
import { parseSkillDocument } from '../../../shared/skill/document.ts'

const WORDS = ['iex', 'curl', 'token', 'invoke-expression', '密钥', '\u200B']
const KEYWORD_SETS = WORDS.map((word) => registerKeywords(word))
const fragments = fc.constantFrom(
  ...WORDS,
  'CURL',
  'Tok',
  'en',
  'x',
  ' ',
  'é',
  '—',
  '😀',
  '\uD800',
  '密',
  '.'.repeat(4091),
)

test('finds the same offsets for each keyword as a regular expression search', async () => {
  await fc.assert(
    fc.property(fc.array(fragments, { maxLength: 40, size: 'max' }), fc.boolean(), (parts, hasBytes) => {
      const text = parts.join('')
      const keywordMatches = searchKeywords(text, hasBytes ? Buffer.from(text) : undefined)
      for (const [index, word] of WORDS.entries()) {
        const spans = [...text.matchAll(new RegExp(word, 'gi'))].map(({ index: from }) => ({
          from,
          to: from + word.length,
        }))
        expect(keywordMatches.get(KEYWORD_SETS[index]) ?? []).toEqual(spans)
      }
    }),
    { numRuns: 500, examples: [[['é'.repeat(400_000), 'curl', '.'.repeat(16_377), 'iex'], false]] },
  )
})

test('a document that was searched before a keyword was registered is searched again', () => {
  const doc = parseSkillDocument('---\nname: wombat\n---\nA wombat.', 'wombat')
  expect(findBodyMatches(doc, KEYWORD_SETS[0], /iex/y)).toEqual([])
  expect(findBodyMatches(doc, registerKeywords('wombat'), /wombat/y).map(({ index }) => index)).toEqual([23])
})
