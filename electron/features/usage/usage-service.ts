import type { AgentScope } from '../../../shared/ipc/agents.ts'
import type { AgentUsage, UnusedSkills, UsageView } from '../../../shared/ipc/usage.ts'
import { createLazyGetter } from '../../../shared/lazy.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { Library } from '../../library/library.ts'
import type { EventBus } from '../../platform/events.ts'
import type { JobRunner } from '../../platform/job-runner.ts'
import { resolveAgentListing } from '../agents/listings.ts'
import { findRelatedSkills } from './related-skills.ts'
import { findUnusedSkills, getSkillUsage } from './skill-usage.ts'
import { UsageIndex } from './usage-index.ts'

/** Throttles refreshes, so that navigating a list of skills does not rescan the transcript directories for each one. */
const MIN_REFRESH_INTERVAL_MS = 5000

export interface SkillUsage {
  readonly name: string
  readonly path: string
  readonly useCount: number
  readonly agents: readonly AgentUsage[]
}

/** Counts skill uses in the agents' transcripts. */
export class UsageService {
  private readonly library: Library
  private readonly jobRunner: JobRunner
  private readonly events: EventBus
  /** Lazy, because it throws if the stored index is unreadable or from a newer release. */
  private readonly getIndex = createLazyGetter(
    () => new UsageIndex(this.library.host, (notice) => this.events.emit('noticePosted', notice)),
  )
  /** True until the first refresh has run to its end. */
  private isInitialReadPending = true
  private isRefreshing = false
  private lastRefreshMs = 0
  private hasReportedFailure = false

  constructor(library: Library, jobRunner: JobRunner, events: EventBus) {
    this.library = library
    this.jobRunner = jobRunner
    this.events = events
  }

  /** Returns the counts indexed so far. `usageChanged` is emitted when there are more. */
  getSkillUsage(skillId: SkillId): UsageView {
    this.startRefresh()
    const agents = getSkillUsage(this.library.state, this.getIndex(), this.library.getSkill(skillId))
    return { agents, isIndexing: this.isInitialReadPending }
  }

  findUnusedSkills(scope: AgentScope): UnusedSkills | null {
    this.startRefresh()
    const { state } = this.library
    const { agent, listing } = resolveAgentListing(state, scope)
    return this.isInitialReadPending ? null : findUnusedSkills(state, this.getIndex(), agent, listing)
  }

  findRelatedSkills(skillId: SkillId) {
    return findRelatedSkills(this.library.state.skills, this.library.getSkill(skillId))
  }

  /** Indexes all transcripts, then returns the skills for which usage is known, most used first. */
  async computeLibraryUsage(): Promise<SkillUsage[]> {
    await this.updateIndex()
    const { state } = this.library
    return state.skills
      .map((skill) => {
        const agents = getSkillUsage(state, this.getIndex(), skill)
        const useCount = agents.reduce((sum, { uses }) => sum + uses, 0)
        return { name: getSkillDocument(skill).name, path: skill.path, useCount, agents }
      })
      .filter(({ agents }) => agents.length > 0)
      .sort((a, b) => b.useCount - a.useCount || a.name.localeCompare(b.name))
  }

  /** Starts a background refresh, unless one is running or ended within `MIN_REFRESH_INTERVAL_MS`. */
  startRefresh(): void {
    const usageIndex = this.getIndex()
    if (!this.isRefreshing && Date.now() - this.lastRefreshMs > MIN_REFRESH_INTERVAL_MS)
      void this.refreshIndex(usageIndex)
  }

  private async refreshIndex(usageIndex: UsageIndex): Promise<void> {
    const previousBytesRead = usageIndex.bytesRead
    this.isRefreshing = true
    try {
      await this.updateIndex()
    } catch (error) {
      if (!this.hasReportedFailure) this.events.emit('backgroundErrorOccurred', error)
      this.hasReportedFailure = true
    }
    const hasChanged = this.isInitialReadPending || usageIndex.bytesRead > previousBytesRead
    // The partial counts of a canceled job would report used skills as unused.
    if (this.jobRunner.getJobState('usage-index')?.status !== 'canceled') this.isInitialReadPending = false
    this.isRefreshing = false
    this.lastRefreshMs = Date.now()
    if (hasChanged) this.events.emit('usageChanged', null)
  }

  /** Needs no checkpoints, because the index stores a read cursor for each transcript. */
  private updateIndex(): Promise<void> {
    return this.jobRunner.runJob('usage-index', (job) => this.getIndex().update(job))
  }
}
