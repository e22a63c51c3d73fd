import path from 'node:path'
import { createLibraryScope, type DefineCommand } from '../cli.ts'
import { openServices } from '../open-services.ts'
import { serializeRestore } from '../serializers/restore.ts'

interface Options {
  json?: boolean
  file?: string
  dryRun?: boolean
}

const toRelativePosixPath = (file: string) => path.normalize(file).split(path.sep).filter(Boolean).join('/')

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'restore <path> <id>', cli.t('history.cli.restore'))
    .option('--file <file>', cli.t('history.cli.file'))
    .option('--dry-run', cli.t('history.cli.dryRun'))
    .action(async (pathArgument: string, versionId: string, options: Options) => {
      // The installed agents determine which skills are read-only.
      await using services = openServices(cli, createLibraryScope([]))
      const isDryRun = options.dryRun ?? false
      if (!isDryRun) await services.recoverInterruptedChanges()
      const files = options.file === undefined ? undefined : [toRelativePosixPath(options.file)]
      const result = await (
        await services.getRestoreService()
      ).restoreAtPath(pathArgument, versionId, { files, isDryRun })
      const isUnchanged = result.files.length === 0 && result.destination === result.directory
      const statusMessageId = isUnchanged
        ? 'history.cli.already'
        : isDryRun
          ? 'history.cli.notChanged'
          : 'history.cli.restored'
      cli.printResult(options, serializeRestore(result, { versionId, isDryRun }, cli.t), (output) => [
        ...output.files.map(({ file, status }) => `${cli.t(`diff.status.${status}`)}\t${file}`),
        ...output.notes,
        cli.t(statusMessageId, { id: versionId, path: output.path }),
      ])
    })
}
