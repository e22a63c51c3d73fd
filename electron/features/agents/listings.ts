import type { AgentSetup } from '../../../shared/agents/agent.ts'
import { createDefaultAgentSetup, REFERENCE_AGENT_IDS } from '../../../shared/agents/catalog.ts'
import { computeListing, type Listing } from '../../../shared/agents/listing.ts'
import { findMisreadSkillIds } from '../../../shared/agents/misread.ts'
import type { AgentScope } from '../../../shared/ipc/agents.ts'
import { memoize } from '../../../shared/memoize.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { computeDirectoryId } from '../../library/directory-id.ts'
import type { LibraryState } from '../../library/state.ts'

/** If there are skills but no agent is installed, returns the tested agents' default setups as a preview. */
export function getDisplayedAgents({ agents, skills }: LibraryState): readonly AgentSetup[] {
  return agents.length > 0 || skills.length === 0 ? agents : REFERENCE_AGENT_IDS.map(createDefaultAgentSetup)
}

/**
 * The renderer requests each listing several times, and computing one for another `contextTokens` iterates over all
 * skills.
 */
const getListingCache = memoize((_state: LibraryState) => new Map<string, Listing>())

export const getMisreadIdLookup = memoize(({ byId }: LibraryState) =>
  memoize((listing: Listing) => findMisreadSkillIds(listing, byId)),
)

export function resolveAgentListing(state: LibraryState, { agentId, projectId, contextTokens }: AgentScope) {
  const agent = getDisplayedAgents(state).find(({ id }) => id === agentId)
  if (!agent) throw new UserFacingError('agents.gone')
  const project = state.projects.find((directory) => computeDirectoryId('project', directory) === projectId)
  const precomputedListing = state.listings.find((listing) => listing.agent === agentId && listing.project === project)
  if (precomputedListing && !contextTokens) return { agent, listing: precomputedListing }
  const options = { project, contextTokens, assumeInstalled: !agent.installed, files: state.checkContext.files }
  const key = JSON.stringify([agentId, project, contextTokens])
  const listing = getListingCache(state).get(key) ?? computeListing(agent, state.skills, options)
  getListingCache(state).set(key, listing)
  return { agent, listing }
}
