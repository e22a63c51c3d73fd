import { formatUsageSummary } from '../../../shared/usage/wording.ts'
import { createLibraryScope, type DefineCommand } from '../cli.ts'
import { openServices } from '../open-services.ts'
import { serializeUsage } from '../serializers/usage.ts'

const formatLocalDate = (time: string) => new Date(time).toLocaleDateString('sv')

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'usage', cli.t('usage.command'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .action(async (options: { json?: boolean; project?: string }) => {
      await using services = openServices(cli, createLibraryScope([], options))
      const skills = await (await services.getUsageService()).computeLibraryUsage()
      cli.printResult(options, serializeUsage(skills), () => [
        ...skills.flatMap(({ name, agents }) => [
          name,
          ...agents.map((agentUsage) => {
            const estimateSuffix = agentUsage.estimate && agentUsage.since ? `  (${cli.t('usage.estimate')})` : ''
            return `  ${agentUsage.agentName}: ${cli.t(formatUsageSummary(agentUsage, formatLocalDate))}${estimateSuffix}`
          }),
        ]),
        cli.t(skills.length > 0 ? 'usage.privacy' : 'usage.noAgents'),
      ])
    })
}
