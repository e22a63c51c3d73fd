import { Option } from 'commander'
import { PROVIDER_IDS } from '../../../shared/trigger-tests/providers.ts'
import type { DefineCommand } from '../cli.ts'
import type { CreateCommandOptions } from '../create-command.ts'

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'create', cli.t('authoring.cli.about'))
    .requiredOption('--from <file>', cli.t('authoring.cli.from'))
    .requiredOption('--name <name>', cli.t('authoring.cli.name'))
    .requiredOption('-a, --agent <ids...>', cli.t('add.cli.agent'))
    .option('--description <text>', cli.t('authoring.cli.description'))
    .addOption(new Option('--provider <id>', cli.t('test.option.provider')).choices(PROVIDER_IDS))
    .option('--model <name>', cli.t('test.option.model'))
    .option('--base-url <url>', cli.t('test.option.baseUrl'))
    .option('--project <dir>', cli.t('add.cli.project'))
    .option('--allow-dangerous', cli.t('add.cli.allowDangerous'))
    .option('--dry-run', cli.t('add.cli.dryRun'))
    .action(async (options: CreateCommandOptions) =>
      (await import('../create-command.ts')).runCreateCommand(cli, options),
    )
}
