import type { ClashesCommandOptions, LeadCommandOptions } from '../clashes-command.ts'
import type { DefineCommand } from '../cli.ts'
import { addReviewOptions } from './review.ts'

export const defineCommand: DefineCommand = (program, cli) => {
  addReviewOptions(cli.addCommand(program, 'clashes [dirs...]', cli.t('clash.cli.about')), cli)
    .option('--skill <name>', cli.t('clash.cli.skill'))
    .action(async (dirs: string[], options: ClashesCommandOptions) => {
      process.exitCode = await (await import('../clashes-command.ts')).runClashesCommand(cli, dirs, options)
    })
  cli
    .addCommand(program, 'lead <leader> <follower> [dirs...]', cli.t('clash.cli.lead'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .option('--dry-run', cli.t('clash.cli.dryRun'))
    .action(async (leader: string, follower: string, dirs: string[], options: LeadCommandOptions) => {
      await (await import('../clashes-command.ts')).runLeadCommand(cli, { leader, follower }, dirs, options)
    })
}
