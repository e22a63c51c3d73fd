import type { SkillId } from '../skill/skill.ts'
import type { TestCase } from '../trigger-tests/suite.ts'
import type { SelectionCount, TestOutcome } from '../trigger-tests/test-outcome.ts'

/** One saved test case, measured with the current descriptions and with the shorter ones. */
export interface CaseComparison {
  readonly testCase: Pick<TestCase, 'skillId' | 'other' | 'kind' | 'query'>
  readonly before: TestOutcome
  readonly after: TestOutcome
  /** The skills that the model selected with the shorter descriptions. */
  readonly selections: readonly Pick<SelectionCount, 'skillId'>[]
}

/** `isPasted` marks one pasted answer of a chat app, which is an opinion. */
export type ShorteningCheck = { readonly isPasted?: boolean } & (
  | { readonly status: 'passed'; readonly count: number }
  | { readonly status: 'regressed'; readonly query: string }
  /** `no-evidence`: no request that should trigger the skill does so, before or after. */
  | { readonly status: 'no-evidence' | 'not-measured' }
)

/** A regression counts against every skill that the case names or that the model selected for it. */
export function computeShorteningCheck(skillId: SkillId, comparisons: readonly CaseComparison[]): ShorteningCheck {
  const relatedComparisons = comparisons.filter(({ testCase, selections }) =>
    [testCase.skillId, testCase.other, ...selections.map((selection) => selection.skillId)].includes(skillId),
  )
  const regression = relatedComparisons.find(({ before, after }) => before === 'pass' && after === 'fail')
  if (regression) return { status: 'regressed', query: regression.testCase.query }
  if (relatedComparisons.some(({ before, after }) => after !== 'pass' && [before, after].includes('not-measured')))
    return { status: 'not-measured' }
  const passedCases = relatedComparisons.filter(({ after }) => after === 'pass').map(({ testCase }) => testCase)
  const isTriggered = passedCases.some((testCase) => testCase.skillId === skillId && testCase.kind === 'trigger')
  return isTriggered ? { status: 'passed', count: passedCases.length } : { status: 'no-evidence' }
}
