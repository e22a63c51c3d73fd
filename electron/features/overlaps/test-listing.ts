import type { AgentId } from '../../../shared/agents/agent.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { findGroupsContaining } from '../../library/skill-groups.ts'
import type { LibraryState } from '../../library/state.ts'

/** Returns a listing that includes all of `skills`, preferring one that shows their descriptions in full. */
export function selectTestListing(state: LibraryState, skills: readonly Skill[], agentId?: AgentId) {
  const listings = findGroupsContaining(state, skills)
    .flatMap(({ listing }) => listing ?? [])
    .filter(({ agent }) => agent === (agentId ?? agent))
  const untruncatedListing = listings.find(({ entries }) =>
    entries.every(({ skillId, shown }) => shown === 'full' || !skills.some(({ id }) => id === skillId)),
  )
  return untruncatedListing ?? listings[0]
}
