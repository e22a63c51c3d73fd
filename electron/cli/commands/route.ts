import { UserFacingError } from '../../../shared/messages/message.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import { createLibraryScope, type Cli, type DefineCommand } from '../cli.ts'
import { reportMatcherStatus } from '../matcher-status.ts'
import { openServices } from '../open-services.ts'
import { serializeRanking, type QueryRanking } from '../serializers/route.ts'

const TEXT_OUTPUT_LIMIT = 5

interface Options {
  json?: boolean
  query?: string
  queries?: string
  project?: string
}

async function readQueries(cli: Cli, { query, queries }: Options): Promise<string[]> {
  if (query?.trim() && queries === undefined) return [query]
  if (query !== undefined || queries === undefined) throw new UserFacingError('matching.needQuery')
  const { readQueriesFile } = await import('../../features/trigger-tests/queries/file.ts')
  const { rows, skippedSheets } = await readQueriesFile(queries, { ignoresExpectations: true })
  if (skippedSheets.length > 0) cli.writeStderr(cli.t('queries.skippedSheets', { names: skippedSheets }))
  return rows.map((row) => row.query)
}

const formatRanking = ({ query, ranked, pick }: QueryRanking, t: Translate) => [
  query,
  `  ${pick ? t('matching.pick', { name: pick.name }) : t('matching.noPick')}`,
  ...ranked.map(({ skill, score }) => `    ${score.toFixed(2)}  ${skill.name}`),
]

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'route [dirs...]', cli.t('matching.route'))
    .option('--query <text>', cli.t('matching.option.query'))
    .option('--queries <file>', cli.t('queries.option.requests'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .action(async (dirs: string[], options: Options) => {
      const queryTexts = await readQueries(cli, options)
      await using services = openServices(cli, createLibraryScope(dirs, options))
      using _statusReporter = reportMatcherStatus(cli, services.getMatcher())
      const routing = await services.getRoutingService()
      let jsonPrefix = '{"results":['
      for await (const ranking of routing.rankQueries(queryTexts, options.json ? undefined : TEXT_OUTPUT_LIMIT)) {
        cli.writeStdout(
          options.json
            ? jsonPrefix + JSON.stringify(serializeRanking(ranking))
            : `${formatRanking(ranking, cli.t).join('\n')}\n`,
        )
        jsonPrefix = ','
      }
      if (options.json) cli.writeStdout(']}\n')
    })
}
