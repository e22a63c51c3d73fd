import fs from 'node:fs'
import path from 'node:path'

export type DirectoryEntry = Pick<fs.Dirent, 'name' | 'isFile' | 'isDirectory' | 'isSymbolicLink'>

function resolveEntryType(directory: string, entry: DirectoryEntry): DirectoryEntry {
  try {
    return Object.assign(fs.lstatSync(path.join(directory, entry.name)), { name: entry.name })
  } catch {
    // The caller's own access to the entry reports the error.
    return entry
  }
}

/**
 * Use instead of `readdirSync` with `withFileTypes`. On Windows that reports every reparse point as a symlink,
 * including OneDrive's files and directories, whereas `lstat` reports only symlinks and junctions.
 */
export function listDirectoryEntries(directory: string): DirectoryEntry[] {
  return fs
    .readdirSync(directory, { withFileTypes: true })
    .map((entry) => (entry.isSymbolicLink() ? resolveEntryType(directory, entry) : entry))
}
