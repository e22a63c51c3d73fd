import type { DefineCommand } from '../cli.ts'
import { openServices } from '../open-services.ts'
import { serializeHistory } from '../serializers/history.ts'

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'history <path>', cli.t('history.cli'))
    .action(async (pathArgument: string, options: { json?: boolean }) => {
      await using services = openServices(cli)
      const skillHistory = (await services.getHistoryService()).listVersionsAtPath(pathArgument)
      if (skillHistory.damaged.length > 0)
        cli.writeStderr(cli.t('history.someDamaged', { count: skillHistory.damaged.length }))
      if (skillHistory.hasInterruptedChange) cli.writeStderr(cli.t('recovery.pending'))
      cli.printResult(options, serializeHistory(skillHistory, cli.t), ({ versions }) =>
        versions.length === 0
          ? [cli.t('history.cli.none')]
          : versions.map(({ id, time, title, name }) =>
              [id.padStart(4), new Date(time).toLocaleString('sv'), title, ...(name ? [`[${name}]`] : [])].join('  '),
            ),
      )
    })
}
