import { computeDollars, type PricedEstimate } from '../../../shared/evaluation/prices.ts'
import { createVerdictMessage, isMeasured, listReportNotes, listRuns } from '../../../shared/evaluation/report.ts'
import type { CaseResult, RunResult } from '../../../shared/evaluation/report.ts'
import { formatEvidence } from '../../../shared/evaluation/skill-creator-format.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import type { EvaluationResult } from '../../features/evaluation/evaluator.ts'

export type EvalReport = ReturnType<typeof serializeEvaluation>

function tallyCheck(runs: readonly RunResult[], checkIndex: number) {
  const grades = runs.filter(isMeasured).flatMap((run) => run.grades[checkIndex] ?? [])
  const passedRuns = grades.filter(({ passed }) => passed).length
  const passed = grades.length > 0 ? passedRuns > grades.length / 2 : null
  return { passed, passedRuns, measuredRuns: grades.length, grade: grades.find((grade) => grade.passed === passed) }
}

const serializeRun = ({ answer, grades, cause }: RunResult, t: Translate) => ({
  answer: answer?.text ?? null,
  files: answer?.files.map(({ name, text }) => ({ name, text })) ?? [],
  passed: grades.map((grade) => grade?.passed ?? null),
  seconds: answer ? answer.durationMs / 1000 : null,
  tokens: answer ? answer.usage.inputTokens + answer.usage.outputTokens : null,
  observations: answer?.observations.map((observation) => t(observation)) ?? [],
  cause: cause && t(cause),
})

function serializeCase(result: CaseResult, t: Translate) {
  const cause = listRuns(result).find((run) => run.cause)?.cause
  return {
    prompt: result.testCase.prompt,
    outcome: result.outcome,
    assertions: result.checks.map((text, index) => {
      const { grade, ...candidate } = tallyCheck(result.candidate, index)
      const { grade: _grade, ...baseline } = tallyCheck(result.baseline, index)
      const evidence = grade ? formatEvidence(grade, t) : null
      return { text, ...candidate, evidence, baseline, passesOnBothSides: result.uninformativeChecks.includes(text) }
    }),
    verdict: result.verdict,
    passRate: result.passRate,
    baselinePassRate: result.baselinePassRate,
    shapeVaries: result.hasVaryingShape,
    cause: cause && t(cause),
    runs: result.candidate.map((run) => serializeRun(run, t)),
    baselineRuns: result.baseline.map((run) => serializeRun(run, t)),
  }
}

export function serializeEvaluation(result: EvaluationResult, t: Translate) {
  const { summary, setup, usage } = result
  const { calls, inputTokens, outputTokens, cachedTokens } = usage
  return {
    cases: result.cases.map((caseResult) => serializeCase(caseResult, t)),
    summary: {
      passRate: summary.passRate,
      baselinePassRate: summary.baselinePassRate,
      notMeasured: summary.incompleteCaseCount,
      notMeasuredRuns: summary.unmeasuredRunCount,
      verdict: summary.verdict,
      message: t(createVerdictMessage(summary, setup.baselineVersionId)),
      notes: listReportNotes(result).map((note) => t(note)),
    },
    usage: { calls, inputTokens, outputTokens, cachedTokens, dollars: computeDollars(usage, setup.price) ?? null },
  }
}

export const serializeEvalDryRun = ({ calls, mostCalls, tokens, dollars }: PricedEstimate) => ({
  expected: { calls, mostCalls, tokens, dollars: dollars ?? null },
})
