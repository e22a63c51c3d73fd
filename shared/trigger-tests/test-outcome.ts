import type { SkillId } from '../skill/skill.ts'
import type { PromptEntry } from './skill-prompt.ts'

export type TestOutcome = 'pass' | 'fail' | 'not-measured'

/** The skills that the model selected in one measured run. Empty means no skill. */
export type RunSelection = readonly Pick<PromptEntry, 'name' | 'skillId'>[]

type SkillFilter = readonly SkillId[] | 'any'

/** A run passes if it selects one of `expectedSkills`, if given, and none of `forbiddenSkills`. */
export interface Expectation {
  readonly expectedSkills?: SkillFilter
  readonly forbiddenSkills?: SkillFilter
}

/** How often one skill was selected. A null `name` means that the model selected no skill. */
export interface SelectionCount {
  readonly name: string | null
  readonly skillId?: SkillId
  readonly count: number
}

export const DEFAULT_RUN_COUNT = 3
export const MAX_RUN_COUNT = 25

const findSelectedSkill = (run: RunSelection, skills: SkillFilter = []) =>
  run.find(({ skillId }) => skills === 'any' || (skillId !== undefined && skills.includes(skillId)))

export function isPassingRun(run: RunSelection, { expectedSkills, forbiddenSkills }: Expectation): boolean {
  return (
    (!expectedSkills || findSelectedSkill(run, expectedSkills) !== undefined) &&
    !findSelectedSkill(run, forbiddenSkills)
  )
}

/** If the model loaded several skills at once, returns the one that determines the outcome. */
export function getRunWinner(
  run: RunSelection,
  { expectedSkills, forbiddenSkills }: Expectation = {},
): RunSelection[number] | undefined {
  return findSelectedSkill(run, forbiddenSkills) ?? findSelectedSkill(run, expectedSkills) ?? run[0]
}

/** Most frequent first. */
export function countWinners(runs: readonly RunSelection[], expectation?: Expectation): SelectionCount[] {
  const winners = runs.map((run) => getRunWinner(run, expectation))
  return [...Map.groupBy(winners, (winner) => winner?.skillId ?? winner?.name).values()]
    .map((group) => ({ name: group[0]?.name ?? null, skillId: group[0]?.skillId, count: group.length }))
    .sort((a, b) => b.count - a.count)
}

const computeMajority = (maxRuns: number) => Math.floor(maxRuns / 2) + 1

/** A case passes on a majority of `maxRuns`, so a tie fails. Until the majority is determined, it is `not-measured`. */
export function computeTestOutcome(
  runs: readonly RunSelection[],
  expectation: Expectation,
  maxRuns: number,
): TestOutcome {
  const passedCount = runs.filter((run) => isPassingRun(run, expectation)).length
  if (passedCount >= computeMajority(maxRuns)) return 'pass'
  return runs.length - passedCount > maxRuns - computeMajority(maxRuns) ? 'fail' : 'not-measured'
}

/**
 * Returns the minimum number of further runs that could determine the majority. Without `expectation`, the majority of
 * any single winner.
 */
export function countRemainingRuns(
  runs: readonly RunSelection[],
  expectation: Expectation | undefined,
  maxRuns: number,
): number {
  const majority = computeMajority(maxRuns)
  if (!expectation) return Math.max(0, Math.min(majority - (countWinners(runs)[0]?.count ?? 0), maxRuns - runs.length))
  const passedCount = runs.filter((run) => isPassingRun(run, expectation)).length
  return Math.max(0, Math.min(majority - passedCount, maxRuns - majority + 1 - (runs.length - passedCount)))
}

export interface OutcomeSummary {
  readonly passed: number
  readonly failed: number
  readonly notMeasured: number
}

export function summarizeOutcomes(outcomes: readonly TestOutcome[]): OutcomeSummary {
  const countOutcomes = (expectedOutcome: TestOutcome) =>
    outcomes.filter((outcome) => outcome === expectedOutcome).length
  return { passed: countOutcomes('pass'), failed: countOutcomes('fail'), notMeasured: countOutcomes('not-measured') }
}
