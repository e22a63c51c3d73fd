import type { ProposedChange } from '../../../shared/changes/change.ts'
import type { LibraryState } from '../../library/state.ts'
import { computeSkillsAfterSteps } from '../../changes/writer/simulate-steps.ts'
import { createSwitchSteps } from './switch-change.ts'

/**
 * Agents disable a skill by name or path, so changing either would re-enable it. Appends to `change` the settings edits
 * that keep it disabled. `state` must include the installed agents.
 */
export function preserveDisabledState(state: LibraryState, change: ProposedChange): ProposedChange {
  const changedSkills = [...computeSkillsAfterSteps(state, change.steps).values()]
  const agents = state.agents.filter(({ switchFile, settings }) => switchFile && !settings.allDisabledBy)
  const requests = agents.flatMap((agent) => {
    const leftOut = state.listings.flatMap((listing) => (listing.agent === agent.id ? listing.omitted : []))
    const disabledIds = new Set(leftOut.filter(({ reason }) => reason === 'switched-off').map(({ skillId }) => skillId))
    return changedSkills.filter(({ id }) => disabledIds.has(id)).map((skill) => ({ agent, skill, on: false }))
  })
  return { ...change, steps: [...change.steps, ...createSwitchSteps(requests, { files: state.checkContext.files })] }
}
