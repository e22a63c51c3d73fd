import { getAgentName, resolveAgentId } from '../../shared/agents/catalog.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import { createCostMessage } from '../../shared/skill/tokens.ts'
import { isLoopback, PROVIDERS } from '../../shared/trigger-tests/providers.ts'
import { createLibraryScope, EXIT_CODE, type Cli } from './cli.ts'
import { reportJobProgress } from './job-progress.ts'
import { createModelFromOptions, type ModelOptions } from './model-options.ts'
import { openServices } from './open-services.ts'
import { serializeDryRun, serializeTestReport } from './serializers/test.ts'
import { cancelOnTerminationSignal } from './termination-signals.ts'
import { loadTestQueries, type QueryOptions } from './test-queries.ts'
import { formatTestReport } from './test-report.ts'

export interface TestOptions extends ModelOptions, QueryOptions {
  json?: boolean
  runs: number
  agent?: string
  project?: string
  fresh?: boolean
}

function resolveListingAgent({ provider, agent, retrieval }: TestOptions) {
  const agentArgument = PROVIDERS[provider].kind === 'agent' ? provider : agent
  const agentId = agentArgument && resolveAgentId(agentArgument)
  if (agentId && (retrieval || resolveAgentId(agent ?? agentId) !== agentId))
    throw new UserFacingError('test.agentListsItself', { agent: getAgentName(agentId) })
  return agentId
}

function createWaitReporter(cli: Cli): (untilMs: number) => void {
  let reportedUntilMs = 0
  return (untilMs) => {
    if (untilMs <= reportedUntilMs) return
    reportedUntilMs = untilMs
    cli.writeStderr(cli.t('trial.waiting', { seconds: Math.ceil((untilMs - Date.now()) / 1000) }))
  }
}

export async function runTestCommand(cli: Cli, directories: string[], options: TestOptions): Promise<number> {
  const model = await createModelFromOptions(cli.host, options)
  const agentId = resolveListingAgent(options)
  const scope = createLibraryScope(directories, {
    project: options.project,
    alsoAgents: agentId ? [agentId] : undefined,
  })
  await using services = openServices(cli, scope)
  const testQueries = await loadTestQueries(cli, services, {
    ...options,
    agentId,
    assumeInstalled: directories.length > 0,
  })
  const triggerTests = await services.getTriggerTestService()
  const runOptions = { runs: options.runs, isFresh: options.fresh, onWait: createWaitReporter(cli) }
  const costEstimate = triggerTests.estimateQueriesCost(model, testQueries, runOptions)
  const costMessage = cli.t(createCostMessage(costEstimate))
  if (options.dryRun) {
    cli.printResult(options, serializeDryRun(costEstimate), () => [costMessage])
    return EXIT_CODE.success
  }
  // The first Ctrl+C still prints the results measured so far. Rerunning the command resumes from the cache.
  cancelOnTerminationSignal(() => triggerTests.stopJob())
  const { address } = model.choice
  if (costEstimate.calls > 0 && !isLoopback(address))
    cli.writeStderr(cli.t('test.sending', { host: new URL(address).host }))
  cli.writeStderr(costMessage)

  reportJobProgress(cli, services.events, 'trial.progress')
  const { results, usage } = await triggerTests.runQueries(model, testQueries, runOptions)
  const report = serializeTestReport(results, usage, cli.t)
  cli.printResult(options, report, () => formatTestReport(report, cli.t))
  for (const cause of new Set(report.results.flatMap((result) => result.cause ?? []))) cli.writeStderr(cause)
  if (report.summary.notMeasured > 0) return EXIT_CODE.runFailed
  return report.summary.failed > 0 ? EXIT_CODE.problemsFound : EXIT_CODE.success
}
