import path from 'node:path'
import type { RestoreOutcome } from '../../../shared/backup/backup.ts'
import { isReadOnly, type Skill } from '../../../shared/skill/skill.ts'
import { lstatIfExists } from '../../changes/history/read-tree.ts'
import { listDirectoryNames } from '../../storage/private-file.ts'
import { ROOT_ENTRY } from '../../changes/history/tree.ts'
import type { LibraryState } from '../../library/state.ts'
import type { Backup, ProgressListener } from './backup-format.ts'
import type { BackedUpSkill, BackupTree } from './backup-schema.ts'
import { getSkillProject } from '../enablement/skill-locations.ts'
import { isPathOccupied } from '../enablement/skill-layout.ts'
import { compareTree, type TreeDifference } from './restore-compare.ts'
import { createOwnerFinder, listWithheldEntries } from './restore-edited.ts'
import type { SkillIdentityMatcher } from './restore-identity.ts'
import type { Destination, DestinationResolver } from './restore-destinations.ts'

export interface TreePlacement {
  readonly tree: BackupTree
  readonly destination: Destination
  /** The tree's path after the change is applied. */
  readonly path: string
  readonly outcome: RestoreOutcome
  /** Set if the tree already exists locally. */
  readonly difference?: TreeDifference
  /** The skills of an existing tree whose local files differ from the backup's. */
  readonly editedSkills?: ReadonlySet<BackedUpSkill>
  /** The path that an earlier restore used because the tree's project was missing. */
  readonly movedFrom?: string
}

/** Unrelated collections often have identical copies of these files. */
const BOILERPLATE_PATTERN = /(?:^|\/)(?:\.|licen[cs]e|copying|notice)/i

const hasContent = (location: string) =>
  lstatIfExists(location)?.isDirectory() ? listDirectoryNames(location).length > 0 : isPathOccupied(location)
const toStem = (name: string) => name.toLowerCase().replace(/(?:-\d+)*(?:\.md)?$/, '')
export const isLinkTree = ({ entries }: BackupTree) => entries[0]?.[1].type === 'link'

/** Allocates each path once. Compares case-insensitively on platforms whose file systems may be case-insensitive. */
export class PathAllocator {
  private readonly claimedKeys = new Set<string>()

  private static toKey(location: string): string {
    return process.platform === 'linux' ? location : location.toLowerCase()
  }

  isClaimed(location: string): boolean {
    return this.claimedKeys.has(PathAllocator.toKey(location))
  }

  isFree(location: string): boolean {
    return !this.isClaimed(location) && !isPathOccupied(location)
  }

  claimPath(location: string): string {
    this.claimedKeys.add(PathAllocator.toKey(location))
    return location
  }

  /** Returns the occupied paths among `location`, `location-2` and so on, followed by the first free path. */
  listNumberedPaths(location: string): string[] {
    const [, stem = location, extension = ''] = /^(.*?)(\.md)?$/is.exec(location) ?? []
    const numberedPaths = [location]
    while (!this.isFree(numberedPaths.at(-1) as string))
      numberedPaths.push(`${stem}-${numberedPaths.length + 1}${extension}`)
    return numberedPaths
  }
}

/**
 * Returns the placement of each tree that is not a symlink, keyed by tree index. An existing tree with the same name
 * and different content is not modified.
 */
export async function computeTreePlacements(
  state: LibraryState,
  backup: Backup,
  {
    resolver,
    pathAllocator,
    identityMatcher,
    deferredPaths,
    onProgress,
  }: {
    resolver: DestinationResolver
    pathAllocator: PathAllocator
    identityMatcher: SkillIdentityMatcher
    deferredPaths: readonly string[]
    onProgress: ProgressListener
  },
) {
  const placements = new Map<number, TreePlacement>()
  const skillsByStem = Map.groupBy(state.skills, ({ directoryName }) => toStem(directoryName))
  const deferredPathsByStem = Map.groupBy(deferredPaths, (location) => toStem(path.basename(location)))
  const items = backup.trees
    .map((tree, index) => ({ tree, index }))
    .filter(({ tree }) => tree.entries.length > 0 && !isLinkTree(tree))
    .map((item) => ({ ...item, destination: resolver.resolve(item.tree) }))
  const listUnplaced = () => items.filter(({ index }) => !placements.has(index))
  const skillTreeIndexes = new Set(backup.skills.flatMap(({ entry }) => (entry?.file === ROOT_ENTRY ? entry.tree : [])))

  const skillsByTree = Map.groupBy(backup.skills, ({ entry }) => entry?.tree)
  const localSkillPaths = new Set(state.skills.map((skill) => skill.path))

  /** Returns undefined unless `location` contains the tree, either unchanged or with local edits. */
  async function matchTree({ tree, index, destination }: (typeof items)[number], location: string) {
    const difference = await compareTree(tree, location, backup)
    if (!difference?.isDivergent) return difference && { difference }
    const skills = skillsByTree.get(index) ?? []
    const isOwnPath = location === destination.path || location === destination.readOnlyPath
    const isCollection = isOwnPath && skills.length > 0 && !skillTreeIndexes.has(index)
    const isSameSkill = (skill: BackedUpSkill) => {
      const skillPath = path.join(location, skill.entry?.file ?? ROOT_ENTRY)
      return (
        localSkillPaths.has(skillPath) &&
        (identityMatcher.isKnownLocally(skill, skillPath) ||
          (isOwnPath && identityMatcher.hasCommonVersion(skill, skillPath)) ||
          (isCollection && identityMatcher.hasSameKey(skill, skillPath)))
      )
    }
    const isSameCollection =
      isCollection &&
      location === destination.path &&
      difference.matchingFiles.some((file) => !BOILERPLATE_PATTERN.test(file))
    if (!isSameCollection && !skills.some(isSameSkill)) return undefined
    const findOwner = createOwnerFinder(skills)
    const editedSkills = new Set([...difference.modified].flatMap((file) => findOwner(file) ?? []))
    // A file that an edited skill lacks may have been renamed or deleted on purpose, so it goes only into history.
    const removedFiles = new Set(
      [...difference.missing].filter((file) => editedSkills.has(findOwner(file) as BackedUpSkill)),
    )
    const missing = difference.missing.difference(
      removedFiles.difference(listWithheldEntries(tree, backup, removedFiles)),
    )
    return { difference: { ...difference, missing }, editedSkills }
  }

  /**
   * Missing files are added only at the tree's own destination. At any other path, a partial match is a different
   * skill.
   */
  async function findExistingTree(item: (typeof items)[number], candidates: readonly string[]) {
    const { tree, index, destination } = item
    onProgress(placements.size, items.length)
    for (const location of candidates.filter((location) => !pathAllocator.isClaimed(location))) {
      const match = await matchTree(item, location)
      if (!match) continue
      const { difference } = match
      if (difference.missing.size > 0 && location !== destination.path) continue
      if (location === destination.readOnlyPath && difference.masked.size > 0) continue
      const outcome = difference.missing.size + difference.masked.size > 0 ? 'completed' : 'same'
      const isProjectMissing = destination.outcome === 'no-project'
      const placement = { tree, destination, path: pathAllocator.claimPath(location), ...match } as const
      placements.set(index, { ...placement, outcome: isProjectMissing ? 'no-project' : outcome })
      return placements.get(index)
    }
    return undefined
  }
  const listSameNameSkills = ({ root, path: location }: Destination): Skill[] =>
    (skillsByStem.get(toStem(path.basename(location))) ?? []).filter(
      (skill) => getSkillProject(skill) === root?.project,
    )

  for (const item of items.filter(({ destination }) => destination.outcome !== 'no-project')) {
    const { readOnlyPath, path: location } = item.destination
    await findExistingTree(item, readOnlyPath ? [readOnlyPath, location] : [location])
  }
  for (const item of listUnplaced()) {
    const { destination } = item
    const isSearchable = destination.root && destination.outcome !== 'no-project'
    const sameNameSkills = isSearchable ? listSameNameSkills(destination).filter((skill) => !isReadOnly(skill)) : []
    await findExistingTree(item, [
      ...pathAllocator.listNumberedPaths(destination.alternative),
      ...sameNameSkills.map(({ path }) => path),
    ])
  }
  for (const item of listUnplaced()) {
    const { tree, index, destination } = item
    const { root } = destination
    const isConflictingSkill = (skill: Skill) =>
      skill.directoryName === path.basename(destination.path) &&
      !pathAllocator.isClaimed(skill.path) &&
      skill.locations.some(
        (skillLocation) =>
          !skillLocation.root.readOnly && skillLocation.root.readers.some((id) => root?.readers.includes(id)),
      )
    const isBlocked =
      !pathAllocator.isFree(destination.path) ||
      (skillTreeIndexes.has(index) && listSameNameSkills(destination).some(isConflictingSkill))
    const location = isBlocked
      ? (pathAllocator.listNumberedPaths(destination.alternative).at(-1) as string)
      : destination.path
    let { outcome } = destination
    if (outcome === 'new' && root && isBlocked) outcome = 'name-taken'
    if (outcome === 'new' && !root && (isBlocked || hasContent(destination.readOnlyPath ?? location)))
      outcome = 'relocated'
    const isInProject =
      tree.location.kind === 'path' ? tree.location.project !== undefined : root?.project !== undefined
    const candidates =
      isInProject && outcome === 'new' ? deferredPathsByStem.get(toStem(resolver.getName(tree))) : undefined
    const deferredPlacement = await findExistingTree(item, candidates ?? [])
    const placement = { tree, destination, path: pathAllocator.claimPath(location), outcome }
    placements.set(
      index,
      deferredPlacement
        ? { ...deferredPlacement, ...placement, outcome: 'moved', movedFrom: deferredPlacement.path }
        : placement,
    )
  }
  return placements
}
