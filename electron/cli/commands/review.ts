import { Option, type Command } from 'commander'
import { PROVIDER_IDS } from '../../../shared/trigger-tests/providers.ts'
import type { Cli, DefineCommand } from '../cli.ts'
import type { ReviewCommandOptions } from '../review-command.ts'

/** Adds the options of a review that runs with a model, or by copy and paste. */
export function addReviewOptions(command: Command, cli: Cli): Command {
  const modelOptionNames = ['provider', 'model', 'baseUrl']
  return command
    .addOption(new Option('--provider <id>', cli.t('test.option.provider')).choices(PROVIDER_IDS))
    .option('--model <name>', cli.t('test.option.model'))
    .option('--base-url <url>', cli.t('test.option.baseUrl'))
    .addOption(new Option('--print-prompts', cli.t('paste.cli.printPrompts')).conflicts([...modelOptionNames, 'reply']))
    .addOption(new Option('--reply <files...>', cli.t('paste.cli.reply')).conflicts(modelOptionNames))
    .option('--project <dir>', cli.t('cli.option.project'))
    .option('--fresh', cli.t('review.cli.fresh'))
    .option('--dry-run', cli.t('review.cli.dryRun'))
}

export const defineCommand: DefineCommand = (program, cli) => {
  addReviewOptions(cli.addCommand(program, 'review [dirs...]', cli.t('review.cli.about')), cli).action(
    async (dirs: string[], options: ReviewCommandOptions) => {
      const { runReviewCommand } = await import('../review-command.ts')
      process.exitCode = await runReviewCommand(cli, dirs, options)
    },
  )
}
