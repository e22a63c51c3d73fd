import fs from 'node:fs'
import path from 'node:path'
import { lstatIfExists } from '../../changes/history/read-tree.ts'
import { ROOT_ENTRY } from '../../changes/history/tree.ts'
import { isOsMetadataFile } from '../../platform/paths.ts'
import { createYielder } from '../../platform/yielder.ts'
import type { Backup } from './backup-format.ts'
import { isRedactionOf } from './backup-masks.ts'
import { findRepositoryPath } from './backup-redaction.ts'
import type { BackupTree } from './backup-schema.ts'

export interface TreeDifference {
  /** Tree entries that do not exist locally. */
  readonly missing: ReadonlySet<string>
  /** Files that were restored earlier with their secrets masked. */
  readonly masked: ReadonlySet<string>
  /** Files whose local content differs. A restore never modifies them. */
  readonly modified: ReadonlySet<string>
}

/** Ignores modes, symlink targets and additional local files. Returns undefined if `treeRoot` is not comparable. */
export async function compareTree(tree: BackupTree, treeRoot: string, backup: Backup) {
  const [missing, masked, modified] = [new Set<string>(), new Set<string>(), new Set<string>()]
  const matchingFiles: string[] = []
  const yieldIfNeeded = createYielder()
  try {
    for (const [file, node] of tree.entries) {
      const location = path.join(treeRoot, file)
      const repository = findRepositoryPath(path.posix.join(path.basename(treeRoot), file))
      // Two repositories cannot be merged file by file.
      if (repository && lstatIfExists(path.join(treeRoot, '..', repository))) continue
      const stats = missing.has(path.posix.dirname(file)) ? undefined : lstatIfExists(location)
      if (!stats) missing.add(file)
      else if (node.type === 'folder') {
        if (!stats.isDirectory()) return undefined
      } else if (node.type === 'file' && !isOsMetadataFile(file)) {
        // Format version 1 stored a symlink to a file as a regular file.
        if (!fs.statSync(location).isFile()) return undefined
        const [actual, expected] = [fs.readFileSync(location), backup.objects.get(node.hash) as Uint8Array]
        const name = path.basename(location)
        if (actual.equals(expected) || isRedactionOf(name, actual, expected)) matchingFiles.push(file)
        else if (isRedactionOf(name, expected, actual)) {
          matchingFiles.push(file)
          if (stats.isFile()) masked.add(file)
        } else modified.add(file)
      }
      await yieldIfNeeded()
    }
    if (missing.has(ROOT_ENTRY)) return undefined
    const hasNoCommonFile = matchingFiles.length === 0 && missing.size > 0 && fs.readdirSync(treeRoot).length > 0
    return { missing, masked, modified, matchingFiles, isDivergent: modified.size > 0 || hasNoCommonFile }
  } catch {
    // An unreadable tree is treated as different.
    return undefined
  }
}
