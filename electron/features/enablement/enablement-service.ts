import path from 'node:path'
import type { AgentSetup } from '../../../shared/agents/agent.ts'
import type { ChangePreview, ChangeStep } from '../../../shared/changes/change.ts'
import { formatTruncatedList } from '../../../shared/checks/excerpt.ts'
import type { RequestInput } from '../../../shared/ipc/contract.ts'
import type { GridView, PluginView } from '../../../shared/ipc/enablement.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { type CellState, isCellEnabled } from '../../../shared/enablement/cell.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { type SkillId, isReadOnly, type Skill } from '../../../shared/skill/skill.ts'
import { computeSkillId, getPathAndAncestors } from '../../platform/paths.ts'
import {
  EnablementPlanner,
  formatSkillNameOrCount,
  createEnablementTitle,
  type EnablementPlan,
} from './enablement-planner.ts'
import { createBudgetWarnings } from './budget-warnings.ts'
import { getCellState, findTrackedCopy, getEnablementState } from './cells.ts'
import { createCopySyncSteps, proposeCopyRecords, getTrackedCopies } from './copies.ts'
import type { Library } from '../../library/library.ts'
import type { EventBus } from '../../platform/events.ts'
import { resolveProjectId } from '../../library/destinations.ts'
import { createEventHooks, type PendingChangeStore, type PlannedChange } from '../../changes/pending-changes.ts'
import { createPluginSwitchChange, getPluginName, listPluginSwitches, requirePluginSwitch } from './plugin-switch.ts'
import type { SharingStore } from './sharing-store.ts'

export interface EnablementDependencies {
  readonly library: Library
  readonly sharingStore: SharingStore
  readonly pendingChanges: PendingChangeStore
  readonly events: EventBus
}

/** Enables, disables, links, moves and deletes skills. */
export class EnablementService {
  private readonly library: Library
  private readonly sharingStore: SharingStore
  private readonly pendingChanges: PendingChangeStore
  private readonly events: EventBus

  constructor({ library, sharingStore, pendingChanges, events }: EnablementDependencies) {
    this.library = library
    this.sharingStore = sharingStore
    this.pendingChanges = pendingChanges
    this.events = events
  }

  getEnablementGrid(): GridView {
    const { state } = this.library
    const copies = getTrackedCopies(state, this.sharingStore)
    const copiesShownInCells = new Set(
      [...copies.values()].flatMap((skillCopies) =>
        state.agents.map((agent) => findTrackedCopy(state, skillCopies, agent)?.copy),
      ),
    )
    // Most rows are identical, and structured cloning serializes a shared array only once.
    const rowsByKey = new Map<string, CellState[]>()
    const cells: Record<SkillId, CellState[]> = {}
    for (const skill of state.skills.filter((candidate) => !copiesShownInCells.has(candidate))) {
      const skillCopies = copies.get(skill)
      const row = state.agents.map((agent) => getCellState(state, skill, agent, skillCopies))
      const rowKey = row.join()
      if (!rowsByKey.has(rowKey)) rowsByKey.set(rowKey, row)
      cells[skill.id] = rowsByKey.get(rowKey) ?? row
    }
    return { agents: state.agents.map(({ id, name }) => ({ id, name })), cells }
  }

  planEnablement({ skillIds, agentIds, on, only, projectId }: RequestInput<'previewEnablement'>): EnablementPlan {
    const { state } = this.library
    const skills = this.getSkillsByIds(skillIds)
    const agents = agentIds.map((id) => this.requireAgent(id))
    const planner = new EnablementPlanner(state, this.sharingStore, resolveProjectId(state, projectId))
    for (const agent of agents) for (const skill of skills) planner.setSkillEnabled(skill, agent, on)
    if (!only) return planner.buildPlan(createEnablementTitle(skills, agents, on))

    const copies = getTrackedCopies(state, this.sharingStore)
    const selectedSkills = new Set(
      skills.flatMap((skill) => [skill, ...(copies.get(skill)?.map(({ copy }) => copy) ?? [])]),
    )
    // Most agents disable skills by name, so a skill with the same name as a selected one must stay enabled.
    const selectedNames = new Set(skills.map((skill) => getSkillDocument(skill).name))
    const otherSkills = state.skills.filter(
      (skill) => !selectedSkills.has(skill) && !selectedNames.has(getSkillDocument(skill).name),
    )
    for (const agent of agents) {
      for (const skill of otherSkills)
        if (isCellEnabled(getEnablementState(state, skill, agent))) planner.setSkillEnabled(skill, agent, false)
    }
    const values = { name: formatSkillNameOrCount(skills), agents: agents.map(({ name }) => name) }
    return planner.buildPlan(createMessage('sharing.title.only', values))
  }

  previewEnablement(request: RequestInput<'previewEnablement'>): ChangePreview {
    return this.previewPlan(this.planEnablement(request))
  }

  listPlugins(): PluginView[] {
    return listPluginSwitches(this.library.state).map(({ agent, plugin, isEnabled }) => ({
      agentId: agent.id,
      key: plugin.key,
      name: getPluginName(plugin),
      isEnabled,
    }))
  }

  previewPluginSwitch({ agentId, key, on }: RequestInput<'previewPluginSwitch'>): ChangePreview {
    const { agent, plugin } = requirePluginSwitch(listPluginSwitches(this.library.state), agentId, key)
    return this.pendingChanges.previewChange(createPluginSwitchChange(agent, plugin, on))
  }

  previewCopyUpdate({ skillId, agentId }: RequestInput<'previewCopyUpdate'>): ChangePreview {
    const { state } = this.library
    const [original, agent] = [this.library.getSkill(skillId), this.requireAgent(agentId)]
    const trackedCopy = findTrackedCopy(state, getTrackedCopies(state, this.sharingStore).get(original), agent)
    if (!trackedCopy) throw new UserFacingError('error.skillGone')
    const title = createMessage('sharing.title.updateCopy', {
      name: getSkillDocument(original).name,
      agent: agent.name,
    })
    const warnings = trackedCopy.drift === 'edited' ? [createMessage('sharing.caution.copyEdited')] : []
    const records = proposeCopyRecords(this.sharingStore, [{ original, path: trackedCopy.copy.path }])
    return this.pendingChanges.previewChange(
      { reason: 'edit', title, steps: createCopySyncSteps(trackedCopy), records, warnings },
      createEventHooks(() => this.events.emit('labelsChanged', null)),
    )
  }

  previewMove({ skillIds, projectId }: RequestInput<'previewMove'>): ChangePreview {
    const { state } = this.library
    const project = resolveProjectId(state, projectId)
    const skills = this.getSkillsByIds(skillIds)
    const planner = new EnablementPlanner(state, this.sharingStore)
    for (const skill of skills) planner.moveSkill(skill, project)
    const name = formatSkillNameOrCount(skills)
    const title = project
      ? createMessage('sharing.title.toProject', { name, project: path.basename(project) })
      : createMessage('sharing.title.toUser', { name })
    return this.previewPlan(planner.buildPlan(title))
  }

  previewBulkDelete({ skillIds }: RequestInput<'previewBulkDelete'>): ChangePreview {
    const skills = this.getSkillsByIds(skillIds)
    const readOnlyNames = skills.filter(isReadOnly).map((skill) => getSkillDocument(skill).name)
    const writableSkills = skills.filter((skill) => !isReadOnly(skill))
    const readOnlyError = new UserFacingError('sharing.managed', { name: formatTruncatedList(readOnlyNames) })
    if (writableSkills.length === 0) throw readOnlyError
    const directories = new Set(writableSkills.map((skill) => skill.path))
    const isOutermost = (skill: Skill) =>
      !getPathAndAncestors(path.dirname(skill.path)).some((ancestor) => directories.has(ancestor))
    return this.pendingChanges.previewChange({
      reason: 'delete',
      title: createMessage('editor.change.delete', { name: formatSkillNameOrCount(writableSkills) }),
      steps: writableSkills
        .filter(isOutermost)
        .map((skill): ChangeStep => ({ kind: 'trash-folder', directory: skill.path })),
      warnings:
        readOnlyNames.length > 0 ? [createMessage('sharing.caution.skips', { reason: readOnlyError.reason })] : [],
    })
  }

  createChange({ change, copies, moves }: EnablementPlan): PlannedChange {
    const hooks = createEventHooks((isUndone) => {
      // Emitting `labelsChanged` when no record changed would make the renderer request the whole grid twice.
      if (copies.length > 0) this.events.emit('labelsChanged', null)
      for (const move of moves) {
        const [from, to] = isUndone ? [move.to, move.from] : [move.from, move.to]
        this.events.emit('skillMoved', { from: computeSkillId(from), to: computeSkillId(to) })
      }
    })
    return { change: { ...change, records: proposeCopyRecords(this.sharingStore, copies) }, hooks }
  }

  private previewPlan(plan: EnablementPlan): ChangePreview {
    const { change, hooks } = this.createChange(plan)
    // A warning forces a review, which would make every single switch of a full agent take two clicks.
    const budgetWarnings =
      plan.plannedSkills.filter(({ before }) => before).length > 1
        ? createBudgetWarnings(this.library.state, plan.plannedSkills)
        : []
    return this.pendingChanges.previewChange(
      { ...change, warnings: [...budgetWarnings, ...(change.warnings ?? [])] },
      hooks,
    )
  }

  private getSkillsByIds(ids: readonly SkillId[]): Skill[] {
    return [...new Set(ids)].map((id) => this.library.getSkill(id))
  }

  private requireAgent(agentId: string): AgentSetup {
    const agent = this.library.state.agents.find(({ id }) => id === agentId)
    if (!agent) throw new UserFacingError('agents.gone')
    return agent
  }
}
