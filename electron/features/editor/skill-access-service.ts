import path from 'node:path'
import type { AgentId } from '../../../shared/agents/agent.ts'
import { getAgentName } from '../../../shared/agents/catalog.ts'
import type { ChangePreview, ChangeStep } from '../../../shared/changes/change.ts'
import type { RequestInput } from '../../../shared/ipc/contract.ts'
import type { AgentAccess } from '../../../shared/ipc/editor.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { getSkillReaders, type Skill } from '../../../shared/skill/skill.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import type { Library } from '../../library/library.ts'
import { computePlacement } from '../../library/placement.ts'
import { toDisplayPath } from '../../platform/paths.ts'
import { resolveParentSymlinks } from '../../platform/real-path.ts'
import type { EnablementService } from '../enablement/enablement-service.ts'
import { getSkillProject } from '../enablement/skill-locations.ts'

/** Grants or revokes the access of one agent to a skill, or deletes the skill for all of them. */
export class SkillAccessService {
  private readonly library: Library
  private readonly pendingChanges: PendingChangeStore
  private readonly enablementService: EnablementService

  constructor(library: Library, pendingChanges: PendingChangeStore, enablementService: EnablementService) {
    this.library = library
    this.pendingChanges = pendingChanges
    this.enablementService = enablementService
  }

  previewDelete({ skillId }: RequestInput<'previewSkillDelete'>): ChangePreview {
    const skill = this.library.getSkill(skillId)
    const title = createMessage('editor.change.delete', { name: getSkillDocument(skill).name })
    return this.pendingChanges.previewChange({
      reason: 'delete',
      title,
      steps: [{ kind: 'trash-folder', directory: skill.path }],
    })
  }

  listAgentAccess({ skillId }: RequestInput<'listAgentAccess'>): AgentAccess[] {
    const skill = this.library.getSkill(skillId)
    return this.library.state.agents.flatMap(({ id }) => this.computeAgentAccess(skill, id)?.access ?? [])
  }

  previewAgentAccess({ skillId, agentId, hasAccess }: RequestInput<'previewAgentAccess'>): ChangePreview {
    const skill = this.library.getSkill(skillId)
    const { access, steps = [] } = this.computeAgentAccess(skill, agentId) ?? {}
    if (access?.accessKind !== (hasAccess ? 'none' : 'link')) {
      throw new UserFacingError(hasAccess ? 'editor.access.cannotAdd' : 'editor.access.noLink', {
        agent: getAgentName(agentId),
      })
    }
    if (hasAccess) {
      return this.enablementService.previewEnablement({
        skillIds: [skillId],
        agentIds: [agentId],
        on: true,
      })
    }
    const values = { name: getSkillDocument(skill).name, agents: [agentId, ...access.coupledAgents].map(getAgentName) }
    const title = createMessage('editor.change.removeFrom', values)
    return this.pendingChanges.previewChange({ reason: 'switch', title, steps })
  }

  /**
   * Returns how `agentId` accesses `skill`, and the steps that would revoke that access. Only symlinks are ever removed.
   */
  private computeAgentAccess(skill: Skill, agentId: AgentId): { access: AgentAccess; steps: ChangeStep[] } | undefined {
    const locations = skill.locations.filter(({ root }) => root.readers.includes(agentId))
    const createAccess = (
      accessKind: AgentAccess['accessKind'],
      location: string,
      affectedAgents: readonly AgentId[],
    ): AgentAccess => ({
      agentId,
      accessKind,
      location: toDisplayPath(this.library.host.home, location),
      coupledAgents: affectedAgents.filter((otherAgent) => otherAgent !== agentId),
    })
    // Under a symlinked skills directory the entry is the skill itself, although that path is not its real path.
    const directLocation = locations.find(({ isLink, segments }) => !isLink || segments.length === 0)
    if (directLocation) return { access: createAccess('own', directLocation.path, []), steps: [] }

    if (locations[0]) {
      const links = new Set(locations.map((location) => resolveParentSymlinks(location.path)))
      const remainingReaders = getSkillReaders({
        ...skill,
        locations: skill.locations.filter((location) => !links.has(resolveParentSymlinks(location.path))),
      })
      const removedReaders = getSkillReaders(skill).filter((reader) => !remainingReaders.includes(reader))
      const steps = [...links].map((link): ChangeStep => ({ kind: 'remove-link', path: link }))
      return { access: createAccess('link', locations[0].path, removedReaders), steps }
    }

    const project = getSkillProject(skill)
    const { targets, additionalAgents } = computePlacement(
      this.library.state,
      { agents: [agentId], project },
      getSkillReaders(skill),
    )
    if (!targets[0] || skill.source.kind !== 'file') return undefined
    return {
      access: createAccess('none', path.join(targets[0].root.path, skill.directoryName), additionalAgents),
      steps: [],
    }
  }
}
