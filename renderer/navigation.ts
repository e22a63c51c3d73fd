import { create } from 'zustand'
import type { AgentId } from '../shared/agents/agent.ts'
import type { FindingLocation } from '../shared/checks/finding.ts'
import type { SkillId } from '../shared/skill/skill.ts'

export type Screen = 'inbox' | 'skills' | 'map' | 'tests' | 'agents' | 'deleted' | 'settings'
export type AgentsView = 'grid' | 'listing' | 'sets'
export type SkillTab = 'overview' | 'edit' | 'files' | 'tests' | 'history'

export interface NavigationState {
  readonly screen: Screen
  readonly skillId?: SkillId
  readonly tab: SkillTab
  /** The location to which the Edit or Files tab moves the cursor. */
  readonly reveal?: FindingLocation
  /** The view of the Tests tab. The default is `trigger`. */
  readonly testKind?: 'trigger' | 'output'
  readonly agentId?: AgentId
  readonly agentsView: AgentsView
}

export const useNavigation = create<NavigationState>(() => ({ screen: 'inbox', tab: 'overview', agentsView: 'grid' }))

/** A `destination` with an `agentId` selects the view that shows that agent's listing. */
export function navigateTo(destination: Partial<NavigationState>): void {
  useNavigation.setState({ reveal: undefined, ...(destination.agentId && { agentsView: 'listing' }), ...destination })
}

export function openSkill(skillId: SkillId, tab: SkillTab = 'overview', reveal?: FindingLocation): void {
  navigateTo({ screen: 'skills', skillId, tab, reveal, testKind: undefined })
}
