import { Option } from 'commander'
import { DEFAULT_OUTPUT_RUNS, MAX_OUTPUT_RUNS } from '../../../shared/evaluation/case.ts'
import { PROVIDER_IDS } from '../../../shared/trigger-tests/providers.ts'
import type { DefineCommand } from '../cli.ts'
import type { EvalOptions } from '../eval-command.ts'
import { createIntegerParser } from '../integer-option.ts'

export const defineCommand: DefineCommand = (program, cli) => {
  const parseRunCount = createIntegerParser(cli, MAX_OUTPUT_RUNS)
  const providerOption = new Option('--provider <id>', cli.t('test.option.provider')).choices(PROVIDER_IDS)
  cli
    .addCommand(program, 'eval <path>', cli.t('evaluation.cli.about'))
    .addOption(providerOption.makeOptionMandatory())
    .option('--model <name>', cli.t('test.option.model'))
    .option('--base-url <url>', cli.t('test.option.baseUrl'))
    .option('--against <version>', cli.t('evaluation.cli.against'), 'none')
    .option('--runs <n>', cli.t('evaluation.cli.runs'), parseRunCount, DEFAULT_OUTPUT_RUNS)
    .option('--allow-scripts', cli.t('sandbox.cli.allowScripts'))
    .option('--export <dir>', cli.t('evaluation.cli.export'))
    .option('--fresh', cli.t('test.option.fresh'))
    .option('--dry-run', cli.t('test.option.dryRun'))
    .option('--concurrency <n>', cli.t('test.option.concurrency'), createIntegerParser(cli, 64))
    .action(async (skillPath: string, options: EvalOptions) => {
      const { runEvalCommand } = await import('../eval-command.ts')
      process.exitCode = await runEvalCommand(cli, skillPath, options)
    })
}
