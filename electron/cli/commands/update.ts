import path from 'node:path'
import { toErrorMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { canCheckForUpdate, type TrackedSkill, type UpdatePlan } from '../../features/install/updates.ts'
import type { AppServices } from '../../services.ts'
import { createLibraryScope, EXIT_CODE, type Cli, type DefineCommand } from '../cli.ts'
import { openServices } from '../open-services.ts'
import { formatFindingLine } from '../serializers/package-finding.ts'
import { serializeUpdateOutcome, type UpdateOutcome, type UpdateOutcomeJson } from '../serializers/update.ts'

interface Options {
  json?: boolean
  project?: string
  keepMine?: boolean
  takeTheirs?: string[]
  allowDangerous?: boolean
  dryRun?: boolean
}

function selectTrackedSkills(
  trackedSkills: readonly TrackedSkill[],
  names: readonly string[],
  { takeTheirs = [] }: Options,
): TrackedSkill[] {
  const aliasEntries = trackedSkills.flatMap((trackedSkill) => {
    const { skill } = trackedSkill
    const aliases = [
      getSkillDocument(skill).name,
      skill.directoryName,
      skill.path,
      ...skill.locations.map((location) => location.path),
    ]
    return aliases.map((alias) => ({ alias, trackedSkill }))
  })
  const entriesByAlias = Map.groupBy(aliasEntries, ({ alias }) => alias)
  const findByName = (name: string) =>
    [name, path.resolve(name)]
      .flatMap((nameOrPath) => entriesByAlias.get(nameOrPath) ?? [])
      .map(({ trackedSkill }) => trackedSkill)
  const unknownName = names.find((name) => findByName(name).length === 0)
  if (unknownName !== undefined) throw new UserFacingError('update.cli.unknown', { name: unknownName })
  // `--take-theirs` is variadic and consumes skill names that follow it. With `names` empty, it would apply to every
  // skill.
  const misparsedName = names.length === 0 ? takeTheirs.find((file) => findByName(file).length > 0) : undefined
  if (misparsedName !== undefined) throw new UserFacingError('update.cli.nameFirst', { name: misparsedName })
  const namedSkills = new Set(names.flatMap(findByName))
  return trackedSkills.filter(names.length === 0 ? canCheckForUpdate : (trackedSkill) => namedSkills.has(trackedSkill))
}

function assertUpdateAllowed({ dangers, conflicts }: UpdatePlan, options: Options): void {
  if (dangers.length > 0 && !options.allowDangerous) throw new UserFacingError('update.cli.dangerous')
  const files = conflicts.map(({ file }) => file).filter((file) => !options.takeTheirs?.includes(file))
  if (files.length > 0 && !options.keepMine) throw new UserFacingError('update.cli.conflicts', { files })
}

function formatUpdateRow(cli: Cli, row: UpdateOutcomeJson, showsDiffs?: boolean): string[] {
  const { name, source, status, cause, files = [], findings = [], merged = [], kept = [], conflicts = [] } = row
  return [
    `${name} (${source}): ${cli.t(`update.status.${status}`)}`,
    ...(cause ? [`  ${cause}`] : []),
    ...findings.map(formatFindingLine),
    ...(merged.length > 0 ? [`  ${cli.t('update.merged', { files: merged })}`] : []),
    ...(kept.length > 0 ? [`  ${cli.t('update.kept', { files: kept })}`] : []),
    ...conflicts.map(({ file, kind }) => `  ${cli.t(`update.conflict.${kind}`, { file })}`),
    ...(cause ? [] : files).map(({ file, status, diff }) =>
      showsDiffs ? diff : `  ${cli.t(`diff.status.${status}`)}\t${file}`,
    ),
  ]
}

function markFailed(outcome: UpdateOutcome, error: unknown): void {
  outcome.status = 'failed'
  outcome.cause = toErrorMessage(error)
}

/** Applies the plans as one change. If that fails, applies them individually, so that one skill blocks no other. */
async function applyUpdates(services: AppServices, outcomes: readonly UpdateOutcome[]): Promise<void> {
  try {
    const { change, hooks } = (await services.getUpdateService()).createChange(
      outcomes.flatMap(({ plan }) => plan ?? []),
    )
    await services.getPendingChanges().applyChangeOrThrow(change, hooks)
    for (const outcome of outcomes) outcome.status = 'updated'
  } catch (error) {
    for (const outcome of outcomes) {
      if (outcomes.length > 1) await applyUpdates(services, [outcome])
      else markFailed(outcome, error)
    }
  }
}

async function runUpdateCommand(cli: Cli, names: readonly string[], options: Options): Promise<void> {
  await using services = openServices(cli, createLibraryScope([], { project: options.project }))
  if (!options.dryRun) await services.recoverInterruptedChanges()
  const updateService = await services.getUpdateService()
  const trackedSkills = selectTrackedSkills(updateService.findTrackedSkills(), names, options)
  const outcomes = (await updateService.checkForUpdates(trackedSkills)).map((result) => {
    const { trackedSkill, kind } = result
    const outcome: UpdateOutcome = { trackedSkill, status: kind, cause: kind === 'failed' ? result.cause : undefined }
    if (kind !== 'available') return outcome
    try {
      outcome.plan = updateService.planUpdate(trackedSkill, options.takeTheirs)
      if (!options.dryRun) assertUpdateAllowed(outcome.plan, options)
    } catch (error) {
      markFailed(outcome, error)
    }
    return outcome
  })
  const availableUpdates = outcomes.filter(({ status }) => status === 'available')
  if (!options.dryRun && availableUpdates.length > 0) await applyUpdates(services, availableUpdates)
  const skills = outcomes.map((outcome) => serializeUpdateOutcome(outcome, cli.host.home, cli.t))
  cli.printResult(options, { skills }, () =>
    skills.length > 0
      ? skills.flatMap((row) => formatUpdateRow(cli, row, options.dryRun))
      : [cli.t('update.noneTracked')],
  )
  const failedRows = skills.filter(({ status }) => status === 'failed')
  for (const { name, cause } of failedRows)
    cli.writeStderr(options.json ? `${name}: ${cause}` : cli.t('update.cli.failed', { name }))
  if (failedRows.length > 0) process.exitCode = EXIT_CODE.runFailed
}

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'update [names...]', cli.t('update.cli.about'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .option('--keep-mine', cli.t('update.cli.keepMine'))
    .option('--take-theirs <files...>', cli.t('update.cli.takeTheirs'))
    .option('--allow-dangerous', cli.t('add.cli.allowDangerous'))
    .option('--dry-run', cli.t('add.cli.dryRun'))
    .action((names: string[], options: Options) => runUpdateCommand(cli, names, options))
}
