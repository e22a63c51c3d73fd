import { isDeepStrictEqual } from 'node:util'
import { composeDescription } from '../../../shared/authoring/description.ts'
import { countDraftSecrets, removeDraftSecrets } from '../../../shared/authoring/draft-secrets.ts'
import { isDraftEmpty, type SkillDraft } from '../../../shared/authoring/skill-draft.ts'
import { createSkillTexts, validateDescription, type SkillMetadata } from '../../../shared/authoring/skill-files.ts'
import { validateSkillName } from '../../../shared/editor/names.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { estimateGenerationCost } from '../../../shared/skill/tokens.ts'
import type { SkillKeyStore } from '../../changes/history/keys.ts'
import type { PlannedChange } from '../../changes/pending-changes.ts'
import type { Library } from '../../library/library.ts'
import type { Model } from '../../llm/model.ts'
import type { JobRunner } from '../../platform/job-runner.ts'
import { suggestName } from '../editor/skill-names.ts'
import type { OutputCaseStore } from '../evaluation/case-store.ts'
import type { UnpublishedSkill } from '../evaluation/evaluation-service.ts'
import type { RunStore } from '../evaluation/run-store.ts'
import { createFileContent } from '../evaluation/skill-files.ts'
import type { InstallPlan } from '../install/install-service.ts'
import type { SessionSource } from '../install/install-session.ts'
import { loadTextFilesSource } from '../install/load-source.ts'
import type { SuiteStore } from '../trigger-tests/suite-store.ts'
import { getDraftStorageKey } from './draft-test-storage.ts'
import { applyPortableReply, createPortableDraftPrompt, requestDraft } from './generate-draft.ts'
import type { SkillDraftStore } from './skill-draft-store.ts'

export interface AuthoringDependencies {
  readonly library: Library
  readonly store: SkillDraftStore
  readonly suites: SuiteStore
  readonly skillKeys: SkillKeyStore
  readonly outputCases: OutputCaseStore
  readonly runStore: RunStore
  readonly jobRunner: JobRunner
}

/** Turns a draft into a skill: rewrites it with a model, and prepares it for installation. */
export class AuthoringService {
  private readonly dependencies: AuthoringDependencies

  constructor(dependencies: AuthoringDependencies) {
    this.dependencies = dependencies
  }

  saveDraft(draft: SkillDraft): { secretCount: number } {
    const { store } = this.dependencies
    if (isDraftEmpty(draft)) store.deleteDraft(draft.id)
    else store.saveDraft(draft)
    return { secretCount: countDraftSecrets(draft) }
  }

  removeSecrets(id: string): SkillDraft {
    return this.updateDraft(id, removeDraftSecrets)
  }

  getPrompt(id: string) {
    const prompt = createPortableDraftPrompt(this.dependencies.store.getDraft(id))
    return { id: prompt.id, text: prompt.text, cost: estimateGenerationCost(prompt) }
  }

  submitReply(id: string, reply: string): SkillDraft {
    return this.updateDraft(id, (draft) => applyPortableReply(draft, reply))
  }

  /** Returns the rewritten draft without storing it. */
  generateDraft(draft: SkillDraft, model: Model): Promise<SkillDraft> {
    return this.dependencies.jobRunner.runJob('skill-draft', ({ signal }) =>
      requestDraft(draft, model, signal).finally(() => {
        if (signal.aborted) throw new UserFacingError('trial.cancelled')
      }),
    )
  }

  async generateStoredDraft(id: string, model: Model): Promise<SkillDraft> {
    const sentDraft = this.dependencies.store.getDraft(id)
    const generatedDraft = await this.generateDraft(sentDraft, model)
    return this.updateDraft(id, (draft) => {
      if (!isDeepStrictEqual(draft, sentDraft)) throw new UserFacingError('authoring.model.draftChanged')
      return generatedDraft
    })
  }

  /** Returns the files that publishing would write, so that a test result still applies to the published skill. */
  async loadUnpublishedSkill(id: string): Promise<UnpublishedSkill> {
    const draft = this.dependencies.store.getDraft(id)
    const metadata = await this.createMetadata(draft)
    const files = [...createSkillTexts(draft, metadata)].map(([file, text]) => [file, createFileContent(text)] as const)
    return { storageKey: getDraftStorageKey(id), name: metadata.name, files: new Map(files) }
  }

  /** Publishing the source deletes the stored draft, and undoing that restores the draft. */
  async loadStoredDraft(id: string): Promise<SessionSource> {
    const draft = this.dependencies.store.getDraft(id)
    return this.loadDraft(draft, await this.createMetadata(draft), { isStored: true })
  }

  async loadDraft(draft: SkillDraft, metadata: SkillMetadata, { isStored = false } = {}): Promise<SessionSource> {
    const problem = validateSkillName(metadata.name) ?? validateDescription(metadata.description)
    if (problem) throw new UserFacingError(problem.id, problem.values)
    if (!draft.instructions.trim()) throw new UserFacingError('authoring.needsInstructions')
    return {
      ...(await loadTextFilesSource(createSkillTexts(draft, metadata), metadata.name)),
      extendChange: (plan, plannedChange) => this.createPublication(draft, isStored, plan, plannedChange),
    }
  }

  private async createMetadata(draft: SkillDraft): Promise<SkillMetadata> {
    const name = await suggestName(this.dependencies.library.state.skills, draft.title)
    return { name, description: composeDescription(draft) }
  }

  private createPublication(
    draft: SkillDraft,
    isStored: boolean,
    { additions: [addition] }: InstallPlan,
    { change, hooks }: PlannedChange,
  ): PlannedChange {
    if (!addition) throw new UserFacingError('error.badRequest')
    const { store, suites, skillKeys, outputCases, runStore } = this.dependencies
    const { skill } = addition
    const cases = draft.generation?.triggerCases.map((testCase) => ({ ...testCase, skillId: skill.id })) ?? []
    let removeCases: (() => void) | undefined
    const title = createMessage('editor.change.create', { name: getSkillDocument(skill).name })
    return {
      change: { ...change, reason: 'create', title },
      hooks: {
        async onApplied() {
          if (cases.length > 0) removeCases = suites.addCases(cases)
          await hooks.onApplied?.()
          if (!isStored) return
          const [draftKey, skillKey] = [getDraftStorageKey(draft.id), skillKeys.getKey(skill.path)]
          runStore.copyEvaluations(draftKey, skillKey)
          outputCases.copyCases(draftKey, skillKey)
          store.deleteDraft(draft.id)
        },
        onUndone() {
          if (isStored) store.saveDraft(draft)
          removeCases?.()
          return hooks.onUndone?.()
        },
      },
    }
  }

  private updateDraft(id: string, transform: (draft: SkillDraft) => SkillDraft): SkillDraft {
    const draft = transform(this.dependencies.store.getDraft(id))
    this.dependencies.store.saveDraft(draft)
    return draft
  }
}
