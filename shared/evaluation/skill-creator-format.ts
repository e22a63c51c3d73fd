import type { Translate } from '../messages/translator.ts'
import type { Answer, Grade } from './answer.ts'
import type { TextFile } from './case.ts'
import { countPassed, isMeasured, listReportNotes, SIDES } from './report.ts'
import type { CaseResult, EvaluationReport, RunResult, Side } from './report.ts'
import { computeMean, computeSum } from './verdict.ts'

/** Also for an older version: skill-creator subtracts in alphabetical order, so `old_skill` would reverse the delta. */
const CONFIGURATIONS = { candidate: 'with_skill', baseline: 'without_skill' } as const

export interface BenchmarkMetadata {
  readonly skillName: string
  readonly modelLabel: string
  readonly time: string
  readonly runCount: number
  readonly conclusion: string
}

const roundValue = (value: number) => Number(value.toFixed(4))
const toJsonFile = (name: string, value: unknown): TextFile => ({ name, text: `${JSON.stringify(value, null, 2)}\n` })
const countTokens = (answer?: Answer) => (answer ? answer.usage.inputTokens + answer.usage.outputTokens : 0)

export const formatEvidence = ({ quote, reason, source }: Grade, t: Translate) =>
  [quote && `“${quote}”`, reason].filter(Boolean).join(' ') || t(`evaluation.source.${source}`)

function toGrading(run: RunResult, checks: readonly string[], t: Translate) {
  const [passed, total] = [countPassed(run), checks.length]
  return {
    expectations: run.grades.flatMap((grade, index) =>
      grade ? { text: checks[index], passed: grade.passed, evidence: formatEvidence(grade, t) } : [],
    ),
    summary: { passed, failed: total - passed, total, pass_rate: roundValue(passed / total) },
  }
}

function computeStatistics(values: readonly number[]) {
  const mean = computeMean(values)
  const variance = computeSum(values.map((value) => (value - mean) ** 2)) / Math.max(1, values.length - 1)
  return {
    mean: roundValue(mean),
    stddev: roundValue(Math.sqrt(variance)),
    min: Math.min(...values),
    max: Math.max(...values),
  }
}

/** The format has no "not measured", so such runs are left out, as are cases that only one side measured. */
function listExportedRuns(cases: readonly CaseResult[], t: Translate) {
  return cases.flatMap((result, caseIndex) =>
    SIDES.flatMap((side) =>
      result[side].flatMap((run, runIndex) =>
        result.outcome !== 'not-measured' && isMeasured(run) && run.answer
          ? {
              side,
              evalId: caseIndex + 1,
              runNumber: runIndex + 1,
              answer: run.answer,
              grading: toGrading(run, result.checks, t),
            }
          : [],
      ),
    ),
  )
}

function createBenchmark(report: EvaluationReport, metadata: BenchmarkMetadata, t: Translate) {
  const runs = listExportedRuns(report.cases, t).map(({ side, evalId, runNumber, answer, grading }) => ({
    eval_id: evalId,
    eval_name: `eval-${evalId}`,
    configuration: CONFIGURATIONS[side],
    run_number: runNumber,
    result: { ...grading.summary, time_seconds: answer.durationMs / 1000, tokens: countTokens(answer) },
    expectations: grading.expectations,
    notes: answer.observations.map((observation) => t(observation)),
  }))
  function summarizeSide(side: Side, passRate: number | null) {
    const results = runs.filter((run) => run.configuration === CONFIGURATIONS[side]).map(({ result }) => result)
    return {
      // Weighted by case, like the verdict, so that an unmeasured run does not shift it.
      pass_rate: { ...computeStatistics(results.map((result) => result.pass_rate)), mean: roundValue(passRate ?? 0) },
      time_seconds: computeStatistics(results.map((result) => result.time_seconds)),
      tokens: computeStatistics(results.map((result) => result.tokens)),
    }
  }
  const candidate = summarizeSide('candidate', report.summary.passRate)
  const baseline = summarizeSide('baseline', report.summary.baselinePassRate)
  function formatDelta(metric: keyof typeof candidate, digitCount: number) {
    const delta = candidate[metric].mean - baseline[metric].mean
    return `${delta < 0 ? '' : '+'}${delta.toFixed(digitCount)}`
  }
  return {
    metadata: {
      skill_name: metadata.skillName,
      executor_model: metadata.modelLabel,
      analyzer_model: metadata.modelLabel,
      timestamp: metadata.time,
      evals_run: [...new Set(runs.map((run) => run.eval_id))],
      runs_per_configuration: metadata.runCount,
    },
    runs,
    run_summary: {
      with_skill: candidate,
      without_skill: baseline,
      delta: {
        pass_rate: formatDelta('pass_rate', 2),
        time_seconds: formatDelta('time_seconds', 1),
        tokens: formatDelta('tokens', 0),
      },
    },
    notes: [metadata.conclusion, ...listReportNotes(report).map((note) => t(note))],
  }
}

/** Returns a skill-creator workspace. It is empty if nothing was compared, because zeros would read as a score. */
export function createWorkspaceFiles(report: EvaluationReport, metadata: BenchmarkMetadata, t: Translate): TextFile[] {
  if (report.summary.comparedCaseCount === 0) return []
  const runFiles = listExportedRuns(report.cases, t).flatMap(({ side, evalId, runNumber, answer, grading }) => {
    const directory = `eval-${evalId}/${CONFIGURATIONS[side]}/run-${runNumber}`
    const hasNameConflict = answer.files.some(({ name }) => /^response\.md(\/|$)/i.test(name))
    return [
      toJsonFile(`${directory}/eval_metadata.json`, {
        eval_id: evalId,
        prompt: report.cases[evalId - 1]?.testCase.prompt,
      }),
      toJsonFile(`${directory}/grading.json`, grading),
      toJsonFile(`${directory}/timing.json`, {
        total_tokens: countTokens(answer),
        duration_ms: answer.durationMs,
        total_duration_seconds: answer.durationMs / 1000,
      }),
      { name: `${directory}/${hasNameConflict ? '' : 'outputs/'}response.md`, text: answer.text },
      ...answer.files.map(({ name, text }) => ({ name: `${directory}/outputs/${name}`, text })),
    ]
  })
  return [toJsonFile('benchmark.json', createBenchmark(report, metadata, t)), ...runFiles]
}
