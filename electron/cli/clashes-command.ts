import type { Precedence } from '../../shared/composition/precedence.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import { createCostMessage } from '../../shared/skill/tokens.ts'
import { isLoopback } from '../../shared/trigger-tests/providers.ts'
import type { ClashOutcome } from '../features/composition/clash-service.ts'
import { proposePrecedence } from '../features/composition/precedence-change.ts'
import type { AppServices } from '../services.ts'
import { createLibraryScope, EXIT_CODE, type Cli } from './cli.ts'
import { findSkillsByNameOrPath, requireSingleSkill } from './find-skills.ts'
import { createModelFromOptions } from './model-options.ts'
import { openServices } from './open-services.ts'
import { printPortablePrompts, readReplyFile } from './portable-prompts.ts'
import type { ReviewCommandOptions } from './review-command.ts'
import { serializeClashes } from './serializers/clashes.ts'
import { serializeDryRun } from './serializers/test.ts'
import { cancelOnTerminationSignal } from './termination-signals.ts'

export type ClashesCommandOptions = ReviewCommandOptions & { skill?: string }
export type LeadCommandOptions = Pick<ReviewCommandOptions, 'json' | 'project' | 'dryRun'>

const requireSkill = ({ getLibrary }: AppServices, name: string) =>
  requireSingleSkill(findSkillsByNameOrPath(getLibrary().state, name), name)

export async function runClashesCommand(cli: Cli, directories: string[], options: ClashesCommandOptions) {
  const { provider, reply: replyFiles = [], fresh: isFresh, dryRun: isDryRun } = options
  if (!provider && !options.printPrompts && replyFiles.length === 0) throw new UserFacingError('review.cli.noRoute')
  const model = provider && (await createModelFromOptions(cli.host, { ...options, provider }))
  await using services = openServices(cli, createLibraryScope(directories, options))
  const service = await services.getClashService()
  const skill = options.skill === undefined ? undefined : requireSkill(services, options.skill)
  const scope = { skill, isSingleGroup: directories.length > 0, isFresh, isDryRun }

  if (options.printPrompts) {
    const prompts = await service.issuePrompts(scope)
    printPortablePrompts(cli, options, prompts)
    cli.writeStderr(cli.t(prompts.length > 0 ? 'paste.cli.next' : 'review.cli.upToDate'))
    return EXIT_CODE.success
  }

  let outcome: ClashOutcome
  if (model) {
    const prompts = await service.planPrompts(scope)
    const cost = service.estimateCost(prompts)
    if (isDryRun) {
      cli.printResult(options, serializeDryRun(cost), () => [cli.t(createCostMessage(cost))])
      return EXIT_CODE.success
    }
    if (prompts.length > 0 && !isLoopback(model.choice.address))
      cli.writeStderr(cli.t('clash.cli.sending', { host: new URL(model.choice.address).host }))
    cli.writeStderr(prompts.length > 0 ? cli.t(createCostMessage(cost)) : cli.t('review.cli.upToDate'))
    cancelOnTerminationSignal(() => services.getJobRunner().cancelJob('clash-review'))
    outcome = await service.reviewWithModel(model, prompts)
  } else {
    outcome = await service.submitReplies(replyFiles.map(readReplyFile), scope)
  }

  const results = await service.listResults(scope, outcome.verdicts)
  const report = serializeClashes(results, outcome.errors.some(Boolean))
  cli.printResult(options, report, ({ clashes, complete, reviewed }) => [
    ...clashes.flatMap(({ a, b, reason, leader }) => [
      reason,
      ...[a, b].map(({ skill: name, file, quote }) => `  ${name}/${file}: “${quote.replace(/\s+/g, ' ')}”`),
      ...(leader ? [`  ${cli.t('clash.lead.saved', { name: leader })}`] : []),
    ]),
    complete ? cli.t('clash.cli.found', { count: clashes.length, reviewed }) : cli.t('review.incomplete'),
  ])
  for (const [index, error] of outcome.errors.entries())
    if (error) cli.writeStderr([replyFiles[index], cli.t(error)].filter(Boolean).join(': '))
  for (const line of new Set(results.flatMap(({ error }) => (error ? cli.t(error) : [])))) cli.writeStderr(line)
  return report.complete ? EXIT_CODE.success : EXIT_CODE.runFailed
}

export async function runLeadCommand(cli: Cli, names: Precedence, directories: string[], options: LeadCommandOptions) {
  await using services = openServices(cli, createLibraryScope(directories, options))
  if (!options.dryRun) await services.recoverInterruptedChanges()
  const [leader, follower] = [requireSkill(services, names.leader), requireSkill(services, names.follower)]
  const change = proposePrecedence(services.getLibrary().state, leader, follower)
  if (!options.dryRun && change.steps.length > 0) await services.getPendingChanges().applyChangeOrThrow(change)
  const changed = change.steps.flatMap((step) => (step.kind === 'write' ? step.directory : []))
  cli.printResult(options, { changed, status: 'unverified', dryRun: Boolean(options.dryRun) }, () => [
    ...changed,
    cli.t(options.dryRun ? 'clash.cli.notSaved' : 'clash.lead.saved', { name: names.leader }),
  ])
}
