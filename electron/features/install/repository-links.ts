import { posix } from 'node:path'
import { getPathPrefixes } from '../../../shared/install/files.ts'
import { MAX_FILES_PER_SKILL } from '../../../shared/install/limits.ts'
import { SKILL_FILE_NAME_VARIANTS } from '../../library/read-directory.ts'
import { expandLink } from './inner-links.ts'
import { MAX_LINK_BYTES, type SourceEntry } from './zip.ts'

/** Each expansion scans every entry. Later links are left out, and named in the preview. */
const MAX_DIRECTORY_LINKS = 200

/**
 * Replaces each symlink with the files of the repository that it resolves to, as the `skills` installer does. A link to a
 * directory is expanded only inside a skill, because one outside it would only duplicate skills.
 */
export async function resolveRepositoryLinks(entries: readonly SourceEntry[]): Promise<SourceEntry[]> {
  const targetsByLink = new Map<string, string>()
  for (const entry of entries)
    if (entry.isLink && !entry.error && entry.size <= MAX_LINK_BYTES)
      targetsByLink.set(entry.path, new TextDecoder().decode(await entry.read().catch(() => undefined)))
  if (targetsByLink.size === 0) return [...entries]
  const filesByPath = new Map(entries.filter(({ isDirectory }) => !isDirectory).map((entry) => [entry.path, entry]))
  const skillDirectories = new Set(
    [...filesByPath.keys()]
      .filter((file) => SKILL_FILE_NAME_VARIANTS.test(posix.basename(file)))
      .map((file) => posix.dirname(file)),
  )
  const expandEntry = ({ path }: SourceEntry) =>
    expandLink(path, (file) => targetsByLink.get(file), filesByPath)
      // One more than the limit, so that the skill is refused instead of being installed in part.
      .slice(0, MAX_FILES_PER_SKILL + 1)
      .map(([file, target]) => ({ ...target, path: file }))
  let directoryLinkCount = 0
  function resolveEntry(entry: SourceEntry): SourceEntry[] {
    const target = targetsByLink.get(entry.path)
    if (target === undefined || posix.isAbsolute(target)) return [entry]
    const targetEntry = filesByPath.get(posix.join(posix.dirname(entry.path), target))
    if (targetEntry && !targetEntry.isLink) return [{ ...targetEntry, path: entry.path }]
    const isInSkill = ['.', ...getPathPrefixes(entry.path)].some((directory) => skillDirectories.has(directory))
    const expandedEntries = isInSkill && directoryLinkCount++ < MAX_DIRECTORY_LINKS ? expandEntry(entry) : []
    return expandedEntries.length > 0 ? expandedEntries : [entry]
  }
  return entries.flatMap(resolveEntry)
}
