import path from 'node:path'
import type { AgentSetup } from '../../../shared/agents/agent.ts'
import { isWithin } from '../../platform/paths.ts'
import { resolveRealPath } from '../../platform/real-path.ts'

export const toPosixPath = (location: string) => location.replaceAll(path.sep, '/')

/** `.` when `location` is `directory` itself. */
export const toRelativePath = (directory: string, location: string) =>
  toPosixPath(path.relative(directory, location)) || '.'

/**
 * Returns a path such as `~/work/site` if `location` is inside `home`, and otherwise the absolute path. Uses forward
 * slashes.
 */
export function toPortablePath(home: string, location: string): string {
  const base = [home, resolveRealPath(home)].find((directory) => isWithin(directory, location))
  return base ? path.posix.join('~', toRelativePath(base, location)) : toPosixPath(location)
}

export function resolvePortablePath(home: string, portablePath: string): string {
  return path.resolve(home, portablePath.replace(/^~(?=\/|$)/, '.'))
}

/**
 * Returns the skill directories that `agent` reads in `project`, or its user-level directories if `project` is
 * undefined.
 */
export function listAgentRoots(agent: AgentSetup, project?: string): string[] {
  return agent.roots
    .filter((root) => (project ? root.project === project : root.kind === 'user'))
    .map(({ path }) => path)
}
