import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { UserFacingError } from '../../../../shared/messages/message.ts'
import type { RunDirectories } from './driver.ts'
import { listDirectoryEntries } from '../../../platform/list-directory.ts'

export function createRunDirectories(): RunDirectories {
  // The sandboxes match real paths, and the temporary directory of macOS is behind a symlink.
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-run-')))
  const directories = { root, work: path.join(root, 'work'), temporary: path.join(root, 'tmp') }
  // The agents search ancestor directories for configuration, up to the repository root.
  fs.mkdirSync(path.join(directories.work, '.git'), { recursive: true })
  fs.mkdirSync(directories.temporary)
  return directories
}

/**
 * Moves the working directory out of the sandbox's writable paths. On macOS, a process that outlives the agent could
 * otherwise replace an output with a symlink while it is read. Returns the new path.
 */
export function detachWorkDirectory({ root, work }: RunDirectories): string {
  const outputDirectory = path.join(root, 'output')
  fs.renameSync(work, outputDirectory)
  if (!fs.lstatSync(outputDirectory).isDirectory()) throw new UserFacingError('trial.empty')
  return outputDirectory
}

/** A script can leave directories that their owner can neither list nor empty. Symlinks are not followed. */
function restoreDirectoryAccess(directory: string): void {
  fs.chmodSync(directory, 0o700)
  for (const entry of listDirectoryEntries(directory))
    if (entry.isDirectory()) restoreDirectoryAccess(path.join(directory, entry.name))
}

export function removeRunDirectories({ root }: RunDirectories): void {
  try {
    restoreDirectoryAccess(root)
  } catch {
    // An exiting process removed an entry. `rmSync` reports whatever still prevents the removal.
  }
  fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 })
}
