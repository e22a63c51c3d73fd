import { createMessage, type Message } from '../messages/message.ts'
import { computeAnswerShape, type Answer, type Grade } from './answer.ts'
import type { OutputCase } from './case.ts'
import { computePassRate, computeVerdict, isComparable, type CaseScores, type Verdict } from './verdict.ts'

export const SIDES = ['candidate', 'baseline'] as const
export type Side = (typeof SIDES)[number]

export interface RunResult {
  readonly answer?: Answer
  /** One entry for each check of the case. Null is a check without a grade. */
  readonly grades: readonly (Grade | null)[]
  /** The reason that the run is not measured. Undefined if every check has a grade. */
  readonly cause?: Message
}

export interface CaseRuns extends Readonly<Record<Side, readonly RunResult[]>> {
  readonly testCase: OutputCase
  readonly checks: readonly string[]
}

export interface CaseResult extends CaseRuns {
  /** `pass`: most measured runs of the candidate pass every check. */
  readonly outcome: 'pass' | 'fail' | 'not-measured'
  readonly verdict: Verdict
  readonly passRate: number | null
  readonly baselinePassRate: number | null
  /** The checks that every measured run on both sides passes, and that therefore show nothing about the skill. */
  readonly uninformativeChecks: readonly string[]
  /** Whether the candidate's answers differ in structure. */
  readonly hasVaryingShape: boolean
}

export interface EvaluationSummary {
  readonly verdict: Verdict
  readonly passRate: number | null
  readonly baselinePassRate: number | null
  readonly caseCount: number
  readonly comparedCaseCount: number
  /** The cases with at least one run that is not measured. */
  readonly incompleteCaseCount: number
  readonly unmeasuredRunCount: number
}

export interface EvaluationReport {
  readonly cases: readonly CaseResult[]
  readonly summary: EvaluationSummary
}

export const countPassed = ({ grades }: RunResult) => grades.filter((grade) => grade?.passed).length
export const isMeasured = (run: RunResult) => !run.cause
export const listRuns = ({ candidate, baseline }: CaseRuns) => [...candidate, ...baseline]

function toScores({ checks, candidate, baseline }: CaseRuns): CaseScores {
  const toScore = (run: RunResult) => (isMeasured(run) ? countPassed(run) : null)
  return { checkCount: checks.length, candidate: candidate.map(toScore), baseline: baseline.map(toScore) }
}

const compareScores = (scores: readonly CaseScores[]) => ({
  verdict: computeVerdict(scores),
  passRate: computePassRate(scores, 'candidate'),
  baselinePassRate: computePassRate(scores, 'baseline'),
})

function createCaseResult(caseRuns: CaseRuns): CaseResult {
  const { checks, candidate } = caseRuns
  const scores = toScores(caseRuns)
  const candidateRuns = candidate.filter(isMeasured)
  const passingRunCount = candidateRuns.filter((run) => countPassed(run) === checks.length).length
  const measuredRuns = listRuns(caseRuns).filter(isMeasured)
  return {
    ...caseRuns,
    ...compareScores([scores]),
    outcome: !isComparable(scores) ? 'not-measured' : passingRunCount > candidateRuns.length / 2 ? 'pass' : 'fail',
    uninformativeChecks: checks.filter(
      (_, index) => isComparable(scores) && measuredRuns.every(({ grades }) => grades[index]?.passed),
    ),
    hasVaryingShape: new Set(candidate.flatMap(({ answer }) => (answer ? computeAnswerShape(answer) : []))).size > 1,
  }
}

export function createReport(cases: readonly CaseRuns[]): EvaluationReport {
  const scores = cases.map(toScores)
  return {
    cases: cases.map(createCaseResult),
    summary: {
      ...compareScores(scores),
      caseCount: cases.length,
      comparedCaseCount: scores.filter(isComparable).length,
      incompleteCaseCount: cases.filter((caseRuns) => !listRuns(caseRuns).every(isMeasured)).length,
      unmeasuredRunCount: cases.flatMap(listRuns).filter((run) => !isMeasured(run)).length,
    },
  }
}

/** Replaces every comparison in `report`, because pasted answers support none. */
export function toPastedReport({ cases, summary }: EvaluationReport): EvaluationReport {
  const withoutVerdict = <Result extends { verdict: Verdict }>(result: Result): Result =>
    result.verdict === 'not-measured' ? result : { ...result, verdict: 'pasted' }
  return { cases: cases.map(withoutVerdict), summary: withoutVerdict(summary) }
}

export const toPercent = (rate: number | null) => Math.round((rate ?? 0) * 100)

/** The concluding sentence. `baselineVersionId` is undefined for a comparison with no skill. */
export function createVerdictMessage(summary: EvaluationSummary, baselineVersionId?: string): Message {
  return createMessage(`evaluation.verdict.${summary.verdict}`, {
    rate: toPercent(summary.passRate),
    baselineRate: toPercent(summary.baselinePassRate),
    baseline: baselineVersionId
      ? createMessage('evaluation.against.version', { id: baselineVersionId })
      : createMessage('evaluation.against.none'),
  })
}

/** Returns the caveats that belong beside the verdict. */
export function listReportNotes({ cases, summary }: EvaluationReport): Message[] {
  const comparedCases = cases.filter(({ outcome }) => outcome !== 'not-measured')
  const counts = [
    ['evaluation.note.excluded', comparedCases.length > 0 ? cases.length - comparedCases.length : 0],
    ['evaluation.note.unmeasured', summary.unmeasuredRunCount],
    ['evaluation.note.worseCases', summary.verdict === 'worse' ? 0 : cases.filter(isWorse).length],
    ['evaluation.note.uninformative', cases.flatMap(({ uninformativeChecks }) => uninformativeChecks).length],
    ['evaluation.note.shape', cases.filter(({ hasVaryingShape }) => hasVaryingShape).length],
  ] as const
  return counts.flatMap(([id, count]) => (count > 0 ? createMessage(id, { count }) : []))
}

const isWorse = ({ verdict }: CaseResult) => verdict === 'worse'
