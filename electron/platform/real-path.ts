import fs from 'node:fs'
import path from 'node:path'
import { isNotFoundError } from './file-errors.ts'

/** Resolves symlinks in the longest existing prefix of `location`. */
export function resolveRealPath(location: string): string {
  try {
    return fs.realpathSync.native(location)
  } catch (error) {
    if (!isNotFoundError(error) || path.dirname(location) === location) throw error
    return resolveParentSymlinks(location)
  }
}

/** Resolves symlinks in the parent directories of `location`, but not in its last segment. */
export function resolveParentSymlinks(location: string): string {
  const absolutePath = path.resolve(location)
  return path.join(resolveRealPath(path.dirname(absolutePath)), path.basename(absolutePath))
}

/** Returns undefined where `resolveRealPath` throws, as for a link loop or a directory that cannot be read. */
export function tryResolveRealPath(location: string): string | undefined {
  try {
    return resolveRealPath(location)
  } catch {
    return undefined
  }
}
