import type { ChangePreview } from '../../../shared/changes/change.ts'
import { createFileDiff } from '../../../shared/changes/file-diff.ts'
import { formatRepositoryName } from '../../../shared/install/address.ts'
import type { RequestInput, RequestOutput } from '../../../shared/ipc/contract.ts'
import type { SkillSource, UpdatePreview, UpdateStatus } from '../../../shared/ipc/install.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill, SkillId } from '../../../shared/skill/skill.ts'
import type { SkillPackage } from './skill-package.ts'
import {
  combineUpdatePlans,
  canCheckForUpdate,
  checkForUpdates,
  planUpdate,
  formatSourceLabel,
  findTrackedSkills,
  type TrackedSkill,
  type UpdateCheckResult,
  type UpdatePlan,
} from './updates.ts'
import { createEventHooks, type PendingChangeStore, type PlannedChange } from '../../changes/pending-changes.ts'
import type { Library } from '../../library/library.ts'
import type { EventBus } from '../../platform/events.ts'
import type { HttpClient } from '../../platform/http.ts'
import type { JobRunner } from '../../platform/job-runner.ts'
import type { SourceStore } from './source-store.ts'

export interface UpdateDependencies {
  readonly library: Library
  readonly sourceStore: SourceStore
  readonly pendingChanges: PendingChangeStore
  readonly jobRunner: JobRunner
  readonly httpClient: HttpClient
  readonly events: EventBus
}

/** Checks the sources of installed skills for updates, and merges them with the user's edits. */
export class UpdateService {
  private readonly library: Library
  private readonly sourceStore: SourceStore
  private readonly pendingChanges: PendingChangeStore
  private readonly jobRunner: JobRunner
  private readonly httpClient: HttpClient
  private readonly events: EventBus
  /** The packages that the last check downloaded, so that planning an update needs no second download. */
  private readonly latestPackages = new Map<SkillId, SkillPackage>()

  constructor(dependencies: UpdateDependencies) {
    this.library = dependencies.library
    this.sourceStore = dependencies.sourceStore
    this.pendingChanges = dependencies.pendingChanges
    this.jobRunner = dependencies.jobRunner
    this.httpClient = dependencies.httpClient
    this.events = dependencies.events
  }

  findTrackedSkills(skills: readonly Skill[] = this.library.state.skills): TrackedSkill[] {
    return findTrackedSkills(skills, this.sourceStore)
  }

  /** Cancels a check that is still running. */
  checkForUpdates(trackedSkills: readonly TrackedSkill[]): Promise<UpdateCheckResult[]> {
    return this.jobRunner.runJob(
      'update-check',
      async ({ signal, reportProgress }) => {
        const results = await checkForUpdates({ ...this.httpClient, signal }, trackedSkills, reportProgress)
        // A canceled check must not discard the packages of the check that replaced it.
        for (const result of signal.aborted ? [] : results) {
          const { id } = result.trackedSkill.skill
          if (result.kind === 'available') this.latestPackages.set(id, result.latest)
          else this.latestPackages.delete(id)
        }
        return results
      },
      { ifRunning: 'replace' },
    )
  }

  /** Plans the update that the last check found. The upstream version wins in the conflicting files `takeTheirs`. */
  planUpdate(trackedSkill: TrackedSkill, takeTheirs: readonly string[] = []): UpdatePlan {
    return planUpdate(this.library.state, trackedSkill, this.requireLatestPackage(trackedSkill), takeTheirs)
  }

  /** Combines `plans` into one change, which is rolled back if the source records cannot be written. */
  createChange(plans: readonly UpdatePlan[]): PlannedChange {
    const records = plans.map(({ skill, record }) => this.sourceStore.proposeRecord(skill.path, record))
    return { change: { ...combineUpdatePlans(plans), records }, hooks: this.createSourceHooks() }
  }

  getSkillSource(skillId: SkillId): SkillSource | null {
    const [tracked] = this.findTrackedSkills([this.library.getSkill(skillId)])
    if (!tracked) return null
    const { origin, record, lockEntry } = tracked
    const repositoryPath =
      origin?.kind === 'github' && [formatRepositoryName(origin), 'tree', origin.ref ?? 'HEAD', origin.path].join('/')
    return {
      label: formatSourceLabel(tracked, this.library.host.home),
      link: repositoryPath
        ? `https://github.com/${repositoryPath.split('/').map(encodeURIComponent).join('/')}`
        : undefined,
      time: record?.time ?? lockEntry?.time,
      isFromInstaller: lockEntry !== undefined,
      uncheckableReason: canCheckForUpdate(tracked)
        ? undefined
        : createMessage(origin ? 'update.fileGone' : 'update.otherSite'),
    }
  }

  previewSourceRemoval(skillId: SkillId): ChangePreview {
    const skill = this.library.getSkill(skillId)
    const title = createMessage('update.forget.change', { name: getSkillDocument(skill).name })
    return this.pendingChanges.previewChange(
      { reason: 'update', title, steps: [], records: [this.sourceStore.proposeRecord(skill.path, null)] },
      this.createSourceHooks(),
    )
  }

  /** Without `skillId`, checks every skill whose source is available. */
  async fetchUpdateStatuses(skillId?: SkillId): Promise<UpdateStatus[]> {
    const trackedSkills = this.findTrackedSkills(skillId ? [this.library.getSkill(skillId)] : undefined)
    const results = await this.checkForUpdates(trackedSkills.filter(canCheckForUpdate))
    return results.map((result) => ({
      skillId: result.trackedSkill.skill.id,
      name: getSkillDocument(result.trackedSkill.skill).name,
      source: formatSourceLabel(result.trackedSkill, this.library.host.home),
      kind: result.kind,
      cause: result.kind === 'failed' ? result.cause : undefined,
    }))
  }

  previewUpdate({ skillId, takeTheirs }: RequestInput<'previewUpdate'>): UpdatePreview {
    const [trackedSkill] = this.findTrackedSkills([this.library.getSkill(skillId)])
    if (!trackedSkill) throw new UserFacingError('change.expired')
    const plan = this.planUpdate(trackedSkill, takeTheirs)
    const { merged, kept, conflicts, dangers, findings } = plan
    // The diff between keeping every local change and taking every upstream change has only the conflicting lines.
    const comparisonPlans = (conflicts.length > 0 ? [[], conflicts.map(({ file }) => file)] : []).map((files) =>
      this.planUpdate(trackedSkill, files),
    )
    const latestFiles = this.requireLatestPackage(trackedSkill).files
    return {
      change: this.previewPlans([plan]),
      conflicts: conflicts.map(({ file, kind }) => {
        const [localFile, upstreamFile] = comparisonPlans.map(({ files }) => files.get(file))
        return { file, kind, diff: createFileDiff(file, localFile, upstreamFile ?? latestFiles.get(file)) }
      }),
      merged,
      kept,
      dangers,
      findings,
    }
  }

  previewSafeUpdates(skillIds: readonly SkillId[]): RequestOutput<'previewSafeUpdates'> {
    const trackedSkills = this.findTrackedSkills(skillIds.map((id) => this.library.getSkill(id)))
    if (trackedSkills.length < skillIds.length) throw new UserFacingError('change.expired')
    const safePlans = trackedSkills
      .map((trackedSkill) => this.planUpdate(trackedSkill))
      .filter(({ conflicts, dangers }) => conflicts.length + dangers.length === 0)
    if (safePlans.length === 0) throw new UserFacingError('update.nonePlain')
    return { change: this.previewPlans(safePlans), skillIds: safePlans.map(({ skill }) => skill.id) }
  }

  private previewPlans(plans: readonly UpdatePlan[]): ChangePreview {
    const { change, hooks } = this.createChange(plans)
    return this.pendingChanges.previewChange(change, hooks)
  }

  private requireLatestPackage({ skill }: TrackedSkill): SkillPackage {
    const latestPackage = this.latestPackages.get(skill.id)
    if (!latestPackage) throw new UserFacingError('change.expired')
    return latestPackage
  }

  private createSourceHooks() {
    return createEventHooks(() => this.events.emit('sourcesChanged', null))
  }
}
