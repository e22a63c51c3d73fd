import path from 'node:path'
import type { SkillLocation, Root, Skill } from '../../shared/skill/skill.ts'
import { isWithin, computeSkillId, getPathAndAncestors } from '../platform/paths.ts'
import { hasChangedSinceRead, type SkillContents } from './read-directory.ts'
import { walkRoot, type ScanEntry } from './walk-root.ts'

const isSameLocation = (a: SkillLocation, b?: SkillLocation) =>
  a.root === b?.root &&
  a.path === b.path &&
  a.isLink === b.isLink &&
  a.insideSkill === b.insideSkill &&
  a.hasSiblings === b.hasSiblings

/** Scans roots for skills. Later scans re-read only the invalidated paths. */
export class Scanner {
  private contents = new Map<string, SkillContents>()
  private skills = new Map<string, Skill>()
  /** The real paths under which a change can affect the result, as of the last scan. */
  traversedPaths: readonly string[] = []

  scan(roots: readonly Root[]): Skill[] {
    const walks = roots.map((root) => {
      const walk = walkRoot(root, this.contents)
      for (const { realPath, contents } of walk.scanEntries) this.contents.set(realPath, contents)
      return walk
    })
    const byRealPath = Map.groupBy(
      walks.flatMap((walk) => walk.scanEntries),
      (scanEntry) => scanEntry.realPath,
    )
    for (const cachedPath of this.contents.keys()) if (!byRealPath.has(cachedPath)) this.contents.delete(cachedPath)
    this.skills = new Map([...byRealPath].map(([realPath, scanEntries]) => [realPath, this.toSkill(scanEntries)]))
    this.traversedPaths = walks.flatMap((walk) => walk.traversedPaths)
    return [...this.skills.values()]
  }

  /** Symlink targets outside every skill and root: a linked SKILL.md, or the target of a dangling link. */
  get linkTargets(): string[] {
    return [...this.contents].flatMap(([realPath, { dependsOn }]) =>
      dependsOn.filter((target) => !isWithin(realPath, target)),
    )
  }

  /** Invalidates the skills that contain, are under or link to any of the real paths `changedPaths`. */
  invalidate(changedPaths: Iterable<string>): void {
    const changedPathSet = new Set(changedPaths)
    if (changedPathSet.size === 0) return
    const changedPathsAndAncestors = new Set([...changedPathSet].flatMap(getPathAndAncestors))
    for (const [realPath, { dependsOn }] of this.contents) {
      const isAffected =
        changedPathsAndAncestors.has(realPath) ||
        dependsOn.some((target) => changedPathSet.has(target)) ||
        getPathAndAncestors(realPath).some((ancestor) => changedPathSet.has(ancestor))
      if (isAffected) this.contents.delete(realPath)
    }
  }

  /** Compares ctimes to detect a change that emitted no event. */
  hasChanged(realPath: string): boolean {
    const contents = this.contents.get(realPath)
    return contents !== undefined && hasChangedSinceRead(realPath, contents)
  }

  private toSkill(scanEntries: ScanEntry[]): Skill {
    const { realPath, isLoneFile, contents } = scanEntries[0] as ScanEntry
    const { source, files, filesComplete } = contents
    const locations = scanEntries.map((scanEntry) => scanEntry.place)
    const previous = this.skills.get(realPath)
    // Unusable directories are re-read on every scan, so their `source` is compared by value.
    const isSameSource =
      previous?.source === source ||
      (source.kind === 'unusable' &&
        JSON.stringify([source, files]) ===
          JSON.stringify(previous?.source.kind === 'unusable' && [previous.source, previous.files]))
    if (
      previous &&
      isSameSource &&
      locations.length === previous.locations.length &&
      locations.every((place, i) => isSameLocation(place, previous.locations[i]))
    ) {
      return previous
    }
    const directoryName = isLoneFile ? path.parse(realPath).name : path.basename(realPath)
    return {
      id: computeSkillId(realPath),
      path: realPath,
      directoryName,
      isStandaloneFile: isLoneFile,
      locations,
      source,
      files,
      filesComplete,
    }
  }
}
