import { parseClashReply } from '../../../shared/composition/clash-prompt.ts'
import type { ComparisonResult } from '../../../shared/ipc/composition.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { addCost, estimateGenerationCost, ZERO_COST, type CostEstimate } from '../../../shared/skill/tokens.ts'
import type { Library } from '../../library/library.ts'
import { ModelFailure } from '../../llm/failure.ts'
import type { Model } from '../../llm/model.ts'
import { parsePortableReply } from '../../llm/portable-prompt.ts'
import type { EventBus } from '../../platform/events.ts'
import type { JobRunner } from '../../platform/job-runner.ts'
import type { OverlapService } from '../overlaps/overlap-service.ts'
import type { ClashStore, StoredClashes } from './clash-store.ts'
import { createClashPrompts, listPairComparisons, listScriptComparisons } from './comparisons.ts'
import type { ClashPrompt, PlannedComparison, SkillDocumentFile } from './comparisons.ts'
import { findLeader } from './precedence-change.ts'

/** Many compatible servers reject a limit above 8,192. */
const MAX_REPLY_TOKENS = 8000

export interface ClashServiceDependencies {
  readonly library: Library
  readonly overlaps: OverlapService
  readonly store: ClashStore
  readonly jobRunner: JobRunner
  readonly events: EventBus
}

export interface ClashOptions {
  /** Limits the review to the comparisons that involve this skill. */
  readonly skill?: Skill
  /** Treats all skills as loaded together. */
  readonly isSingleGroup?: boolean
  /** Reviews unchanged files too. */
  readonly isFresh?: boolean
  /** Stores nothing. */
  readonly isDryRun?: boolean
  /** Makes `submitReplies` reject a reply to any other prompt. */
  readonly expectedPromptId?: string
}

export interface ClashOutcome {
  readonly verdicts: StoredClashes['verdicts']
  /** For each reply, the reason that it was not used in full, or null. */
  readonly errors: (Message | null)[]
}

const toComparedFile = ({ skill, file }: SkillDocumentFile) => ({
  skillId: skill.id,
  name: getSkillDocument(skill).name,
  file,
})

/** Has a model find contradictions between skills that are used together, and between a skill and its scripts. */
export class ClashService {
  private readonly dependencies: ClashServiceDependencies

  constructor(dependencies: ClashServiceDependencies) {
    this.dependencies = dependencies
  }

  /** `unsavedVerdicts` take the place of the stored ones. */
  async listResults(
    options: ClashOptions,
    unsavedVerdicts: ClashOutcome['verdicts'] = {},
  ): Promise<ComparisonResult[]> {
    const comparisons = await this.listComparisons(options)
    const { verdicts } = this.dependencies.store.readEntries()
    return comparisons.map(({ key, relation: { kind }, documents: [first, second], error }) => ({
      kind,
      first: toComparedFile(first),
      second: toComparedFile(second),
      clashes: unsavedVerdicts[key] ?? verdicts[key],
      error,
      leaderId: findLeader(first.skill, second.skill)?.id,
    }))
  }

  async planPrompts(options: ClashOptions): Promise<ClashPrompt[]> {
    const comparisons = await this.listComparisons(options)
    const { verdicts } = this.dependencies.store.readEntries()
    return createClashPrompts(comparisons.filter(({ key, error }) => !error && (options.isFresh || !verdicts[key])))
  }

  estimateCost(prompts: readonly ClashPrompt[]): CostEstimate {
    return prompts.map(estimateGenerationCost).reduce(addCost, ZERO_COST)
  }

  /** Plans the prompts for copy and paste, and records them so that `submitReplies` recognizes their replies. */
  async issuePrompts(options: ClashOptions): Promise<ClashPrompt[]> {
    const prompts = await this.planPrompts(options)
    const entries = prompts.map(({ id, comparisons }) => [id, comparisons.map(({ key }) => key)] as const)
    if (prompts.length > 0 && !options.isDryRun)
      this.dependencies.store.addEntries({ prompts: Object.fromEntries(entries) })
    return prompts
  }

  async submitReplies(replies: readonly string[], options: ClashOptions): Promise<ClashOutcome> {
    const comparisonsByKey = new Map((await this.listComparisons(options)).map((entry) => [entry.key, entry]))
    const keysByPromptId = new Map(Object.entries(this.dependencies.store.readEntries().prompts))
    // The prompts may have been printed in a dry run, or with another data directory.
    if (!options.expectedPromptId)
      for (const { id, comparisons } of await this.planPrompts(options))
        keysByPromptId.set(
          id,
          comparisons.map(({ key }) => key),
        )
    const outcome: ClashOutcome = { verdicts: {}, errors: [] }
    for (const reply of replies) {
      try {
        const { promptId, value } = parsePortableReply(reply)
        const keys = keysByPromptId.get(promptId)
        if (!keys || promptId !== (options.expectedPromptId ?? promptId)) throw new UserFacingError('paste.otherPrompt')
        const comparisons = keys.map((key) => comparisonsByKey.get(key))
        outcome.errors.push(this.recordVerdicts(value, comparisons, outcome, options))
      } catch (error) {
        if (!(error instanceof UserFacingError)) throw error
        outcome.errors.push(error.reason)
      }
    }
    return outcome
  }

  /** Stores each verdict as it arrives, so that another run sends only what failed or was canceled. */
  reviewWithModel(model: Model, prompts: readonly ClashPrompt[]): Promise<ClashOutcome> {
    return this.dependencies.jobRunner.runJob('clash-review', async ({ signal, reportProgress }) => {
      const { TriggerTestRunner } = await import('../trigger-tests/test-runner.ts')
      const runner = new TriggerTestRunner(model, { signal })
      const outcome: ClashOutcome = { verdicts: {}, errors: [] }
      for (const [index, prompt] of prompts.entries()) {
        reportProgress(index, prompts.length)
        try {
          const reply = await runner.generateText({ ...prompt, maxReplyTokens: MAX_REPLY_TOKENS })
          const { promptId, value } = parsePortableReply(reply)
          if (promptId !== prompt.id) throw new UserFacingError('paste.otherPrompt')
          outcome.errors.push(this.recordVerdicts(value, prompt.comparisons, outcome, {}))
        } catch (error) {
          if (!(error instanceof UserFacingError)) throw error
          outcome.errors.push(signal.aborted ? createMessage('trial.cancelled') : error.reason)
          const isFatal = error instanceof ModelFailure && error.kind === 'fatal'
          if (signal.aborted || isFatal || error.reason.id === 'review.checkFailed') break
        }
      }
      return outcome
    })
  }

  /** An undefined comparison is one whose files have changed. Returns why a comparison got no verdict, or null. */
  private recordVerdicts(
    reply: unknown,
    comparisons: readonly (PlannedComparison | undefined)[],
    outcome: ClashOutcome,
    { isDryRun }: ClashOptions,
  ): Message | null {
    const results = parseClashReply(reply, comparisons)
    const verdicts = Object.fromEntries(
      comparisons.flatMap((comparison, index) => {
        const clashes = results[index]
        return comparison && clashes ? [[comparison.key, clashes] as const] : []
      }),
    )
    Object.assign(outcome.verdicts, verdicts)
    if (!isDryRun && results.some(Boolean)) {
      this.dependencies.store.addEntries({ verdicts })
      this.dependencies.events.emit('clashReviewSaved', null)
    }
    if (comparisons.includes(undefined)) return createMessage('clash.changed')
    return results.includes(undefined) ? createMessage('clash.unverified') : null
  }

  private async listComparisons({ skill, isSingleGroup }: ClashOptions): Promise<PlannedComparison[]> {
    const { library, overlaps } = this.dependencies
    const pairs = await overlaps.findEvidencedPairs({ isSingleGroup })
    const { files } = library.state.checkContext
    return [
      ...listPairComparisons(overlaps.getComparisonGroups({ isSingleGroup }), pairs, skill),
      ...(skill ? [skill] : overlaps.listLoadedSkills()).flatMap((owner) => listScriptComparisons(owner, files)),
    ]
  }
}
