import type { AgentId } from '../../../shared/agents/agent.ts'
import type { RegistrySearchResult } from '../../../shared/ipc/install.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { createEventHooks, type PlannedChange } from '../../changes/pending-changes.ts'
import { Library } from '../../library/library.ts'
import type { InstallScope } from '../../library/placement.ts'
import type { LibraryScope } from '../../library/scope.ts'
import type { LibraryState } from '../../library/state.ts'
import type { Matcher } from '../../matching/matcher.ts'
import type { EventBus } from '../../platform/events.ts'
import type { HttpClient } from '../../platform/http.ts'
import type { JobRunner } from '../../platform/job-runner.ts'
import { proposeCopyRecords } from '../enablement/copies.ts'
import type { SharingStore } from '../enablement/sharing-store.ts'
import { checkAddition, computeListingProjection, findOverlappingSkills } from './assess.ts'
import { loadFileSource, loadPastedSource, type LoadedSource } from './load-source.ts'
import { createInstallChange, planAdd, type AddPlan, type PackageSelection } from './plan-add.ts'
import { searchSkillRegistry } from './registry-search.ts'
import type { SourceStore } from './source-store.ts'

/** `text` is an address, an install command or a SKILL.md. */
export type SourceInput = { readonly text: string } | { readonly paths: readonly string[] }

export interface InstallPlan extends AddPlan {
  /** Includes the selected agents that are not installed. */
  readonly state: LibraryState
  /** The scope of `state`, if it differs from the library's. */
  readonly extendedScope?: LibraryScope
}

export interface InstallDependencies {
  readonly library: Library
  readonly sourceStore: SourceStore
  readonly sharingStore: SharingStore
  readonly jobRunner: JobRunner
  readonly httpClient: HttpClient
  readonly getMatcher: () => Matcher
  readonly events: EventBus
}

/** Loads a source, and plans and checks the installation of its skills. */
export class InstallService {
  private readonly library: Library
  private readonly sourceStore: SourceStore
  private readonly sharingStore: SharingStore
  private readonly jobRunner: JobRunner
  private readonly httpClient: HttpClient
  private readonly getMatcher: () => Matcher
  private readonly events: EventBus

  constructor(dependencies: InstallDependencies) {
    this.library = dependencies.library
    this.sourceStore = dependencies.sourceStore
    this.sharingStore = dependencies.sharingStore
    this.jobRunner = dependencies.jobRunner
    this.httpClient = dependencies.httpClient
    this.getMatcher = dependencies.getMatcher
    this.events = dependencies.events
  }

  /** Cancels a load that is still running. `skillNames` restricts the default selection. */
  loadSource(input: SourceInput, skillNames: readonly string[] = []): Promise<LoadedSource> {
    return this.jobRunner.runJob(
      'download',
      async ({ signal }) => {
        const source = await ('paths' in input
          ? loadFileSource(input.paths, skillNames)
          : loadPastedSource({ ...this.httpClient, signal }, input.text, skillNames))
        if (signal.aborted) throw new UserFacingError('web.cancelled')
        return source
      },
      { ifRunning: 'replace' },
    )
  }

  searchRegistry(query: string): Promise<RegistrySearchResult[]> {
    return this.jobRunner.runJob(
      'directory-search',
      ({ signal }) => searchSkillRegistry({ ...this.httpClient, signal }, query.trim()),
      { ifRunning: 'replace' },
    )
  }

  planInstall(selections: readonly PackageSelection[], installScope: InstallScope): InstallPlan {
    const { library } = this
    const isInstalled = (id: AgentId) => library.state.agents.some((agent) => agent.id === id && agent.installed)
    const alsoAgents = installScope.agents.filter((id) => !isInstalled(id))
    const isInScope = alsoAgents.every((id) => library.scope.alsoAgents?.includes(id))
    const extendedScope = isInScope ? undefined : { ...library.scope, alsoAgents }
    // A temporary `Library` keeps an uninstalled agent that is only selected out of the rest of the app.
    const { state } = extendedScope ? new Library(library.host, extendedScope) : library
    return { ...planAdd(state, selections, installScope, this.sourceStore), state, extendedScope }
  }

  /** Returns the overlapping skills of each addition. `isFinal` is false while the matcher is indexing. */
  async findOverlaps(plan: InstallPlan): Promise<{ skillsByAddition: Skill[][]; isFinal: boolean }> {
    const matcher = this.getMatcher()
    const projection = computeListingProjection(plan.state, plan, plan.project)
    const skillsByAddition = await findOverlappingSkills(projection, matcher)
    return { skillsByAddition, isFinal: matcher.status.kind !== 'indexing' }
  }

  /** If the source and copy records cannot be written, the installation is rolled back. */
  createChange(plan: InstallPlan, { acceptsDangers }: { acceptsDangers: boolean }): PlannedChange {
    const { state, additions, extendedScope } = plan
    const dangerousNames = additions
      .filter((addition) => checkAddition(addition, state.checkContext).dangers.length > 0)
      .map(({ skillPackage }) => skillPackage.name)
    if (dangerousNames.length > 0 && !acceptsDangers)
      throw new UserFacingError('add.dangerous', { names: dangerousNames })
    if (extendedScope) this.library.setScope(extendedScope)
    const { change, records: sources, copies } = createInstallChange(state, plan)
    const skillIds = additions.map(({ skill }) => skill.id)
    const records = [
      ...sources.map(([skillPath, source]) => this.sourceStore.proposeRecord(skillPath, source)),
      ...proposeCopyRecords(this.sharingStore, copies),
    ]
    const hooks = createEventHooks((isUndone) => {
      if (!isUndone) this.events.emit('skillsAdded', skillIds)
      this.events.emit('sourcesChanged', null)
    })
    return { change: { ...change, records }, hooks }
  }
}
