import type { AgentId, AgentSetup } from '../../../shared/agents/agent.ts'
import type { OmittedSkill, Listing } from '../../../shared/agents/listing.ts'
import { memoize } from '../../../shared/memoize.ts'
import type { CellState } from '../../../shared/enablement/cell.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { isAccountCopy } from '../../library/account-copies.ts'
import { listInstallTargets } from '../../library/placement.ts'
import type { LibraryState } from '../../library/state.ts'
import type { TrackedCopy } from './copies.ts'
import { findDisabledByMoveLocations, getSkillProject } from './skill-locations.ts'

const CELL_STATE_BY_REASON: Partial<Record<OmittedSkill['reason'], CellState>> = {
  'switched-off': 'off',
  denied: 'off',
  'manual-only': 'manual',
  'until-paths-match': 'on',
}

const indexListing = memoize(({ entries, omitted, blocked }: Listing) => ({
  states: new Map<string, CellState>([
    ...entries.map(({ skillId }) => [skillId, blocked.has(skillId) ? 'off' : 'on'] as const),
    ...omitted
      .filter(({ reason }) => reason !== 'out-of-reach')
      .map(({ skillId, reason }) => [skillId, CELL_STATE_BY_REASON[reason] ?? 'problem'] as const),
  ]),
  names: new Set([...entries, ...omitted.filter(({ reason }) => reason !== 'out-of-reach')].map(({ name }) => name)),
}))

/**
 * For each project, and for the user scope (`undefined`), each agent's listing and whether it has an install target.
 */
const computeColumnsByProject = memoize((state: LibraryState) => {
  const findListing = (id: AgentId, project?: string) =>
    state.listings.find((listing) => listing.agent === id && listing.project === project)
  const computeColumns = (project?: string) => {
    const agentsWithInstallTarget = new Set(listInstallTargets(state, project).flatMap(({ readers }) => readers))
    return new Map(
      state.agents.map(({ id }) => [
        id,
        { listing: findListing(id, project) ?? findListing(id), hasInstallTarget: agentsWithInstallTarget.has(id) },
      ]),
    )
  }
  return new Map([undefined, ...state.projects].map((project) => [project, computeColumns(project)]))
})

const getAccountCopyNames = memoize(
  ({ agents, skills }: LibraryState) =>
    new Set(skills.filter((skill) => isAccountCopy(agents, skill)).map((skill) => getSkillDocument(skill).name)),
)

/** Returns the state of `skill` for `agent`, evaluated in the skill's project if it has one. */
export function getEnablementState(state: LibraryState, skill: Skill, agent: AgentSetup): CellState {
  const { listing, hasInstallTarget } = computeColumnsByProject(state).get(getSkillProject(skill))?.get(agent.id) ?? {}
  const index = listing && indexListing(listing)
  const listedState = index?.states.get(skill.id)
  if (listedState) return listedState
  if (findDisabledByMoveLocations(state, skill, agent.id).length > 0) return 'off'
  if (!hasInstallTarget || skill.source.kind !== 'file') return 'unavailable'
  const { name } = getSkillDocument(skill)
  if (!index?.names.has(name) && !index?.names.has(skill.directoryName)) return 'none'
  // A skill that is given to Claude Desktop becomes the original of the app's copy.
  return agent.id === 'claude-desktop' && getAccountCopyNames(state).has(name) ? 'none' : 'twin'
}

/** Returns the tracked copy that `agent` loads in place of an original that it cannot reach. */
export function findTrackedCopy(state: LibraryState, copies: readonly TrackedCopy[] = [], agent: AgentSetup) {
  const isReachable = (skill: Skill) =>
    !['none', 'twin', 'unavailable'].includes(getEnablementState(state, skill, agent))
  return copies.find(({ original, copy }) => !isReachable(original) && isReachable(copy))
}

export function getCellState(
  state: LibraryState,
  skill: Skill,
  agent: AgentSetup,
  copies?: readonly TrackedCopy[],
): CellState {
  const trackedCopy = copies && findTrackedCopy(state, copies, agent)
  const enablementState = getEnablementState(state, trackedCopy?.copy ?? skill, agent)
  return trackedCopy && enablementState === 'on' ? (trackedCopy.drift === 'same' ? 'copy' : 'drifted') : enablementState
}
