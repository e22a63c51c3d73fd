import type { Root } from '../../shared/skill/skill.ts'

const DISABLED_ROOT_SUFFIX = '-off'

export const supportsDisableByMove = ({ kind }: Root) => kind === 'user' || kind === 'project'

/**
 * Returns the sibling root for skills disabled by move: `skills-off` for `skills`. It is on the same file system, its
 * name identifies the original root without stored state, and it does not depend on this app or its data directory.
 */
export function getDisabledRoot({ path, project, home }: Root): Root {
  return {
    path: path + DISABLED_ROOT_SUFFIX,
    kind: 'parked',
    readOnly: false,
    readers: [],
    ...(project && { project }),
    ...(home && { home }),
  }
}

export const getEnabledRootPath = (disabledRoot: Root) => disabledRoot.path.slice(0, -DISABLED_ROOT_SUFFIX.length)
