import type { AgentId, AgentSetup } from '../../../shared/agents/agent.ts'
import { getAgentName } from '../../../shared/agents/catalog.ts'
import { CHAT_SERVICE_NAMES, isChatApp } from '../../../shared/agents/chat-apps.ts'
import { isSwitchedByPath } from '../../../shared/agents/switches.ts'
import type { ProposedChange, ChangeStep } from '../../../shared/changes/change.ts'
import { formatTruncatedList } from '../../../shared/checks/excerpt.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { isCellEnabled } from '../../../shared/enablement/cell.ts'
import { isReadOnly, type Root, type Skill } from '../../../shared/skill/skill.ts'
import { createSwitchSteps, type EnablementRequest } from './switch-change.ts'
import { SWITCH_EDITORS } from './switch-edits.ts'
import { listAccountCopies } from '../../library/account-copies.ts'
import { listAgentsWithAccess } from '../../library/placement.ts'
import { toDisplayPath } from '../../platform/paths.ts'
import type { LibraryState } from '../../library/state.ts'
import { findTrackedCopy, getEnablementState } from './cells.ts'
import { getTrackedCopies, type TrackedCopy } from './copies.ts'
import type { SharingStore } from './sharing-store.ts'
import { getSkillProject } from './skill-locations.ts'
import {
  getSkillName,
  planShare,
  isPathOccupied,
  planMove,
  listNewPaths,
  planDisableByMove,
  computeLayoutSteps,
  planEnableByMove,
} from './skill-layout.ts'
import { getAgentKind } from '../../../shared/agent-id.ts'

const MAX_ERRORS_SHOWN = 3

export interface PlannedSkill {
  /** Undefined for a skill that this change creates. */
  readonly before?: Skill
  after: Skill
  /** The source skill, if this change creates a copy. */
  readonly original?: Skill
  /** The requested enabled state for each agent that the user specified. */
  readonly requestedStates: Map<AgentSetup, boolean>
}

export interface EnablementPlan {
  readonly change: ProposedChange
  /** Agents that gain or lose a skill although the user did not specify them. */
  readonly alsoAffects: readonly AgentId[]
  readonly moves: readonly { from: string; to: string }[]
  readonly plannedSkills: readonly PlannedSkill[]
  /** Copies to track after the change is applied. */
  readonly copies: readonly { original: Skill; path: string }[]
}

/** Plugin skills are namespaced by a prefix, and no agent loads a custom directory. */
const canCollide = (root: Root) => !root.plugin && (root.readers.length > 0 || root.kind === 'parked')

const getReachingAgentIds = (skill?: Skill) => (skill ? listAgentsWithAccess(skill, getSkillProject(skill)) : [])

/**
 * Combines enablement requests for any number of skills and agents into one change. All enabling and disabling goes
 * through this class. A request that fails is skipped with a warning. If no steps remain, the first error is thrown.
 */
export class EnablementPlanner {
  private readonly state: LibraryState
  private readonly sharingStore: SharingStore
  private readonly plannedSkills = new Map<Skill, PlannedSkill>()
  /** Keyed by the original skill. */
  private readonly newCopies = new Map<Skill, PlannedSkill[]>()
  private readonly claimedPaths = new Set<string>()
  private readonly errors: UserFacingError[] = []
  private readonly disabledByMoveAgentNames = new Set<string>()
  private readonly disabledChatAppNames = new Set<string>()
  private readonly copies: Map<Skill, TrackedCopy[]>

  private readonly switchWarnings: Message[] = []
  private readonly project?: string

  /** With `project`, that project's settings are edited too where they affect a user-level skill. */
  constructor(state: LibraryState, sharingStore: SharingStore, project?: string) {
    this.project = project
    this.state = state
    this.sharingStore = sharingStore
    this.copies = getTrackedCopies(state, sharingStore)
  }

  /**
   * Enabling performs whichever of these is needed: moves the skill out of the disabled root, shares it with `agent`,
   * and clears the agent's disable setting.
   */
  setSkillEnabled(skill: Skill, agent: AgentSetup, isEnabled: boolean): void {
    const targetSkill = findTrackedCopy(this.state, this.copies.get(skill), agent)?.copy ?? skill
    this.collectError(() =>
      (isEnabled ? this.enableSkill(targetSkill, agent) : this.disableSkill(targetSkill, agent)).requestedStates.set(
        agent,
        isEnabled,
      ),
    )
  }

  moveSkill(skill: Skill, project?: string): void {
    this.collectError(() =>
      this.setPlannedLayout(this.getOrCreatePlannedSkill(skill), planMove(this.state, skill, project)),
    )
  }

  /**
   * Adds a skill whose directory the `initialSteps` of `buildPlan` create. Plans its symlinks and disables it for
   * `disabledAgents`.
   */
  addSkill(skill: Skill, disabledAgents: readonly AgentSetup[]): void {
    this.plannedSkills.set(skill, {
      after: skill,
      requestedStates: new Map(disabledAgents.map((agent) => [agent, false])),
    })
  }

  buildPlan(title: Message, initialSteps: readonly ChangeStep[] = []): EnablementPlan {
    const plannedSkills = [...this.plannedSkills.values()]
    const copies = plannedSkills.flatMap(({ original, after }) => (original ? { original, path: after.path } : []))
    const steps: ChangeStep[] = [
      ...initialSteps,
      ...copies.map(({ original, path }): ChangeStep => ({ kind: 'copy-folder', directory: original.path, to: path })),
      ...plannedSkills.flatMap(({ before, after }) => computeLayoutSteps(before, after)),
      ...this.createSettingsSteps(),
    ]
    if (steps.length === 0 && this.errors[0]) throw this.errors[0]
    const [gains, losses] = [this.listSideEffects(true), this.listSideEffects(false)]
    const hiddenErrorCount = this.errors.length - MAX_ERRORS_SHOWN
    const warnings = [
      ...[...this.disabledByMoveAgentNames].map((agent) => createMessage('sharing.caution.parks', { agent })),
      ...[...this.disabledChatAppNames].map((app) => createMessage('chat.caution.disable', { app })),
      ...this.describeSideEffects(losses, 'sharing.caution.alsoOff'),
      ...this.describeSideEffects(gains, 'sharing.caution.alsoOn'),
      ...this.switchWarnings,
      ...this.listSameNameWarnings(),
      ...this.listNameCollisions(),
      ...(copies.length > 0 ? [createMessage('sharing.caution.copies', { count: copies.length })] : []),
      ...this.errors.slice(0, MAX_ERRORS_SHOWN).map(({ reason }) => createMessage('sharing.caution.skips', { reason })),
      ...(hiddenErrorCount > 0 ? [createMessage('sharing.caution.skipsMore', { count: hiddenErrorCount })] : []),
    ]
    return {
      change: { reason: 'switch', title, steps, warnings },
      alsoAffects: [...new Set([...losses, ...gains].flatMap(({ agents }) => agents))],
      moves: plannedSkills.flatMap(({ before, after }) =>
        before && before.path !== after.path ? { from: before.path, to: after.path } : [],
      ),
      plannedSkills,
      copies,
    }
  }

  private collectError(operation: () => unknown): void {
    try {
      operation()
    } catch (error) {
      if (!(error instanceof UserFacingError)) throw error
      this.errors.push(error)
    }
  }

  private getOrCreatePlannedSkill(skill: Skill): PlannedSkill {
    const plannedSkill = this.plannedSkills.get(skill) ?? { before: skill, after: skill, requestedStates: new Map() }
    this.plannedSkills.set(skill, plannedSkill)
    return plannedSkill
  }

  private claimPaths(before: Skill | undefined, after: Skill, ownedPaths: readonly string[] = []): void {
    const requiredPaths = listNewPaths(before, after).filter((location) => !ownedPaths.includes(location))
    const conflictingPath = requiredPaths.find(
      (location) => this.claimedPaths.has(location) || isPathOccupied(location),
    )
    if (conflictingPath) {
      throw new UserFacingError('sharing.taken', {
        name: getSkillName(after),
        path: toDisplayPath(this.sharingStore.host.home, conflictingPath),
      })
    }
    for (const location of requiredPaths) this.claimedPaths.add(location)
  }

  private setPlannedLayout(plannedSkill: PlannedSkill, after: Skill): PlannedSkill {
    this.claimPaths(plannedSkill.before, after, listNewPaths(plannedSkill.before, plannedSkill.after))
    plannedSkill.after = after
    return plannedSkill
  }

  private disableSkill(skill: Skill, agent: AgentSetup): PlannedSkill {
    const plannedSkill = this.getOrCreatePlannedSkill(skill)
    if (agent.switchFile || !getReachingAgentIds(plannedSkill.after).includes(agent.id)) return plannedSkill
    const app = isChatApp(agent.id) && CHAT_SERVICE_NAMES[agent.id]
    if (
      app &&
      (isReadOnly(skill) || (agent.id === 'claude-desktop' && listAccountCopies(this.state, skill).length > 0))
    )
      throw new UserFacingError('chat.disableInApp', { app, name: getSkillName(skill) })
    this.setPlannedLayout(plannedSkill, planDisableByMove(this.state, plannedSkill.after, agent))
    if (app) this.disabledChatAppNames.add(app)
    else this.disabledByMoveAgentNames.add(agent.name)
    return plannedSkill
  }

  private enableSkill(skill: Skill, agent: AgentSetup): PlannedSkill {
    const isReachable = ({ after }: PlannedSkill) => getReachingAgentIds(after).includes(agent.id)
    const plannedSkill = this.getOrCreatePlannedSkill(skill)
    if (isChatApp(agent.id) && isReachable(plannedSkill) && getEnablementState(this.state, skill, agent) === 'off')
      throw new UserFacingError('chat.why.off', { app: CHAT_SERVICE_NAMES[agent.id] })
    if (!isReachable(plannedSkill))
      this.setPlannedLayout(plannedSkill, planEnableByMove(this.state, plannedSkill.after, agent))
    const plannedCopies = this.newCopies.get(skill) ?? []
    const reachableSkill = [plannedSkill, ...plannedCopies].find(isReachable)
    if (reachableSkill) return reachableSkill
    if (getEnablementState(this.state, skill, agent) === 'twin') {
      throw new UserFacingError('sharing.twin', { name: getSkillName(skill), agent: agent.name })
    }
    const shareResult = planShare(this.state, plannedSkill.after, agent)
    if ('linked' in shareResult) return this.setPlannedLayout(plannedSkill, shareResult.linked)
    this.claimPaths(undefined, shareResult.copy)
    const plannedCopy: PlannedSkill = { after: shareResult.copy, original: skill, requestedStates: new Map() }
    this.plannedSkills.set(shareResult.copy, plannedCopy)
    this.newCopies.set(skill, [...plannedCopies, plannedCopy])
    return plannedCopy
  }

  /**
   * These steps run last, because Codex disables skills by path. For the same reason, a disabled skill that moves is
   * disabled again at its new path.
   */
  private createSettingsSteps(): ChangeStep[] {
    const requests: EnablementRequest[] = []
    const { agents, checkContext } = this.state
    for (const { before, after, requestedStates } of this.plannedSkills.values()) {
      for (const agent of agents.filter(
        (candidate) =>
          (candidate.switchFile || (requestedStates.get(candidate) && SWITCH_EDITORS[getAgentKind(candidate.id)])) &&
          getReachingAgentIds(after).includes(candidate.id),
      )) {
        const staysDisabled =
          before !== undefined &&
          before.path !== after.path &&
          !agent.settings.allDisabledBy &&
          getReachingAgentIds(before).includes(agent.id) &&
          getEnablementState(this.state, before, agent) === 'off'
        const isEnabled = requestedStates.get(agent) ?? (staysDisabled ? false : undefined)
        if (isEnabled !== undefined) requests.push({ agent, skill: after, on: isEnabled, project: this.project })
      }
    }
    const onWarning = (warning: Message) => this.switchWarnings.push(warning)
    return createSwitchSteps(requests, { files: checkContext.files, skills: this.state.skills, onWarning }, (error) =>
      this.errors.push(error),
    )
  }

  /** All agents except Codex and Kimi Code disable skills by name, which also disables other skills with that name. */
  private listSameNameWarnings(): Message[] {
    const disabledEntries = [...this.plannedSkills].filter(([, { requestedStates }]) =>
      [...requestedStates.values()].includes(false),
    )
    const skillsByName = Map.groupBy(disabledEntries.length > 0 ? this.state.skills : [], getSkillName)
    return this.state.agents.flatMap((agent) => {
      const isDisableRequested = (skill: Skill) => this.plannedSkills.get(skill)?.requestedStates.get(agent) === false
      const isDisabledAsSideEffect = (other: Skill) =>
        !isDisableRequested(other) && isCellEnabled(getEnablementState(this.state, other, agent))
      const names = disabledEntries
        .map(([skill]) => skill)
        .filter((skill) => isDisableRequested(skill) && getReachingAgentIds(skill).includes(agent.id))
        .map(getSkillName)
        .filter((name) => skillsByName.get(name)?.some(isDisabledAsSideEffect))
      const disablesByName = agent.switchFile !== undefined && !isSwitchedByPath(agent.id)
      const values = { agent: agent.name, names: formatTruncatedList(names) }
      return disablesByName && names.length > 0 ? createMessage('sharing.caution.namesakes', values) : []
    })
  }

  /** User-level and project skills are loaded together, so a move can make one shadow another with the same name. */
  private listNameCollisions(): Message[] {
    const plannedSkills = [...this.plannedSkills.values()]
    const movedSkills = plannedSkills.filter(
      ({ before, after }) => before && getSkillProject(before) !== getSkillProject(after),
    )
    const listNames = (skill: Skill) => new Set([getSkillName(skill).toLowerCase(), skill.directoryName.toLowerCase()])
    const candidates = (movedSkills.length > 0 ? this.state.skills : [])
      .map((skill) => ({ before: skill, after: this.plannedSkills.get(skill)?.after ?? skill }))
      .filter(({ after }) => after.source.kind === 'file' && after.locations.some(({ root }) => canCollide(root)))
    const skillsByName = Map.groupBy(
      candidates.flatMap((candidate) => [...listNames(candidate.after)].map((name) => ({ name, candidate }))),
      ({ name }) => name,
    )
    return movedSkills.flatMap(({ after: skill }) => {
      const project = getSkillProject(skill)
      const conflictingSkills = [...listNames(skill)]
        .flatMap((name) => skillsByName.get(name) ?? [])
        .map(({ candidate }) => candidate)
        .filter(({ after }) => after !== skill && (!project || [undefined, project].includes(getSkillProject(after))))
      const paths = [...new Set(conflictingSkills)].map(({ before }) =>
        toDisplayPath(this.sharingStore.host.home, before.path),
      )
      return paths.length > 0
        ? createMessage('change.nameCollision', { name: getSkillName(skill), paths: formatTruncatedList(paths) })
        : []
    })
  }

  private listSideEffects(isGain: boolean): { name: string; agents: AgentId[] }[] {
    return [...this.plannedSkills.values()].flatMap(({ before, after, original, requestedStates }) => {
      if (!before && !original) return []
      const [includedAgentIds, excludedAgentIds] = isGain
        ? [getReachingAgentIds(after), getReachingAgentIds(before)]
        : [getReachingAgentIds(before), getReachingAgentIds(after)]
      const requestedAgentIds = [...requestedStates.keys()].map(({ id }) => id)
      const agents = includedAgentIds.filter(
        (agent) => !excludedAgentIds.includes(agent) && !requestedAgentIds.includes(agent),
      )
      return agents.length > 0 ? { name: getSkillName(after), agents } : []
    })
  }

  private describeSideEffects(
    sideEffects: ReturnType<EnablementPlanner['listSideEffects']>,
    id: Message['id'],
  ): Message[] {
    return [...Map.groupBy(sideEffects, ({ agents }) => agents.toSorted().join()).values()].map((group) =>
      createMessage(id, {
        agents: group[0]?.agents.map(getAgentName) ?? [],
        names: formatTruncatedList(group.map(({ name }) => name)),
      }),
    )
  }
}

/** Returns the name of a single skill, or the count of several, for use in a title. */
export function formatSkillNameOrCount(skills: readonly Skill[]): string | Message {
  return skills[0] && skills.length === 1
    ? getSkillName(skills[0])
    : createMessage('skills.count', { count: skills.length })
}

export function createEnablementTitle(
  skills: readonly Skill[],
  agents: readonly AgentSetup[],
  isEnabled: boolean,
): Message {
  const name = formatSkillNameOrCount(skills)
  return createMessage(isEnabled ? 'agents.switch.titleOn' : 'agents.switch.titleOff', {
    name,
    agent: agents.map(({ name }) => name),
  })
}
