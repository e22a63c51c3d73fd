import toLatin from 'any-ascii'
import type { ChangePreview } from '../../../shared/changes/change.ts'
import { createNameFromTitle } from '../../../shared/editor/names.ts'
import type { RequestInput } from '../../../shared/ipc/contract.ts'
import type { SplitOutline } from '../../../shared/ipc/restructuring.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { parseMarkdown } from '../../../shared/restructuring/markdown.ts'
import { mergeDescriptions } from '../../../shared/restructuring/merge.ts'
import {
  createRestructuringPrompt,
  parseDescriptionReply,
  parseSplitReply,
} from '../../../shared/restructuring/prompts.ts'
import type { SplitPlan } from '../../../shared/restructuring/split-plan.ts'
import { countLines, suggestTargets } from '../../../shared/restructuring/split.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill, SkillId } from '../../../shared/skill/skill.ts'
import { estimateGenerationCost, type CostEstimate } from '../../../shared/skill/tokens.ts'
import { computeSha256 } from '../../changes/history/tree.ts'
import { createReversibleHooks, type PendingChangeStore } from '../../changes/pending-changes.ts'
import type { Library } from '../../library/library.ts'
import type { Model } from '../../llm/model.ts'
import type { EventBus } from '../../platform/events.ts'
import type { JobRunner } from '../../platform/job-runner.ts'
import type { DraftStore } from '../editor/draft-store.ts'
import { requireRewritableSkill } from '../editor/rewritable-skill.ts'
import type { SharingStore } from '../enablement/sharing-store.ts'
import type { EvaluationService } from '../evaluation/evaluation-service.ts'
import { readSkillFiles } from '../evaluation/skill-files.ts'
import { openOutputSuiteFile } from '../evaluation/suites-file.ts'
import type { SuiteStore } from '../trigger-tests/suite-store.ts'
import { TriggerTestRunner } from '../trigger-tests/test-runner.ts'
import { mergeOutputCases, mergeTriggerCases } from './merge-tests.ts'
import { planMerge } from './plan-merge.ts'
import { planSplit } from './plan-split.ts'

const MAX_REPLY_TOKENS = 8000

export interface RestructuringServiceDependencies {
  readonly library: Library
  readonly drafts: DraftStore
  readonly suites: SuiteStore
  readonly sharingStore: SharingStore
  readonly evaluation: EvaluationService
  readonly pendingChanges: PendingChangeStore
  readonly jobRunner: JobRunner
  readonly events: EventBus
}

type SkillPair = RequestInput<'getMergedDescription'>

/** Splits a skill, or merges two, as one change. */
export class RestructuringService {
  private readonly dependencies: RestructuringServiceDependencies

  constructor(dependencies: RestructuringServiceDependencies) {
    this.dependencies = dependencies
  }

  getSplitOutline(skillId: SkillId): SplitOutline {
    const { text, body, description } = getSkillDocument(this.requireSkill(skillId))
    const { sections } = parseMarkdown(body)
    if (sections.length < 2) throw new UserFacingError('split.noSections')
    const usedNames = new Set(this.dependencies.library.state.skills.map((skill) => getSkillDocument(skill).name))
    return {
      digest: computeSha256(text),
      sections: sections.map(({ heading, isNested, from, to }) => ({
        title: heading?.title,
        isNested,
        lineCount: countLines(body.slice(from, to)),
        suggestedName: createNameFromTitle(heading?.title ?? '', toLatin, (name) => usedNames.has(name)),
      })),
      plan: { targets: suggestTargets(body, sections), skills: [], description },
    }
  }

  previewSplit({ skillId, digest, plan }: RequestInput<'previewSplit'>): ChangePreview {
    const { library, sharingStore, pendingChanges, events } = this.dependencies
    const skill = this.requireSkill(skillId)
    if (computeSha256(getSkillDocument(skill).text) !== digest) throw new UserFacingError('split.changed')
    const change = planSplit(library.state, skill, plan, toLatin)
    const newPaths = change.steps.flatMap((step) => (step.kind === 'create-folder' ? step.directory : []))
    const key = sharingStore.getSkillKey(skill)
    const hooks = createReversibleHooks(
      () => this.addToSets(key, newPaths),
      () => events.emit('labelsChanged', null),
    )
    return pendingChanges.previewChange(change, hooks)
  }

  getMergedDescription({ retainedId, absorbedId }: SkillPair): string {
    const getDescription = (skillId: SkillId) => getSkillDocument(this.requireSkill(skillId)).description
    return mergeDescriptions(getDescription(retainedId), getDescription(absorbedId))
  }

  previewMerge({ retainedId, absorbedId, description }: RequestInput<'previewMerge'>): ChangePreview {
    const { library, suites, evaluation, pendingChanges, events } = this.dependencies
    const [retained, absorbed] = [this.requireSkill(retainedId), this.requireSkill(absorbedId)]
    const { change, newPaths } = planMerge(library.state, retained, absorbed, description)
    // Read now, because the absorbed skill no longer exists when the hook runs.
    const triggerCases = mergeTriggerCases(suites.getCases(), retainedId, absorbedId)
    const listOutputCases = (skill: Skill) => evaluation.loadSkill(skill).cases.map(({ testCase }) => testCase)
    const retainedCases = listOutputCases(retained)
    const absorbedCases = { cases: listOutputCases(absorbed), files: readSkillFiles(absorbed), newPaths }
    const { key } = evaluation.loadSkill(retained)
    const suiteFile = openOutputSuiteFile(library.host, key, (notice) => events.emit('noticePosted', notice))

    const absorbedKey = evaluation.loadSkill(absorbed).key

    const writeRecords = () => {
      // Rolls back the earlier writes if a later one throws.
      using rollbacks = new DisposableStack()
      rollbacks.defer(this.addToSets(absorbedKey, [retained.path]))
      if (triggerCases.length > 0) rollbacks.defer(suites.addCases(triggerCases))
      if (absorbedCases.cases.length > 0) {
        const previousSuite = suiteFile.read()
        suiteFile.update((suite) => mergeOutputCases(suite, retainedCases, absorbedCases), { deletesIfInitial: true })
        rollbacks.defer(() => void suiteFile.update(() => previousSuite, { deletesIfInitial: true }))
      }
      const undoStack = rollbacks.move()
      return () => undoStack.dispose()
    }
    function emitChanges() {
      events.emit('labelsChanged', null)
      events.emit('outputTestsChanged', null)
    }
    return pendingChanges.previewChange(change, createReversibleHooks(writeRecords, emitChanges))
  }

  estimateCost(skillIds: readonly SkillId[]): CostEstimate {
    return estimateGenerationCost(this.createPrompt(skillIds))
  }

  async suggestSplit(model: Model, skillId: SkillId): Promise<SplitPlan> {
    const { sections } = this.getSplitOutline(skillId)
    return parseSplitReply(await this.generateReply(model, [skillId]), sections.length)
  }

  async suggestMergedDescription(model: Model, { retainedId, absorbedId }: SkillPair): Promise<string> {
    return parseDescriptionReply(await this.generateReply(model, [retainedId, absorbedId]))
  }

  /** Adds the skills at `skillPaths` to each set that contains `memberKey`. Returns a rollback function. */
  private addToSets(memberKey: string, skillPaths: readonly string[]): () => void {
    const { sharingStore } = this.dependencies
    if (!sharingStore.read().sets.some(({ keys }) => keys.includes(memberKey))) return () => {}
    const addedKeys = skillPaths.map((path) => sharingStore.getSkillKey({ path }))
    return sharingStore.updateWithRollback(({ sets }) => ({
      sets: sets.map((set) =>
        set.keys.includes(memberKey) ? { ...set, keys: [...new Set([...set.keys, ...addedKeys])] } : set,
      ),
    }))
  }

  private generateReply(model: Model, skillIds: readonly SkillId[]): Promise<string> {
    const prompt = { ...this.createPrompt(skillIds), maxReplyTokens: MAX_REPLY_TOKENS }
    return this.dependencies.jobRunner.runJob('restructuring-suggestion', ({ signal }) =>
      new TriggerTestRunner(model, { signal }).generateText(prompt),
    )
  }

  private createPrompt(skillIds: readonly SkillId[]) {
    return createRestructuringPrompt(skillIds.map((skillId) => getSkillDocument(this.requireSkill(skillId))))
  }

  private requireSkill(skillId: SkillId): Skill {
    return requireRewritableSkill(this.dependencies.library.getSkill(skillId), this.dependencies.drafts)
  }
}
