import fs from 'node:fs'
import path from 'node:path'
import { randomUUID } from 'node:crypto'
import type { AgentId } from '../../../shared/agents/agent.ts'
import { memoize } from '../../../shared/memoize.ts'
import type { SkillLocation, Root, Skill } from '../../../shared/skill/skill.ts'
import { getErrorCode } from '../../platform/file-errors.ts'
import { getRootPathResolver } from '../../library/placement.ts'
import { getPathAndAncestors } from '../../platform/paths.ts'
import type { LibraryState } from '../../library/state.ts'
import { supportsDisableByMove, getEnabledRootPath } from '../../library/disabled-root.ts'
import { resolveParentSymlinks } from '../../platform/real-path.ts'

/** Error codes from file systems without symlink support: FAT, exFAT and some network shares. */
const SYMLINK_UNSUPPORTED_CODES = ['EPERM', 'ENOTSUP', 'ENOSYS', 'EINVAL', 'EISDIR', 'UNKNOWN']

/** Returns the skill's project, or undefined if any of its locations is outside a project. */
export function getSkillProject({ locations }: Skill): string | undefined {
  return locations.every(({ root }) => root.project) ? locations[0]?.root.project : undefined
}

export function createSkillLocation(root: Root, segments: readonly string[], isLink: boolean): SkillLocation {
  return { root, segments, path: path.join(root.path, ...segments), isLink, insideSkill: false }
}

export const getRealLocationPath = memoize((location: SkillLocation) => resolveParentSymlinks(location.path))

export const isSkillSymlink = ({ isLink, segments }: SkillLocation) => isLink && segments.length > 0

/** Returns all roots with the same real path as `root`, because one agent's root may be a symlink to another's. */
export function listRootAliases(state: LibraryState, root: Root): Root[] {
  const getRealPath = getRootPathResolver(state)
  return state.roots.filter((other) => supportsDisableByMove(other) && getRealPath(other) === getRealPath(root))
}

/** Returns the roots to which a location in a disabled root moves when it is enabled. Empty for any other location. */
export function listEnabledRoots(state: LibraryState, { root }: SkillLocation): Root[] {
  const enabledRoot =
    root.kind === 'parked' ? state.roots.find((other) => other.path === getEnabledRootPath(root)) : undefined
  return enabledRoot ? listRootAliases(state, enabledRoot) : []
}

/** Returns the locations of `skill` that `agent` would load if they were not in a disabled root. */
export const findDisabledByMoveLocations = (state: LibraryState, skill: Skill, agent: AgentId) =>
  skill.locations.filter((location) => listEnabledRoots(state, location).some(({ readers }) => readers.includes(agent)))

/**
 * Returns a function that tests a root for symlink support by creating and removing a symlink. Unrelated errors count
 * as support, so that the writer reports them.
 */
export const getSymlinkSupportProbe = memoize((_state: LibraryState) =>
  memoize((root: Root): boolean => {
    const directory = getPathAndAncestors(root.path).find((ancestor) => fs.existsSync(ancestor)) ?? root.path
    const probePath = path.join(directory, `.skilldesk-${randomUUID()}`)
    try {
      fs.symlinkSync(`${probePath}-target`, probePath, 'junction')
      fs.unlinkSync(probePath)
      return true
    } catch (error) {
      return !SYMLINK_UNSUPPORTED_CODES.includes(getErrorCode(error) ?? '')
    }
  }),
)
