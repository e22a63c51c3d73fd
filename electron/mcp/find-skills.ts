import { isSameLabel } from '../../shared/enablement/labels.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import type { Skill } from '../../shared/skill/skill.ts'
import type { LibraryState } from '../library/state.ts'

const MAX_LISTED_NAMES = 100

/** Returns those of `skills` that have `nameOrPath`. Throws if none does, with the names that the client can use instead. */
export function findNamedSkills({ listings }: LibraryState, skills: readonly Skill[], nameOrPath: string): Skill[] {
  // An agent lists a plugin's skill under a qualified name.
  const listedIds = new Set(
    listings
      .flatMap(({ entries, omitted }) => [...entries, ...omitted])
      .filter(({ name }) => name === nameOrPath)
      .map(({ skillId }) => skillId),
  )
  const matches = skills.filter(
    (skill) =>
      listedIds.has(skill.id) ||
      skill.path === nameOrPath ||
      [getSkillDocument(skill).name, skill.directoryName].some((name) => isSameLabel(name, nameOrPath)),
  )
  if (matches.length > 0) return matches
  const names = [...new Set(skills.map((skill) => getSkillDocument(skill).name))]
  throw new UserFacingError('mcp.noSuchSkill', {
    name: nameOrPath,
    total: names.length,
    names: names.slice(0, MAX_LISTED_NAMES),
  })
}
