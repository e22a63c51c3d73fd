import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { computePassRate, computeVerdict } from '../../../shared/evaluation/verdict.ts'

/** `'110:000'` is one case with one check. `-` is a run that was not measured. */
const parseScores = (text) =>
  text.split(' ').map((pair) => {
    const [candidate, baseline] = pair
      .split(':')
      .map((side) => [...side].map((run) => (run === '-' ? null : Number(run))))
    return { checkCount: 1, candidate, baseline }
  })

test.each([
  ['111:000', 'better'],
  ['000:111 111:111 000:000', 'worse'],
  ['111:000 111:000 101:110 010:100', 'better'],
  ['110:000', 'too-close'],
  ['1:0', 'too-close'],
  ['111:000 000:111', 'too-close'],
  ['1--:0-- '.repeat(8).trim(), 'too-close'],
  ['111:--- ---:000', 'not-measured'],
])('%s is %s', (scores, verdict) => expect(computeVerdict(parseScores(scores))).toBe(verdict))

test('both rates cover the same cases', () => {
  const scores = parseScores('111:--- 00-:000')
  expect([computePassRate(scores, 'candidate'), computePassRate(scores, 'baseline')]).toEqual([0, 0])
})

const runs = fc.array(fc.option(fc.integer({ min: 0, max: 4 })), { minLength: 3, maxLength: 3 })

test('swapping the sides reverses the verdict', async () => {
  const reversed = { better: 'worse', worse: 'better' }
  await fc.assert(
    fc.property(fc.array(fc.tuple(runs, runs)), (pairs) => {
      const verdict = computeVerdict(pairs.map(([a, b]) => ({ checkCount: 4, candidate: a, baseline: b })))
      expect(computeVerdict(pairs.map(([a, b]) => ({ checkCount: 4, candidate: b, baseline: a })))).toBe(
        reversed[verdict] ?? verdict,
      )
    }),
  )
})

test('of all outcomes of a coin-flip check on two cases, under 5% get a verdict', () => {
  const verdicts = Array.from({ length: 4096 }, (_, bits) =>
    computeVerdict(
      parseScores(
        bits
          .toString(2)
          .padStart(12, '0')
          .replace(/(...)(...)(...)(...)/, '$1:$2 $3:$4'),
      ),
    ),
  )
  expect(verdicts.filter((verdict) => verdict !== 'too-close').length / 4096).toBeLessThan(0.05)
})
