import { countPassed, createReport, isMeasured, toPercent, type CaseResult } from '../evaluation/report.ts'
import { createMessage, type Message, type MessageId } from '../messages/message.ts'

/** Bounds the prompt. The other failed cases are held out. */
const MAX_SEEN_CASES = 8

export const findFailedRun = ({ candidate, checks }: CaseResult) =>
  candidate.find((run) => isMeasured(run) && countPassed(run) < checks.length)

const joinFailedChecks = (result: CaseResult) =>
  result.checks.filter((_, index) => !findFailedRun(result)?.grades[index]?.passed).join('\n')

export interface CasePartition {
  /** The failed cases that the rewriting model receives. */
  readonly seenCases: readonly CaseResult[]
  /** The failed cases that it does not receive. */
  readonly heldOutCases: readonly CaseResult[]
}

/** Holds out every second failed case. Sorting puts cases that fail alike on both sides. */
export function partitionFailedCases(cases: readonly CaseResult[]): CasePartition {
  const failedCases = cases
    .filter(findFailedRun)
    .sort((a, b) => joinFailedChecks(a).localeCompare(joinFailedChecks(b), 'en'))
  const seenCases = failedCases.filter((_, index) => index % 2 === 0).slice(0, MAX_SEEN_CASES)
  return { seenCases, heldOutCases: failedCases.filter((result) => !seenCases.includes(result)) }
}

export interface GainAssessment {
  readonly isGain: boolean
  readonly conclusion: Message
  /** What the cases that the rewriting model never saw add to the conclusion. */
  readonly evidence?: Message
}

/** `results` compare the rewrite, as the candidate, with the current version. */
export function assessGain(results: readonly CaseResult[], { seenCases, heldOutCases }: CasePartition): GainAssessment {
  const isIn = (cases: readonly CaseResult[], { testCase }: CaseResult) =>
    cases.some((other) => other.testCase.id === testCase.id)
  function compareCases(cases: readonly CaseResult[]) {
    const { verdict, passRate, baselinePassRate } = createReport(cases).summary
    return { verdict, count: cases.length, rate: toPercent(passRate), baselineRate: toPercent(baselinePassRate) }
  }
  const cause = results
    .flatMap(({ candidate, baseline }) => [...candidate, ...baseline])
    .find((run) => run.cause)?.cause
  if (cause) return { isGain: false, conclusion: createMessage('improvement.notMeasured', { cause }) }

  const overall = compareCases(results)
  const heldOut = compareCases(results.filter((result) => isIn(heldOutCases, result)))
  const unseen = compareCases(results.filter((result) => !isIn(seenCases, result)))
  const rejections: [isRejected: boolean, MessageId][] = [
    [overall.verdict === 'worse', 'improvement.worse'],
    [overall.verdict !== 'better', 'improvement.tooClose'],
    [results.some(({ verdict }) => verdict === 'worse') || unseen.rate < unseen.baselineRate, 'improvement.regressed'],
    [heldOut.count > 0 && heldOut.verdict !== 'better', 'improvement.seenOnly'],
  ]
  const rejectionId = rejections.find(([isRejected]) => isRejected)?.[1]
  const evidenceId =
    heldOut.count > 0 ? 'improvement.unseen' : unseen.count > 0 ? 'improvement.unseenPassing' : 'improvement.noUnseen'
  return {
    isGain: !rejectionId,
    conclusion: createMessage(rejectionId ?? 'improvement.better', overall),
    evidence: createMessage(evidenceId, unseen),
  }
}
