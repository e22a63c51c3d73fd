import type { AgentId } from '../../shared/agents/agent.ts'
import type { AgentScope } from '../../shared/ipc/agents.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { showDialog } from '../components/dialog.tsx'
import { invokeRequest } from '../ipc-client.ts'

export interface FitDialogOptions {
  readonly agentId: AgentId
  readonly projectId?: string
  /** Pinned in addition to the skills that the user pinned earlier. */
  readonly pinnedIds?: readonly SkillId[]
}

/** Resolves to true if a plan was applied. */
export async function openFitDialog(options: FitDialogOptions): Promise<boolean> {
  const { FitDialog } = await import('./fit-dialog.tsx')
  return (await showDialog<boolean>((close) => <FitDialog {...options} onApplied={() => close(true)} />)) ?? false
}

export async function openShorteningDialog(scope: AgentScope): Promise<void> {
  const [{ ShorteningDialog }, candidates] = await Promise.all([
    import('./shortening-dialog.tsx'),
    invokeRequest('listShorteningCandidates', scope),
  ])
  void showDialog((close) => <ShorteningDialog scope={scope} candidates={candidates} onApplied={close} />)
}
