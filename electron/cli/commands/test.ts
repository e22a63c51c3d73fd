import { Option } from 'commander'
import { PROVIDER_IDS } from '../../../shared/trigger-tests/providers.ts'
import { DEFAULT_RUN_COUNT, MAX_RUN_COUNT } from '../../../shared/trigger-tests/test-outcome.ts'
import type { TestOptions } from '../test-command.ts'
import type { DefineCommand } from '../cli.ts'
import { createIntegerParser } from '../integer-option.ts'

const appendValue = (value: string, previous: string[] = []) => [...previous, value]

export const defineCommand: DefineCommand = (program, cli) => {
  const providerOption = new Option('--provider <id>', cli.t('test.option.provider')).choices(PROVIDER_IDS)
  const retrievalOption = new Option('--retrieval [n]', cli.t('test.option.retrieval')).argParser(
    createIntegerParser(cli, 1000),
  )
  cli
    .addCommand(program, 'test [dirs...]', cli.t('test.about'))
    .option('--queries <file>', cli.t('test.option.queries'))
    .option('--skill <name>', cli.t('test.option.skill'))
    .option('--use-when <column=value>', cli.t('test.option.useWhen'), appendValue)
    .option('--avoid-when <column=value>', cli.t('test.option.avoidWhen'), appendValue)
    .option('--skill-column <column>', cli.t('test.option.skillColumn'), appendValue)
    .option('--ignore-column <column>', cli.t('test.option.ignoreColumn'), appendValue)
    .addOption(providerOption.makeOptionMandatory())
    .option('--model <name>', cli.t('test.option.model'))
    .option('--base-url <url>', cli.t('test.option.baseUrl'))
    .option('--runs <n>', cli.t('test.option.runs'), createIntegerParser(cli, MAX_RUN_COUNT), DEFAULT_RUN_COUNT)
    .option('--agent <id>', cli.t('test.option.agent'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .option('--context-tokens <n>', cli.t('test.option.contextTokens'), createIntegerParser(cli, 100_000_000))
    .addOption(retrievalOption.conflicts('agent'))
    .option('--draft <dir>', cli.t('test.option.draft'))
    .option('--fresh', cli.t('test.option.fresh'))
    .option('--dry-run', cli.t('test.option.dryRun'))
    .option('--concurrency <n>', cli.t('test.option.concurrency'), createIntegerParser(cli, 64))
    .option('--timeout <seconds>', cli.t('test.option.timeout'), createIntegerParser(cli, 300))
    .action(async (dirs: string[], options: TestOptions) => {
      const { runTestCommand } = await import('../test-command.ts')
      process.exitCode = await runTestCommand(cli, dirs, options)
    })
}
