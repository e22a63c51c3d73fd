import type { ReviewOutcome, ReviewStatus } from '../../../shared/ipc/review.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import { MAX_PROMPT_SKILLS } from '../../../shared/overlaps/review-batches.ts'
import { parseReviewReply } from '../../../shared/overlaps/review-prompt.ts'
import { addCost, estimateGenerationCost, ZERO_COST, type CostEstimate } from '../../../shared/skill/tokens.ts'
import type { SkillGroup } from '../../library/state.ts'
import { ModelFailure } from '../../llm/failure.ts'
import type { Model } from '../../llm/model.ts'
import { parsePortableReply } from '../../llm/portable-prompt.ts'
import type { Matcher } from '../../matching/matcher.ts'
import type { EventBus } from '../../platform/events.ts'
import type { JobRunner } from '../../platform/job-runner.ts'
import type { OverlapService } from './overlap-service.ts'
import { computeReviewScopes, findUnreviewedSkills, planReviewPrompts, type PlannedPrompt } from './review-planner.ts'
import { addPrompts, addVerdict, type IssuedPrompt, type ReviewStore, type StoredReviews } from './review-store.ts'
import { findReviewedPairs } from './reviewed-pairs.ts'

const MAX_NAMED_SKILLS = 3

/** A conflict takes about 70 tokens. Many compatible servers reject a limit above 8,192. */
const getMaxReplyTokens = ({ choice }: Model) =>
  ['anthropic', 'openai', 'google'].includes(choice.provider) ? 16_000 : 8000

export interface ReviewServiceDependencies {
  readonly matcher: Matcher
  readonly overlaps: OverlapService
  readonly store: ReviewStore
  readonly jobRunner: JobRunner
  readonly events: EventBus
}

export interface ReviewOptions {
  /** Compares every skill with every other, instead of only those that an agent loads together. */
  readonly isSingleGroup?: boolean
  /** Reviews unchanged skills too. */
  readonly isFresh?: boolean
  /** Stores nothing. */
  readonly isDryRun?: boolean
  /** Makes `submitReplies` reject a reply to any other prompt. */
  readonly expectedPromptId?: string
}

type ReviewsTransform = (reviews: StoredReviews) => StoredReviews

/** Has a model read the names and descriptions in the library, and stores the conflicts that it reports. */
export class ReviewService {
  private readonly dependencies: ReviewServiceDependencies

  constructor(dependencies: ReviewServiceDependencies) {
    this.dependencies = dependencies
  }

  getStatus(options: ReviewOptions = {}, reviews = this.dependencies.store.readReviews()): ReviewStatus {
    const scopes = computeReviewScopes(this.getGroups(options))
    const unreviewedSkills = new Set(scopes.flatMap((scope) => findUnreviewedSkills(reviews, scope)))
    return {
      skillCount: new Set(scopes.flatMap((scope) => [...scope.keys()])).size,
      unreviewedCount: unreviewedSkills.size,
      unreviewedSkillIds: [...unreviewedSkills].slice(0, MAX_NAMED_SKILLS).map(({ id }) => id),
      outdatedPairCount: findReviewedPairs(reviews, this.getGroups(options)).filter(({ isOutdated }) => isOutdated)
        .length,
    }
  }

  /** Returns no prompts if nothing has changed since the last review. */
  async planPrompts(options: ReviewOptions = {}): Promise<PlannedPrompt[]> {
    const { matcher, store } = this.dependencies
    const reviews = store.readReviews()
    const prompts: PlannedPrompt[] = []
    for (const scope of computeReviewScopes(this.getGroups(options))) {
      const targets = options.isFresh ? [...scope.values()] : findUnreviewedSkills(reviews, scope)
      prompts.push(...(await planReviewPrompts(matcher, scope, targets)))
    }
    return [...new Map(prompts.map((prompt) => [prompt.id, prompt])).values()]
  }

  estimateCost(prompts: readonly PlannedPrompt[]): CostEstimate {
    return prompts.map(estimateGenerationCost).reduce(addCost, ZERO_COST)
  }

  /** Plans the prompts for copy and paste, and records them so that `submitReplies` recognizes their replies. */
  async issuePrompts(options: ReviewOptions = {}): Promise<PlannedPrompt[]> {
    const prompts = await this.planPrompts(options)
    if (prompts.length > 0 && !options.isDryRun)
      this.dependencies.store.updateReviews((reviews) => addPrompts(reviews, prompts))
    return prompts
  }

  /** Each reply is matched to its prompt by id, so the order of `replies` does not matter. */
  async submitReplies(replies: readonly string[], options: ReviewOptions = {}): Promise<ReviewOutcome> {
    const { store } = this.dependencies
    let reviews = store.readReviews()
    const issuedPrompts = reviews.prompts
    let plannedPrompts: readonly IssuedPrompt[] | undefined
    const errors: (Message | null)[] = []
    for (const reply of replies) {
      try {
        const { promptId, value } = parsePortableReply(reply)
        const hasId = ({ id }: IssuedPrompt) => id === promptId
        // The prompts may have been printed with another data directory.
        const prompt = issuedPrompts.find(hasId) ?? (plannedPrompts ??= await this.issuePrompts(options)).find(hasId)
        if (!prompt || promptId !== (options.expectedPromptId ?? promptId))
          throw new UserFacingError('paste.otherPrompt')
        const transform = this.parseVerdict(prompt, value, options)
        reviews = options.isDryRun ? transform(reviews) : this.saveVerdict(transform)
        errors.push(null)
      } catch (error) {
        if (!(error instanceof UserFacingError)) throw error
        errors.push(error.reason)
      }
    }
    return this.createOutcome(reviews, errors, options)
  }

  /** Stores each verdict as it arrives, so that another run sends only the prompts that failed or were canceled. */
  reviewWithModel(model: Model, prompts: readonly PlannedPrompt[], options: ReviewOptions = {}) {
    const { jobRunner, store } = this.dependencies
    return jobRunner.runJob('library-review', async (job): Promise<ReviewOutcome> => {
      const { TriggerTestRunner } = await import('../trigger-tests/test-runner.ts')
      const runner = new TriggerTestRunner(model, { signal: job.signal })
      const errors: (Message | null)[] = []
      for (const prompt of prompts) {
        job.reportProgress(errors.length, prompts.length)
        try {
          const reply = await runner.generateText({ ...prompt, maxReplyTokens: getMaxReplyTokens(model) })
          const { promptId, value } = parsePortableReply(reply)
          if (promptId !== prompt.id) throw new UserFacingError('paste.otherPrompt')
          this.saveVerdict(this.parseVerdict(prompt, value, options))
          errors.push(null)
        } catch (error) {
          if (!(error instanceof UserFacingError)) throw error
          errors.push(job.signal.aborted ? createMessage('trial.cancelled') : error.reason)
          const isFatal = error instanceof ModelFailure && error.kind === 'fatal'
          if (isFatal || error.reason.id === 'review.checkFailed') break
        }
      }
      return this.createOutcome(store.readReviews(), errors, options)
    })
  }

  private getGroups(options: ReviewOptions): readonly SkillGroup[] {
    return this.dependencies.overlaps.getComparisonGroups(options)
  }

  /** Throws `UserFacingError` if `reply` is not a valid verdict. */
  private parseVerdict(prompt: IssuedPrompt, reply: unknown, options: ReviewOptions): ReviewsTransform {
    const conflicts = parseReviewReply(reply, prompt.members).map((conflict) => ({
      ...conflict,
      a: conflict.a.digest,
      b: conflict.b.digest,
    }))
    const memberDigests = new Set(prompt.members.map(({ digest }) => digest))
    const countMembers = (digests: ReadonlySet<string>) => memberDigests.intersection(digests).size
    const [scope] = computeReviewScopes(this.getGroups(options))
      .map((candidate) => new Set(candidate.keys()))
      .sort((x, y) => countMembers(y) - countMembers(x))
    if (!scope || countMembers(scope) === 0) throw new UserFacingError('paste.otherPrompt')
    // In a scope that fits in one prompt, a skill that the prompt omits has not been compared with the targets.
    const comparedDigests = scope.size <= MAX_PROMPT_SKILLS ? memberDigests : scope
    return (reviews) => addVerdict(reviews, prompt, comparedDigests, conflicts)
  }

  private saveVerdict(transform: ReviewsTransform): StoredReviews {
    const reviews = this.dependencies.store.updateReviews(transform)
    this.dependencies.events.emit('reviewSaved', null)
    return reviews
  }

  private createOutcome(reviews: StoredReviews, errors: readonly (Message | null)[], options: ReviewOptions) {
    const { unreviewedCount } = this.getStatus(options, reviews)
    const pairs = findReviewedPairs(reviews, this.getGroups(options)).filter(({ isOutdated }) => !isOutdated)
    const isComplete = unreviewedCount === 0 && errors.every((error) => error === null)
    return { conflicts: pairs, errors, unreviewedCount, isComplete }
  }
}
