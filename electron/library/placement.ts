import path from 'node:path'
import type { AgentId } from '../../shared/agents/agent.ts'
import { findReachabilityProblem } from '../../shared/agents/reachability.ts'
import { memoize } from '../../shared/memoize.ts'
import type { Root, Skill } from '../../shared/skill/skill.ts'
import { isWithin } from '../platform/paths.ts'
import type { LibraryState } from './state.ts'
import { tryResolveRealPath } from '../platform/real-path.ts'

/** A real directory that skills can be installed in, with every agent that reads it through any of its paths. */
export interface InstallTarget {
  readonly root: Root
  /** Every root that resolves to this directory, `root` first. */
  readonly roots: readonly Root[]
  readonly realPath: string
  readonly readers: readonly AgentId[]
}

export interface InstallScope {
  readonly agents: readonly AgentId[]
  /** Undefined for the user-level directories. */
  readonly project?: string
}

export interface Placement {
  /**
   * A new skill is written to the first target and symlinked from the others. An existing skill is symlinked from all.
   */
  readonly targets: readonly InstallTarget[]
  /** Agents that were not selected, but also read one of `targets`. */
  readonly additionalAgents: readonly AgentId[]
  /** Selected agents that have no writable directory in this scope. */
  readonly unreachableAgents: readonly AgentId[]
}

const SHARED_SKILLS_DIRECTORY = path.join('.agents', 'skills')

export const tryResolveRootPath = (root: Root) => tryResolveRealPath(root.path) ?? ''

export const getRootPathResolver = memoize((_state: LibraryState) => memoize(tryResolveRootPath))

/** OpenClaw always has a user-level root that accepts links, so its other ones are not needed. */
const isAvoidable = ({ kind, linkScope, readers }: Root) =>
  kind === 'user' && linkScope !== undefined && readers.length === 1

/** Puts a target that refuses links first, where a new skill's real directory is written. */
export const sortRealDirectoryFirst = (targets: readonly InstallTarget[]) =>
  targets.toSorted((a, b) => Number(b.root.linkScope !== undefined) - Number(a.root.linkScope !== undefined))

/** Returns the user-level targets, or those of `project`. The conventional shared directory is first. */
export function listInstallTargets(state: LibraryState, project?: string): InstallTarget[] {
  const getSharedRank = (root: Root) => Number(root.path.endsWith(SHARED_SKILLS_DIRECTORY))
  const isInScope = (root: Root) =>
    project === undefined ? root.kind === 'user' : root.project === project && isWithin(project, root.path)
  const writableRoots = state.roots
    .filter((root) => isInScope(root) && !root.readOnly)
    .sort((a, b) => Number(Boolean(a.home)) - Number(Boolean(b.home)) || getSharedRank(b) - getSharedRank(a))
  return [...Map.groupBy(writableRoots, getRootPathResolver(state))].flatMap(([realPath, aliasRoots]) => {
    const readers = [...new Set(aliasRoots.flatMap((root) => root.readers))]
    return realPath && aliasRoots[0] && !aliasRoots.every(isAvoidable)
      ? { root: aliasRoots[0], roots: aliasRoots, realPath, readers }
      : []
  })
}

/** Returns the agents that discover `skill` at its current locations, in `project` or outside any project. */
export function listAgentsWithAccess(skill: Skill, project?: string): AgentId[] {
  const locations = skill.locations.filter(({ root }) => (root.project ?? project) === project)
  return [
    ...new Set(
      locations.flatMap((place) => place.root.readers.filter((agent) => !findReachabilityProblem(agent, place, skill))),
    ),
  ]
}

/** Selects targets that cover `agents` and as few other agents as possible. `coveredAgents` need no further target. */
export function computePlacement(
  state: LibraryState,
  { agents, project }: InstallScope,
  coveredAgents: readonly AgentId[] = [],
): Placement {
  const allTargets = listInstallTargets(state, project)
  const readsAny = (targets: readonly InstallTarget[], agent: AgentId) =>
    targets.some(({ readers }) => readers.includes(agent))
  const uncoveredAgents = agents.filter((agent) => !coveredAgents.includes(agent))
  const requiredAgents = uncoveredAgents.filter((agent) => readsAny(allTargets, agent))
  const isUnselected = (agent: AgentId) => !agents.includes(agent) && !coveredAgents.includes(agent)

  let targets: InstallTarget[] = []
  const isUncovered = (agent: AgentId) => !readsAny(targets, agent)
  const countRequired = ({ readers }: InstallTarget) =>
    readers.filter((agent) => requiredAgents.includes(agent) && isUncovered(agent)).length
  const countUnselected = ({ readers }: InstallTarget) =>
    readers.filter((agent) => isUnselected(agent) && isUncovered(agent)).length
  const countDuplicates = ({ readers }: InstallTarget) =>
    readers.filter((agent) => coveredAgents.includes(agent)).length
  for (;;) {
    const [bestTarget] = allTargets
      .filter(countRequired)
      .sort(
        (a, b) =>
          countUnselected(a) - countUnselected(b) ||
          countRequired(b) - countRequired(a) ||
          countDuplicates(a) - countDuplicates(b),
      )
    if (!bestTarget) break
    targets.push(bestTarget)
  }
  // A later target with more readers can make an earlier one redundant.
  for (const target of targets) {
    const otherTargets = targets.filter((otherTarget) => otherTarget !== target)
    if (requiredAgents.every((agent) => readsAny(otherTargets, agent))) targets = otherTargets
  }
  return {
    targets: sortRealDirectoryFirst(targets),
    additionalAgents: [...new Set(targets.flatMap(({ readers }) => readers))].filter(isUnselected),
    unreachableAgents: uncoveredAgents.filter((agent) => !requiredAgents.includes(agent)),
  }
}
