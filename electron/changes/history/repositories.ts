import { randomUUID } from 'node:crypto'
import fs from 'node:fs/promises'
import path from 'node:path'
import { MAX_SNAPSHOT_BYTES, lstatIfExists } from './read-tree.ts'
import { retryWhileLocked } from '../../platform/retry-locked.ts'

// Versions exclude `.git`, and the system trash has no restore API, so undo needs its own copy.

interface HistoryLocation {
  readonly directory: string
}

export interface GitDirectory {
  /** The key of the skill that contains this directory. */
  readonly key: string
  readonly location: string
}

const getUndoDirectory = (history: HistoryLocation, key = '') => path.join(history.directory, 'undo', key)
const removeDirectory = (directory: string) =>
  retryWhileLocked(() => fs.rm(directory, { recursive: true, force: true }))

/** Copies everything or nothing. On failure the trash still has the original, as the preview stated. */
async function tryCopyDirectory(from: string, to: string): Promise<boolean> {
  let totalBytes = 0
  const isWithinLimit = (file: string) => (totalBytes += lstatIfExists(file)?.size ?? 0) <= MAX_SNAPSHOT_BYTES
  const options = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true, filter: isWithinLimit }
  const isComplete = await fs.cp(from, to, options).then(
    () => totalBytes <= MAX_SNAPSHOT_BYTES,
    () => false,
  )
  if (!isComplete) await removeDirectory(to)
  return isComplete
}

/** Returns a function that restores each `.git` directory whose parent directory exists again. */
export async function backUpGitDirectories(history: HistoryLocation, gitDirectories: readonly GitDirectory[]) {
  const backupPaths = new Map<string, string>()
  for (const { key, location } of gitDirectories) {
    const backupPath = path.join(getUndoDirectory(history, key), randomUUID())
    if (await tryCopyDirectory(location, backupPath)) backupPaths.set(location, backupPath)
  }
  return async (): Promise<void> => {
    for (const [location, backupPath] of backupPaths) {
      if (lstatIfExists(path.dirname(location)) && !lstatIfExists(location))
        await tryCopyDirectory(backupPath, location)
      await removeDirectory(backupPath)
    }
  }
}

/** Without `key`, deletes all backups: nothing can be undone after the app exits. */
export const deleteGitBackups = (history: HistoryLocation, key?: string) =>
  removeDirectory(getUndoDirectory(history, key))
