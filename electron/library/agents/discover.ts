import type { AgentId, AgentRoot, AgentSetup } from '../../../shared/agents/agent.ts'
import { createDefaultAgentSetup } from '../../../shared/agents/catalog.ts'
import { isChatApp } from '../../../shared/agents/chat-apps.ts'
import { AGENT_TABLE, SHARED_USER_DIRECTORY, type AgentDirectories } from '../../../shared/agents/table.ts'
import type { InstructionFile } from '../../../shared/checks/finding.ts'
import type { Root, RootKind } from '../../../shared/skill/skill.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { supportsDisableByMove, getDisabledRoot } from '../disabled-root.ts'
import { applyAgentConfiguration } from './configure.ts'
import { findInstallation } from './installations.ts'
import { readInstructionFiles } from './instruction-files.ts'
import { pathExists, PathResolver, getProjectSearchDirectories } from './locations.ts'
import { findClaudeDesktopDirectories } from './claude-desktop-directories.ts'
import { isAgentSelected } from './selected-models.ts'
import { SettingsFiles } from './settings-files.ts'

export interface Discovery {
  readonly agents: readonly AgentSetup[]
  /** One entry per path, whether or not it exists yet. */
  readonly roots: readonly Root[]
  readonly instructionFiles: readonly InstructionFile[]
  /** Files and directories whose creation or modification requires running discovery again. */
  readonly watchedPaths: readonly string[]
}

export interface DiscoveryOptions {
  readonly projects: readonly string[]
  /** Agents to include even when they are not installed. */
  readonly alsoAgents?: readonly AgentId[]
}

const READ_ONLY_ROOT_KINDS: readonly RootKind[] = ['managed', 'plugin', 'built-in', 'desktop']

function resolveAgentRoots(
  directories: AgentDirectories,
  locations: PathResolver,
  projects: readonly string[],
): AgentRoot[] {
  const managedRoots = locations.resolveAll(directories.managed).map((path): AgentRoot => ({ path, kind: 'managed' }))
  const userRoots = locations.resolveAll(directories.user).map((path): AgentRoot => ({ path, kind: 'user' }))
  const projectRoots = projects.flatMap((project) => {
    const searchDirectories = getProjectSearchDirectories(project, directories.parents, locations.host.home)
    const paths = directories.project
      .split(',')
      .flatMap((template) =>
        searchDirectories.flatMap((directory) =>
          locations.resolveAll(template, directory).filter((path) => directory === project || pathExists(path)),
        ),
      )
    return paths
      .filter((path) => !userRoots.some((root) => root.path === path))
      .map((path): AgentRoot => ({ path, kind: 'project', project }))
  })
  return directories.userTakesPrecedence
    ? [...managedRoots, ...userRoots, ...projectRoots]
    : [...managedRoots, ...projectRoots, ...userRoots]
}

function resolveUnreadRoots({ unread }: AgentDirectories, locations: PathResolver, projects: readonly string[]) {
  if (!unread) return []
  const roots = [undefined, ...projects].flatMap((project) =>
    locations
      .resolveAll(unread, project)
      .map((path): AgentRoot => (project ? { path, kind: 'project', project } : { path, kind: 'user' })),
  )
  return roots.filter(({ path }) => pathExists(path))
}

function mergeRoots(agents: readonly AgentSetup[], readerlessRoots: readonly AgentRoot[]): Root[] {
  const rootEntries = [
    ...agents.flatMap(({ id, roots }) => roots.map((root) => ({ root, readers: [id] }))),
    ...readerlessRoots.map((root) => ({ root, readers: [] })),
  ]
  return [...Map.groupBy(rootEntries, ({ root }) => root.path).values()].map((samePathEntries) => {
    const {
      isUserManaged,
      invalidEntry: _invalidEntry,
      ...root
    } = (samePathEntries[0] as (typeof rootEntries)[number]).root
    const linkScope = samePathEntries.find((rootEntry) => rootEntry.root.linkScope)?.root.linkScope
    const readers = [...new Set(samePathEntries.flatMap((rootEntry) => rootEntry.readers))]
    return {
      ...root,
      ...(linkScope && { linkScope }),
      readOnly: READ_ONLY_ROOT_KINDS.includes(root.kind) && !isUserManaged,
      readers,
    }
  })
}

export function discoverAgents(host: HostEnvironment, { projects, alsoAgents = [] }: DiscoveryOptions): Discovery {
  const locations = new PathResolver(host)
  const claudeDesktop = findClaudeDesktopDirectories(locations)
  const preferenceFiles = new SettingsFiles()
  const agents: AgentSetup[] = []
  const { instructionFiles, watchedPaths: instructionPaths } = readInstructionFiles(locations, projects)
  const watchedPaths = [...claudeDesktop.watchedPaths, ...instructionPaths]
  // Skills in the directory of an agent that is not installed are still listed.
  const readerlessRoots = locations.resolveAll(SHARED_USER_DIRECTORY).map((path): AgentRoot => ({ path, kind: 'user' }))

  for (const [id, [, directories]] of Object.entries(AGENT_TABLE)) {
    const markerPaths = [undefined, ...projects].flatMap((project) =>
      locations.resolveAll(directories.markerPaths, project),
    )
    const isDetected = markerPaths.some(pathExists) || (id === 'claude-desktop' && claudeDesktop.directories.length > 0)
    const isSelectedOnly = !isDetected && isChatApp(id) && isAgentSelected(host, preferenceFiles, id)
    const installed = isDetected || isSelectedOnly
    const roots = resolveAgentRoots(directories, locations, projects)
    watchedPaths.push(...markerPaths)
    readerlessRoots.push(...resolveUnreadRoots(directories, locations, projects))
    if (installed || alsoAgents.includes(id)) {
      const configuration = applyAgentConfiguration(
        { ...createDefaultAgentSetup(id), installed, roots, ...(isSelectedOnly && { isSelectedOnly }) },
        locations,
        projects,
      )
      const installedVersion = findInstallation(id, locations)?.version ?? configuration.agent.settings.version
      agents.push({ ...configuration.agent, installedVersion })
      watchedPaths.push(...configuration.watchedPaths)
    } else {
      readerlessRoots.push(...roots.filter((root) => root.kind !== 'managed' && pathExists(root.path)))
    }
  }
  const roots = mergeRoots(agents, readerlessRoots)
  const disabledRoots = roots.filter(supportsDisableByMove).map(getDisabledRoot)
  watchedPaths.push(...disabledRoots.map(({ path }) => path))
  return {
    agents,
    instructionFiles,
    roots: [...roots, ...disabledRoots.filter(({ path }) => pathExists(path))],
    watchedPaths: [...new Set(watchedPaths)],
  }
}
