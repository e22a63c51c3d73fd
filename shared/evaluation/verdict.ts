/** `pasted`: one answer a side from a chat app, whose model, settings and memory are unknown. */
export type Verdict = 'better' | 'worse' | 'too-close' | 'pasted' | 'not-measured'

/** The number of checks that each run of one case passed. Null is a run that was not measured. */
export interface CaseScores {
  readonly checkCount: number
  readonly candidate: readonly (number | null)[]
  readonly baseline: readonly (number | null)[]
}

/** One-sided, so 5% for both verdicts together. */
const SIGNIFICANCE_LEVEL = 0.025
/** The smallest p-value that one case with three runs a side can reach. */
const SEPARATION_LEVEL = 1 / 20
/** Differences are rounded to multiples of `1 / GRID_SIZE`, which bounds the size of their joint distribution. */
const GRID_SIZE = 240
const EPSILON = 1e-12

export const computeSum = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0)
export const computeMean = (values: readonly number[]) => computeSum(values) / values.length
export const listMeasured = (scores: readonly (number | null)[]) => scores.filter((score) => score !== null)

/** A case enters the comparison only if both sides have a measured run. */
export const isComparable = ({ candidate, baseline }: CaseScores) =>
  listMeasured(candidate).length > 0 && listMeasured(baseline).length > 0

/** Returns the observed difference, and the probability of each difference if the sides' labels were arbitrary. */
function computeNullDistribution(scores: CaseScores) {
  const [candidate, baseline] = [listMeasured(scores.candidate), listMeasured(scores.baseline)]
  const pooled = [...candidate, ...baseline]
  const total = computeSum(pooled)
  const toDifference = (sum: number) =>
    Math.round(((sum / candidate.length - (total - sum) / baseline.length) / scores.checkCount) * GRID_SIZE)
  // `subsetCounts[size]` maps a sum to the number of subsets of that size that have it.
  const subsetCounts = [new Map([[0, 1]]), ...candidate.map(() => new Map<number, number>())]
  for (const score of pooled)
    for (const [size, counts] of [...subsetCounts.entries()].reverse())
      for (const [sum, count] of subsetCounts[size - 1] ?? [])
        counts.set(sum + score, (counts.get(sum + score) ?? 0) + count)
  const sums = [...(subsetCounts.at(-1) ?? [])]
  const subsetTotal = computeSum(sums.map(([, count]) => count))
  return {
    observed: toDifference(computeSum(candidate)),
    outcomes: sums.map(([sum, count]) => [toDifference(sum), count / subsetTotal] as const),
  }
}

/** An exact permutation test of "the candidate is better", which shuffles runs only within their case. */
function isSignificantGain(cases: readonly CaseScores[]): boolean {
  const distributions = cases.map(computeNullDistribution)
  let probabilities = Float64Array.of(1)
  let observedIndex = 0
  for (const { observed, outcomes } of distributions) {
    const differences = outcomes.map(([difference]) => difference)
    const minimum = Math.min(...differences)
    const next = new Float64Array(probabilities.length + Math.max(...differences) - minimum)
    for (const [difference, weight] of outcomes)
      for (let from = 0, to = difference - minimum; from < probabilities.length; from++, to++)
        next[to] = (next[to] ?? 0) + (probabilities[from] ?? 0) * weight
    probabilities = next
    observedIndex += observed - minimum
  }
  const pValue = computeSum([...probabilities.subarray(observedIndex)])
  const isMostExtreme = observedIndex === probabilities.length - 1
  return pValue <= (isMostExtreme ? SEPARATION_LEVEL : SIGNIFICANCE_LEVEL) + EPSILON
}

/** Whether the candidate would still lead if every unmeasured run had gone against it. */
function isGainRobust(cases: readonly CaseScores[]): boolean {
  const worstDifferences = cases.map(
    ({ checkCount, candidate, baseline }) =>
      (computeMean(candidate.map((score) => score ?? 0)) - computeMean(baseline.map((score) => score ?? checkCount))) /
      checkCount,
  )
  return computeSum(worstDifferences) > EPSILON
}

export function computeVerdict(allCases: readonly CaseScores[]): Verdict {
  const cases = allCases.filter(isComparable)
  if (cases.length === 0) return 'not-measured'
  const swappedCases = cases.map((scores) => ({ ...scores, candidate: scores.baseline, baseline: scores.candidate }))
  if (isGainRobust(cases) && isSignificantGain(cases)) return 'better'
  return isGainRobust(swappedCases) && isSignificantGain(swappedCases) ? 'worse' : 'too-close'
}

/** The mean share of checks passed, in which each case has equal weight. Null if nothing is measured. */
export function computePassRate(cases: readonly CaseScores[], side: 'candidate' | 'baseline'): number | null {
  const otherSide = side === 'candidate' ? 'baseline' : 'candidate'
  // Two rates must cover the same cases, or a reader would compare them wrongly.
  const hasOtherRate = cases.some((scores) => listMeasured(scores[otherSide]).length > 0)
  const rates = cases
    .filter((scores) => (hasOtherRate ? isComparable(scores) : listMeasured(scores[side]).length > 0))
    .map((scores) => computeMean(listMeasured(scores[side])) / scores.checkCount)
  return rates.length > 0 ? computeMean(rates) : null
}
