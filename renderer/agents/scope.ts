import { create } from 'zustand'
import type { AgentId } from '../../shared/agents/agent.ts'
import type { AgentScope } from '../../shared/ipc/agents.ts'

interface ScopeSelection {
  readonly projectId?: string
}

/** A module-level store, so the selection persists when the user navigates to a skill and back. */
export const useScopeSelection = create<ScopeSelection>(() => ({}))

export function useAgentScope(agentId: AgentId): AgentScope {
  const { projectId } = useScopeSelection()
  return { agentId, projectId }
}

export const setScopeProject = (projectId?: string) => useScopeSelection.setState({ projectId })
