import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { countWinners, computeTestOutcome, countRemainingRuns } from '../../../shared/trigger-tests/test-outcome.ts'

const [a, b] = ['a', 'b'].map((name) => ({ name, skillId: name }))

test('stopping early gives the same outcome as executing all runs', async () => {
  const runs = fc.array(fc.subarray([a, b]), { minLength: 1, maxLength: 9 })
  const expectation = fc.constantFrom<any>(
    { expectedSkills: ['a'] },
    { forbiddenSkills: ['a'] },
    { expectedSkills: ['b'], forbiddenSkills: ['a'] },
    { forbiddenSkills: 'any' },
  )
  await fc.assert(
    fc.property(runs, expectation, (allRuns, expected) => {
      let runCount = 0
      while (countRemainingRuns(allRuns.slice(0, runCount), expected, allRuns.length) > 0) runCount++
      const outcome = computeTestOutcome(allRuns, expected, allRuns.length)
      expect(outcome).not.toBe('not-measured')
      expect(computeTestOutcome(allRuns.slice(0, runCount), expected, allRuns.length)).toBe(outcome)
      expect(computeTestOutcome(allRuns.slice(0, runCount - 1), expected, allRuns.length)).toBe('not-measured')
    }),
  )
})

test('when several skills are loaded at once, the winner is the one that determines the outcome', () => {
  expect(countWinners([[b, a]], { expectedSkills: ['a'] })[0].name).toBe('a')
  expect(countWinners([[b, a]], { expectedSkills: ['b'], forbiddenSkills: ['a'] })[0].name).toBe('a')
})
