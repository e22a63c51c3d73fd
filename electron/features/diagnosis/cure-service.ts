import { MANUAL_ONLY_FIELD } from '../../../shared/agents/traits.ts'
import type { ChangePreview } from '../../../shared/changes/change.ts'
import type { Diagnosis } from '../../../shared/diagnosis/diagnosis.ts'
import type { AgentScope } from '../../../shared/ipc/agents.ts'
import type { DiagnosisQuery, DiagnosisView, DisabledPluginView } from '../../../shared/ipc/diagnosis.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { isDescriptionChanged } from '../../../shared/overlaps/tracked-changes.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { setField } from '../../../shared/skill/edit-field.ts'
import { isReadOnly } from '../../../shared/skill/skill.ts'
import type { PendingChangeStore } from '../../changes/pending-changes.ts'
import type { Library } from '../../library/library.ts'
import type { AgentService } from '../agents/agent-service.ts'
import { resolveAgentListing } from '../agents/listings.ts'
import type { CheckService } from '../checks/check-service.ts'
import type { EnablementService } from '../enablement/enablement-service.ts'
import { createPluginSwitchChange, getPluginName } from '../enablement/plugin-switch.ts'
import type { ResolutionService } from '../overlaps/resolutions.ts'
import type { RewordingService } from '../overlaps/reword.ts'
import type { DiagnosisService } from './diagnosis-service.ts'
import { findDisabledPlugin, listDisabledPlugins, listPluginSkillNames } from './disabled-plugins.ts'
import type { DiagnosisTarget } from './listing-causes.ts'

export interface CureServiceDependencies {
  readonly library: Library
  readonly pendingChanges: PendingChangeStore
  readonly diagnosis: DiagnosisService
  readonly agents: AgentService
  readonly checks: CheckService
  readonly enablement: EnablementService
  readonly rewording: RewordingService
  readonly resolutions: ResolutionService
}

type CurePlan = Partial<Pick<DiagnosisView, 'cure' | 'previews' | 'cureError' | 'rewording'>>

/** Adds the previewed cure to a diagnosis. Each cure belongs to the feature that owns that kind of change. */
export class CureService {
  private readonly dependencies: CureServiceDependencies

  constructor(dependencies: CureServiceDependencies) {
    this.dependencies = dependencies
  }

  async diagnoseWithCure(query: DiagnosisQuery): Promise<DiagnosisView> {
    const { diagnosis: service } = this.dependencies
    const target = service.resolveTarget(query)
    const diagnosis = await service.diagnose(target, query.text, query.cureCount ? undefined : query.requestId)
    const plan = await this.planCure(target, diagnosis, query).catch((error: unknown): CurePlan => {
      if (!(error instanceof UserFacingError)) throw error
      return { cure: 'open-skill', cureError: error.reason }
    })
    return { ...diagnosis, skillId: target.skill.id, previews: [], ...plan }
  }

  /** Lists the disabled plugins whose skills are not in the library, and so cannot be picked for a diagnosis. */
  listUnscannedPlugins(scope: AgentScope): DisabledPluginView[] {
    const { agent, listing } = resolveAgentListing(this.dependencies.library.state, scope)
    return listDisabledPlugins(agent, listing.project)
      .filter(({ roots }) => !roots.some((root) => agent.roots.some(({ path }) => path === root.path)))
      .map((plugin) => ({ key: plugin.key, name: getPluginName(plugin), skillNames: listPluginSkillNames(plugin) }))
  }

  previewEnablePlugin({ key, ...scope }: AgentScope & { key: string }): ChangePreview {
    const { library, pendingChanges } = this.dependencies
    const { agent, listing } = resolveAgentListing(library.state, scope)
    const plugin = listDisabledPlugins(agent, listing.project).find((candidate) => candidate.key === key)
    return pendingChanges.previewChange(createPluginSwitchChange(agent, plugin, true))
  }

  private async planCure(target: DiagnosisTarget, diagnosis: Diagnosis, query: DiagnosisQuery): Promise<CurePlan> {
    const { agents, enablement, pendingChanges } = this.dependencies
    const skillIds = [target.skill.id]
    const previewEnablement = () =>
      enablement.previewEnablement({ skillIds, agentIds: [target.agent.id], on: true, projectId: query.projectId })
    switch (diagnosis.cure) {
      case 'install':
      case 'enable':
        return toCurePlan([previewEnablement()])
      case 'enable-plugin':
        return toCurePlan([
          pendingChanges.previewChange(
            createPluginSwitchChange(
              target.agent,
              findDisabledPlugin(target.agent, target.listing.project, target.skill),
              true,
            ),
          ),
        ])
      case 'move':
        return toCurePlan([enablement.previewMove({ skillIds })])
      case 'fix':
        return toCurePlan(this.previewFixes(target))
      case 'allow-automatic-use':
        return toCurePlan([this.previewAutomaticUse(target) ?? previewEnablement()])
      case 'show-descriptions':
        return toCurePlan([await agents.previewCodexDescriptions(target.agent.id)])
      case 'reword':
        return this.planRewording(target, diagnosis, query)
      case 'send':
      case 'enable-in-app':
      case 'fit':
      case 'write-wording':
      case 'rename':
      case 'copy-skill':
      case 'edit-skill':
      case 'open-skill':
      case 'retry':
        return {}
    }
  }

  private previewFixes({ agent, skill }: DiagnosisTarget): ChangePreview[] {
    const { library, checks } = this.dependencies
    const findings = library.state.findings.filter(
      ({ fix, skillIds, agents, severity }) =>
        fix && skillIds[0] === skill.id && (agents.length > 0 ? agents.includes(agent.id) : severity === 'error'),
    )
    const finding = findings.find(({ severity }) => severity === 'error') ?? findings[0]
    return finding ? checks.previewFixes(finding.key) : []
  }

  /** Undefined unless the skill's own front matter restricts it to manual use. */
  private previewAutomaticUse({ skill }: DiagnosisTarget): ChangePreview | undefined {
    const { source, path: directory } = skill
    const { text, name, encoding } = getSkillDocument(skill)
    if (source.kind !== 'file' || encoding !== 'utf-8' || isReadOnly(skill)) return undefined
    const editedText = setField(text, MANUAL_ONLY_FIELD, undefined, skill.directoryName)
    if (editedText === text) return undefined
    const bytes = new TextEncoder().encode(editedText)
    return this.dependencies.pendingChanges.previewChange({
      reason: 'edit',
      title: createMessage('diagnosis.change.automatic', { name }),
      steps: [{ kind: 'write', directory, file: source.fileName, bytes, base: source.bytes }],
    })
  }

  private planRewording(
    { agent, listing, skill }: DiagnosisTarget,
    { rival }: Diagnosis,
    query: DiagnosisQuery,
  ): CurePlan {
    const { rewording, resolutions } = this.dependencies
    // Rewording a rival whose description the model does not receive would change nothing.
    const losers = listing.entries.filter(({ skillId, shown }) => skillId === rival?.skillId && shown === 'full')
    const decision = {
      request: query.text,
      winner: skill.id,
      losers: losers.map(({ skillId }) => skillId),
      agentId: agent.id,
      isPrivate: query.requestId !== undefined,
      intent: query.intent,
    }
    const { rewordings, isExpressed, intent } = rewording.planRewordings(decision)
    if (rewordings.length === 0) return { cure: 'copy-skill' }
    const { warnings } = rewording.predictRewordingEffects(decision, rewordings)
    // The templates use no private word, so for some requests the user or a model must write the sentence.
    const plan: CurePlan =
      isExpressed && rewordings.some(isDescriptionChanged)
        ? toCurePlan([resolutions.previewOverlapResolution(decision, rewordings)])
        : { cure: 'write-wording' }
    return plan.cure === 'open-skill' ? plan : { ...plan, rewording: { decision, rewordings, warnings, intent } }
  }
}

/** Without a change that can be applied, the cure is to open the skill. */
function toCurePlan(previews: readonly ChangePreview[]): CurePlan {
  const applicablePreviews = previews.filter(
    ({ blockingError, files, notes }) => !blockingError && files.length + notes.length > 0,
  )
  return applicablePreviews.length > 0
    ? { previews: applicablePreviews }
    : { cure: 'open-skill', cureError: previews[0]?.blockingError }
}
