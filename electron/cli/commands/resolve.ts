import { Option } from 'commander'
import { MAX_REQUEST_LENGTH } from '../../../shared/ipc/routing.ts'
import type { RoutingDecision } from '../../../shared/ipc/overlaps.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { MAX_OVERLAP_GROUP_SIZE } from '../../../shared/overlaps/overlap-groups.ts'
import { isDescriptionChanged } from '../../../shared/overlaps/tracked-changes.ts'
import { computeVerificationOutcome, toResolutionStatus } from '../../../shared/overlaps/verification.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { isLoopback, PROVIDER_IDS } from '../../../shared/trigger-tests/providers.ts'
import type { LibraryState } from '../../library/state.ts'
import { createLibraryScope, EXIT_CODE, type Cli, type DefineCommand } from '../cli.ts'
import { findSkillsByNameOrPath, isPathArgument, requireSingleSkill } from '../find-skills.ts'
import type { ModelOptions } from '../model-options.ts'
import { openServices } from '../open-services.ts'
import { serializeResolution } from '../serializers/resolve.ts'

interface Options extends Partial<ModelOptions> {
  json?: boolean
  winner: string
  query: string
  project?: string
}

function parseDecision(state: LibraryState, skillArguments: readonly string[], options: Options): RoutingDecision {
  const request = options.query.trim()
  if (!request || request.length > MAX_REQUEST_LENGTH)
    throw new UserFacingError('resolve.cli.badQuery', { limit: MAX_REQUEST_LENGTH })
  const skills = [
    ...new Set(skillArguments.map((argument) => requireSingleSkill(findSkillsByNameOrPath(state, argument), argument))),
  ]
  if (skills.length < 2 || skills.length > MAX_OVERLAP_GROUP_SIZE)
    throw new UserFacingError('resolve.cli.badGroup', { limit: MAX_OVERLAP_GROUP_SIZE })
  if (new Set(skills.map((skill) => getSkillDocument(skill).name)).size < skills.length)
    throw new UserFacingError('resolve.cli.sameName')
  const [winner] = findSkillsByNameOrPath(state, options.winner).filter((skill) => skills.includes(skill))
  if (!winner) throw new UserFacingError('resolve.cli.badWinner', { name: options.winner, names: skillArguments })
  return { request, winner: winner.id, losers: skills.filter((skill) => skill !== winner).map(({ id }) => id) }
}

async function createModel(cli: Cli, { provider, ...options }: Options) {
  if (provider) return (await import('../model-options.ts')).createModelFromOptions(cli.host, { ...options, provider })
  if (options.model !== undefined || options.baseUrl !== undefined) throw new UserFacingError('resolve.cli.noProvider')
  return undefined
}

async function runResolveCommand(cli: Cli, skillArguments: string[], options: Options): Promise<number> {
  const model = await createModel(cli, options)
  // The installed agents determine which skills are read-only, so they stay in scope beside any path.
  const scope = { ...createLibraryScope(skillArguments.filter(isPathArgument), options), directoriesOnly: false }
  await using services = openServices(cli, scope)
  const isDryRun = options.dryRun ?? false
  if (!isDryRun) await services.recoverInterruptedChanges()
  const library = services.getLibrary()
  const decision = parseDecision(library.state, skillArguments, options)
  const rewordingService = await services.getRewordingService()
  const { rewordings, isExpressed } = rewordingService.planRewordings(decision)
  const prediction = rewordingService.predictRewordingEffects(decision, rewordings)
  const warnings = [
    ...prediction.opposingSentences.map((values) => createMessage('resolve.opposingSentence', values)),
    ...prediction.warnings,
  ]
  warnings.forEach(cli.logMessage)
  const resolutionService = await services.getResolutionService()
  const changes = isExpressed ? rewordings.filter(isDescriptionChanged) : []
  const blockingError = isDryRun
    ? resolutionService.previewOverlapResolution(decision, changes).blockingError
    : undefined
  if (blockingError) throw new UserFacingError(blockingError.id, blockingError.values)
  const changeId = isExpressed && !isDryRun ? await resolutionService.applyResolution(decision, changes) : undefined

  if (model && changeId && !isLoopback(model.choice.address))
    cli.writeStderr(cli.t('test.sending', { host: new URL(model.choice.address).host }))
  const verification =
    model && changeId ? await (await services.getVerificationService()).verifyResolution(changeId, model) : undefined
  const outcome = verification && computeVerificationOutcome(verification.rows, verification.paraphraseError)
  const status = toResolutionStatus(outcome)
  const notSavedId = prediction.opposingSentences.length > 0 ? 'resolve.cli.opposed' : 'resolve.cli.notSaved'
  const summaryId = !isExpressed
    ? notSavedId
    : isDryRun
      ? 'resolve.cli.dryRun'
      : outcome
        ? (`proof.verdict.${outcome}` as const)
        : 'settle.saved'
  const rows = verification?.rows ?? []
  cli.printResult(options, serializeResolution(library, { changes, status, warnings, rows }, cli.t), (output) => [
    ...output.changes.flatMap(({ name, before, after }) => [name, `  - ${before}`, `  + ${after}`]),
    ...output.checks.map(({ query, expected, before, after }) => `${before} → ${after}\t${query} (${expected})`),
    cli.t(summaryId),
  ])
  const cause =
    verification?.paraphraseError ?? rows.flatMap(({ before, after }) => after?.cause ?? before?.cause ?? [])[0]
  if (cause) cli.logMessage(cause)
  if (!isExpressed && options.json) cli.writeStderr(cli.t(summaryId))
  if (!isExpressed || outcome === 'not-measured') return EXIT_CODE.runFailed
  return status === 'failed' ? EXIT_CODE.problemsFound : EXIT_CODE.success
}

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'resolve <skills...>', cli.t('resolve.cli.about'))
    .requiredOption('--winner <name>', cli.t('resolve.cli.winner'))
    .requiredOption('--query <text>', cli.t('resolve.cli.query'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .addOption(new Option('--provider <id>', cli.t('test.option.provider')).choices(PROVIDER_IDS))
    .option('--model <name>', cli.t('test.option.model'))
    .option('--base-url <url>', cli.t('test.option.baseUrl'))
    .option('--dry-run', cli.t('history.cli.dryRun'))
    .action(async (skillArguments: string[], options: Options) => {
      process.exitCode = await runResolveCommand(cli, skillArguments, options)
    })
}
