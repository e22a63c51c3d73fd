import { posix } from 'node:path'
import { MAX_RETAINED_FILE_BYTES } from '../../../shared/changes/retention.ts'
import { validateFilePath } from '../../../shared/editor/names.ts'
import { getPathPrefixes, type FileSet, type SkillFile } from '../../../shared/install/files.ts'
import { MAX_FILES_PER_SKILL } from '../../../shared/install/limits.ts'
import { memoize } from '../../../shared/memoize.ts'
import { findRelativePaths, hasHiddenSegment } from '../../../shared/export/references.ts'
import { readSourceEntry, type SourceEntry } from './zip.ts'

export interface SharedFiles {
  /** The files outside every skill that this skill references, keyed by relative path: `../shared/style.md`. */
  readonly sharedFiles: FileSet
  /** The source-relative paths of the other skills that this skill references. */
  readonly referencedSkills: readonly string[]
}

/**
 * Returns a function that finds the external files and skills that a skill references among the `entries` of one
 * source.
 */
export function createSharedFileFinder(entries: readonly SourceEntry[], skillPaths: ReadonlySet<string>) {
  const findOwner = (path: string) => getPathPrefixes(path).find((prefix) => skillPaths.has(prefix))
  const candidates = entries.filter(
    ({ path, size, isLink, isDirectory, error }) =>
      !isLink &&
      !isDirectory &&
      !error &&
      size <= MAX_RETAINED_FILE_BYTES &&
      !findOwner(path) &&
      !validateFilePath(path),
  )
  const entriesByPrefix = Map.groupBy(
    candidates.flatMap((entry) => getPathPrefixes(entry.path).map((prefix) => ({ prefix, entry }))),
    ({ prefix }) => prefix,
  )
  const skillAncestors = new Set([...skillPaths].flatMap(getPathPrefixes))
  const readCachedEntry = memoize(readSourceEntry)

  return async (skillPath: string, files: FileSet): Promise<SharedFiles> => {
    const sharedFiles = new Map<string, SkillFile>()
    const referencedSkills = new Set<string>()
    const pendingFiles = skillPath ? [...files] : []
    for (const [file, { bytes }] of pendingFiles) {
      const directories = new Set([posix.dirname(posix.join(skillPath, file)), ...(files.has(file) ? [skillPath] : [])])
      const targets = findRelativePaths(bytes, !files.has(file)).flatMap((reference) =>
        [...directories].map((directory) => posix.join(directory, reference.normalize('NFC')).replace(/\/$/, '')),
      )
      for (const target of targets) {
        const owner = findOwner(target)
        if (owner && owner !== skillPath) referencedSkills.add(owner)
        for (const { entry } of skillAncestors.has(target) ? [] : (entriesByPrefix.get(target) ?? [])) {
          const relativePath = posix.relative(`/${skillPath}`, `/${entry.path}`)
          // Only the skill's own files can reference a whole directory.
          if (entry.path !== target && !files.has(file)) break
          if (sharedFiles.has(relativePath) || hasHiddenSegment(relativePath)) continue
          if (sharedFiles.size >= MAX_FILES_PER_SKILL) break
          const content = await readCachedEntry(entry)
          sharedFiles.set(relativePath, content)
          pendingFiles.push([relativePath, content])
        }
      }
    }
    return { sharedFiles, referencedSkills: [...referencedSkills] }
  }
}
