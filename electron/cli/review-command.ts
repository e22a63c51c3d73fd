import type { ReviewOutcome } from '../../shared/ipc/review.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import { createCostMessage } from '../../shared/skill/tokens.ts'
import { isLoopback } from '../../shared/trigger-tests/providers.ts'
import { createLibraryScope, EXIT_CODE, type Cli } from './cli.ts'
import { reportMatcherStatus } from './matcher-status.ts'
import { createModelFromOptions, type ModelOptions } from './model-options.ts'
import { openServices } from './open-services.ts'
import { printPortablePrompts, readReplyFile } from './portable-prompts.ts'
import { serializeReview } from './serializers/review.ts'
import { serializeDryRun } from './serializers/test.ts'
import { cancelOnTerminationSignal } from './termination-signals.ts'

export interface ReviewCommandOptions extends Partial<ModelOptions> {
  json?: boolean
  printPrompts?: boolean
  reply?: string[]
  project?: string
  fresh?: boolean
}

export async function runReviewCommand(cli: Cli, directories: string[], options: ReviewCommandOptions) {
  const { provider, printPrompts, reply: replyFiles = [] } = options
  if (!provider && !printPrompts && replyFiles.length === 0) throw new UserFacingError('review.cli.noRoute')
  const model = provider && (await createModelFromOptions(cli.host, { ...options, provider }))
  const replies = replyFiles.map(readReplyFile)
  await using services = openServices(cli, createLibraryScope(directories, options))
  using _statusReporter = reportMatcherStatus(cli, services.getMatcher())
  const reviewService = await services.getReviewService()
  const reviewOptions = { isSingleGroup: directories.length > 0, isFresh: options.fresh, isDryRun: options.dryRun }

  if (printPrompts) {
    const prompts = await reviewService.issuePrompts(reviewOptions)
    printPortablePrompts(cli, options, prompts)
    cli.writeStderr(cli.t(prompts.length > 0 ? 'paste.cli.next' : 'review.cli.upToDate'))
    return EXIT_CODE.success
  }

  let outcome: ReviewOutcome
  if (model) {
    const prompts = await reviewService.planPrompts(reviewOptions)
    const costEstimate = reviewService.estimateCost(prompts)
    const costMessage = cli.t(createCostMessage(costEstimate))
    if (options.dryRun) {
      cli.printResult(options, serializeDryRun(costEstimate), () => [costMessage])
      return EXIT_CODE.success
    }
    const { address } = model.choice
    if (prompts.length > 0 && !isLoopback(address))
      cli.writeStderr(cli.t('review.cli.sending', { host: new URL(address).host }))
    cli.writeStderr(prompts.length > 0 ? costMessage : cli.t('review.cli.upToDate'))
    // The first Ctrl+C still prints the verdicts that have arrived.
    cancelOnTerminationSignal(() => services.getJobRunner().cancelJob('library-review'))
    outcome = await reviewService.reviewWithModel(model, prompts, reviewOptions)
  } else {
    outcome = await reviewService.submitReplies(replies, reviewOptions)
  }

  const report = serializeReview(services.getLibrary(), outcome)
  cli.printResult(options, report, ({ conflicts, complete }) => [
    ...conflicts.flatMap(({ a, b, request, reason }) => [`${a}  ↔  ${b}`, `  “${request}”`, `  ${reason}`]),
    complete ? cli.t('review.found', { count: conflicts.length }) : cli.t('review.incomplete'),
  ])
  for (const [i, error] of outcome.errors.entries())
    if (error) cli.writeStderr(replyFiles[i] ? `${replyFiles[i]}: ${cli.t(error)}` : cli.t(error))
  if (outcome.unreviewedCount > 0) cli.writeStderr(cli.t('review.unreviewed', { count: outcome.unreviewedCount }))
  return outcome.isComplete ? EXIT_CODE.success : EXIT_CODE.runFailed
}
