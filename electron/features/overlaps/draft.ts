import type { Rewording, RoutingDecision } from '../../../shared/ipc/overlaps.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { extractDraftedIntent } from '../../../shared/overlaps/intent.ts'
import { createIntentPrompt, parseIntent } from '../../../shared/overlaps/prompts.ts'
import { MAX_INTENT_CHARACTERS } from '../../../shared/overlaps/sentence-templates.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { estimateGenerationCost, type CostEstimate } from '../../../shared/skill/tokens.ts'
import type { Library } from '../../library/library.ts'
import type { JobRunner } from '../../platform/job-runner.ts'
import type { TestRunnerFactory } from '../trigger-tests/runner-factory.ts'
import { getListedMetadata, getDecisionSkills, type RewordingService } from './reword.ts'

function prepareIntentPrompt(library: Library, decision: RoutingDecision) {
  const { winner, losers } = getDecisionSkills(library, decision)
  return createIntentPrompt(
    decision.request,
    winner && getListedMetadata(library, winner),
    losers.map((loser) => getListedMetadata(library, loser)),
  )
}

/** Asks the model for the intent of a request, and writes it into the templates. */
export class RewriteDraftService {
  private readonly library: Library
  private readonly runnerFactory: TestRunnerFactory
  private readonly jobRunner: JobRunner
  private readonly rewordingService: RewordingService

  constructor(
    library: Library,
    runnerFactory: TestRunnerFactory,
    jobRunner: JobRunner,
    rewordingService: RewordingService,
  ) {
    this.rewordingService = rewordingService
    this.library = library
    this.runnerFactory = runnerFactory
    this.jobRunner = jobRunner
  }

  estimateCost(decision: RoutingDecision): CostEstimate {
    return estimateGenerationCost(prepareIntentPrompt(this.library, decision))
  }

  /** Cancels the previous draft. */
  private generateIntent(decision: RoutingDecision): Promise<string | undefined> {
    return this.jobRunner.runJob(
      'overlap-rewrite',
      async ({ signal }) => {
        const runner = await this.runnerFactory.createRunner({ signal })
        return parseIntent(await runner.generateText(prepareIntentPrompt(this.library, decision)))
      },
      { ifRunning: 'replace' },
    )
  }

  /** Returns a value for `RoutingDecision.intent`, which the user must review. */
  async draftIntent(decision: RoutingDecision): Promise<string> {
    const descriptions = getDecisionSkills(this.library, decision).allSkills.map(
      (skill) => getSkillDocument(skill).description,
    )
    const intent = extractDraftedIntent((await this.generateIntent(decision)) ?? '', descriptions, decision.request)
    if (!intent || intent.length > MAX_INTENT_CHARACTERS) throw new UserFacingError('settle.noDraft')
    return intent
  }

  async draftRewordings(decision: RoutingDecision): Promise<Rewording[]> {
    const draftedIntent = await this.generateIntent(decision)
    const { rewordings, intent, isExpressed, opposingSentences } = this.rewordingService.planRewordings(
      { ...decision, intent: undefined },
      { draftedIntent },
    )
    if (!draftedIntent || !intent) throw new UserFacingError('settle.noDraft')
    if (!isExpressed)
      throw new UserFacingError(opposingSentences.length > 0 ? 'resolve.wouldLoop' : 'settle.draftTooLong')
    return rewordings
  }
}
