import { Option } from 'commander'
import { resolveAgentId } from '../../../shared/agents/catalog.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { resolveAgentListing } from '../../features/agents/listings.ts'
import { computeDirectoryId } from '../../library/directory-id.ts'
import { findAgentSkills } from '../agent-skills.ts'
import { createLibraryScope, EXIT_CODE, type Cli, type DefineCommand } from '../cli.ts'
import { openServices } from '../open-services.ts'
import { serializeFitResult } from '../serializers/fit.ts'
import { parseTokenCount } from '../token-count.ts'

interface Options {
  readonly json?: boolean
  readonly dryRun?: boolean
  readonly keep?: string[]
  readonly project?: string
  readonly contextTokens?: number
  readonly model?: string
  readonly maxPercent?: number
  readonly allowDisable?: boolean
}

function parsePercent(argument: string): number {
  const percent = Number(argument.replace(/%$/, ''))
  if (!Number.isInteger(percent) || percent < 1 || percent > 100)
    throw new UserFacingError('fit.cli.badPercent', { value: argument })
  return percent
}

async function runFitCommand(cli: Cli, agentArgument: string, options: Options): Promise<void> {
  const { keep = [], dryRun, model, contextTokens, maxPercent } = options
  const agentId = resolveAgentId(agentArgument)
  await using services = openServices(cli, createLibraryScope([], { project: options.project, alsoAgents: [agentId] }))
  if (!dryRun) await services.recoverInterruptedChanges()
  const fitService = await services.getFitService()
  if (model !== undefined) fitService.selectModel(agentId, model === 'auto' ? undefined : model)
  const { state } = services.getLibrary()
  const scope = {
    agentId,
    contextTokens,
    projectId: state.projects[0] && computeDirectoryId('project', state.projects[0]),
  }
  const { agent } = resolveAgentListing(state, scope)
  const pinnedIds = [...new Set(keep.flatMap((name) => findAgentSkills(state, agent, name).map(({ id }) => id)))]
  const plannedFit = fitService.planFit(
    { ...scope, pinnedIds, maxPercent, allowsDisabling: options.allowDisable },
    { allowsPartial: false },
  )
  const { plan, summary, change, hooks } = plannedFit

  const isFailure = plan.unmetIds.length > 0
  const isApplied = !dryRun && change.steps.length > 0
  if (isApplied) await services.getPendingChanges().applyChangeOrThrow(change, hooks)
  cli.printResult(
    options,
    serializeFitResult(plannedFit, isApplied, cli.t),
    ({ steps, files, contextTokens: tokens }) => [
      ...steps.map(({ message }) => `- ${message}`),
      cli.t(summary.outcome),
      ...(isFailure ? [] : summary.limitations.map((message) => cli.t(message))),
      ...(tokens ? [cli.t('agents.sees.assumes', { tokens: tokens.toLocaleString('en') })] : []),
      ...(files.length > 0 ? [cli.t(isApplied ? 'fit.cli.changed' : 'fit.cli.wouldChange', { files })] : []),
    ],
  )
  if (!isFailure) return
  for (const limitation of summary.limitations) cli.logMessage(limitation)
  cli.writeStderr(cli.t('fit.cli.notApplied'))
  if (summary.canDisable && !options.allowDisable) cli.writeStderr(cli.t('fit.cli.disableHint'))
  process.exitCode = EXIT_CODE.runFailed
}

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'fit <agent>', cli.t('fit.cli'))
    .option('--keep <names...>', cli.t('fit.cli.keep'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .option('--context-tokens <n>', cli.t('agents.sees.contextTokens'), parseTokenCount)
    .addOption(new Option('--model <id>', cli.t('fit.cli.model')).conflicts('dryRun'))
    .option('--max-percent <n>', cli.t('fit.cli.maxPercent'), parsePercent)
    .option('--allow-disable', cli.t('fit.cli.allowDisable'))
    .option('--dry-run', cli.t('sharing.cli.dryRun'))
    .action((agent: string, options: Options) => runFitCommand(cli, agent, options))
}
