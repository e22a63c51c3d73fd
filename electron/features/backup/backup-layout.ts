import fs from 'node:fs'
import path from 'node:path'
import { isReadOnly, type Root, type Skill } from '../../../shared/skill/skill.ts'
import { lstatIfExists } from '../../changes/history/read-tree.ts'
import { isSkillFile } from '../../changes/history/tree.ts'
import { listAgentsWithAccess, tryResolveRootPath } from '../../library/placement.ts'
import type { Library } from '../../library/library.ts'
import { createYielder } from '../../platform/yielder.ts'
import { isOsMetadataFile, isWithin, getPathAndAncestors } from '../../platform/paths.ts'
import { resolveSymlink } from '../../library/read-directory.ts'
import { listAgentRoots, toPortablePath, toRelativePath } from './backup-paths.ts'
import type { BackupRoot, BackupTree } from './backup-schema.ts'
import { supportsDisableByMove, getEnabledRootPath } from '../../library/disabled-root.ts'
import { getSkillProject } from '../enablement/skill-locations.ts'
import { toUserFacingWriteError } from '../../platform/write-errors.ts'

/** The roots and trees that a backup captures, keyed by real path. */
export interface BackupLayout {
  readonly roots: readonly BackupRoot[]
  readonly rootIndexes: ReadonlyMap<string, number>
  readonly locations: ReadonlyMap<string, BackupTree['location']>
  /** Directories that tree traversal skips: every root, and the data directory. */
  readonly excludedPaths: ReadonlySet<string>
  /** Maps each real path that a symlinked skill's text references to its label in omissions. */
  readonly references: ReadonlyMap<string, string>
}

/** Matches `../lib`, also after a shell expansion such as `$(dirname "$0")/` or `$DIR/`. */
const PARENT_REFERENCE_PATTERN =
  /(?=\.\.\/)(?:(?<![\w./])|(?<=(?:[)}"']|\$\w+|(?<![\w.])\.)\/))(?:\.\.\/)+[^\s"'`<>()[\]#*,;]+/g

const isAgentRoot = (root: Root) => supportsDisableByMove(root) || root.kind === 'parked'

function describeRoot({ state, host }: Library, root: Root): BackupRoot {
  const isDisabledRoot = root.kind === 'parked'
  const location = isDisabledRoot ? getEnabledRootPath(root) : root.path
  const { project } = root
  return {
    project: project && toPortablePath(host.home, project),
    path: project ? toRelativePath(project, location) : toPortablePath(host.home, location),
    readers: state.agents
      .map((agent) => ({ agent: agent.id, index: listAgentRoots(agent, project).indexOf(location) }))
      .filter(({ index }) => index >= 0),
    isParked: isDisabledRoot,
    mode: fs.statSync(root.path).mode & 0o777,
  }
}

function listNames(directory: string): string[] {
  try {
    return fs.readdirSync(directory).sort()
  } catch (error) {
    throw toUserFacingWriteError(error, directory)
  }
}

/** Returns the existing paths outside `skill` that its text files or symlinks reference, with each reference's label. */
function findReferences({ checkContext }: Library['state'], skill: Skill): { target: string; label?: string }[] {
  const references = skill.files.flatMap((file): { target: string; label?: string }[] => {
    const location = path.join(skill.path, file)
    // Tree capture reports an uncaptured symlink target, so a symlink needs no label.
    if (lstatIfExists(location)?.isSymbolicLink())
      return [{ target: path.resolve(location, '..', fs.readlinkSync(location)) }]
    // A script's relative paths may also start at the skill's directory, which is its usual working directory.
    const bases = /\.md$/i.test(file) ? [path.dirname(location)] : [path.dirname(location), skill.path]
    return (checkContext.files.readText(skill, file)?.match(PARENT_REFERENCE_PATTERN) ?? []).flatMap((text) => {
      const relativePath = text.replace(/(?<!\.)\.$/, '')
      const target = bases.map((base) => path.resolve(base, relativePath)).find((candidate) => fs.existsSync(candidate))
      return target ? { target, label: `${skill.directoryName}/${toRelativePath(skill.path, target)}` } : []
    })
  })
  return references.filter(
    ({ target }) => fs.existsSync(target) && !isWithin(skill.path, target) && !isWithin(target, skill.path),
  )
}

/** Returns the sibling of `skill`, or of its parent, that contains `target`, if a backup may include it. */
function findSharedPath(skill: Skill, target: string): string | undefined {
  // Two levels cover `team/alpha` and `team/skills/alpha`. A skill's text must not pull in unrelated files.
  const parents = getPathAndAncestors(skill.path).slice(1, 3)
  const sharedPath = getPathAndAncestors(target).find((ancestor) => parents.includes(path.dirname(ancestor)))
  return sharedPath && !path.basename(sharedPath).startsWith('.') ? sharedPath : undefined
}

/** Collects every entry of the agents' roots, the custom directories, and symlinked skills and collections. */
export async function findBackupLayout(library: Library, skills: readonly Skill[]): Promise<BackupLayout> {
  const { state, host } = library
  const realHome = resolveSymlink(host.home)
  const excludedPaths = new Set([
    resolveSymlink(host.dataDir),
    ...state.roots.filter((root) => root.readOnly || isAgentRoot(root)).map(tryResolveRootPath),
  ])
  const roots: BackupRoot[] = []
  const rootIndexes = new Map<string, number>()
  const locations = new Map<string, BackupTree['location']>()
  const isLink = (root: Root) => Number(lstatIfExists(root.path)?.isSymbolicLink())
  const existingRoots = state.roots.filter(
    (root) => isAgentRoot(root) && lstatIfExists(tryResolveRootPath(root))?.isDirectory(),
  )
  for (const [realPath, aliases] of Map.groupBy(existingRoots, tryResolveRootPath)) {
    const primaryIndex = roots.length
    rootIndexes.set(realPath, primaryIndex)
    for (const [index, root] of aliases.toSorted((a, b) => isLink(a) - isLink(b)).entries()) {
      const isRelative = isLink(root) === 1 && !path.isAbsolute(fs.readlinkSync(root.path))
      roots.push({ ...describeRoot(library, root), alias: index > 0 ? { root: primaryIndex, isRelative } : undefined })
    }
    for (const name of listNames(realPath).filter((name) => !isOsMetadataFile(name))) {
      const location = path.join(realPath, name)
      if (!excludedPaths.has(location)) locations.set(location, { kind: 'root', root: primaryIndex, name })
    }
  }

  const isCovered = (location: string) => {
    const nearestAncestor = getPathAndAncestors(location).find(
      (ancestor) => locations.has(ancestor) || excludedPaths.has(ancestor),
    )
    return nearestAncestor !== undefined && locations.has(nearestAncestor)
  }
  const references = new Map<string, string>()
  const externalPaths = new Map<string, boolean>()
  const addExternalPath = (location: string, isAddedDirectory = false) => {
    if (isWithin(location, realHome) || excludedPaths.has(location) || isCovered(location)) return
    externalPaths.set(location, isAddedDirectory || (externalPaths.get(location) ?? false))
  }
  const yieldIfNeeded = createYielder()
  for (const skill of skills.filter((skill) => !isReadOnly(skill))) {
    // A symlink can target any directory. A target that contains no skill is not copied.
    if (
      skill.source.kind === 'unusable' &&
      skill.source.cause !== 'too-large' &&
      skill.locations.every(({ isLink }) => isLink)
    )
      continue
    for (const { root, segments } of skill.locations.filter(
      ({ root }) => root.kind === 'custom' || isAgentRoot(root),
    )) {
      if (root.kind === 'custom') addExternalPath(tryResolveRootPath(root), true)
      for (let depth = 1; depth <= segments.length; depth++) {
        const location = path.join(root.path, ...segments.slice(0, depth))
        if (lstatIfExists(location)?.isSymbolicLink()) addExternalPath(resolveSymlink(location))
      }
    }
    const { source } = skill
    if (source.kind === 'file' && source.isLink && isSkillFile(source.fileName) && !skill.isStandaloneFile) {
      addExternalPath(resolveSymlink(path.join(skill.path, source.fileName)))
    }
    if (externalPaths.has(skill.path)) {
      for (const { target, label } of findReferences(state, skill)) {
        const sharedPath = findSharedPath(skill, target)
        if (label) references.set(target, label)
        if (sharedPath && !isWithin(path.dirname(sharedPath), realHome)) addExternalPath(sharedPath)
      }
    }
    await yieldIfNeeded()
  }
  for (const [location, isAddedDirectory] of [...externalPaths].sort(([a], [b]) => a.length - b.length)) {
    if (isCovered(location)) continue
    const project = state.projects.find((directory) => isWithin(resolveSymlink(directory), path.dirname(location)))
    locations.set(location, {
      kind: 'path',
      project: project && toPortablePath(host.home, project),
      path: project ? toRelativePath(resolveSymlink(project), location) : toPortablePath(host.home, location),
      isAddedFolder: isAddedDirectory,
    })
  }
  for (const skill of skills) {
    if (isReadOnly(skill) || skill.source.kind !== 'file' || isCovered(skill.path)) continue
    const project = getSkillProject(skill)
    locations.set(skill.path, {
      kind: 'audience',
      project: project && toPortablePath(host.home, project),
      name: path.basename(skill.path),
      agents: listAgentsWithAccess(skill, project),
      parkedFor: [],
      isInUse: false,
    })
  }
  return { roots, rootIndexes, locations, excludedPaths, references }
}
