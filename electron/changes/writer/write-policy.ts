import fs from 'node:fs'
import path from 'node:path'
import { memoize } from '../../../shared/memoize.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { isReadOnly, type Skill, type AddedHome } from '../../../shared/skill/skill.ts'
import { resolveParentSymlinks, resolveRealPath } from '../../platform/real-path.ts'
import { lstatIfExists } from '../history/read-tree.ts'
import type { SymlinkRecord } from '../history/version-store.ts'
import { getPathAndAncestors } from '../../platform/paths.ts'
import { supportsDisableByMove, getDisabledRoot } from '../../library/disabled-root.ts'
import type { LibraryState } from '../../library/state.ts'
import { findAddedHome, listAddedHomes } from '../../library/added-homes.ts'

/** Lists each symlink once, although an agent whose skills directory is itself a symlink sees it under another path. */
export function listSkillSymlinks(skill: Skill): SymlinkRecord[] {
  const locations = skill.locations.filter((place) => place.isLink).map((place) => resolveParentSymlinks(place.path))
  return [...new Set(locations)]
    .filter((location) => location !== skill.path && lstatIfExists(location)?.isSymbolicLink())
    .map((location) => ({ path: location, target: fs.readlinkSync(location) }))
}

/** Determines which paths the writer may modify. */
export class WritePolicy {
  readonly skills: ReadonlyMap<string, Skill>
  private readonly readOnlyPaths = new Set<string>()
  private readonly writablePaths = new Set<string>()
  private readonly homes: readonly AddedHome[]
  private nestedSkillsByPath?: Map<string, { skill: Skill }[]>
  private skillFileLinksByPath?: Map<string, { link: string; target: string }[]>

  constructor(state: LibraryState) {
    const { roots } = state
    this.homes = listAddedHomes(roots)
    const skills = [...state.skills, ...state.sharedDirectories]
    this.skills = new Map(skills.map((skill) => [skill.path, skill]))
    for (const skill of skills) if (isReadOnly(skill)) this.readOnlyPaths.add(skill.path)
    for (const root of [...roots, ...roots.filter(supportsDisableByMove).map(getDisabledRoot)]) {
      try {
        ;(root.readOnly ? this.readOnlyPaths : this.writablePaths).add(resolveRealPath(root.path))
      } catch {
        // An inaccessible root has nothing to write to.
      }
    }
  }

  requireUnmanaged(location: string): void {
    if (getPathAndAncestors(location).some((ancestor) => this.readOnlyPaths.has(ancestor))) {
      throw new UserFacingError('write.managed', { file: location })
    }
  }

  requireSameHome(linkPath: string, targetPath: string): void {
    if (findAddedHome(this.homes, linkPath) !== findAddedHome(this.homes, targetPath))
      throw new UserFacingError('write.linkAcrossHomes', { file: linkPath })
  }

  isInRoot(location: string): boolean {
    return getPathAndAncestors(location).some((ancestor) => this.writablePaths.has(ancestor))
  }

  listNestedSkills(directory: string): Skill[] {
    this.nestedSkillsByPath ??= Map.groupBy(
      [...this.skills.values()].flatMap((skill) =>
        this.listContainingSkills(path.dirname(skill.path)).map((outer) => ({ outer, skill })),
      ),
      ({ outer }) => outer.path,
    )
    return this.nestedSkillsByPath.get(directory)?.map(({ skill }) => skill) ?? []
  }

  /** Returns the skill files that are symlinks to a path inside `directory`. */
  listSkillFileLinksInto(directory: string): { link: string; target: string }[] {
    this.skillFileLinksByPath ??= Map.groupBy(
      [...this.skills.values()].flatMap(({ source, path: skillPath, isStandaloneFile }) => {
        if (source.kind !== 'file' || !source.isLink || isStandaloneFile) return []
        const link = path.join(skillPath, source.fileName)
        const target = resolveRealPath(link)
        return getPathAndAncestors(target).map((ancestor) => ({ ancestor, link, target }))
      }),
      ({ ancestor }) => ancestor,
    )
    return this.skillFileLinksByPath.get(directory) ?? []
  }

  /** Returns the skills that contain `location`, innermost first. */
  listContainingSkills(location: string): Skill[] {
    return getPathAndAncestors(location).flatMap((ancestor) => this.skills.get(ancestor) ?? [])
  }
}

export const getWritePolicy = memoize((state: LibraryState) => new WritePolicy(state))
