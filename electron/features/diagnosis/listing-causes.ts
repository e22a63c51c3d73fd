import path from 'node:path'
import type { AgentSetup } from '../../../shared/agents/agent.ts'
import { getAgentSettings } from '../../../shared/agents/agent.ts'
import type { Listing } from '../../../shared/agents/listing.ts'
import { isSkillMisread } from '../../../shared/agents/misread.ts'
import { classifyOmission, createHiddenFinding } from '../../../shared/diagnosis/causes.ts'
import type { CauseFinding } from '../../../shared/diagnosis/diagnosis.ts'
import { createMessage } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { isReadOnly, type Skill } from '../../../shared/skill/skill.ts'
import type { Library } from '../../library/library.ts'
import { toDisplayPath } from '../../platform/paths.ts'
import { explainBlockedSkill, explainSkillOmission } from '../agents/skill-status.ts'
import { findDisabledByMoveLocations } from '../enablement/skill-locations.ts'
import { createPluginFinding, findDisabledPlugin } from './disabled-plugins.ts'
import { getPluginName } from '../enablement/plugin-switch.ts'

export interface DiagnosisTarget {
  readonly agent: AgentSetup
  readonly listing: Listing
  readonly skill: Skill
}

export const findListedEntry = (listing: Listing, skill: Skill) =>
  listing.entries.find(({ skillId }) => skillId === skill.id)
export const findOmittedEntry = (listing: Listing, skill: Skill) =>
  listing.omitted.find(({ skillId }) => skillId === skill.id)

/** Of skills with one name, returns the one that the agent comes closest to offering. The first wins a tie. */
export function selectClosestSkill(listing: Listing, skills: readonly Skill[]): Skill | undefined {
  function getDistance(skill: Skill): number {
    if (findListedEntry(listing, skill)) return 0
    if (findOmittedEntry(listing, skill)) return 1
    return skill.locations.some(({ root }) => root.kind === 'parked' || root.readers.includes(listing.agent)) ? 2 : 3
  }
  return skills.toSorted((a, b) => getDistance(a) - getDistance(b))[0]
}

/** Explains a skill that the listing neither contains nor omits. */
function explainAbsence({ state, host }: Library, { agent, listing, skill }: DiagnosisTarget): CauseFinding {
  const values = { agent: agent.name, name: getSkillDocument(skill).name }
  const isInScope = ({ project }: { project?: string }) => (project ?? listing.project) === listing.project
  const disabledLocation = findDisabledByMoveLocations(state, skill, agent.id).find(({ root }) => isInScope(root))
  if (disabledLocation) {
    const message = createMessage('sharing.parked', { folder: toDisplayPath(host.home, disabledLocation.root.path) })
    return { cause: 'disabled', evidence: 'files', message, cure: 'enable' }
  }
  const roots = agent.roots.filter((root) => skill.locations.some((location) => location.root.path === root.path))
  const disabledPlugin = findDisabledPlugin(agent, listing.project, skill)
  const plugin = disabledPlugin ? getPluginName(disabledPlugin) : roots.find(isInScope)?.plugin
  if (plugin) return createPluginFinding(plugin)
  const project = roots[0]?.project
  const message = project
    ? createMessage('diagnosis.otherProject', { ...values, project: path.basename(project) })
    : createMessage('diagnosis.notInstalled', values)
  return { cause: 'not-installed', evidence: 'files', message, cure: project ? 'move' : 'install' }
}

/** Returns why the model receives none of the skill's description now, if that is so. */
export function findListingCause(library: Library, target: DiagnosisTarget): CauseFinding | undefined {
  const { agent, listing, skill } = target
  const entry = findListedEntry(listing, skill)
  const blockedMessage = explainBlockedSkill(listing, skill.id, library.host.home)
  if (entry && blockedMessage) return { cause: 'disabled', evidence: 'files', message: blockedMessage, cure: 'enable' }
  if (entry && isSkillMisread(agent.id, skill)) {
    const message = createMessage('diagnosis.misread', { agent: agent.name, text: entry.description.slice(0, 60) })
    return { cause: 'description-hidden', evidence: 'files', message, cure: isReadOnly(skill) ? 'copy-skill' : 'fix' }
  }
  if (entry) return entry.shown === 'name-only' ? createHiddenFinding(agent.id, entry, listing.namesOnly) : undefined
  const omittedSkill = findOmittedEntry(listing, skill)
  // A disabled plugin has no switch for one skill.
  const { pluginDisabledBy = {} } = getAgentSettings(agent, listing.project)
  if (!omittedSkill || skill.locations.some(({ root }) => root.path in pluginDisabledBy))
    return explainAbsence(library, target)
  const { cause, cure } = classifyOmission(omittedSkill)
  const isEdit = omittedSkill.reason !== 'plugin-entry' && ['fix', 'rename', 'edit-skill'].includes(cure)
  const message = explainSkillOmission(agent, omittedSkill, library.state, library.host.home)
  return { cause, evidence: 'files', message, cure: isEdit && isReadOnly(skill) ? 'copy-skill' : cure }
}
