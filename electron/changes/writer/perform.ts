import fs from 'node:fs'
import path from 'node:path'
import { MAX_RETAINED_FILE_BYTES } from '../../../shared/changes/retention.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { History } from '../history/history.ts'
import { listTree, readNodeIfExists, readTree, lstatIfExists } from '../history/read-tree.ts'
import { computeSha256, listUnstoredFiles, type TreeNode } from '../history/tree.ts'
import { resolveSymlink } from '../../library/read-directory.ts'
import { ChangedOnDiskError, isSameNode, type Operation, type PutOperation } from './operation.ts'
import { replaceFileAtomically, setMode, getSiblingTempPath, writeNewFile } from './replace-file.ts'
import { existsWithExactCase, isCaseOnlyRename, differsOnlyInCase } from './path-case.ts'
import { toUserFacingWriteError } from '../../platform/write-errors.ts'
import { retryWhileLocked } from '../../platform/retry-locked.ts'

export type TrashFunction = (location: string) => Promise<void>

export interface OperationContext {
  readonly history: History
  readonly changeId: string
  /** A temporary file outside every skill. */
  readonly stagingPath: string
  readonly trash?: TrashFunction
}

/** Ignores modes: some file systems cannot store them, and overwriting a changed mode loses no work. */
export function hasSameContent(location: string, a: TreeNode | null, b: TreeNode | null): boolean {
  if (a?.type === 'file' && b?.type === 'file') return a.hash === b.hash
  // A restored backup can hold a file that is too large for a version.
  if (a?.type === 'not-kept' && b?.type === 'file' && a.size === b.size && a.size > MAX_RETAINED_FILE_BYTES) {
    return computeSha256(fs.readFileSync(location)) === b.hash
  }
  // A junction stores an absolute path, even when it was created with a relative one.
  if (process.platform === 'win32' && a?.type === 'link' && b?.type === 'link') {
    return path.relative(path.resolve(location, '..', a.target), path.resolve(location, '..', b.target)) === ''
  }
  return (a?.type === 'folder' && b?.type === 'folder') || isSameNode(a, b)
}

function removeNode(location: string, node: TreeNode): void {
  if (node.type !== 'folder') return fs.unlinkSync(location)
  // A directory is not removed if it contains entries that history does not track, such as `.git`.
  if (fs.readdirSync(location).length === 0) fs.rmdirSync(location)
}

function performPut(
  { path: location, from, to }: PutOperation,
  { history, changeId, stagingPath }: OperationContext,
): void {
  const currentNode = readNodeIfExists(location)
  if (hasSameContent(location, currentNode, to)) {
    if (!to || !('mode' in to) || isSameNode(currentNode, to)) return
    // Hard links also share their mode, so such a file is replaced.
    if (to.type === 'folder' || fs.lstatSync(location).nlink < 2) return setMode(location, to.mode)
  } else if (!hasSameContent(location, currentNode, from)) throw new ChangedOnDiskError(location)
  if (!to) return removeNode(location, currentNode as TreeNode)
  if (to.type === 'folder') {
    fs.mkdirSync(location)
    return setMode(location, to.mode | (fs.statSync(location).mode & 0o2000))
  }
  const siblingTempPath = getSiblingTempPath(location, changeId)
  // On Windows a file retains the permissions of the directory in which it was created.
  const tempPaths = process.platform === 'win32' ? [siblingTempPath] : [stagingPath, siblingTempPath]
  const verifyUnchanged = () => {
    if (!hasSameContent(location, readNodeIfExists(location), currentNode)) throw new ChangedOnDiskError(location)
  }
  if (to.type === 'link') {
    const isFileTarget = lstatIfExists(resolveSymlink(path.resolve(location, '..', to.target)))?.isFile()
    const createSymlink = (outputPath: string) =>
      fs.symlinkSync(to.target, outputPath, isFileTarget ? 'file' : 'junction')
    // Windows cannot rename over a junction.
    if (currentNode && process.platform === 'win32') fs.unlinkSync(location)
    return lstatIfExists(location)
      ? replaceFileAtomically({ location, tempPaths, createTempFile: createSymlink, verifyUnchanged })
      : createSymlink(location)
  }
  if (to.type !== 'file') return
  const bytes = history.objects.readObject(to.hash, location)
  const ownerStats = lstatIfExists(location) ?? fs.statSync(path.dirname(location))
  replaceFileAtomically({
    location,
    tempPaths,
    verifyUnchanged,
    createTempFile: (outputPath) => writeNewFile(outputPath, bytes, to.mode, ownerStats),
  })
}

function performMove(from: string, to: string): void {
  // Where names ignore case, this path is the same in both directions, so an interrupted rename resumes either way.
  const intermediatePath = `${to}.skilldesk-case`
  if (differsOnlyInCase(from, to) && !lstatIfExists(from) && lstatIfExists(intermediatePath))
    return fs.renameSync(intermediatePath, to)
  if (existsWithExactCase(to) && !existsWithExactCase(from)) return
  if (!lstatIfExists(from)) throw new ChangedOnDiskError(from)
  if (lstatIfExists(to) && !isCaseOnlyRename(from, to)) throw new UserFacingError('write.taken', { file: to })
  fs.renameSync(from, to)
  // Some file systems report success for a case-only rename and change nothing.
  if (!isCaseOnlyRename(from, to)) return
  fs.renameSync(from, intermediatePath)
  fs.renameSync(intermediatePath, to)
}

async function performTrash(location: string, { trash, history }: OperationContext): Promise<void> {
  const listing = listTree({ path: location, kind: 'folder' })
  if (!listing) return
  // Windows has no Recycle Bin on a UNC path, such as a network share or a WSL distribution.
  if (trash && !location.startsWith('\\\\')) {
    return trash(location).catch((error: unknown) => {
      throw new UserFacingError('write.trashFailed', {
        file: location,
        detail: error instanceof Error ? error.message : '',
      })
    })
  }
  // Without a trash, as in the CLI, only what history can restore is deleted.
  const tree = readTree(listing, ({ hash }, bytes) => history.objects.storeObject(hash, bytes))
  if (listing.skipped.length > 0 || listUnstoredFiles(tree).length > 0)
    throw new UserFacingError(trash ? 'write.noTrash' : 'write.needsTrash', { file: location })
  fs.rmSync(location, { recursive: true })
}

async function dispatchOperation(operation: Operation, context: OperationContext): Promise<void> {
  switch (operation.type) {
    case 'put':
      return performPut(operation, context)
    case 'move':
      return performMove(operation.path, operation.to)
    case 'trash':
      return performTrash(operation.path, context)
    case 'key':
      // The journal assigns all keys in one write.
      return
  }
}

/** Idempotent, so that an interrupted change can be replayed in either direction. */
export async function performOperation(operation: Operation, context: OperationContext): Promise<void> {
  try {
    await retryWhileLocked(() => dispatchOperation(operation, context))
  } catch (error) {
    throw toUserFacingWriteError(error, operation.path)
  }
}
