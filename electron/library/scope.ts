import type { AgentId } from '../../shared/agents/agent.ts'
import type { AddedHome, Root } from '../../shared/skill/skill.ts'
import { discoverAgents, type Discovery } from './agents/discover.ts'
import { findInvalidPluginEntries } from './agents/settings/claude-plugins.ts'
import type { HostEnvironment } from '../platform/host-environment.ts'
import { discoverAddedHome } from './added-homes.ts'

export interface LibraryScope {
  readonly projects?: readonly string[]
  /** Each is a skill directory or a directory of skills. */
  readonly directories?: readonly string[]
  readonly homes?: readonly AddedHome[]
  readonly examples?: string
  /** Excludes the installed agents' directories, as when the CLI receives directory arguments. */
  readonly directoriesOnly?: boolean
  readonly alsoAgents?: readonly AgentId[]
}

/** Returns the agents and skill roots that `scope` includes. */
export function discoverScope(host: HostEnvironment, scope: LibraryScope): Discovery {
  const { projects = [], directories = [], homes = [], examples, directoriesOnly, alsoAgents } = scope
  const discovery = discoverAgents(host, { projects, alsoAgents })
  const createWritableRoot = (path: string, kind: Root['kind']): Root => ({ path, kind, readOnly: false, readers: [] })
  const writableRoots = [
    ...directories.map((directory) => {
      const invalidEntries = findInvalidPluginEntries(directory)
      return { ...createWritableRoot(directory, 'custom'), ...(invalidEntries.length > 0 && { invalidEntries }) }
    }),
    ...(examples ? [createWritableRoot(examples, 'examples')] : []),
  ]
  if (!directoriesOnly) {
    const discoveries = [discovery, ...homes.map((home) => discoverAddedHome(host, home))]
    return {
      ...discovery,
      agents: discoveries.flatMap(({ agents }) => agents),
      roots: [...discoveries.flatMap(({ roots }) => roots), ...writableRoots],
      watchedPaths: discoveries.flatMap(({ watchedPaths }) => watchedPaths),
    }
  }
  const agents = discovery.agents.filter(({ id }) => projects.length > 0 || alsoAgents?.includes(id))
  return {
    agents,
    roots: [...discovery.roots.filter(({ project }) => project), ...writableRoots],
    instructionFiles: [],
    watchedPaths: [],
  }
}
