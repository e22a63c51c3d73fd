import fs from 'node:fs'
import path from 'node:path'
import type { AgentId } from '../../../shared/agents/agent.ts'
import { getAgentName } from '../../../shared/agents/catalog.ts'
import { computeListing, type Listing } from '../../../shared/agents/listing.ts'
import type { ChangeStep } from '../../../shared/changes/change.ts'
import { haveSameFiles } from '../../../shared/checks/library/skill-groups.ts'
import type { RemovalPreview } from '../../../shared/ipc/overlaps.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { isReadOnly, type SkillLocation, type Skill } from '../../../shared/skill/skill.ts'
import { toDisplayPath } from '../../platform/paths.ts'
import type { LibraryState } from '../../library/state.ts'
import { resolveParentSymlinks } from '../../platform/real-path.ts'
import { findAgentsListingSkills, listLoadableSkillIds } from '../../library/skill-groups.ts'
import type { Library } from '../../library/library.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import type { EnablementService } from '../enablement/enablement-service.ts'
import { listAccountCopies } from '../../library/account-copies.ts'
import { canLinkInto } from '../../library/added-homes.ts'

const createInfoEffect = (text: Message) => ({ isWarning: false, text })
const createWarningEffect = (text: Message) => ({ isWarning: true, text })
const getUniqueAgentNames = (agents: Iterable<AgentId>) => [...new Set(agents)].map(getAgentName)

/** Previews disabling `skill` for the agents that load it together with one of `competitors`. */
export function previewDisableOverlappingSkill(
  state: LibraryState,
  enablement: EnablementService,
  skill: Skill,
  competitors: readonly Skill[],
): RemovalPreview {
  const { name } = getSkillDocument(skill)
  const affectedAgents = new Set(
    competitors.flatMap((competitor) => findAgentsListingSkills(state, [skill, competitor])),
  )
  if (affectedAgents.size === 0) return { effects: [createWarningEffect(createMessage('settle.off.noAgent'))] }
  // Most agents disable skills by name, so a competitor with the same name would be disabled too.
  if (competitors.some((competitor) => getSkillDocument(competitor).name === name))
    return { effects: [createWarningEffect(createMessage('settle.off.twin'))] }

  try {
    const { warnings = [], ...preview } = enablement.previewEnablement({
      skillIds: [skill.id],
      agentIds: [...affectedAgents],
      on: false,
    })
    const unaffectedAgentNames = getUniqueAgentNames(
      findAgentsListingSkills(state, [skill]).filter((agent) => !affectedAgents.has(agent)),
    )
    // The warnings name agents that are skipped or also affected, so the definite effect message is omitted when there
    // are any.
    const effects =
      warnings.length > 0
        ? [
            createInfoEffect(createMessage('settle.off.meets', { agents: getUniqueAgentNames(affectedAgents) })),
            ...warnings.map(createWarningEffect),
          ]
        : [
            createInfoEffect(createMessage('settle.off.effect', { name, agents: getUniqueAgentNames(affectedAgents) })),
            ...(unaffectedAgentNames.length > 0
              ? [createInfoEffect(createMessage('settle.off.staysOn', { agents: unaffectedAgentNames }))]
              : []),
          ]
    return { preview, effects }
  } catch (error) {
    if (error instanceof UserFacingError) return { effects: [createWarningEffect(error.reason)] }
    throw error
  }
}

const isListed = ({ entries }: Listing, skill: Skill) => entries.some(({ skillId }) => skillId === skill.id)

/** Returns the listings that can load `removedSkill` and could not load `retainedSkill` after its removal. */
function findListingsLosingSkill(
  state: LibraryState,
  retainedSkill: Skill,
  removedSkill: Skill,
  acceptsManualOnly: boolean,
) {
  const remainingSkills = state.skills
    .filter((skill) => skill !== removedSkill)
    .map((skill) => (skill.id === retainedSkill.id ? retainedSkill : skill))
  return state.listings
    .filter((listing) => listLoadableSkillIds(listing).includes(removedSkill.id))
    .filter((listing) => {
      const setup = state.agents.find(({ id }) => id === listing.agent)
      if (!setup) return true
      const options = { project: listing.project, files: state.checkContext.files }
      const updatedListing = computeListing(setup, remainingSkills, options)
      return !acceptsManualOnly && isListed(listing, removedSkill)
        ? !isListed(updatedListing, retainedSkill)
        : !listLoadableSkillIds(updatedListing).includes(retainedSkill.id)
    })
}

/**
 * Returns a link to `retainedSkill` that replaces `skillLocation`, using the retained skill's directory name if that
 * path is unused.
 */
function createReplacementLink(skillLocation: SkillLocation, retainedSkill: Skill): SkillLocation {
  const siblingPath = path.join(path.dirname(skillLocation.path), retainedSkill.directoryName)
  const linkPath = fs.lstatSync(siblingPath, { throwIfNoEntry: false }) ? skillLocation.path : siblingPath
  return {
    ...skillLocation,
    path: linkPath,
    segments: [...skillLocation.segments.slice(0, -1), path.basename(linkPath)],
    isLink: true,
  }
}

const haveSameContent = ({ checkContext }: LibraryState, a: Skill, b: Skill) =>
  getSkillDocument(a).body === getSkillDocument(b).body && haveSameFiles(a, b, checkContext.files)

/**
 * Returns the steps that trash `removedSkill`, and link `retainedSkill` for the agents that had only the former. With
 * `acceptsManualOnly`, a manual-only `retainedSkill` counts as a replacement for an automatic `removedSkill`.
 */
export function planSkillReplacement(
  state: LibraryState,
  retainedSkill: Skill,
  removedSkill: Skill,
  { acceptsManualOnly = false } = {},
) {
  const affectedListings = findListingsLosingSkill(state, retainedSkill, removedSkill, acceptsManualOnly)
  // A plugin's directory changes with each update, which would leave the link dangling.
  const canLink = !isReadOnly(retainedSkill) && !retainedSkill.isStandaloneFile && !removedSkill.isStandaloneFile
  const links = removedSkill.locations
    .filter(({ root, segments }) => {
      const isNeeded = affectedListings.some(({ agent }) => root.readers.includes(agent))
      return (
        canLink &&
        isNeeded &&
        canLinkInto(state.roots, root, retainedSkill.path) &&
        segments.length > 0 &&
        !retainedSkill.locations.some((skillLocation) => skillLocation.root.path === root.path)
      )
    })
    .map((skillLocation) => createReplacementLink(skillLocation, retainedSkill))
  const agentsLosingSkill = findListingsLosingSkill(
    state,
    { ...retainedSkill, locations: [...retainedSkill.locations, ...links] },
    removedSkill,
    acceptsManualOnly,
  ).map(({ agent }) => agent)
  const linkedAgents = affectedListings.map(({ agent }) => agent).filter((agent) => !agentsLosingSkill.includes(agent))
  const linkPaths = new Set(linkedAgents.length > 0 ? links.map((link) => resolveParentSymlinks(link.path)) : [])
  const steps: ChangeStep[] = [
    { kind: 'trash-folder', directory: removedSkill.path },
    ...[...linkPaths].map((link): ChangeStep => ({ kind: 'create-link', path: link, directory: retainedSkill.path })),
  ]
  return { steps, linkedAgents, agentsLosingSkill }
}

/**
 * Previews moving `removedSkill` to the trash. An agent that had only that copy gets a link to `retainedSkill`, or else
 * is named in a warning.
 */
export function previewRemoveDuplicate(
  library: Library,
  pendingChanges: PendingChangeStore,
  retainedSkill: Skill,
  removedSkill: Skill,
): RemovalPreview {
  const { state } = library
  const location = toDisplayPath(library.host.home, removedSkill.path)
  if (isReadOnly(removedSkill))
    return { effects: [createWarningEffect(createMessage('settle.keep.readOnly', { location }))] }

  const { steps, linkedAgents, agentsLosingSkill } = planSkillReplacement(state, retainedSkill, removedSkill)
  const title = createMessage('settle.keep.title', { name: getSkillDocument(retainedSkill).name })
  return {
    preview: pendingChanges.previewChange({ reason: 'delete', title, steps }),
    effects: [
      createInfoEffect(createMessage('settle.keep.trashes', { location })),
      ...listAccountCopies(state, removedSkill)
        .slice(0, 1)
        .map(() => createWarningEffect(createMessage('chat.caution.remove', { app: 'Claude' }))),
      ...(linkedAgents.length > 0
        ? [createInfoEffect(createMessage('settle.keep.linked', { agents: getUniqueAgentNames(linkedAgents) }))]
        : []),
      ...(agentsLosingSkill.length > 0
        ? [createWarningEffect(createMessage('settle.keep.loses', { agents: getUniqueAgentNames(agentsLosingSkill) }))]
        : []),
      ...(haveSameContent(state, retainedSkill, removedSkill)
        ? []
        : [createWarningEffect(createMessage('settle.keep.differ'))]),
    ],
  }
}
