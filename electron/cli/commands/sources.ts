import { UserFacingError } from '../../../shared/messages/message.ts'
import { readInstalledFiles } from '../../changes/history/read-installed.ts'
import { createLibraryScope, type Cli, type DefineCommand } from '../cli.ts'
import { findSkillsByNameOrPath, requireSingleSkill } from '../find-skills.ts'
import { openServices } from '../open-services.ts'
import { serializeLinks, serializeReapplyPlan } from '../serializers/sources.ts'
import { serializeFileChanges } from '../serializers/update.ts'
import { parseSourceArgument } from '../source-argument.ts'

interface Options {
  json?: boolean
  project?: string
  dryRun?: boolean
  keepMine?: boolean
  takeTheirs?: string[]
}

async function runLinkCommand(cli: Cli, sourceArgument: string, names: readonly string[], options: Options) {
  const isDryRun = options.dryRun ?? false
  await using services = openServices(cli, createLibraryScope([], { project: options.project }))
  if (!isDryRun) await services.recoverInterruptedChanges()
  const { state } = services.getLibrary()
  const trackedSkills = new Set((await services.getUpdateService()).findTrackedSkills().map(({ skill }) => skill))
  const namedSkills = new Set(names.map((name) => requireSingleSkill(findSkillsByNameOrPath(state, name), name)))
  const skills = names.length > 0 ? [...namedSkills] : state.skills.filter((skill) => !trackedSkills.has(skill))
  const source = await (await services.getInstallService()).loadSource(await parseSourceArgument(sourceArgument))
  const { change, hooks, links } = (await services.getSourceLinkService()).planLinks(skills, source, names.length > 0)
  for (const warning of change.warnings ?? []) cli.logMessage(warning)
  if (!isDryRun) await services.getPendingChanges().applyChangeOrThrow(change, hooks)
  const result = serializeLinks(links, source.label, isDryRun)
  cli.printResult(options, result, () =>
    result.linked.map(({ name }) =>
      cli.t(isDryRun ? 'sources.cli.wouldLink' : 'sources.cli.linked', { name, source: source.label }),
    ),
  )
}

async function runReapplyCommand(cli: Cli, name: string, options: Options) {
  const isDryRun = options.dryRun ?? false
  await using services = openServices(cli, createLibraryScope([], { project: options.project }))
  if (!isDryRun) await services.recoverInterruptedChanges()
  const skill = requireSingleSkill(findSkillsByNameOrPath(services.getLibrary().state, name), name)
  const plan = (await services.getReapplyService()).planReapply(skill, options.takeTheirs)
  const undecidedFiles = plan.conflicts.map(({ file }) => file).filter((file) => !options.takeTheirs?.includes(file))
  if (!isDryRun && undecidedFiles.length > 0 && !options.keepMine)
    throw new UserFacingError('update.cli.conflicts', { files: undecidedFiles })
  if (!isDryRun) await services.getPendingChanges().applyChangeOrThrow(plan.change)
  cli.printResult(options, serializeReapplyPlan(skill, plan, isDryRun), () => [
    ...plan.conflicts.map(({ file, kind }) => cli.t(`update.conflict.${kind}`, { file })),
    ...(isDryRun
      ? serializeFileChanges(readInstalledFiles(skill).files, plan.files).map(({ diff }) => diff)
      : [cli.t('change.done', { title: plan.change.title })]),
  ])
}

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'link <source> [names...]', cli.t('sources.cli.link'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .option('--dry-run', cli.t('sharing.cli.dryRun'))
    .action((source: string, names: string[], options: Options) => runLinkCommand(cli, source, names, options))
  cli
    .addCommand(program, 'reapply <name>', cli.t('reapply.cli'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .option('--keep-mine', cli.t('update.cli.keepMine'))
    .option('--take-theirs <files...>', cli.t('update.cli.takeTheirs'))
    .option('--dry-run', cli.t('sharing.cli.dryRun'))
    .action((name: string, options: Options) => runReapplyCommand(cli, name, options))
}
