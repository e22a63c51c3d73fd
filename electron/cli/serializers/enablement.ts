import type { AgentId } from '../../../shared/agents/agent.ts'
import type { EnablementPlan } from '../../features/enablement/enablement-planner.ts'

export function serializeEnablementResult(
  { change, alsoAffects }: Pick<EnablementPlan, 'alsoAffects'> & { change: Pick<EnablementPlan['change'], 'steps'> },
  { name, agentId, isEnabled, isDryRun }: { name: string; agentId: AgentId; isEnabled: boolean; isDryRun: boolean },
) {
  const files = change.steps.flatMap((step) => ('path' in step ? step.path : 'to' in step ? step.to : []))
  return { name, agent: agentId, enabled: isEnabled, changed: !isDryRun && files.length > 0, files, alsoAffects }
}
