import { getAgentSettings, type AgentSetup } from '../../../shared/agents/agent.ts'
import { findEffectiveSwitch } from '../../../shared/agents/switches.ts'
import type { Finding } from '../../../shared/checks/finding.ts'
import { memoize } from '../../../shared/memoize.ts'
import { getSkillReaders, isDisabledByMove, type Skill } from '../../../shared/skill/skill.ts'
import type { Listing } from '../../../shared/agents/listing.ts'
import type { LibraryState } from '../../library/state.ts'

const indexListing = memoize(({ entries, omitted }: Listing) => ({
  listedIds: new Set(entries.map(({ skillId }) => skillId)),
  omissionById: new Map(omitted.map((omission) => [omission.skillId, omission])),
}))

/** Returns undefined if `listing` does not cover `skill`, which is in another project or a disabled plugin. */
function isDisabledInListing(agent: AgentSetup, listing: Listing, skill: Skill): boolean | undefined {
  const { listedIds, omissionById } = indexListing(listing)
  const omission = omissionById.get(skill.id)
  if (!omission) return listedIds.has(skill.id) ? false : undefined
  if (omission.reason !== 'cannot-load') return omission.reason === 'switched-off'
  // A load failure takes precedence as the omission's reason, so the switch is looked up separately.
  const settings = getAgentSettings(agent, listing.project)
  const state = findEffectiveSwitch(agent.id, settings, omission.name, skill.path)?.state
  return state === 'off' || settings.allDisabledBy !== undefined
}

function isDisabledInSettings({ listings }: LibraryState, agent: AgentSetup, skill: Skill): boolean {
  const results = listings
    .filter((listing) => listing.agent === agent.id)
    .flatMap((listing) => isDisabledInListing(agent, listing, skill) ?? [])
  if (results.length > 0) return results.every(Boolean)
  return skill.locations.some(({ root }) => agent.settings.disabledRootPaths?.includes(root.path))
}

/** Whether each skill of `finding` is disabled for every affected agent, by a move or in the agent's own settings. */
export function affectsOnlyDisabledSkills(state: LibraryState, { skillIds, agents }: Finding): boolean {
  function isDisabled(skill: Skill): boolean {
    const readerIds = getSkillReaders(skill).filter((id) => agents.length === 0 || agents.includes(id))
    const readers = state.agents.filter(({ id }) => readerIds.includes(id))
    return (
      isDisabledByMove(skill) ||
      (readers.length > 0 && readers.every((agent) => isDisabledInSettings(state, agent, skill)))
    )
  }
  const skills = skillIds.flatMap((id) => state.byId.get(id) ?? [])
  return skills.length > 0 && skills.every(isDisabled)
}
