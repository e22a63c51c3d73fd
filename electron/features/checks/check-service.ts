import type { ChangePreview, ProposedChange } from '../../../shared/changes/change.ts'
import { compareBySeverity } from '../../../shared/checks/engine.ts'
import type { Finding } from '../../../shared/checks/finding.ts'
import { createFixAllChange, getFixOptions } from '../../../shared/checks/fixes.ts'
import { createMessage, toErrorMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { isReadOnly, type Skill, type SkillId } from '../../../shared/skill/skill.ts'
import type { History } from '../../changes/history/history.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import { computeSkillsAfterSteps } from '../../changes/writer/simulate-steps.ts'
import type { Library } from '../../library/library.ts'
import type { LibraryState } from '../../library/state.ts'
import type { EventBus } from '../../platform/events.ts'
import { computeSkillId } from '../../platform/paths.ts'
import { preserveDisabledState } from '../enablement/keep-disabled.ts'
import type { DismissalStore } from './dismissal-store.ts'
import { addRestoreFix, findRestoreFix } from './lost-skills.ts'
import { createRepairChanges } from './repairs.ts'

export interface FixResult {
  /** `path` is the skill's path before the fix. */
  readonly appliedFixes: readonly { readonly path: string; readonly finding: Finding }[]
  readonly failures: readonly { readonly path: string; readonly reason: Message }[]
}

const hasAutomaticFix = ({ fix }: Finding) => fix === 'automatic'

const listAffectedSkills = ({ byId }: LibraryState, findings: readonly Finding[]) =>
  [...new Set(findings.flatMap(({ skillIds }) => skillIds))].flatMap((id) => byId.get(id) ?? [])

interface Dependencies {
  readonly library: Library
  readonly history: History
  readonly dismissals: DismissalStore
  readonly pendingChanges: PendingChangeStore
  readonly events: EventBus
}

/** Lists the findings of a skill, and previews or applies their fixes. */
export class CheckService {
  private readonly library: Library
  private readonly history: History
  private readonly dismissals: DismissalStore
  private readonly pendingChanges: PendingChangeStore
  private readonly events: EventBus

  constructor(dependencies: Dependencies) {
    this.library = dependencies.library
    this.history = dependencies.history
    this.dismissals = dependencies.dismissals
    this.pendingChanges = dependencies.pendingChanges
    this.events = dependencies.events
  }

  /** Omits dismissed findings. The most severe finding is first. */
  listSkillFindings(skillId: SkillId): Finding[] {
    const { state } = this.library
    return state.findings
      .filter((finding) => finding.skillIds.includes(skillId) && !this.dismissals.isDismissed(finding))
      .map((finding) => addRestoreFix(this.history, state, finding))
      .sort(compareBySeverity)
  }

  /** A dismissed error is still unresolved, so the skill's page lists it. */
  listDismissedErrors(skillId: SkillId): Finding[] {
    return this.dismissals
      .listDismissedFindings()
      .filter(({ severity, skillIds }) => severity === 'error' && skillIds.includes(skillId))
  }

  /** Returns one preview for each alternative fix. */
  previewFixes(findingKey: string): ChangePreview[] {
    const { state } = this.library
    const finding = state.findings.find(({ key }) => key === findingKey)
    const changes = finding
      ? [
          findRestoreFix(this.history, state, finding) ?? [],
          getFixOptions(finding, state).map(({ change }) => change),
          createRepairChanges(state, finding),
        ].flat()
      : []
    if (changes.length === 0) throw new UserFacingError('finding.gone')
    return changes.map((change) => this.previewFix(change))
  }

  /** Fixes only what is in the inbox, which excludes tips and dismissed findings. */
  previewFixAll(): ChangePreview {
    const { state } = this.library
    const isInInbox = (finding: Finding) => this.dismissals.isInInbox(finding)
    const skills = listAffectedSkills(state, state.findings.filter(hasAutomaticFix).filter(isInInbox))
    return this.previewFix(createFixAllChange(state, skills, isInInbox))
  }

  /**
   * Applies every automatic fix, without a confirmation. A skill that cannot be written does not block the others.
   * `installedLibrary` identifies read-only and disabled skills, which a scan of arbitrary directories cannot.
   */
  async applyAutomaticFixes(installedLibrary: Library): Promise<FixResult> {
    const { state } = this.library
    /** Returns the error message, or undefined on success. */
    const tryFixSkills = async (skills: readonly Skill[]): Promise<Message | undefined> => {
      const readOnlySkill = skills.find((skill) => isReadOnly(installedLibrary.state.byId.get(skill.id) ?? skill))
      if (readOnlySkill) return createMessage('write.managed', { file: readOnlySkill.path })
      try {
        await this.pendingChanges.applyChangeOrThrow(
          preserveDisabledState(installedLibrary.state, createFixAllChange(state, skills)),
        )
        return undefined
      } catch (error) {
        return toErrorMessage(error)
      }
    }

    const findings = state.findings.filter(hasAutomaticFix)
    const skills = listAffectedSkills(state, findings)
    const reasonsByPath = new Map<string, Message>()
    for (const skill of (await tryFixSkills(skills)) ? skills : []) {
      const reason = await tryFixSkills([skill])
      if (reason) reasonsByPath.set(skill.path, reason)
    }
    return {
      appliedFixes: findings
        .map((finding) => ({ path: state.byId.get(finding.skillIds[0] ?? '')?.path ?? '', finding }))
        .filter(({ path }) => !reasonsByPath.has(path)),
      failures: [...reasonsByPath].map(([path, reason]) => ({ path, reason })),
    }
  }

  /** If `change` moves a skill, the skill stays disabled for the same agents and stays selected in the renderer. */
  private previewFix(change: ProposedChange): ChangePreview {
    const { state } = this.library
    const moves = [...computeSkillsAfterSteps(state, change.steps)]
      .map(([originalSkill, fixedSkill]) => ({ from: originalSkill.id, to: computeSkillId(fixedSkill.path) }))
      .filter(({ from, to }) => from !== to)
    return this.pendingChanges.previewChange(preserveDisabledState(state, change), {
      onApplied: () => moves.forEach((move) => this.events.emit('skillMoved', move)),
      onUndone: () => moves.forEach(({ from, to }) => this.events.emit('skillMoved', { from: to, to: from })),
    })
  }
}
