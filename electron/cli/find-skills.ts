import { UserFacingError } from '../../shared/messages/message.ts'
import { isSameLabel } from '../../shared/enablement/labels.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import type { Skill } from '../../shared/skill/skill.ts'
import { resolveSymlink } from '../library/read-directory.ts'
import type { LibraryState } from '../library/state.ts'

export const isPathArgument = (nameOrPath: string) => /[\\/]|^\.\.?$/.test(nameOrPath)

/** Matches `nameOrPath` against skill names, case-insensitively, or against skill directories if it is a path. */
export function findSkillsByNameOrPath({ skills }: LibraryState, nameOrPath: string): Skill[] {
  const location = isPathArgument(nameOrPath) ? resolveSymlink(nameOrPath.replace(/[\\/]skill\.md$/i, '')) : undefined
  return skills.filter((skill) =>
    location
      ? skill.path === location
      : [getSkillDocument(skill).name, skill.directoryName].some((name) => isSameLabel(name, nameOrPath)),
  )
}

export function requireSingleSkill(matches: readonly Skill[], name: string): Skill {
  if (!matches[0]) throw new UserFacingError('sharing.cli.noSuchSkill', { name })
  if (matches.length > 1)
    throw new UserFacingError('sharing.cli.ambiguous', { name, paths: matches.map(({ path }) => path) })
  return matches[0]
}
