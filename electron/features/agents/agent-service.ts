import fs from 'node:fs'
import { getAgentSettings, type AgentSetup } from '../../../shared/agents/agent.ts'
import { isOverBudget, type OmittedSkill, type Listing } from '../../../shared/agents/listing.ts'
import { createBudgetMessage, createEvidenceMessage, createListingSummary } from '../../../shared/agents/messages.ts'
import { getActivation, formatListing } from '../../../shared/agents/presentation.ts'
import { getAgentEvidence } from '../../../shared/agents/traits.ts'
import type { ChangePreview } from '../../../shared/changes/change.ts'
import type { AgentDirectoryView, AgentScope, AgentSummary, AgentView } from '../../../shared/ipc/agents.ts'
import type { RequestInput, RequestOutput } from '../../../shared/ipc/contract.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import { estimateSkillTokenCost } from '../../../shared/skill/token-cost.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import type { Library } from '../../library/library.ts'
import type { LibraryState } from '../../library/state.ts'
import { toDisplayPath, computeSkillId } from '../../platform/paths.ts'
import { computeBudgetBar } from './budget-bar.ts'
import { getDisplayedAgents, getMisreadIdLookup, resolveAgentListing } from './listings.ts'
import { filterAndLimitRows, createOmittedRows, createListedRows } from './rows.ts'
import { computeAgentSkillStatuses } from './skill-status.ts'

/** A skill in a dot directory or nested in another skill is usually an intentional backup or example, not a failure. */
const isLoadFailure = (skill: OmittedSkill) =>
  ['cannot-load', 'plugin-entry', 'no-invoker'].includes(skill.reason) ||
  (skill.reason === 'out-of-reach' && !['dot-folder', 'inside-skill'].includes(skill.problem))

function createAgentSummary({ id, name }: AgentSetup, listing: Listing, state: LibraryState): AgentSummary {
  const { entries, omitted, namesOnly } = listing
  const failedCount = omitted.filter(isLoadFailure).length
  return {
    id,
    name,
    listedCount: entries.length,
    failedCount,
    misreadCount: getMisreadIdLookup(state)(listing).size,
    isOverBudget: isOverBudget(listing),
    namesOnly,
  }
}

function getListingTone(listing: Listing, misreadCount: number): AgentView['tone'] {
  if (isOverBudget(listing) || misreadCount > 0) return 'warning'
  return listing.entries.length > 0 && listing.entries.every(({ shown }) => shown === 'full') ? 'success' : 'info'
}

function listAgentDirectories({ state, host }: Library, agent: AgentSetup, project?: string): AgentDirectoryView[] {
  const locationsByRoot = Map.groupBy(
    state.skills.flatMap((skill) => skill.locations),
    ({ root }) => root.path,
  )
  const roots = agent.roots.filter((root) => (root.project ?? project) === project)
  return [...new Map(roots.map((root) => [root.path, root])).values()]
    .map(({ path, kind, plugin }) => ({
      id: computeSkillId(path),
      location: toDisplayPath(host.home, path),
      kind,
      plugin,
      exists: fs.existsSync(path),
      skillCount: locationsByRoot.get(path)?.length ?? 0,
    }))
    .filter(({ kind, exists }) => exists || kind === 'user' || kind === 'project')
}

/** Describes what each agent lists to its model, and which skills it omits. */
export class AgentService {
  private readonly library: Library
  private readonly pendingChanges: PendingChangeStore

  constructor(library: Library, pendingChanges: PendingChangeStore) {
    this.library = library
    this.pendingChanges = pendingChanges
  }

  listAgents({ projectId }: RequestInput<'listAgents'>): AgentSummary[] {
    const { state } = this.library
    return getDisplayedAgents(state).map((agent) => {
      const scope = { agentId: agent.id, projectId }
      return createAgentSummary(agent, resolveAgentListing(state, scope).listing, state)
    })
  }

  getAgentView(scope: AgentScope): AgentView {
    const { library } = this
    const { agent, listing } = resolveAgentListing(library.state, scope)
    const misreadIds = getMisreadIdLookup(library.state)(listing)
    const settings = getAgentSettings(agent, listing.project)
    return {
      id: agent.id,
      name: agent.name,
      isPreview: !agent.installed,
      evidence: getAgentEvidence(agent.id, agent.installedVersion),
      evidenceText: createEvidenceMessage(agent),
      summary: createListingSummary(listing, misreadIds.size),
      tone: getListingTone(listing, misreadIds.size),
      budget: listing.budget,
      budgetText: createBudgetMessage(listing),
      model: settings.model && settings.modelSource ? { id: settings.model, source: settings.modelSource } : undefined,
      namesOnly: listing.namesOnly,
      isOverBudget: isOverBudget(listing),
      bar: computeBudgetBar(listing),
      listedCount: listing.entries.length,
      omittedCount: createOmittedRows(library, agent, listing).length,
      hasBuiltInText: listing.rows.some(({ kind }) => kind === 'built-in'),
      directories: listAgentDirectories(library, agent, listing.project),
      unreadableFiles: (settings.unreadableFiles ?? []).map((file) => toDisplayPath(library.host.home, file)),
      activation: getActivation(agent.id),
    }
  }

  getListedSkills({ search, count, ...scope }: RequestInput<'getListedSkills'>) {
    const { state } = this.library
    const { agent, listing } = resolveAgentListing(state, scope)
    return filterAndLimitRows(
      createListedRows(agent, listing, getMisreadIdLookup(state)(listing), this.library.host.home),
      search,
      count,
    )
  }

  getOmittedSkills({ search, count, ...scope }: RequestInput<'getOmittedSkills'>) {
    const { agent, listing } = resolveAgentListing(this.library.state, scope)
    return filterAndLimitRows(createOmittedRows(this.library, agent, listing), search, count)
  }

  getListingText(scope: AgentScope): string {
    return formatListing(resolveAgentListing(this.library.state, scope).listing)
  }

  /** Returns the status of one skill in each agent, and its size. */
  getSkillOverview(skillId: SkillId): Omit<RequestOutput<'getSkillOverview'>, 'findings' | 'dismissedErrors'> {
    const { state, host } = this.library
    const skill = this.library.getSkill(skillId)
    const agentStatuses = computeAgentSkillStatuses(skill, state, host.home)
    return {
      agentStatuses,
      agentsWithoutAccess: state.agents
        .filter(({ id }) => !agentStatuses.some(({ agentId }) => agentId === id))
        .map(({ name }) => name),
      links: [...new Set(skill.locations.map(({ path }) => path))]
        .filter((path) => path !== skill.path)
        .map((path) => toDisplayPath(host.home, path)),
      fileCount: skill.files.length,
      tokens: estimateSkillTokenCost(skill),
    }
  }

  async previewCodexDescriptions(agentId = 'codex'): Promise<ChangePreview> {
    const { createShowDescriptionsChange } = await import('./show-descriptions.ts')
    const { agent } = resolveAgentListing(this.library.state, { agentId })
    return this.pendingChanges.previewChange(createShowDescriptionsChange(agent))
  }

  findRootPath(directoryId: string): string | undefined {
    return this.library.state.roots.find(({ path }) => computeSkillId(path) === directoryId)?.path
  }
}
