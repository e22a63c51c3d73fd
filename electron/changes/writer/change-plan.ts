import fs from 'node:fs'
import path from 'node:path'
import { UserFacingError, type Message } from '../../../shared/messages/message.ts'
import type { History } from '../history/history.ts'
import { listTree, readNodeIfExists, readTree, type FileReadListener } from '../history/read-tree.ts'
import type { SymlinkRecord } from '../history/version-store.ts'
import type { GitDirectory } from '../history/repositories.ts'
import {
  createFileNode,
  computeSha256,
  type FileNode,
  type TreeNode,
  type SnapshotTarget,
  type FileTree,
} from '../history/tree.ts'
import { getPathAndAncestors, isWithin, computeSkillId } from '../../platform/paths.ts'
import { listOperationPaths, ChangedOnDiskError, isSameNode, type Operation } from './operation.ts'
import { isCaseOnlyRename } from './path-case.ts'

/** Accumulates operations and models the file system state after them. It never writes. */
export class ChangePlan {
  readonly id: string
  readonly history: History
  /** Append with `addOperation`. */
  readonly operations: Operation[] = []
  /** A content loader for each hash that history may not store yet. */
  readonly contentLoaders = new Map<string, () => Uint8Array>()
  /** The targets that are snapshotted before and after the change, keyed by their old and new paths. */
  readonly snapshotTargets = new Map<string, SnapshotTarget & { links?: SymlinkRecord[] }>()
  readonly notes: Message[] = []
  readonly warnings: Message[] = []
  /** Files that are trashed without a copy in history. */
  readonly unstoredFiles: string[] = []
  /** The `.git` directories among `unstoredFiles`. */
  readonly gitDirectories: GitDirectory[] = []
  /** For each path, the indexes of the operations that modify it, in ascending order. */
  private readonly operationIndexesByPath = new Map<string, number[]>()
  private readonly assignedKeys = new Map<string, string>()
  private readonly movedSkills = new Map<string, string>()

  constructor(id: string, history: History) {
    this.id = id
    this.history = history
  }

  private readonly registerContentLoader: FileReadListener = ({ hash }, _bytes, location) => {
    if (this.contentLoaders.has(hash)) return
    this.contentLoaders.set(hash, () => {
      const bytes = fs.readFileSync(location)
      if (computeSha256(bytes) !== hash) throw new ChangedOnDiskError(location)
      return bytes
    })
  }

  addOperation(operation: Operation): void {
    const operationIndex = this.operations.push(operation) - 1
    if (operation.type === 'key') return void this.assignedKeys.set(operation.path, operation.to)
    for (const location of listOperationPaths([operation])) {
      this.operationIndexesByPath.set(location, [...(this.operationIndexesByPath.get(location) ?? []), operationIndex])
    }
  }

  /** Returns the index of the last operation before `end` on `location` or one of its ancestors, or -1. */
  private findLastOperationIndex(end: number, location: string): number {
    const findLastIndexForPath = (ancestor: string) =>
      this.operationIndexesByPath.get(ancestor)?.findLast((operationIndex) => operationIndex < end) ?? -1
    return end === 0 ? -1 : Math.max(...getPathAndAncestors(location).map(findLastIndexForPath))
  }

  /**
   * Returns the node that an operation put at `location` or, as a string, the path where the entry currently is on
   * disk.
   */
  private tracePath(location: string, end = this.operations.length): TreeNode | null | string {
    let currentPath = location
    for (let index = end; (index = this.findLastOperationIndex(index, currentPath)) >= 0;) {
      const operation = this.operations[index] as Operation
      if (operation.type === 'move' && isWithin(operation.to, currentPath)) {
        currentPath = operation.path + currentPath.slice(operation.to.length)
      } else if (operation.type !== 'put') return null
      else if (operation.path === currentPath) return operation.to
      else if (operation.from?.type !== 'folder' || !operation.to) return null
    }
    return currentPath
  }

  getPlannedNode(location: string): TreeNode | null {
    const traceResult = this.tracePath(location)
    return typeof traceResult === 'string' ? readNodeIfExists(traceResult, this.registerContentLoader) : traceResult
  }

  /** Returns the on-disk path of `location` before the planned moves, or before those that precede index `end`. */
  getOriginalPath(location: string, end?: number): string {
    const traceResult = this.tracePath(location, end)
    return typeof traceResult === 'string' ? traceResult : location
  }

  readPlannedTree(snapshotTarget: SnapshotTarget): { tree: FileTree; skipped: readonly string[] } {
    const originalPath = this.tracePath(snapshotTarget.path)
    const listing = typeof originalPath === 'string' ? listTree({ ...snapshotTarget, path: originalPath }) : undefined
    return { tree: readTree(listing, this.registerContentLoader), skipped: listing?.skipped ?? [] }
  }

  registerFileContent(bytes: Uint8Array, mode: number): FileNode {
    const node = createFileNode(bytes, mode)
    this.contentLoaders.set(node.hash, () => bytes)
    return node
  }

  putNode(location: string, from: TreeNode | null, to: TreeNode | null): void {
    if (!isSameNode(from, to)) this.addOperation({ type: 'put', path: location, from, to })
  }

  /**
   * Returns the directory's mode. A new directory inherits its parent's mode, so that private directories stay private.
   */
  ensureDirectory(directory: string): number {
    const node = this.getPlannedNode(directory)
    if (node?.type === 'folder') return node.mode
    if (node) throw new UserFacingError(node.type === 'link' ? 'write.leavesSkill' : 'write.taken', { file: directory })
    const mode = (this.ensureDirectory(path.dirname(directory)) & 0o775) | 0o700
    this.putNode(directory, null, { type: 'folder', mode })
    return mode
  }

  requireUnusedPath(location: string): void {
    if (this.getPlannedNode(location)) throw new UserFacingError('write.taken', { file: location })
  }

  movePath(from: string, to: string): void {
    if (!this.getPlannedNode(from)) throw new ChangedOnDiskError(from)
    if (from === to) return
    if (isWithin(from, to)) throw new UserFacingError('write.intoItself', { file: from })
    if (!isCaseOnlyRename(this.getOriginalPath(from), this.getOriginalPath(to))) this.requireUnusedPath(to)
    this.ensureDirectory(path.dirname(to))
    this.addOperation({ type: 'move', path: from, to })
  }

  trashPath(location: string): void {
    const { tree, skipped } = this.readPlannedTree({ path: location, kind: 'folder' })
    if (tree.length === 0) throw new ChangedOnDiskError(location)
    const unstoredFiles = [...tree.flatMap(([file, node]) => (node.type === 'not-kept' ? file : [])), ...skipped]
    this.unstoredFiles.push(...unstoredFiles.map((file) => path.posix.join(path.basename(location), file)))
    for (const file of skipped.filter((name) => path.posix.basename(name) === '.git')) {
      this.gitDirectories.push({
        key: this.getPlannedKey(location),
        location: path.join(this.getOriginalPath(location), file),
      })
    }
    this.addOperation({ type: 'trash', path: location, tree })
  }

  getPlannedKey(location: string): string {
    return this.assignedKeys.get(location) ?? this.history.keys.getKey(location)
  }

  assignKey(location: string, key = computeSkillId(location + this.id)): void {
    const from = this.getPlannedKey(location)
    if (from !== key) this.addOperation({ type: 'key', path: location, from, to: key })
  }

  /** Moves the key with the skill, so that history, drafts and tests follow it. The old path gets a new key. */
  transferKey(from: string, to: SnapshotTarget & { links?: SymlinkRecord[] }): void {
    this.assignKey(to.path, this.getPlannedKey(from))
    this.assignKey(from)
    this.snapshotTargets.set(to.path, to)
    this.movedSkills.set(from, to.path)
  }

  /** Later steps may still refer to a skill by its previous path. */
  resolveMovedPath(skillPath: string): string {
    return this.movedSkills.get(skillPath) ?? skillPath
  }
}
