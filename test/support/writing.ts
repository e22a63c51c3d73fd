import { EventEmitter } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { History } from '../../electron/changes/history/history.ts'
import { HistoryObserver } from '../../electron/changes/history-observer.ts'
import { Library } from '../../electron/library/library.ts'
import { Writer } from '../../electron/changes/writer/writer.ts'
import { memoize } from '../../shared/memoize.ts'

/** `createTestWriter` and `syncHistory` share one instance for each library, as the app's services do. */
const getLibraryHistory = memoize((library: Library) => new History(library.host))

export const encodeUtf8 = (text) => new TextEncoder().encode(text)
export const createTestChange = (steps, reason = 'edit') =>
  ({ reason, title: { id: 'history.reason.edit' }, steps }) as any

/** On Windows every writable file has mode 666. */
export const getPlatformFileMode = (mode) =>
  process.platform === 'win32' ? '666' : process.env.SKILLDESK_TEST_PLATFORM === 'exfat' ? '777' : mode

/** Returns the contents, modes and symlink targets of everything under `directory`, without using product code. */
export function snapshotDirectory(directory) {
  const snapshot = {}
  const visitEntry = (location, name) => {
    const stats = fs.lstatSync(location)
    const mode = (stats.mode & 0o777).toString(8)
    if (stats.isSymbolicLink()) snapshot[name] = `link ${fs.readlinkSync(location)}`
    else if (stats.isFile()) snapshot[name] = `${mode} ${fs.readFileSync(location, 'latin1')}`
    else {
      snapshot[name] = `folder ${mode}`
      for (const childName of fs.readdirSync(location))
        visitEntry(path.join(location, childName), `${name}/${childName}`)
    }
  }
  if (fs.existsSync(directory)) visitEntry(directory, '.')
  return snapshot
}

/** Creates a library and a writer in a test environment, with a temporary directory as the trash. */
export function createTestWriter(environment, scope = {}) {
  const library = new Library(environment.host, scope)
  const history = getLibraryHistory(library)
  const trashedPaths = []
  const moveToTrash = async (location) => {
    trashedPaths.push(path.join(fs.mkdtempSync(path.join(environment.base, 'trash-')), path.basename(location)))
    fs.renameSync(location, trashedPaths.at(-1))
  }
  const writer = new Writer(library, history, { trash: moveToTrash })
  const applySteps = (...steps): Promise<any> =>
    writer.applyChange(createTestChange(steps), writer.prepareChange(createTestChange(steps)))
  return {
    library,
    history,
    writer,
    trashedPaths,
    apply: applySteps,
    preview: (...steps) => writer.prepareChange(createTestChange(steps)).preview,
    write: (directory, file, text) => ({
      kind: 'write',
      directory,
      file,
      bytes: encodeUtf8(text),
      base: 'any',
    }),
    restore: (directory, versionId, file?) =>
      applySteps({ kind: 'restore', directory, key: history.keys.getKey(directory), versionId, file }),
    reasons: (directory) =>
      history.listVersions(history.keys.getKey(directory)).versions.map((version) => version.reason),
  }
}

/**
 * Rescans `pathsToRescan` and waits until history has recorded every change, as the app does in the background at
 * launch.
 */
export async function syncHistory(library, pathsToRescan = library.state.skills.map((skill) => skill.path)) {
  library.refresh(pathsToRescan)
  const notices = []
  const events = new EventEmitter<any>().on('noticePosted', (notice) => notices.push(notice))
  await using observer = new HistoryObserver(library, getLibraryHistory(library), events)
  await observer.waitUntilIdle()
  if (notices.length > 0) throw new Error(`History recording failed: ${JSON.stringify(notices[0])}`)
}

/**
 * Simulates a crash between the two steps of a change that writes "half" to the SKILL.md of `firstDirectory` and
 * `secondDirectory`.
 */
export async function simulateInterruptedChange(environment, firstDirectory, secondDirectory) {
  const { apply, write } = createTestWriter(environment)
  const originalRenameSync = fs.renameSync
  let remainingRenameCount = 1
  fs.renameSync = (from, to) => {
    if (String(to).endsWith('SKILL.md') && remainingRenameCount-- <= 0) throw new Error('The disk went away')
    originalRenameSync(from, to)
  }
  try {
    return await apply(write(firstDirectory, 'SKILL.md', 'half'), write(secondDirectory, 'SKILL.md', 'half'))
  } finally {
    fs.renameSync = originalRenameSync
  }
}
