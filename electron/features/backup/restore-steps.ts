import fs from 'node:fs'
import path from 'node:path'
import type { ChangeStep, TreeEntry } from '../../../shared/changes/change.ts'
import type { BackupOmission } from '../../../shared/backup/backup.ts'
import type { Root } from '../../../shared/skill/skill.ts'
import { lstatIfExists } from '../../changes/history/read-tree.ts'
import { ROOT_ENTRY } from '../../changes/history/tree.ts'
import type { Library } from '../../library/library.ts'
import { resolveSymlink } from '../../library/read-directory.ts'
import type { Backup } from './backup-format.ts'
import { resolvePortablePath } from './backup-paths.ts'
import { getTreeName, type BackedUpSkill, type BackupNode, type BackupRoot, type BackupTree } from './backup-schema.ts'
import { resolveLinkTarget } from './backup-trees.ts'
import { getSymlinkSupportProbe } from '../enablement/skill-locations.ts'
import { isInProject } from '../enablement/skill-layout.ts'
import { FALLBACK_DIRECTORY, type DestinationResolver } from './restore-destinations.ts'
import { createOwnerFinder } from './restore-edited.ts'
import { isLinkTree, type PathAllocator, type TreePlacement } from './restore-placement.ts'
import { resolveParentSymlinks, resolveRealPath } from '../../platform/real-path.ts'

type LinkNode = Extract<BackupNode, { type: 'link' }>
type TreeStep = Extract<ChangeStep, { kind: 'create-tree' | 'move-tree' }>

/** Converts tree placements into writer steps, including the symlinks that target the trees. */
export class RestoreStepBuilder {
  private readonly library: Library
  private readonly backup: Backup
  private readonly resolver: DestinationResolver
  private readonly pathAllocator: PathAllocator
  private readonly placements: Map<number, TreePlacement>
  private readonly steps: TreeStep[] = []
  /** Roots that this restore creates as symlinks to another root. */
  private readonly linkedRoots = new Set<string>()
  /** The target paths of the symlinks that this restore creates. */
  readonly linkedPaths = new Set<string>()
  /** The paths that receive the backup's copy of a shared file that was modified locally. */
  readonly sharedFileCopies: string[] = []
  readonly omissions: BackupOmission[] = []

  constructor(
    library: Library,
    backup: Backup,
    resolver: DestinationResolver,
    pathAllocator: PathAllocator,
    placements: Map<number, TreePlacement>,
  ) {
    this.library = library
    this.backup = backup
    this.resolver = resolver
    this.pathAllocator = pathAllocator
    this.placements = placements
  }

  /** Orders parents first, because one tree may be nested in another. */
  buildSteps(): ChangeStep[] {
    for (const root of this.backup.roots) this.addRoot(root)
    const links = [...this.backup.trees.entries()].filter(([, tree]) => isLinkTree(tree))
    const visitedIndexes = new Set<number>()
    for (const [index] of links) this.placeLink(index, visitedIndexes)
    const skillsByTree = Map.groupBy(this.backup.skills, ({ entry }) => entry?.tree)
    for (const [index, placement] of this.placements) {
      const skillFiles = (skillsByTree.get(index) ?? []).map(({ entry }) => entry?.file ?? ROOT_ENTRY)
      this.addTree(placement, skillFiles)
      this.addRootLinks(placement)
      this.addSharedFileCopies(placement, skillsByTree.get(index) ?? [])
    }
    const getTreeRoot = (step: TreeStep) => (step.kind === 'move-tree' ? step.to : step.directory)
    return this.steps.toSorted((a, b) => getTreeRoot(a).length - getTreeRoot(b).length)
  }

  private supportsLinks(root = this.resolver.defaultRoot): boolean {
    return getSymlinkSupportProbe(this.library.state)(root)
  }

  private addSingleEntry(location: string, entry: TreeEntry): void {
    this.steps.push({
      kind: 'create-tree',
      directory: this.pathAllocator.claimPath(location),
      entries: [entry],
      skillFiles: [],
    })
  }

  private addLink(location: string, target: string, isRelative: boolean): void {
    const linkText = isRelative ? path.relative(path.dirname(location), target) : target
    this.addSingleEntry(location, { file: ROOT_ENTRY, type: 'link', target: linkText })
  }

  private addRoot(backupRoot: BackupRoot): void {
    const root = this.resolver.resolveRoot(backupRoot)
    if (!root || !this.pathAllocator.isFree(resolveParentSymlinks(root.path))) return
    const location = resolveParentSymlinks(root.path)
    if (!backupRoot.alias)
      return this.addSingleEntry(location, { file: ROOT_ENTRY, type: 'folder', mode: backupRoot.mode | 0o700 })
    const primaryRoot = this.resolver.resolveRoot(this.backup.roots[backupRoot.alias.root] as BackupRoot)
    if (!primaryRoot || primaryRoot.path === root.path || !this.supportsLinks(root)) return
    this.addLink(location, resolveRealPath(primaryRoot.path), backupRoot.alias.isRelative)
    this.linkedRoots.add(root.path)
  }

  /**
   * Returns the original symlink text if it still resolves to the referenced entry, and otherwise a recomputed target.
   */
  private computeTarget(location: string, node: LinkNode): string {
    const linkText = node.isHomeRelative ? resolvePortablePath(this.library.host.home, node.target) : node.target
    const treeRoot = node.reference && this.placements.get(node.reference.tree)?.path
    if (!treeRoot || !node.reference) return linkText
    const target = path.join(treeRoot, node.reference.file)
    if (path.resolve(location, '..', linkText) === target) return linkText
    return path.isAbsolute(linkText) ? target : path.relative(path.dirname(location), target) || '.'
  }

  /** Computes the placement of a tree that is a single symlink, after that of any symlink that it targets. */
  private placeLink(index: number, visitedIndexes: Set<number>): void {
    const tree = this.backup.trees[index]
    const node = tree?.entries[0]?.[1]
    if (!tree || node?.type !== 'link' || visitedIndexes.has(index)) return
    visitedIndexes.add(index)
    if (node.reference) this.placeLink(node.reference.tree, visitedIndexes)
    const destination = this.resolver.resolve(tree)
    const targetPlacement = node.reference && this.placements.get(node.reference.tree)
    // A symlink would enable a disabled skill.
    const isDisabled =
      targetPlacement?.destination.root &&
      !this.isAtDestination(targetPlacement) &&
      this.isInDisabledRoot(targetPlacement)
    if (destination.outcome === 'no-project' || isDisabled) return
    const resolveTarget = (location: string) => resolveLinkTarget(location, this.computeTarget(location, node))
    const isEquivalent = (location: string) =>
      lstatIfExists(location)?.isSymbolicLink() &&
      (fs.readlinkSync(location) === this.computeTarget(location, node) ||
        resolveSymlink(location) === resolveSymlink(resolveTarget(location)))
    if (
      resolveTarget(destination.path) === destination.path &&
      !this.pathAllocator.isFree(destination.path) &&
      !isEquivalent(destination.path)
    )
      return
    const alternatives = this.pathAllocator.listNumberedPaths(destination.alternative)
    const existingLink = [destination.path, ...alternatives].find(isEquivalent)
    if (existingLink) {
      const difference = { missing: new Set<string>(), masked: new Set<string>(), modified: new Set<string>() }
      return void this.placements.set(index, { tree, destination, path: existingLink, outcome: 'same', difference })
    }
    const isFree = this.pathAllocator.isFree(destination.path)
    const location = this.pathAllocator.claimPath(isFree ? destination.path : (alternatives.at(-1) as string))
    this.placements.set(index, { tree, destination, path: location, outcome: isFree ? 'new' : 'name-taken' })
    if (isFree && this.supportsLinks(destination.root)) this.linkedPaths.add(resolveTarget(location))
  }

  private isAtDestination({ path: location, destination }: TreePlacement): boolean {
    return location === destination.path && destination.outcome === 'new'
  }

  private isInDisabledRoot({ path: location, outcome }: TreePlacement): boolean {
    const isContainingDisabledRoot = (root: Root) =>
      root.kind === 'parked' && resolveRealPath(root.path) === path.dirname(location)
    return (
      !['new', 'same', 'completed', 'moved', 'relocated'].includes(outcome) ||
      this.library.state.roots.some(isContainingDisabledRoot)
    )
  }

  private toTreeEntry(placement: TreePlacement, [file, node]: BackupTree['entries'][number]): TreeEntry[] {
    if (node.type === 'folder') return [{ file, ...node }]
    if (node.type === 'file') {
      const bytes = this.backup.objects.get(node.hash) as Uint8Array
      return [{ file, type: 'file', bytes, mode: node.mode, replaces: placement.difference?.masked.has(file) }]
    }
    const { reference } = node
    const supportsLinks = this.supportsLinks(placement.destination.root)
    // On Windows, creating a file symlink requires extra privileges.
    if (reference && (!supportsLinks || process.platform === 'win32')) {
      const content = this.backup.trees[reference.tree]?.entries.find(([name]) => name === reference.file)?.[1]
      if (content?.type === 'file') return this.toTreeEntry(placement, [file, content])
    }
    if (!supportsLinks) {
      this.omissions.push({ file: path.posix.join(getTreeName(placement.tree), file), why: 'no-links' })
      return []
    }
    // A tree whose project is missing keeps its original symlink targets, which it needs once it is moved into the
    // project.
    const effectiveNode = placement.outcome === 'no-project' ? { ...node, reference: undefined } : node
    return [{ file, type: 'link', target: this.computeTarget(path.join(placement.path, file), effectiveNode) }]
  }

  private addTree(placement: TreePlacement, skillFiles: readonly string[]): void {
    const { tree, path: directory, difference, movedFrom } = placement
    if (movedFrom) this.steps.push({ kind: 'move-tree', directory: movedFrom, to: directory, skillFiles })
    const isNeeded = (file: string) => !difference || difference.missing.has(file) || difference.masked.has(file)
    const entries = tree.entries
      .filter(([file]) => isNeeded(file))
      .flatMap((entry) => this.toTreeEntry(placement, entry))
    if (entries.length > 0) this.steps.push({ kind: 'create-tree', directory, entries, skillFiles })
  }

  /** A file outside every skill has no history that could store the backup's content. */
  private addSharedFileCopies({ tree, difference }: TreePlacement, skills: readonly BackedUpSkill[]): void {
    const findOwner = createOwnerFinder(skills)
    for (const [file, node] of tree.entries) {
      if (node.type !== 'file' || !difference?.modified.has(file) || findOwner(file)) continue
      const bytes = this.backup.objects.get(node.hash) as Uint8Array
      const candidates = this.pathAllocator.listNumberedPaths(
        path.join(resolveRealPath(this.library.host.home), FALLBACK_DIRECTORY, this.resolver.getName(tree), file),
      )
      if (candidates.some((copy) => lstatIfExists(copy)?.isFile() && fs.readFileSync(copy).equals(bytes))) continue
      const location = candidates.at(-1) as string
      this.addSingleEntry(location, { file: ROOT_ENTRY, type: 'file', bytes, mode: node.mode })
      this.sharedFileCopies.push(location)
    }
  }

  /** Creates symlinks to a tree in the roots of agents that had it and could not otherwise load it. */
  private addRootLinks(placement: TreePlacement): void {
    const { destination, path: location, difference } = placement
    if (!destination.root || (!this.isAtDestination(placement) && this.isInDisabledRoot(placement))) return
    const locations = difference
      ? this.library.state.skills.find((skill) => skill.path === location)?.locations
      : undefined
    const reachingAgentIds = new Set(locations?.flatMap(({ root }) => root.readers))
    for (const root of [destination.root, ...destination.linkRoots]) {
      const link = path.join(resolveRealPath(root.path), path.basename(destination.path))
      const isReached = locations && root.readers.every((agent) => reachingAgentIds.has(agent))
      if (isReached || this.linkedRoots.has(root.path) || !this.pathAllocator.isFree(link) || !this.supportsLinks(root))
        continue
      this.addLink(link, location, isInProject(root.project, location))
      this.linkedPaths.add(location)
    }
  }
}
