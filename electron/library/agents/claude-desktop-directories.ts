import path from 'node:path'
import { getAppDataDirectory } from '../../platform/host-environment.ts'
import { listEntryNames, listVisiblePaths, pathExists, type PathResolver } from './locations.ts'

/** The Windows app leaves a file with this prefix in each data directory that it has moved out of. */
const ABANDONED_MARKER_PREFIX = '.user-data-left.'

const isAbandoned = (directory: string) =>
  listEntryNames(directory).some((name) => name.startsWith(ABANDONED_MARKER_PREFIX))

const listPackageDirectories = (parent: string) =>
  listVisiblePaths(parent).filter((directory) => /^claude_/i.test(path.basename(directory)))

/**
 * Returns Claude Desktop's data directories, newest layout first, and the paths whose creation changes them. `Claude-3p`
 * is the profile of an app that an organization has set up with another provider.
 */
export function findClaudeDesktopDirectories(
  locations: PathResolver,
  profiles: readonly ('Claude' | 'Claude-3p')[] = ['Claude', 'Claude-3p'],
): { directories: string[]; watchedPaths: string[] } {
  const { host } = locations
  const localData = locations.resolve('$LOCALAPPDATA') ?? path.join(host.home, 'AppData', 'Local')
  const relocatedParent = path.join(localData, 'Claude-Data')
  const isWindows = host.platform === 'win32'
  const candidates = profiles.flatMap((profile) => [
    ...(isWindows
      ? [
          ...(profile === 'Claude' ? listPackageDirectories(relocatedParent) : [path.join(localData, profile)]),
          ...listPackageDirectories(path.join(localData, 'Packages')).map((directory) =>
            path.join(directory, 'LocalCache', 'Roaming', profile),
          ),
        ]
      : []),
    path.join(getAppDataDirectory(host), profile),
  ])
  return {
    directories: candidates.filter((directory) => pathExists(directory) && !isAbandoned(directory)),
    // An existing data directory is not watched, because the running app writes to it constantly.
    watchedPaths: [
      ...(isWindows ? [relocatedParent] : []),
      ...candidates.filter((directory) => !pathExists(directory)),
    ],
  }
}
