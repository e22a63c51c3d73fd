import type { VersionReason } from '../../../shared/changes/version.ts'
import type { FileSet } from '../../../shared/install/files.ts'
import { isEditLost, isEditReverted, type FileEdit } from '../../../shared/install/lost-edits.ts'
import { memoize } from '../../../shared/memoize.ts'
import type { History } from '../../changes/history/history.ts'
import { computeSha256, findSkillFileNode, getNodeContent } from '../../changes/history/tree.ts'

const MAX_VERSIONS_SEARCHED = 200
const MAX_EXTERNAL_SAVES = 20
const AUTHORING_REASONS: readonly VersionReason[] = ['edit', 'fix', 'settle', 'improve']
const OVERWRITING_REASONS: readonly VersionReason[] = ['outside', 'update', 'add']

interface Snapshot {
  readonly time: string
  readonly reason: VersionReason
  readonly hashes: ReadonlyMap<string, string>
  /** False if history lacks the version immediately before this one, so that their difference is not one change. */
  readonly isContiguous: boolean
  readonly isReapplication?: boolean
  readonly followsDeletion?: boolean
}

/** Consecutive changes by the user: from the snapshot at `baseIndex` to the one at `endIndex`. */
interface EditRange {
  readonly baseIndex: number
  endIndex: number
}

export interface OverwrittenEdit extends FileEdit {
  readonly file: string
  readonly time: string
}

/** Returns the versions, oldest first, without deletions or undone changes. The last one is `currentFiles`. */
function listSnapshots({ records }: History, key: string, currentFiles: FileSet): Snapshot[] {
  const ids = records.listVersionIds(key).slice(0, MAX_VERSIONS_SEARCHED).reverse()
  const snapshots: Snapshot[] = []
  let [previousId, isContiguous, followsDeletion] = [0, false, false]
  for (const manifest of ids.flatMap((id) => records.findVersion(key, id) ?? [])) {
    const { time, reason, title, tree, maskedFiles } = manifest
    const id = Number(manifest.id)
    isContiguous &&= id === previousId + 1 && !maskedFiles
    previousId = id
    if (reason === 'unsaved') continue
    if (reason === 'delete' || !findSkillFileNode(tree)) {
      followsDeletion = true
      continue
    }
    const hashes = new Map(
      tree.flatMap(([file, node]) => {
        const content = getNodeContent(node)
        return content ? [[file, content.hash] as const] : []
      }),
    )
    const isReapplication = title?.id === 'reapply.change'
    const snapshot = { time, reason, hashes, isContiguous, isReapplication, followsDeletion }
    const undoTarget = reason === 'undo' && snapshots.at(-2)
    // A change and its undo cancel out.
    if (undoTarget && listChangedFiles(undoTarget, snapshot).length === 0) snapshots.pop()
    else snapshots.push(snapshot)
    ;[isContiguous, followsDeletion] = [!maskedFiles, false]
  }
  // The command line runs no observer, so the latest external change may be unrecorded.
  const hashes = new Map([...currentFiles].map(([file, { bytes }]) => [file, computeSha256(bytes)]))
  return [...snapshots, { time: '', reason: 'outside', hashes, isContiguous, followsDeletion }]
}

const listChangedFiles = (a: Snapshot, b: Snapshot) =>
  [...new Set([...a.hashes.keys(), ...b.hashes.keys()])].filter((file) => a.hashes.get(file) !== b.hashes.get(file))

type FileReader = (snapshot: Snapshot, file: string) => Uint8Array | undefined

/**
 * An external change may be the author's, whose next version would build on it. So the external changes up to
 * `endIndex` count as an edit only if the reinstall `next` reverts all of them. Returns the index before the earliest.
 */
function findRevertedBaseIndex(snapshots: readonly Snapshot[], endIndex: number, next: Snapshot, readFile: FileReader) {
  const edited = snapshots[endIndex] as Snapshot
  let baseIndex: number | undefined
  for (let index = endIndex; index > Math.max(0, endIndex - MAX_EXTERNAL_SAVES); index--) {
    const [base, { reason, isContiguous, followsDeletion }] = [snapshots[index - 1], snapshots[index]] as [
      Snapshot,
      Snapshot,
    ]
    if (reason !== 'outside' || !isContiguous || followsDeletion) break
    // An installer may leave a file that the user added.
    const files = listChangedFiles(base, edited).filter(
      (file) => base.hashes.has(file) || edited.hashes.get(file) !== next.hashes.get(file),
    )
    const isReverted = (file: string) =>
      isEditReverted({ before: readFile(base, file), after: readFile(edited, file) }, readFile(next, file))
    if (files.length > 0 && files.every(isReverted)) baseIndex = index - 1
  }
  return baseIndex
}

/** Returns the user's edits since the last reapplication, which contains or supersedes all earlier ones. */
function findEditRanges(snapshots: readonly Snapshot[], reinstallTime: number, readFile: FileReader): EditRange[] {
  const ranges: EditRange[] = []
  let openRange: EditRange | undefined
  for (const [index, snapshot] of snapshots.entries()) {
    const { reason, isContiguous, time } = snapshot
    const isSameContent = (other?: Snapshot) => other !== undefined && listChangedFiles(other, snapshot).length === 0
    if (OVERWRITING_REASONS.includes(reason)) {
      openRange = undefined
      // An update merges external edits, so a later reinstall can still overwrite them.
      const next = snapshots.slice(index + 1).find((snapshot) => snapshot.reason !== 'update')
      const isReinstalled =
        next &&
        (next.reason === 'add' ||
          (next.reason === 'outside' && (next.followsDeletion || reinstallTime > Date.parse(time))))
      const baseIndex = isReinstalled ? findRevertedBaseIndex(snapshots, index, next, readFile) : undefined
      if (baseIndex !== undefined) ranges.push({ baseIndex, endIndex: index })
    } else if (openRange) {
      openRange.endIndex = index
      const isReverted =
        (reason === 'undo' || reason === 'restore') && snapshots.slice(0, openRange.baseIndex + 1).some(isSameContent)
      if (isReverted) {
        ranges.pop()
        openRange = undefined
      }
    } else if (AUTHORING_REASONS.includes(reason) && isContiguous) {
      openRange = { baseIndex: index - 1, endIndex: index }
      ranges.push(openRange)
    }
  }
  const hasReapplication = ({ baseIndex, endIndex }: EditRange) =>
    snapshots.slice(baseIndex + 1, endIndex + 1).some(({ isReapplication }) => isReapplication)
  return ranges.slice(Math.max(0, ranges.findLastIndex(hasReapplication)))
}

/**
 * Returns the user's edits, oldest first, that an update or another program removed and that `currentFiles` still lack.
 * `reinstallTime` is when the `skills` installer last wrote the skill, in milliseconds, or NaN.
 */
export function findOverwrittenEdits(
  history: History,
  key: string,
  currentFiles: FileSet,
  reinstallTime: number,
): OverwrittenEdit[] {
  const snapshots = listSnapshots(history, key, currentFiles)
  const current = snapshots.at(-1) as Snapshot
  const getContentCache = memoize((_snapshot: Snapshot) => new Map<string, Uint8Array | undefined>())
  function readFile(snapshot: Snapshot, file: string): Uint8Array | undefined {
    if (snapshot === current) return currentFiles.get(file)?.bytes
    const [hash, cache] = [snapshot.hashes.get(file), getContentCache(snapshot)]
    if (hash && !cache.has(file)) cache.set(file, history.objects.findObject(hash))
    return cache.get(file)
  }
  const isReadable = (snapshot: Snapshot, file: string) =>
    !snapshot.hashes.has(file) || readFile(snapshot, file) !== undefined

  return findEditRanges(snapshots, reinstallTime, readFile).flatMap(({ baseIndex, endIndex }) => {
    const [base, edited] = [snapshots[baseIndex], snapshots[endIndex]] as [Snapshot, Snapshot]
    return listChangedFiles(base, edited).flatMap((file) => {
      if (edited.hashes.get(file) === current.hashes.get(file) || !isReadable(base, file) || !isReadable(edited, file))
        return []
      const edit = { before: readFile(base, file), after: readFile(edited, file) }
      if (!isEditLost(edit, readFile(current, file))) return []
      const lastIntactIndex = snapshots.findLastIndex(
        (snapshot, index) =>
          index <= endIndex || (isReadable(snapshot, file) && !isEditLost(edit, readFile(snapshot, file))),
      )
      // If the user removed the edit, it was not overwritten.
      const removal = snapshots[lastIntactIndex + 1]
      return removal && OVERWRITING_REASONS.includes(removal.reason) ? { ...edit, file, time: edited.time } : []
    })
  })
}
