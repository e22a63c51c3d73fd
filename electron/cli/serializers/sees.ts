import type { Listing } from '../../../shared/agents/listing.ts'
import { createBlockedMessage, createOmissionMessage } from '../../../shared/agents/messages.ts'
import { escapeTextForAgent } from '../../../shared/agents/presentation.ts'
import { formatItemLabel } from '../../../shared/agents/styles/style.ts'
import { getAgentEvidence } from '../../../shared/agents/traits.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { LibraryState } from '../../library/state.ts'

export function serializeListing(
  { agent, budget, entries, omitted, blocked }: Listing,
  { byId, agents }: LibraryState,
  t: Translate,
) {
  const getSkillPath = (skillId: SkillId) => byId.get(skillId)?.path
  const installedVersion = agents.find(({ id }) => id === agent)?.installedVersion
  const evidence = getAgentEvidence(agent, installedVersion)
  return {
    agent,
    evidence: {
      kind: evidence.kind,
      version: 'version' in evidence ? evidence.version : undefined,
      installedVersion,
      isNewer: 'newerVersion' in evidence || undefined,
    },
    budget: {
      unit: budget.unit,
      limit: budget.limit,
      contextTokens: budget.contextTokens,
      used: budget.used,
      wanted: budget.required,
      builtIn: budget.builtIn,
    },
    listing: entries.map((entry) => ({
      name: escapeTextForAgent(agent, formatItemLabel(entry)),
      callName: entry.name,
      path: getSkillPath(entry.skillId),
      description: escapeTextForAgent(agent, entry.description),
      shown: entry.shown,
      shownDescription: escapeTextForAgent(agent, entry.shownDescription),
      cost: entry.cost,
    })),
    blocked: entries.flatMap(({ skillId, name }) => {
      const denyRule = blocked.get(skillId)
      if (!denyRule) return []
      const { rule, file } = denyRule
      return { name, path: getSkillPath(skillId), rule, file, message: t(createBlockedMessage(agent, denyRule)) }
    }),
    leftOut: omitted.map((skill) => ({
      name: skill.name,
      path: getSkillPath(skill.skillId),
      reason: skill.reason,
      cause: 'loadResult' in skill ? skill.loadResult.cause : 'problem' in skill ? skill.problem : undefined,
      message: t(createOmissionMessage(agent, skill, skill.reason === 'shadowed' ? getSkillPath(skill.by) : undefined)),
    })),
  }
}
