import fs from 'node:fs'
import path from 'node:path'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { BackupOmission } from '../../../shared/backup/backup.ts'
import { decodeBytes } from '../../../shared/skill/decode.ts'
import type { Backup } from '../../features/backup/backup-format.ts'
import { resolvePortablePath, toPortablePath } from '../../features/backup/backup-paths.ts'
import { listBackupProjects, matchProjects, type ProjectMapping } from '../../features/backup/restore-projects.ts'
import { toUserFacingWriteError } from '../../platform/write-errors.ts'
import type { AppServices } from '../../services.ts'
import { SettingsStore } from '../../storage/settings-store.ts'
import { resolveExistingDirectory, type Cli, type DefineCommand } from '../cli.ts'
import { openServices } from '../open-services.ts'
import { resolveOutputFile } from '../output-file.ts'
import { serializeBackup, serializeRestore } from '../serializers/backup.ts'

interface Options {
  readonly json?: boolean
  readonly dryRun?: boolean
  readonly force?: boolean
  readonly project?: string
  readonly passwordFile?: string
  readonly mapProject?: readonly string[]
}

/** The library includes `--project`, and the projects and directories that were added in the app's settings. */
function openBackupServices(cli: Cli, { project }: Options): AppServices {
  const explicitProjects = project === undefined ? [] : [resolveExistingDirectory(project)]
  const getScope = ({ scope: { projects, directories } }: SettingsStore) => ({
    directories,
    projects: [...new Set([...explicitProjects, ...projects])],
  })
  const services = openServices(cli, getScope(new SettingsStore(cli.host, 'en', cli.logMessage)))
  const settings = services.getSettings()
  settings.onChange(() => services.getLibrary().setScope(getScope(settings)))
  return services
}

function readPassword(cli: Cli, { passwordFile: file }: Options): string | undefined {
  if (file === undefined) return cli.host.env['SKILLDESK_BACKUP_PASSWORD'] || undefined
  if (!fs.existsSync(file)) throw new UserFacingError('backup.missing', { file })
  let password: string | undefined
  try {
    password = decodeBytes(fs.readFileSync(file)).text.split(/\r?\n/)[0]
  } catch (error) {
    throw toUserFacingWriteError(error, file)
  }
  if (!password) throw new UserFacingError('backup.cli.passwordEmpty', { file })
  return password
}

const describeOmissions = (cli: Cli, omissions: readonly BackupOmission[]) =>
  omissions.map(({ file, why }) => cli.t(`backup.omission.${why}`, { file }))

async function runBackupCommand(cli: Cli, fileArgument: string, options: Options): Promise<void> {
  const file = resolveOutputFile(fileArgument, options)
  const password = readPassword(cli, options)
  await using services = openBackupServices(cli, options)
  const backupService = await services.getBackupService()
  const { summary, withheld } = await backupService.createBackup(file, { password, isDryRun: options.dryRun })
  const { omissions, ...counts } = summary
  cli.printResult(options, serializeBackup(summary, options.dryRun ? undefined : file, Boolean(password)), () => [
    ...describeOmissions(cli, omissions),
    ...(withheld.length > 0 ? [cli.t('backup.cli.passwordHint')] : []),
    cli.t('backup.counts', counts),
    ...(options.dryRun ? [] : [cli.t('sharing.saved', { file })]),
    ...(password && !options.dryRun ? [cli.t('backup.cli.encrypted')] : []),
  ])
}

/** Parses each `--map-project PROJECT=DIR`. */
function parseProjectChoices(cli: Cli, backup: Backup, options: Options): ProjectMapping {
  const projects = listBackupProjects(backup)
  // Format version 1 stored only a project's basename, so a `--project` with that basename resolves the mapping,
  // unless skill keys have identified it as a separate project.
  const explicitProject = options.project === undefined ? undefined : resolveExistingDirectory(options.project)
  const choices = new Map<string, string | null>(
    explicitProject &&
      projects.includes(path.basename(explicitProject)) &&
      !projects.includes(toPortablePath(cli.host.home, explicitProject))
      ? [[path.basename(explicitProject), explicitProject]]
      : [],
  )
  for (const value of options.mapProject ?? []) {
    // A shell may have expanded the tilde.
    const [match] = projects.flatMap((project) =>
      [project, resolvePortablePath(cli.host.home, project)]
        .filter((pathVariant) => value.startsWith(`${pathVariant}=`))
        .map((pathVariant) => ({ project, directory: value.slice(pathVariant.length + 1) })),
    )
    if (!match) throw new UserFacingError('backup.cli.unknownProject', { value, projects })
    const { project, directory } = match
    const expandedDirectory = directory.startsWith('~') ? resolvePortablePath(cli.host.home, directory) : directory
    choices.set(project, directory ? resolveExistingDirectory(expandedDirectory) : null)
  }
  return choices
}

async function runRestoreBackupCommand(cli: Cli, file: string, options: Options): Promise<void> {
  await using services = openBackupServices(cli, options)
  const backupService = await services.getBackupService()
  const backup = await backupService.openBackup(file, readPassword(cli, options)).catch((error: unknown) => {
    const isPasswordMissing = error instanceof UserFacingError && error.reason.id === 'backup.passwordMissing'
    throw isPasswordMissing ? new UserFacingError('backup.cli.passwordNeeded', error.reason.values) : error
  })
  const { mapping, questions } = matchProjects(services.getLibrary(), backup, parseProjectChoices(cli, backup, options))
  for (const question of questions.slice(1)) cli.writeStderr(cli.t('backup.cli.ambiguousProject', { ...question }))
  if (questions[0]) throw new UserFacingError('backup.cli.ambiguousProject', { ...questions[0] })
  if (!options.dryRun) await services.recoverInterruptedChanges()
  const { summary, preview, warnings } = await backupService.previewRestore(backup, mapping)
  for (const warning of warnings) cli.logMessage(warning)
  if (!options.dryRun) {
    const result = await services.getPendingChanges().applyChange(preview.id)
    if (result.kind !== 'applied') throw new UserFacingError(result.message.id, result.message.values)
  }
  const { skills, otherPaths, omissions, missingAgents: agents, missingProjects: projects } = summary
  cli.printResult(options, serializeRestore(summary, !options.dryRun), () => [
    ...skills.map(({ name, outcome, location }) => `${name}  ${location}  ${cli.t(`backup.outcome.${outcome}`)}`),
    ...otherPaths.map((location) => `${location}  ${cli.t('backup.otherPaths')}`),
    ...(agents.length > 0 ? [cli.t('backup.missingAgents', { agents })] : []),
    ...(projects.length > 0 ? [cli.t('backup.missingProjects', { projects })] : []),
    cli.t(options.dryRun ? 'backup.notRestored' : 'backup.restored'),
    ...(omissions.length > 0 ? [cli.t('backup.restore.omissions'), ...describeOmissions(cli, omissions)] : []),
  ])
}

export const defineCommand: DefineCommand = (program, cli) => {
  const addBackupCommand = (usage: string, summary: string) =>
    cli
      .addCommand(program, usage, summary)
      .option('--project <dir>', cli.t('cli.option.project'))
      .option('--password-file <file>', cli.t('backup.cli.passwordFile'))
      .option('--dry-run', cli.t('sharing.cli.dryRun'))
  addBackupCommand('backup <file>', cli.t('backup.cli'))
    .option('--force', cli.t('sharing.cli.force'))
    .action((file: string, options: Options) => runBackupCommand(cli, file, options))
  addBackupCommand('restore-backup <file>', cli.t('backup.cli.restore'))
    .option('--map-project <project=dir>', cli.t('backup.cli.mapProject'), (value, previousValues?: string[]) => [
      ...(previousValues ?? []),
      value,
    ])
    .action((file: string, options: Options) => runRestoreBackupCommand(cli, file, options))
}
