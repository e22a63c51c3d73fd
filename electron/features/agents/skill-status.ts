import path from 'node:path'
import { getAgentSettings, type AgentSetup } from '../../../shared/agents/agent.ts'
import { computeListing, type OmittedSkill, type ListedSkill, type Listing } from '../../../shared/agents/listing.ts'
import { isSkillMisread } from '../../../shared/agents/misread.ts'
import { getLoadResult } from '../../../shared/agents/load-result.ts'
import { createBlockedMessage, createEvidenceMessage, createOmissionMessage } from '../../../shared/agents/messages.ts'
import type { AgentSkillStatus } from '../../../shared/ipc/checks.ts'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import { isReadOnly, type Skill, type SkillId } from '../../../shared/skill/skill.ts'
import { toDisplayPath } from '../../platform/paths.ts'
import { findDisabledByMoveLocations } from '../enablement/skill-locations.ts'
import { computeDirectoryId } from '../../library/directory-id.ts'
import type { LibraryState } from '../../library/state.ts'
import { getAgentKind } from '../../../shared/agent-id.ts'

const MAX_QUOTED_CHARACTERS = 60

type StatusDetails = Pick<AgentSkillStatus, 'state' | 'explanation'>

export const isIntentionalOmission = ({ reason }: OmittedSkill) =>
  ['switched-off', 'denied', 'manual-only', 'until-paths-match'].includes(reason)

/** Whether enabling the skill removes this cause. */
export const isSwitchable = ({ reason }: OmittedSkill) => reason === 'switched-off' || reason === 'denied'

export function explainBlockedSkill({ agent, blocked }: Listing, skillId: SkillId, home: string): Message | undefined {
  const denyRule = blocked.get(skillId)
  return denyRule && createBlockedMessage(agent, { ...denyRule, file: toDisplayPath(home, denyRule.file) })
}

export function explainSkillOmission(
  agent: AgentSetup,
  omittedSkill: OmittedSkill,
  { byId }: LibraryState,
  home: string,
): Message {
  if (omittedSkill.reason === 'switched-off' || omittedSkill.reason === 'denied')
    return createOmissionMessage(agent.id, { ...omittedSkill, by: toDisplayPath(home, omittedSkill.by) })
  const shadowingSkill = omittedSkill.reason === 'shadowed' ? byId.get(omittedSkill.by) : undefined
  return createOmissionMessage(agent.id, omittedSkill, shadowingSkill && toDisplayPath(home, shadowingSkill.path))
}

function getListedStatus(agent: AgentSetup, skill: Skill, listing: Listing, entry: ListedSkill): StatusDetails {
  if (entry.shown === 'name-only') {
    const messageId = listing.namesOnly
      ? 'standing.why.namesOnly'
      : entry.nameOnlyBySwitch
        ? 'fit.why.bySetting'
        : 'standing.why.noRoom'
    return { state: 'name-only', explanation: createMessage(messageId, { agent: agent.name }) }
  }
  const loadResult = getLoadResult(agent.id, skill)
  if (isSkillMisread(agent.id, skill)) {
    return {
      state: 'misread',
      explanation: createMessage('standing.why.misread', {
        text: entry.shownDescription.slice(0, MAX_QUOTED_CHARACTERS),
      }),
    }
  }
  if (
    entry.shown === 'shortened' ||
    (loadResult.loads && loadResult.description.length < loadResult.fullDescription.length)
  ) {
    return {
      state: 'shortened',
      explanation: createMessage('standing.why.shortened', {
        text: entry.shownDescription.slice(-MAX_QUOTED_CHARACTERS),
      }),
    }
  }
  return { state: 'full', explanation: createMessage('standing.why.full') }
}

function getStatusInListing(
  agent: AgentSetup,
  skill: Skill,
  listing: Listing,
  state: LibraryState,
  home: string,
): AgentSkillStatus | undefined {
  const entry = listing.entries.find(({ skillId }) => skillId === skill.id)
  const omittedSkill = listing.omitted.find(({ skillId }) => skillId === skill.id)
  const agentFields = { agentId: agent.id, agentName: agent.name, evidence: createEvidenceMessage(agent) }
  const hasSwitch =
    agent.switchFile === undefined ? !isReadOnly(skill) : !getAgentSettings(agent, listing.project).allDisabledBy
  const blockedMessage = explainBlockedSkill(listing, skill.id, home)
  if (blockedMessage) return { ...agentFields, state: 'off', explanation: blockedMessage, isEnabled: false }
  if (entry) {
    // Claude Code has no switch for one skill of a plugin.
    const canDisable = hasSwitch && !(getAgentKind(agent.id) === 'claude-code' && entry.root.plugin)
    return { ...agentFields, ...getListedStatus(agent, skill, listing, entry), isEnabled: canDisable || undefined }
  }
  if (!omittedSkill) return undefined

  return {
    ...agentFields,
    state: isIntentionalOmission(omittedSkill) ? 'off' : 'unseen',
    explanation: explainSkillOmission(agent, omittedSkill, state, home),
    isEnabled: isSwitchable(omittedSkill) && hasSwitch ? false : undefined,
  }
}

function getDisabledByMoveStatuses(
  agent: AgentSetup,
  skill: Skill,
  state: LibraryState,
  home: string,
): AgentSkillStatus[] {
  return findDisabledByMoveLocations(state, skill, agent.id).map(({ root }) => ({
    agentId: agent.id,
    agentName: agent.name,
    evidence: createEvidenceMessage(agent),
    state: 'off',
    explanation: createMessage('sharing.parked', { folder: toDisplayPath(home, root.path) }),
    isEnabled: false,
  }))
}

/** Returns a status for each project whose own settings disable or block a skill that is enabled elsewhere. */
function getProjectStatuses(agent: AgentSetup, skill: Skill, state: LibraryState, home: string): AgentSkillStatus[] {
  return state.projects.flatMap((project) => {
    const listing = computeListing(agent, [skill], { project, files: state.checkContext.files })
    const status = getStatusInListing(agent, skill, listing, state, home)
    return status?.isEnabled === false
      ? { ...status, project: { id: computeDirectoryId('project', project), name: path.basename(project) } }
      : []
  })
}

/**
 * Returns one status per agent that scans the location of `skill`: from the global listing if the skill appears there,
 * otherwise from its project's listing. The statuses of projects that disable it follow.
 */
export function computeAgentSkillStatuses(skill: Skill, state: LibraryState, home: string): AgentSkillStatus[] {
  return state.agents.flatMap((agent) =>
    state.listings
      .filter((listing) => listing.agent === agent.id)
      .flatMap((listing) => getStatusInListing(agent, skill, listing, state, home) ?? [])
      .concat(getDisabledByMoveStatuses(agent, skill, state, home))
      .slice(0, 1)
      .flatMap((status) => [
        status,
        ...(status.isEnabled !== false && status.state !== 'off' && status.state !== 'unseen'
          ? getProjectStatuses(agent, skill, state, home)
          : []),
      ]),
  )
}
