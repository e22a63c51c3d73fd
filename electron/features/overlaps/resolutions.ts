import { randomUUID } from 'node:crypto'
import { EventEmitter } from 'node:events'
import type { ChangePreview } from '../../../shared/changes/change.ts'
import type { BatchResolutionPreview, Rewording, RoutingDecision } from '../../../shared/ipc/overlaps.ts'
import { UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { SkillTextDraft } from '../trigger-tests/prompt-modes.ts'
import type { Library } from '../../library/library.ts'
import type { PendingChangeStore, PlannedChange } from '../../changes/pending-changes.ts'
import type { SuiteStore } from '../trigger-tests/suite-store.ts'
import type { ConflictUpdater } from './conflict-updater.ts'
import { listOwnRequests } from './own-requests.ts'
import { areRewordingsHidden, getDecisionSkills, createRewordingChange } from './reword.ts'
import type { UnverifiedResolutionStore } from './unverified-resolution-store.ts'

const MAX_EXCLUSIVE_REQUESTS = 2

/** The state before the change, which verification needs. */
export interface OverlapResolution {
  readonly decision: RoutingDecision
  readonly originalTexts: readonly SkillTextDraft[]
  readonly exclusiveRequests: readonly { readonly expectedSkillId: SkillId; readonly request: string }[]
}

export interface ResolutionServiceDependencies {
  readonly library: Library
  readonly suites: SuiteStore
  readonly conflictUpdater: ConflictUpdater
  readonly pendingChanges: PendingChangeStore
  readonly unverifiedResolutions: UnverifiedResolutionStore
}

/** Applies routing decisions, and retains what their verification needs until they are undone. */
export class ResolutionService extends EventEmitter<{ resolutionUndone: [changeId: string] }> {
  private readonly resolutions = new Map<string, OverlapResolution>()
  private readonly dependencies: ResolutionServiceDependencies

  constructor(dependencies: ResolutionServiceDependencies) {
    super()
    this.dependencies = dependencies
  }

  getResolution(changeId: string): OverlapResolution {
    const resolution = this.resolutions.get(changeId)
    if (!resolution) throw new UserFacingError('change.expired')
    return resolution
  }

  previewOverlapResolution(decision: RoutingDecision, rewordings: Rewording[]): ChangePreview {
    const { change, hooks } = this.planResolutions([decision], rewordings, () => preview.id)
    const preview: ChangePreview = this.dependencies.pendingChanges.previewChange(change, hooks)
    return preview
  }

  previewBatchResolution(
    decisions: readonly RoutingDecision[],
    rewordings: readonly Rewording[],
    warnings: readonly Message[],
  ): BatchResolutionPreview {
    const resolutionIds = decisions.map(() => randomUUID())
    const { change, hooks } = this.planResolutions(decisions, rewordings, (index) => resolutionIds[index] as string)
    return { preview: this.dependencies.pendingChanges.previewChange({ ...change, warnings }, hooks), resolutionIds }
  }

  /** For a command. Returns the change id that verification needs. */
  async applyResolution(decision: RoutingDecision, rewordings: Rewording[]): Promise<string> {
    const changeId = randomUUID()
    const { change, hooks } = this.planResolutions([decision], rewordings, () => changeId)
    // A repeated decision changes no file, but can still be verified.
    if (change.steps.length === 0) await hooks.onApplied?.()
    else await this.dependencies.pendingChanges.applyChangeOrThrow(change, hooks)
    return changeId
  }

  markVerified(decision: RoutingDecision): void {
    const { library, unverifiedResolutions } = this.dependencies
    unverifiedResolutions.removePairs(getDecisionSkills(library, decision).allSkills)
  }

  /** The new descriptions and the trigger tests that record `decisions` form one change, with one undo. */
  private planResolutions(
    decisions: readonly RoutingDecision[],
    rewordings: readonly Rewording[],
    getResolutionId: (index: number) => string,
  ): PlannedChange {
    const { library, conflictUpdater } = this.dependencies
    if (areRewordingsHidden(library, rewordings)) throw new UserFacingError('diagnosis.rewordingUnseen')
    const resolutions = decisions.map((decision) => this.createResolution(decision))
    const carryOverConflicts = conflictUpdater.prepareCarryOver(
      rewordings,
      decisions.map((decision) => getDecisionSkills(library, decision).allSkills.map(({ id }) => id)),
    )
    let rollbackStack = new DisposableStack()
    const hooks = {
      onApplied: () => {
        using stack = new DisposableStack()
        carryOverConflicts()
        for (const [i, resolution] of resolutions.entries())
          this.recordResolution(getResolutionId(i), resolution, stack)
        rollbackStack = stack.move()
      },
      onUndone: () => rollbackStack.dispose(),
    }
    return { change: createRewordingChange(library, decisions, rewordings), hooks }
  }

  private recordResolution(resolutionId: string, resolution: OverlapResolution, rollbackStack: DisposableStack): void {
    const { library, suites, unverifiedResolutions } = this.dependencies
    const { winner, losers, allSkills } = getDecisionSkills(library, resolution.decision)
    const { request: query, isPrivate } = resolution.decision
    rollbackStack.defer(
      suites.addCases([
        ...(winner ? [{ skillId: winner.id, query, isPrivate, kind: 'trigger' as const }] : []),
        ...losers.map(({ id }) => ({
          skillId: id,
          query,
          isPrivate,
          kind: winner ? ('other' as const) : ('avoid' as const),
          other: winner?.id,
        })),
      ]),
    )
    if (winner) rollbackStack.defer(unverifiedResolutions.addPairs(allSkills))
    this.resolutions.set(resolutionId, resolution)
    rollbackStack.defer(() => {
      this.resolutions.delete(resolutionId)
      this.emit('resolutionUndone', resolutionId)
    })
  }

  createResolution(decision: RoutingDecision): OverlapResolution {
    const { library, suites } = this.dependencies
    const { winner, allSkills } = getDecisionSkills(library, decision)
    const exclusiveRequests = allSkills.map((skill) => {
      const competitors = allSkills.filter((other) => other !== skill && (skill === winner || other === winner))
      return listOwnRequests(suites, skill, competitors, decision.request)
        .slice(0, MAX_EXCLUSIVE_REQUESTS)
        .map((request) => ({ expectedSkillId: skill.id, request }))
    })
    const originalTexts = allSkills.map((skill) => ({ skillId: skill.id, text: getSkillDocument(skill).text }))
    return { decision, originalTexts, exclusiveRequests: exclusiveRequests.flat() }
  }
}
