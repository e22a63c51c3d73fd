import { createLibraryScope, type DefineCommand } from '../cli.ts'
import { reportMatcherStatus } from '../matcher-status.ts'
import { openServices } from '../open-services.ts'
import { resolveOutputFile } from '../output-file.ts'
import { serializeReportResult } from '../serializers/report.ts'

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'report [dirs...]', cli.t('report.cli'))
    .requiredOption('--out <file>', cli.t('report.cli.out'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .option('--force', cli.t('sharing.cli.force'))
    .action(async (dirs: string[], options: { json?: boolean; out: string; project?: string; force?: boolean }) => {
      const file = resolveOutputFile(options.out, options)
      await using services = openServices(cli, createLibraryScope(dirs, options))
      using _matcherStatus = reportMatcherStatus(cli, services.getMatcher())
      const reportService = await services.getReportService()
      const counts = await reportService.writeReport(file, cli.t)
      cli.printResult(options, serializeReportResult(file, counts), () => [cli.t('sharing.saved', { file })])
    })
}
