import { test, TestRunner } from 'vitest'

/** `wine` and `exfat` are set by the scripts in test/platforms. */
const platform = process.env.SKILLDESK_TEST_PLATFORM ?? process.platform

/** For each capability: the platforms that lack it, and the reason that a skipped test reports. */
const CAPABILITIES = {
  symlinks: [['wine', 'exfat'], 'no symbolic links or junctions'],
  relativeSymlinks: [['win32'], 'a junction cannot be relative'],
  hardLinks: [['exfat'], 'no hard links'],
  fileModes: [['win32', 'wine', 'exfat'], 'no POSIX file modes'],
  readOnlyFiles: [['exfat'], 'no read-only files'],
  nonUtf8Names: [['win32', 'darwin', 'wine', 'exfat'], 'every name is valid Unicode'],
  longRealPaths: [['wine'], 'Wine cannot resolve a path of over 260 characters'],
  deleteWhileWatched: [['wine'], 'Wine cannot delete a watched directory'],
  stableCreationTimes: [['wine'], 'Wine changes the creation time of a directory with its entries'],
  inodeMetadata: [['exfat'], 'no change times or stable file identities'],
  caseOnlyReplacement: [['exfat'], 'FUSE caches a deleted name under its other spellings'],
  specialFiles: [['win32', 'wine', 'exfat'], 'no named pipes or device files'],
  posixProcesses: [['win32', 'wine'], 'no POSIX shell, signals or Unix programs'],
}

export const hasCapability = (name) => !CAPABILITIES[name][0].includes(platform)

/** Skips the running test, with the reason, if the platform lacks one of the capabilities `names`. */
export function requireCapabilities(...names) {
  const missingName = names.find((name) => !hasCapability(name))
  if (missingName) TestRunner.getCurrentTest().context.skip(CAPABILITIES[missingName][1])
}

/** Returns a `test` function whose tests need the capabilities `names`. */
export const testWith =
  (...names) =>
  (title, runTest) =>
    test(title, () => {
      requireCapabilities(...names)
      return runTest()
    })
