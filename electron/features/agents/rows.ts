import type { AgentSetup } from '../../../shared/agents/agent.ts'
import { isChatApp } from '../../../shared/agents/chat-apps.ts'
import type { ListedSkill, Listing } from '../../../shared/agents/listing.ts'
import type { RowPage, OmittedSkillView, ListingRowView } from '../../../shared/ipc/agents.ts'
import { createMessage } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { getSkillReaders, type SkillId } from '../../../shared/skill/skill.ts'
import { toDisplayPath } from '../../platform/paths.ts'
import { findDisabledByMoveLocations } from '../enablement/skill-locations.ts'
import { SWITCH_EDITORS } from '../enablement/switch-edits.ts'
import type { Library } from '../../library/library.ts'
import { explainBlockedSkill, explainSkillOmission, isIntentionalOmission, isSwitchable } from './skill-status.ts'
import { getAgentKind } from '../../../shared/agent-id.ts'

function canDisableSkill({ id, switchFile }: AgentSetup, { root }: ListedSkill): boolean {
  if (isChatApp(id) || (getAgentKind(id) === 'claude-code' && root?.plugin)) return false
  return switchFile !== undefined || root?.kind === 'user' || root?.kind === 'project'
}

/** Sorts blocked and misread skills first, then those whose description is not shown in full, then by descending cost. */
export function createListedRows(
  agent: AgentSetup,
  listing: Listing,
  misreadIds: ReadonlySet<SkillId>,
  home: string,
): ListingRowView[] {
  return listing.entries
    .map((entry) => {
      const { skillId, name, shown, fullCost, description, shownDescription } = entry
      const [isMisread, canToggle] = [misreadIds.has(skillId), canDisableSkill(agent, entry)]
      return {
        skillId,
        name,
        shown,
        fullCost,
        description,
        shownLength: shownDescription.length,
        isMisread,
        canToggle,
        blockedExplanation: explainBlockedSkill(listing, skillId, home),
      }
    })
    .sort(
      (a, b) =>
        Number(!a.blockedExplanation) - Number(!b.blockedExplanation) ||
        Number(b.isMisread) - Number(a.isMisread) ||
        Number(a.shown === 'full') - Number(b.shown === 'full') ||
        b.fullCost - a.fullCost,
    )
}

function createDisabledByMoveRows({ state, host }: Library, agent: AgentSetup, project?: string): OmittedSkillView[] {
  return state.skills.flatMap((skill): OmittedSkillView[] => {
    const location = findDisabledByMoveLocations(state, skill, agent.id).find(
      ({ root }) => (root.project ?? project) === project,
    )
    if (!location || getSkillReaders(skill).includes(agent.id)) return []
    const explanation = createMessage('sharing.parked', { folder: toDisplayPath(host.home, location.root.path) })
    const { name } = getSkillDocument(skill)
    return [{ skillId: skill.id, name, reason: 'switched-off', explanation, isIntentional: true, canToggle: true }]
  })
}

/** Sorts unintentional omissions first. */
export function createOmittedRows(
  library: Library,
  agent: AgentSetup,
  { omitted, project }: Listing,
): OmittedSkillView[] {
  const views = omitted.map((omittedSkill) => ({
    skillId: omittedSkill.skillId,
    name: omittedSkill.name,
    reason: omittedSkill.reason,
    explanation: explainSkillOmission(agent, omittedSkill, library.state, library.host.home),
    isIntentional: isIntentionalOmission(omittedSkill) || omittedSkill.reason === 'untrusted-project',
    canToggle: isSwitchable(omittedSkill) && agent.id in SWITCH_EDITORS,
  }))
  return [...views, ...createDisabledByMoveRows(library, agent, project)].sort(
    (a, b) => Number(a.isIntentional) - Number(b.isIntentional),
  )
}

export function filterAndLimitRows<Item extends { name: string }>(
  rows: readonly Item[],
  search: string,
  limit: number,
): RowPage<Item> {
  const searchTerm = search.trim().toLowerCase()
  const matches = rows.filter(({ name }) => name.toLowerCase().includes(searchTerm))
  return { rows: matches.slice(0, limit), matchCount: matches.length }
}
