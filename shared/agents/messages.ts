import { createMessage, type Message } from '../messages/message.ts'
import type { AgentId, AgentSetup, DenyRule } from './agent.ts'
import { getAgentName } from './catalog.ts'
import type { Budget, OmittedSkill, Listing } from './listing.ts'
import { getAgentEvidence, getAgentTraits } from './traits.ts'
import { CHAT_SERVICE_NAMES, isChatApp } from './chat-apps.ts'

/**
 * Returns a message that explains why a skill is omitted. `shadowingPath` is the directory of the skill that shadows
 * it.
 */
export function createOmissionMessage(agentId: AgentId, omittedSkill: OmittedSkill, shadowingPath = ''): Message {
  const agent = getAgentName(agentId)
  switch (omittedSkill.reason) {
    case 'cannot-load':
      return createMessage(`agents.cause.${omittedSkill.loadResult.cause}`, {
        agent,
        field: omittedSkill.loadResult.field ?? '',
      })
    case 'out-of-reach':
      return createMessage(`agents.reach.${omittedSkill.problem}`, { agent })
    case 'shadowed': {
      const isDeterministic = getAgentTraits(agentId).duplicateNamePolicy !== 'unpredictable'
      return createMessage(isDeterministic ? 'agents.why.shadowed' : 'agents.why.twin', { agent, path: shadowingPath })
    }
    case 'switched-off':
      return isChatApp(agentId)
        ? createMessage('chat.why.off', { app: CHAT_SERVICE_NAMES[agentId] })
        : createMessage('agents.why.switched-off', { file: omittedSkill.by })
    case 'denied':
      return createMessage('agents.why.denied', { agent, file: omittedSkill.by, rule: omittedSkill.rule })
    case 'unmet-requirement': {
      const { key, names, platform } = omittedSkill.requirement
      return createMessage(`agents.requires.${key}`, { agent, names, platform })
    }
    case 'plugin-entry': {
      const { kind, entry, file } = omittedSkill.invalidEntry
      return createMessage(`agents.why.plugin-entry.${kind}`, { agent, entry, file })
    }
    default:
      return createMessage(`agents.why.${omittedSkill.reason}`, { agent })
  }
}

/** Explains an entry of `Listing.blocked`. */
export const createBlockedMessage = (agentId: AgentId, { rule, file }: DenyRule) =>
  createMessage('agents.why.deniedByName', { agent: getAgentName(agentId), rule, file })

export function createEvidenceMessage({ id, installedVersion }: AgentSetup): Message {
  const evidence = getAgentEvidence(id, installedVersion)
  const variant = 'newerVersion' in evidence ? 'newer' : evidence.kind
  return createMessage(`agents.evidence.${variant}`, { agent: getAgentName(id), ...evidence })
}

/** Returns a one-sentence summary of how completely the skills are listed. */
export function createListingSummary({ agent, entries, namesOnly }: Listing, misreadCount: number): Message {
  const values = { agent: getAgentName(agent), count: entries.length }
  const truncatedCount = entries.filter(({ shown, nameOnlyBySwitch }) => shown !== 'full' && !nameOnlyBySwitch).length
  const fullCount = entries.filter(({ shown }) => shown === 'full').length
  if (entries.length === 0) return createMessage('agents.summary.none', values)
  if (namesOnly) return createMessage('agents.summary.namesOnly', values)
  if (truncatedCount === 0 && misreadCount > 0) {
    return createMessage('agents.summary.misread', { ...values, count: misreadCount, total: entries.length })
  }
  if (truncatedCount === 0 && fullCount < entries.length)
    return createMessage('fit.summary.bySetting', { ...values, count: fullCount, total: entries.length })
  if (truncatedCount === 0) return createMessage('agents.summary.allFull', values)
  const hasShortenedEntry = entries.some(({ shown }) => shown === 'shortened')
  return createMessage(hasShortenedEntry ? 'agents.summary.shortened' : 'agents.summary.nameOnly', {
    ...values,
    count: truncatedCount,
    total: entries.length,
  })
}

export const createAmountMessage = (count: number, unit: Budget['unit']) =>
  createMessage(`agents.unit.${unit}`, { count, number: count.toLocaleString('en') })

export function createBudgetMessage({ agent, budget: { limit, used, required, unit } }: Listing): Message {
  const formatAmount = (count: number) => createAmountMessage(count, unit)
  if (limit === undefined)
    return createMessage('agents.budget.none', { agent: getAgentName(agent), used: formatAmount(used) })
  const values = { limit: formatAmount(limit), used: used.toLocaleString('en'), wanted: required.toLocaleString('en') }
  return createMessage(required > limit ? 'agents.budget.over' : 'agents.budget.within', values)
}
