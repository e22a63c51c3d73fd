import fs from 'node:fs'
import path from 'node:path'
import type { AgentSetup } from '../../../shared/agents/agent.ts'
import { isLinkRefused } from '../../../shared/agents/reachability.ts'
import type { ChangeStep } from '../../../shared/changes/change.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { isReadOnly, SKILL_FILE_NAME, type SkillLocation, type Root, type Skill } from '../../../shared/skill/skill.ts'
import { lstatIfExists } from '../../changes/history/read-tree.ts'
import { listAgentsWithAccess, computePlacement, tryResolveRootPath } from '../../library/placement.ts'
import { isWithin, computeSkillId } from '../../platform/paths.ts'
import type { LibraryState } from '../../library/state.ts'
import { supportsDisableByMove, getDisabledRoot } from '../../library/disabled-root.ts'
import {
  listRootAliases,
  listEnabledRoots,
  isSkillSymlink,
  getRealLocationPath,
  findDisabledByMoveLocations,
  createSkillLocation,
  getSkillProject,
  getSymlinkSupportProbe,
} from './skill-locations.ts'
import { resolveRealPath } from '../../platform/real-path.ts'
import { canLinkInto } from '../../library/added-homes.ts'

// Each `plan` function takes a skill and returns it with its target locations. `computeLayoutSteps` then derives the
// file system steps.

export const getSkillName = (skill: Skill) => getSkillDocument(skill).name

/** Moves the directory or symlink at `skillLocation` to `roots`, which are all aliases of one real directory. */
function relocateSkill(
  skill: Skill,
  skillLocation: SkillLocation,
  roots: readonly Root[],
  segments = skillLocation.segments,
): Skill {
  const realPath = getRealLocationPath(skillLocation)
  const addedLocations = roots.map((root) => createSkillLocation(root, segments, skillLocation.isLink))
  const otherLocations = skill.locations.filter((other) => getRealLocationPath(other) !== realPath)
  const isDirectory = realPath === skill.path && addedLocations[0] !== undefined
  return {
    ...skill,
    path: isDirectory ? getRealLocationPath(addedLocations[0] as SkillLocation) : skill.path,
    locations: [...addedLocations, ...otherLocations],
  }
}

/** A skill nested in another skill or in a symlinked collection cannot be moved separately. */
function assertMovable(skill: Skill, skillLocation: SkillLocation): void {
  if (skillLocation.root.readOnly) throw new UserFacingError('sharing.managed', { name: getSkillName(skill) })
  const isDirectEntry =
    getRealLocationPath(skillLocation) === path.join(tryResolveRootPath(skillLocation.root), ...skillLocation.segments)
  if (skillLocation.insideSkill || skillLocation.segments.length === 0 || !isDirectEntry) {
    throw new UserFacingError('sharing.partOfAnother', { name: getSkillName(skill) })
  }
}

export function planDisableByMove(state: LibraryState, skill: Skill, agent: AgentSetup): Skill {
  const skillLocation = skill.locations.find(({ root }) => root.readers.includes(agent.id))
  if (!skillLocation) return skill
  assertMovable(skill, skillLocation)
  const aliases = listRootAliases(state, skillLocation.root)
  const enabledRoot = aliases.find((root) => root.path === tryResolveRootPath(root)) ?? skillLocation.root
  return planDisableByMove(state, relocateSkill(skill, skillLocation, [getDisabledRoot(enabledRoot)]), agent)
}

export function planEnableByMove(state: LibraryState, skill: Skill, agent: AgentSetup): Skill {
  const [skillLocation] = findDisabledByMoveLocations(state, skill, agent.id)
  return skillLocation
    ? planEnableByMove(state, relocateSkill(skill, skillLocation, listEnabledRoots(state, skillLocation)), agent)
    : skill
}

/**
 * Returns `skill` with a symlink in a root that `agent` reads, or else a copy in that root. A plugin's skill is copied
 * because its path changes with each update, and a single-file skill because agents require a directory.
 */
export function planShare(state: LibraryState, skill: Skill, agent: AgentSetup): { linked: Skill } | { copy: Skill } {
  const values = { name: getSkillName(skill), agent: agent.name }
  if (skill.source.kind !== 'file') throw new UserFacingError('sharing.broken', values)
  const project = getSkillProject(skill)
  const [installTarget] = computePlacement(
    state,
    { agents: [agent.id], project },
    listAgentsWithAccess(skill, project),
  ).targets
  if (!installTarget) throw new UserFacingError('sharing.noFolder', values)
  const isRefused = installTarget.roots.some((root) => isLinkRefused(agent.id, root, skill.path))
  const isLink =
    !isReadOnly(skill) &&
    !skill.isStandaloneFile &&
    !isRefused &&
    canLinkInto(state.roots, installTarget.root, skill.path) &&
    getSymlinkSupportProbe(state)(installTarget.root)
  const locations = installTarget.roots.map((root) => createSkillLocation(root, [skill.directoryName], isLink))
  if (isLink) return { linked: { ...skill, locations: [...skill.locations, ...locations] } }
  const directory = path.join(installTarget.realPath, skill.directoryName)
  const source = skill.isStandaloneFile ? { ...skill.source, fileName: SKILL_FILE_NAME } : skill.source
  return {
    copy: { ...skill, id: computeSkillId(directory), path: directory, isStandaloneFile: false, source, locations },
  }
}

/**
 * Moves `skill` into `project`, or into the user-level roots if `project` is undefined, for the agents that have it.
 * Locations that are disabled by move stay disabled.
 */
export function planMove(state: LibraryState, skill: Skill, project?: string): Skill {
  const sourceLocations = skill.locations.filter(({ root }) => supportsDisableByMove(root) || root.kind === 'parked')
  if (isReadOnly(skill)) throw new UserFacingError('sharing.managed', { name: getSkillName(skill) })
  if (sourceLocations.length === 0) throw new UserFacingError('sharing.move.notInAgent', { name: getSkillName(skill) })
  if (sourceLocations.every(({ root }) => root.project === project)) return skill
  for (const skillLocation of sourceLocations) assertMovable(skill, skillLocation)

  const findInstallTargets = (roots: readonly Root[]) =>
    computePlacement(state, { agents: [...new Set(roots.flatMap(({ readers }) => readers))], project }).targets
  const enabledTargets = findInstallTargets(sourceLocations.map(({ root }) => root))
  const disabledTargets = findInstallTargets(
    sourceLocations.flatMap((skillLocation) => listEnabledRoots(state, skillLocation)),
  )
  const [primaryRoots, ...secondaryRoots] = [
    ...enabledTargets.map(({ roots }) => roots),
    ...disabledTargets
      .filter(({ realPath }) => !enabledTargets.some((installTarget) => installTarget.realPath === realPath))
      .map(({ root }) => [getDisabledRoot(root)]),
  ]
  if (!primaryRoots) throw new UserFacingError('sharing.move.noFolder', { name: getSkillName(skill) })

  const segments = [path.basename(skill.path)]
  const directory = sourceLocations.find((skillLocation) => getRealLocationPath(skillLocation) === skill.path)
  const linkRoots = directory ? secondaryRoots : [primaryRoots, ...secondaryRoots]
  if (!linkRoots.flat().every(getSymlinkSupportProbe(state)))
    throw new UserFacingError('sharing.move.noLinks', { name: getSkillName(skill) })
  const retainedLocations = skill.locations.filter((skillLocation) => !sourceLocations.includes(skillLocation))
  const links = linkRoots.flat().map((root) => createSkillLocation(root, segments, true))
  const relinkedSkill = { ...skill, locations: [...retainedLocations, ...links] }
  return directory ? relocateSkill(relinkedSkill, directory, primaryRoots, segments) : relinkedSkill
}

const getSymlinkPaths = (skill?: Skill) => new Set(skill?.locations.filter(isSkillSymlink).map(getRealLocationPath))

/** Returns the paths that `after` occupies and `before` does not. */
export function listNewPaths(before: Skill | undefined, after: Skill): string[] {
  const existingPaths = new Set([before?.path, ...getSymlinkPaths(before)])
  return [after.path, ...getSymlinkPaths(after)].filter((location) => !existingPaths.has(location))
}

export const isInProject = (project: string | undefined, directory: string) =>
  project !== undefined && isWithin(resolveRealPath(project), directory)

export const isPathOccupied = (location: string) => lstatIfExists(location) !== undefined

/**
 * If `before` is undefined, an earlier step creates the directory. Symlinks inside a project are relative, so that the
 * project can be moved or shared, and relative symlinks stay relative.
 */
export function computeLayoutSteps(before: Skill | undefined, after: Skill): ChangeStep[] {
  const [previousLinks, nextLinks] = [getSymlinkPaths(before), getSymlinkPaths(after)]
  const removedLinks = [...previousLinks].filter((link) => !nextLinks.has(link))
  const isRelative =
    isInProject(getSkillProject(after), after.path) ||
    removedLinks.some((link) => !path.isAbsolute(fs.readlinkSync(link)))
  const isMoved = before !== undefined && before.path !== after.path
  return [
    ...removedLinks.map((link): ChangeStep => ({ kind: 'remove-link', path: link })),
    ...(isMoved ? [{ kind: 'move-folder', directory: before.path, to: after.path } as const] : []),
    ...[...nextLinks]
      .filter((link) => !previousLinks.has(link))
      .map((link): ChangeStep => ({ kind: 'create-link', path: link, directory: after.path, isRelative })),
  ]
}
