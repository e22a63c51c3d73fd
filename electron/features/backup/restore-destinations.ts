import path from 'node:path'
import { AGENT_TABLE } from '../../../shared/agents/table.ts'
import { memoize } from '../../../shared/memoize.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { RestoreOutcome } from '../../../shared/backup/backup.ts'
import type { Root } from '../../../shared/skill/skill.ts'
import type { Discovery } from '../../library/agents/discover.ts'
import { lstatIfExists } from '../../changes/history/read-tree.ts'
import { isSkillEntryPath } from '../../changes/history/tree.ts'
import { computePlacement, listInstallTargets } from '../../library/placement.ts'
import type { Library } from '../../library/library.ts'
import { isWithin } from '../../platform/paths.ts'
import type { LibraryState } from '../../library/state.ts'
import { listAgentRoots, resolvePortablePath, toRelativePath } from './backup-paths.ts'
import { getTreeName, type BackupIndex, type BackupRoot, type BackupTree } from './backup-schema.ts'
import { supportsDisableByMove, getDisabledRoot } from '../../library/disabled-root.ts'
import type { ProjectMapping } from './restore-projects.ts'
import { resolveParentSymlinks, resolveRealPath } from '../../platform/real-path.ts'
import { discoverScope } from '../../library/scope.ts'

/** A directory in the home directory for trees that cannot be restored to their original path. */
export const FALLBACK_DIRECTORY = 'restored-skills'
/** Programs load code and settings from these paths, and a backup is untrusted input. */
const SENSITIVE_PATH_PATTERN =
  /(?:^|\/)(?:\.|node_modules(?:\/|$))|^(?:bin|sbin|Library|AppData|Applications|snap)(?:\/|$)|PowerShell|~\d/i

export interface Destination {
  readonly outcome: RestoreOutcome
  /** `path` and `alternative` are real paths. `alternative` is used if `path` has different content. */
  readonly path: string
  readonly alternative: string
  /** The original path, if its content may be reused but not modified. */
  readonly readOnlyPath?: string
  readonly root?: Root
  /** Additional roots that need a symlink to the tree. */
  readonly linkRoots: readonly Root[]
}

/** Maps backup locations to local paths. Uses only roots that the agent table yields on this host. */
export class DestinationResolver {
  private readonly library: Library
  private readonly currentState: LibraryState
  private readonly backup: BackupIndex
  private readonly projects: ProjectMapping
  private readonly discovery: Discovery
  readonly defaultRoot: Root

  /**
   * `library` includes the backup's agents and projects; `currentState` includes only those that the user has added.
   */
  constructor(library: Library, currentState: LibraryState, backup: BackupIndex, projects: ProjectMapping) {
    this.library = library
    this.currentState = currentState
    this.backup = backup
    this.projects = projects
    const options = {
      projects: library.state.projects,
      homes: library.scope.homes,
      alsoAgents: Object.keys(AGENT_TABLE),
    }
    this.discovery = discoverScope(library.host, options)
    const [installTarget] = listInstallTargets(library.state)
    if (!installTarget) throw new UserFacingError('backup.noFolder')
    this.defaultRoot = installTarget.root
  }

  /** Returns undefined if the project of `backupRoot` is missing. */
  readonly resolveRoot = memoize((backupRoot: BackupRoot): Root | undefined => {
    const { state, host } = this.library
    const project = backupRoot.project === undefined ? undefined : this.projects.get(backupRoot.project)
    if (backupRoot.project !== undefined && !project) return undefined
    const expectedPath = project
      ? path.resolve(project, backupRoot.path)
      : resolvePortablePath(host.home, backupRoot.path)
    const findRoot = (location?: string) =>
      this.discovery.roots.find((root) => supportsDisableByMove(root) && root.path === location)
    const rootAtSamePath = findRoot(expectedPath)
    // An environment variable such as CLAUDE_CONFIG_DIR moves an agent's directory.
    const [relocatedRoot] = backupRoot.readers.flatMap(({ agent: id, index }) => {
      const agent = rootAtSamePath?.readers.includes(id)
        ? undefined
        : this.discovery.agents.find((candidate) => candidate.id === id)
      const paths = agent ? listAgentRoots(agent, project ?? undefined) : []
      return findRoot(paths[index] ?? paths[0]) ?? []
    })
    const root =
      relocatedRoot ?? rootAtSamePath ?? listInstallTargets(state, project ?? undefined)[0]?.root ?? this.defaultRoot
    return backupRoot.isParked ? getDisabledRoot(root) : (state.roots.find(({ path }) => path === root.path) ?? root)
  })

  resolve(tree: BackupTree): Destination {
    const { location } = tree
    const { state } = this.library
    const backupRoot = location.kind === 'root' ? (this.backup.roots[location.root] as BackupRoot) : undefined
    const storedProject = location.kind === 'root' ? backupRoot?.project : location.project
    const project = storedProject === undefined ? undefined : (this.projects.get(storedProject) ?? undefined)
    const createDestination = (outcome: RestoreOutcome, [root = this.defaultRoot, ...linkRoots]: Root[]) => {
      const resolveInRoot = (parent: Root) => path.join(resolveRealPath(parent.path), this.getName(tree))
      const alternative = resolveInRoot(root.kind === 'parked' ? root : getDisabledRoot(root))
      return { outcome, path: resolveInRoot(root), alternative, root, linkRoots }
    }
    const disabledRoots = [getDisabledRoot(this.defaultRoot)]
    if (storedProject !== undefined && !project) return createDestination('no-project', disabledRoots)
    if (location.kind === 'path') return this.resolveExternalPath(tree, location.path, project)
    if (location.kind === 'root') {
      const aliases = this.backup.roots.filter(({ alias }) => alias?.root === location.root)
      return createDestination(
        'new',
        [backupRoot as BackupRoot, ...aliases].flatMap((root) => this.resolveRoot(root) ?? []),
      )
    }
    const findRoots = (agents: string[]) => computePlacement(state, { agents, project }).targets.map(({ root }) => root)
    const roots = [...findRoots(location.agents), ...findRoots(location.parkedFor).map(getDisabledRoot)]
    if (roots.length > 0) return createDestination('new', roots)
    const installTarget = location.isInUse ? listInstallTargets(state, project)[0] : undefined
    return installTarget ? createDestination('new', [installTarget.root]) : createDestination('no-agent', disabledRoots)
  }

  getName(tree: BackupTree): string {
    const name = getTreeName(tree)
    return tree.location.kind !== 'path' || isSkillEntryPath(name) ? name : 'restored'
  }

  private resolveExternalPath({ entries }: BackupTree, storedPath: string, project?: string): Destination {
    const { home, dataDir } = this.library.host
    const originalPath = resolveParentSymlinks(
      project ? path.resolve(project, storedPath) : resolvePortablePath(home, storedPath),
    )
    const [realHome, base] = [resolveRealPath(home), resolveRealPath(project ?? home)]
    // Files are added to an existing directory only if it contains a listed skill, and a standalone executable is never
    // added.
    const isInert =
      entries[0]?.[1].type === 'folder' || /\.md$/i.test(originalPath) || !lstatIfExists(path.dirname(originalPath))
    const isWritable = lstatIfExists(originalPath)
      ? this.currentState.skills.some((skill) => isWithin(originalPath, skill.path))
      : isInert
    const isPermitted =
      isWritable &&
      (isWithin(realHome, originalPath) || this.currentState.projects.includes(project ?? '')) &&
      isWithin(base, originalPath) &&
      !isWithin(resolveRealPath(dataDir), originalPath) &&
      [base, realHome].every(
        (baseDirectory) =>
          !isWithin(baseDirectory, originalPath) ||
          !SENSITIVE_PATH_PATTERN.test(toRelativePath(baseDirectory, originalPath)),
      )
    // Preserves the full path, so that references between trees still resolve.
    const segments = storedPath.split('/').filter((name) => name !== '~' && isSkillEntryPath(name))
    const alternative = path.join(realHome, FALLBACK_DIRECTORY, ...(segments.length > 0 ? segments : ['restored']))
    const destination = { outcome: 'new', alternative, linkRoots: [] } as const
    return isPermitted
      ? { ...destination, path: originalPath }
      : { ...destination, path: alternative, readOnlyPath: originalPath }
  }
}
