import { posix } from 'node:path'
import type { FileSet, DirectoryLayout } from '../../../shared/install/files.ts'
import { MAX_FILES_PER_SKILL } from '../../../shared/install/limits.ts'
import type { SourceEntry } from './zip.ts'

const MAX_LINK_HOPS = 8

/**
 * Whether a symlink at `file`, relative to its skill, stays inside that skill. `..` is accepted only at the start of
 * `target`: after a segment that is itself a symlink, it could lead anywhere.
 */
export function isInternalLink(file: string, target: string): boolean {
  const [, parentPrefix = '', remainder = ''] =
    /^((?:\.\.(?:\/|$))*)(.*)$/s.exec(target.replace(/^\.\/(?=.)/, '')) ?? []
  const isSafeTarget = target !== '' && !/^\/|[\\:\0]/.test(remainder) && !remainder.split('/').includes('..')
  return isSafeTarget && Math.ceil(parentPrefix.length / 3) < file.split('/').length
}

/** Returns the files that the symlink at `linkPath` resolves to, each keyed by its path through the symlink. */
export function expandLink<Content>(
  linkPath: string,
  getLinkTarget: (path: string) => string | undefined,
  files: ReadonlyMap<string, Content>,
): [string, Content][] {
  let resolvedPath = linkPath
  for (let hop = 0, target; hop < MAX_LINK_HOPS && (target = getLinkTarget(resolvedPath)); hop++) {
    if (posix.isAbsolute(target)) return []
    resolvedPath = posix.join(posix.dirname(resolvedPath), target).replace(/\/$/, '')
  }
  const content = files.get(resolvedPath)
  if (content) return [[linkPath, content]]
  if (linkPath.startsWith(`${resolvedPath}/`)) return []
  return [...files].flatMap(([file, nestedContent]): [string, Content][] =>
    file.startsWith(`${resolvedPath}/`) ? [[linkPath + file.slice(resolvedPath.length), nestedContent]] : [],
  )
}

/** Replaces each symlink that points outside the skill at `skillPath` with its target files from the same archive. */
export function dereferenceExternalLinks(
  skillPath: string,
  entries: readonly SourceEntry[],
  sourceEntries: ReadonlyMap<string, SourceEntry>,
  isSkillFile: (entry: SourceEntry) => boolean,
): SourceEntry[] {
  const resolvedEntries: SourceEntry[] = []
  for (const entry of entries) {
    const { path, linkTarget } = entry
    if (linkTarget === undefined || resolvedEntries.length > MAX_FILES_PER_SKILL) resolvedEntries.push(entry)
    else if (!isSkillFile(entry) && isInternalLink(posix.relative(`/${skillPath}`, `/${path}`), linkTarget)) {
      resolvedEntries.push({ ...entry, error: undefined })
    } else {
      const targets = expandLink(path, (file) => sourceEntries.get(file)?.linkTarget, sourceEntries)
      resolvedEntries.push(
        ...(targets.length > 0 ? targets.map(([file, target]) => ({ ...target, path: file })) : [entry]),
      )
    }
  }
  return resolvedEntries
}

/** Returns the target files of a skill's symlinks, keyed by their paths through the symlinks. */
export function listLinkedFiles({ files, layout: { links } }: { files: FileSet; layout: DirectoryLayout }): FileSet {
  const linkedFiles = [...links.keys()].values().flatMap((link) => expandLink(link, (file) => links.get(file), files))
  return new Map(linkedFiles.take(MAX_FILES_PER_SKILL))
}

/**
 * Returns `skill`, or a version with copies in place of symlinks where those are unsupported. Windows requires a
 * privilege for them.
 */
export function applySymlinkFallback<Content extends { files: FileSet; layout: DirectoryLayout }>(
  skill: Content,
  supportsLinks: () => boolean,
): Content {
  if (skill.layout.links.size === 0 || (process.platform !== 'win32' && supportsLinks())) return skill
  return {
    ...skill,
    files: new Map([...skill.files, ...listLinkedFiles(skill)]),
    layout: { ...skill.layout, links: new Map() },
  }
}
