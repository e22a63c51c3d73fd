import fs from 'node:fs'
import path from 'node:path'
import { UserFacingError } from '../../shared/messages/message.ts'

/** Resolves and validates an output path. Commands never prompt, so overwriting a file requires `--force`. */
export function resolveOutputFile(argument: string, { force }: { force?: boolean }): string {
  const file = path.resolve(argument)
  const stats = fs.statSync(file, { throwIfNoEntry: false })
  if (stats && !stats.isFile()) throw new UserFacingError('sharing.cli.notAFile', { file })
  if (stats && !force) throw new UserFacingError('sharing.cli.exists', { file })
  if (!fs.existsSync(path.dirname(file))) throw new UserFacingError('cli.noSuchFolder', { path: path.dirname(file) })
  return file
}
