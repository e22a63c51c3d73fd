import { randomUUID } from 'node:crypto'
import { AGENT_IDS, getAgentName } from '../../../shared/agents/catalog.ts'
import type { ChangePreview } from '../../../shared/changes/change.ts'
import type { FileDiff } from '../../../shared/changes/file-diff.ts'
import { CHAT_APP_IDS, isChatApp } from '../../../shared/agents/chat-apps.ts'
import { TESTED_AGENT_IDS } from '../../../shared/checks/rule-context.ts'
import { diffFileSets } from '../../../shared/install/files.ts'
import type { RequestInput, RequestOutput } from '../../../shared/ipc/contract.ts'
import type { AddPreview, NewOverlap, SourceView } from '../../../shared/ipc/install.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { readInstalledFiles } from '../../changes/history/read-installed.ts'
import type { PendingChangeStore, PlannedChange } from '../../changes/pending-changes.ts'
import { resolveProjectId } from '../../library/destinations.ts'
import type { Library } from '../../library/library.ts'
import { listInstallTargets } from '../../library/placement.ts'
import type { Matcher } from '../../matching/matcher.ts'
import type { EventBus } from '../../platform/events.ts'
import { toDisplayPath } from '../../platform/paths.ts'
import { computeBudgetCosts, checkAddition, computeListingProjection } from './assess.ts'
import type { InstallPlan, InstallService, SourceInput } from './install-service.ts'
import type { LoadedSource } from './load-source.ts'
import { describeFileEffects } from './plan-add.ts'
import type { SkillPackage } from './skill-package.ts'
import { getAgentKind } from '../../../shared/agent-id.ts'

type InstallSelection = RequestInput<'assessInstall'>

export interface SessionSource extends LoadedSource {
  /** Adds the effects of the feature that supplied the source to the change that installs it. */
  readonly extendChange?: (plan: InstallPlan, plannedChange: PlannedChange) => PlannedChange
}

export interface InstallSessionDependencies {
  readonly installService: InstallService
  readonly library: Library
  readonly pendingChanges: PendingChangeStore
  readonly getMatcher: () => Matcher
  readonly events: EventBus
}

/** Retains the source that the add dialog shows, so that the installed files are the ones that the user reviewed. */
export class InstallSession {
  private readonly installService: InstallService
  private readonly library: Library
  private readonly pendingChanges: PendingChangeStore
  private readonly getMatcher: () => Matcher
  private readonly events: EventBus
  private readonly receivedPathsById = new Map<string, readonly string[]>()
  private currentSource?: SessionSource & { readonly id: string }

  constructor(dependencies: InstallSessionDependencies) {
    this.installService = dependencies.installService
    this.library = dependencies.library
    this.pendingChanges = dependencies.pendingChanges
    this.getMatcher = dependencies.getMatcher
    this.events = dependencies.events
  }

  /** Registers paths that were dropped on or opened with the app. The renderer receives only an id for them. */
  receiveFiles(paths: readonly string[]): void {
    const id = randomUUID()
    this.receivedPathsById.set(id, paths)
    this.events.emit('filesReceived', id)
  }

  getReceivedPaths(id: string): readonly string[] {
    return this.receivedPathsById.get(id) ?? []
  }

  /** Releases the previous source, even if this one fails to load. */
  async openSource(input: SourceInput, skillNames?: readonly string[]): Promise<SourceView> {
    this.currentSource = undefined
    return this.openLoadedSource(await this.installService.loadSource(input, skillNames))
  }

  openLoadedSource(source: SessionSource): SourceView {
    const { id, label, skills } = (this.currentSource = { ...source, id: randomUUID() })
    const suggestedPackages = new Set(source.defaultSelection)
    return {
      id,
      label,
      skipped: source.skipped,
      agents: this.getAgentOptions(source),
      skills: skills.map((skill) => {
        const { name, description, path, files, excludedPaths, problem } = skill
        return {
          name,
          description,
          path,
          fileCount: files.size,
          leftOut: excludedPaths,
          problem,
          isSuggested: suggestedPackages.has(skill),
        }
      }),
    }
  }

  closeSource(sourceId: string): void {
    if (this.currentSource?.id === sourceId) this.currentSource = undefined
  }

  computeAddPreview(selection: InstallSelection): AddPreview {
    const plan = this.createPlan(selection)
    const { state, project } = plan
    const formatPath = (location: string) => toDisplayPath(this.library.host.home, location)
    const indexByPackage = new Map(this.getSource(selection.sourceId).skills.map((skill, index) => [skill, index]))
    return {
      alsoReaches: plan.placement.additionalAgents,
      costs: computeBudgetCosts(computeListingProjection(state, plan, project)),
      additions: plan.additions.map((addition) => {
        const { skillPackage, skill, conflictingSkills, isIdentical, hasUnresolvedConflict } = addition
        const [nameConflict] = conflictingSkills
        return {
          ...checkAddition(addition, state.checkContext),
          index: indexByPackage.get(skillPackage) ?? -1,
          name: getSkillDocument(skill).name,
          location: formatPath(skill.path),
          nameConflict: nameConflict && {
            id: nameConflict.id,
            location: conflictingSkills.map(({ path }) => formatPath(path)).join(', '),
            isIdentical,
          },
          needsChoice: hasUnresolvedConflict,
          fileEffects: describeFileEffects(addition),
        }
      }),
    }
  }

  async findOverlaps(selection: InstallSelection): Promise<RequestOutput<'getInstallOverlaps'>> {
    const plan = this.createPlan(selection)
    const { skillsByAddition, isFinal } = await this.installService.findOverlaps(plan)
    const addedSkills = plan.additions.map(({ skill }) => skill)
    const describeOverlap = async (skill: Skill, competitor: Skill): Promise<NewOverlap> => ({
      name: getSkillDocument(competitor).name,
      isNew: addedSkills.includes(competitor),
      // While the matcher is indexing, `explainOverlap` would wait for the embedding model.
      request: isFinal
        ? (await this.getMatcher().explainOverlap(getSkillDocument(skill), getSkillDocument(competitor))).request
        : '',
    })
    const overlapsBySkill = await Promise.all(
      addedSkills.map((skill, i) =>
        Promise.all((skillsByAddition[i] ?? []).map((competitor) => describeOverlap(skill, competitor))),
      ),
    )
    const overlaps = Object.fromEntries(selection.picks.map(({ index }, i) => [index, overlapsBySkill[i] ?? []]))
    return { overlaps, isFinal }
  }

  getFileDiffs({ sourceId, index, against }: RequestInput<'getPackageFiles'>): FileDiff[] {
    const installedFiles = against ? readInstalledFiles(this.library.getSkill(against)).files : new Map()
    const { files, sharedFiles } = this.getSkillPackage(sourceId, index)
    return diffFileSets(installedFiles, against ? files : new Map([...files, ...sharedFiles]))
  }

  previewInstall({ acceptsDangers, ...selection }: RequestInput<'previewInstall'>): ChangePreview {
    const plan = this.createPlan(selection)
    const installChange = this.installService.createChange(plan, { acceptsDangers })
    const { change, hooks } = this.getSource(selection.sourceId).extendChange?.(plan, installChange) ?? installChange
    // The dialog has already shown the new files, so diffs are included only when a skill is replaced.
    const withDiffs = plan.additions.some(({ replacedSkills }) => replacedSkills.length > 0)
    return this.pendingChanges.previewChange(change, hooks, { withDiffs })
  }

  /** Returns the installed agents, or else the chat apps and tested agents, plus any that a pasted command names. */
  private getAgentOptions({ agents: requestedAgents }: LoadedSource): SourceView['agents'] {
    const { state } = this.library
    const readers = [undefined, ...state.projects]
      .flatMap((project) => listInstallTargets(state, project))
      .flatMap((target) => target.readers)
    const installed = state.agents.filter(({ id, installed }) => installed && readers.includes(id)).map(({ id }) => id)
    // Each skill for a chat app needs an upload by hand, so chat apps are suggested only if there is nothing else.
    const defaultIds = installed.every(isChatApp) ? installed : installed.filter((id) => !isChatApp(id))
    const suggestedIds = requestedAgents === 'all' || requestedAgents.length === 0 ? defaultIds : requestedAgents
    const ids = new Set([
      ...(installed.length > 0 ? installed : [...CHAT_APP_IDS, ...TESTED_AGENT_IDS]),
      ...suggestedIds,
    ])
    return [...ids].map((id) => ({ id, name: getAgentName(id), isSuggested: suggestedIds.includes(id) }))
  }

  private getSource(sourceId: string): SessionSource {
    if (this.currentSource?.id !== sourceId) throw new UserFacingError('change.expired')
    return this.currentSource
  }

  private getSkillPackage(sourceId: string, index: number): SkillPackage {
    const skillPackage = this.getSource(sourceId).skills[index]
    if (!skillPackage) throw new UserFacingError('error.badRequest')
    return skillPackage
  }

  private createPlan({ sourceId, picks, agents, projectId }: InstallSelection): InstallPlan {
    const project = resolveProjectId(this.library.state, projectId)
    if (!agents.every((id) => AGENT_IDS.includes(getAgentKind(id)))) throw new UserFacingError('error.badRequest')
    const selections = picks.map(({ index, conflictPolicy }) => ({
      skillPackage: this.getSkillPackage(sourceId, index),
      conflictResolution: conflictPolicy,
    }))
    return this.installService.planInstall(selections, { agents, project })
  }
}
