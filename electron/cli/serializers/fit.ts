import { countFullDescriptions } from '../../../shared/fit/steps.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import type { PlannedFit } from '../../features/fit/fit-service.ts'

export function serializeFitResult({ plan, summary, change }: PlannedFit, isApplied: boolean, t: Translate) {
  return {
    steps: summary.steps.map(({ kind, message, skills }) => ({ kind, message: t(message), skills })),
    applied: isApplied,
    reached: summary.limitations.length === 0,
    message: [summary.outcome, ...summary.limitations].map((message) => t(message)).join(' '),
    described: { before: countFullDescriptions(plan.before), after: countFullDescriptions(plan.after) },
    addedTokens: summary.addedTokens,
    contextTokens: plan.after.budget.contextTokens,
    files: change.steps.flatMap((step) => (step.kind === 'write-settings' ? step.path : [])),
  }
}
