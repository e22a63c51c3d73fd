import path from 'node:path'
import type { AgentId } from '../../../shared/agents/agent.ts'
import { isOverBudget, type Listing } from '../../../shared/agents/listing.ts'
import { findAgentModel, listAgentModels } from '../../../shared/agents/models.ts'
import { computeFitPlan, type FitPlan } from '../../../shared/fit/plan.ts'
import { summarizeFitPlan, type FitSummary } from '../../../shared/fit/steps.ts'
import type { AgentScope } from '../../../shared/ipc/agents.ts'
import type { FitPreview, FitRequest, FitSkillView } from '../../../shared/ipc/fit.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import { createReversibleHooks, type PendingChangeStore, type PlannedChange } from '../../changes/pending-changes.ts'
import { computeDirectoryId } from '../../library/directory-id.ts'
import type { Library } from '../../library/library.ts'
import { resolveAgentListing } from '../agents/listings.ts'
import { explainSkillOmission } from '../agents/skill-status.ts'
import type { AgentPreferencesStore } from './agent-preferences-store.ts'
import { createFitSettingsSteps } from './settings-edits.ts'

/** Returns the skills that compete for the budget, including those whose name did not fit. */
const listBudgetedSkills = ({ entries, omitted }: Listing) => [
  ...entries,
  ...omitted.flatMap((skill) => (skill.reason === 'no-room' ? { ...skill, shown: 'omitted' as const } : [])),
]

const createEmptyPlan = ({ before, unmetIds }: FitPlan): FitPlan => ({
  before,
  after: before,
  enablesDescriptions: false,
  restoredSkills: [],
  nameOnlySkills: [],
  disabledSkills: [],
  unmetIds,
})

const canEditFile = (file: string) => path.basename(file) !== 'managed-settings.json'

export interface PlannedFit extends PlannedChange {
  readonly plan: FitPlan
  readonly summary: FitSummary
}

/** Plans the settings with which an agent lists the pinned skills with their full descriptions. */
export class FitService {
  private readonly library: Library
  private readonly pendingChanges: PendingChangeStore
  private readonly preferences: AgentPreferencesStore

  constructor(library: Library, pendingChanges: PendingChangeStore, preferences: AgentPreferencesStore) {
    this.library = library
    this.pendingChanges = pendingChanges
    this.preferences = preferences
  }

  /** Stores the model for every listing of the agent. Without `modelId`, the detected model applies again. */
  selectModel(agentId: AgentId, modelId: string | undefined): void {
    if (modelId !== undefined && !findAgentModel(agentId, modelId)) {
      const ids = listAgentModels(agentId).map(({ id }) => id)
      throw new UserFacingError(ids.length > 0 ? 'fit.unknownModel' : 'fit.noModels', {
        model: modelId,
        ids: ids.join(', '),
      })
    }
    this.preferences.updatePreferences(agentId, { model: modelId })
    this.library.refresh([])
  }

  /** Returns the scope of the listing that the `listing-full` finding reports. */
  findOverBudgetScope(agentId: AgentId): AgentScope {
    const project = this.library.state.listings.find(
      (listing) => listing.agent === agentId && isOverBudget(listing),
    )?.project
    return { agentId, projectId: project && computeDirectoryId('project', project) }
  }

  listSkills(scope: AgentScope): FitSkillView[] {
    const pinnedNames = new Set(this.preferences.getPinnedNames(scope.agentId))
    return listBudgetedSkills(resolveAgentListing(this.library.state, scope).listing).map(
      ({ skillId, name, shown }) => ({
        skillId,
        name,
        shown,
        isPinned: pinnedNames.has(name),
      }),
    )
  }

  /**
   * Throws if the agent omits a pinned skill for a reason other than its budget. Skills that were pinned earlier lose
   * their description last, unless `unpinnedIds` has them. Without `allowsPartial`, a plan that fails a pinned skill
   * has no steps.
   */
  planFit(
    { pinnedIds, unpinnedIds = [], maxPercent, allowsDisabling, ...scope }: FitRequest,
    { allowsPartial = true } = {},
  ): PlannedFit {
    const { state } = this.library
    const { agent, listing } = resolveAgentListing(state, scope)
    const namesById = new Map(listBudgetedSkills(listing).map(({ skillId, name }) => [skillId, name]))
    const getListedName = (skillId: SkillId) => {
      const name = namesById.get(skillId)
      if (name !== undefined) return name
      const omittedSkill = listing.omitted.find((skill) => skill.skillId === skillId)
      const values = {
        name: omittedSkill?.name ?? getSkillDocument(this.library.getSkill(skillId)).name,
        agent: agent.name,
      }
      if (!omittedSkill) throw new UserFacingError('agents.switch.notItsSkill', values)
      const cause = explainSkillOmission(agent, omittedSkill, state, this.library.host.home)
      throw new UserFacingError('fit.notListed', { ...values, cause })
    }
    const previousNames = this.preferences.getPinnedNames(agent.id)
    const unpinnedNames = new Set(unpinnedIds.map((skillId) => namesById.get(skillId)))
    const pinnedNames = [
      ...new Set([...previousNames.filter((name) => !unpinnedNames.has(name)), ...pinnedIds.map(getListedName)]),
    ]

    const bestPlan = computeFitPlan(agent, state.skills, {
      project: listing.project,
      contextTokens: scope.contextTokens,
      files: state.checkContext.files,
      pinnedIds,
      preferredNames: pinnedNames,
      maxPercent,
      allowsDisabling,
      canEditFile,
    })
    const goal = { hasPins: pinnedIds.length > 0, unmetNames: bestPlan.unmetIds.map(getListedName) }
    const plan = allowsPartial || bestPlan.unmetIds.length === 0 ? bestPlan : createEmptyPlan(bestPlan)
    const { limitations } = summarizeFitPlan(agent, bestPlan, goal)
    const storePins = (pinned: readonly string[]) =>
      this.preferences.updatePreferences(agent.id, { pinned: [...pinned] })
    return {
      plan,
      summary: { ...summarizeFitPlan(agent, plan, goal), limitations },
      change: {
        reason: 'switch',
        title: createMessage('fit.change.title', { agent: agent.name }),
        steps: createFitSettingsSteps(agent, plan, state),
      },
      hooks: createReversibleHooks(
        () => (storePins(pinnedNames), () => storePins(previousNames)),
        () => {},
      ),
    }
  }

  previewFit(request: FitRequest): FitPreview {
    const { summary, change, hooks } = this.planFit(request)
    return { ...summary, preview: this.pendingChanges.previewChange(change, hooks) }
  }
}
