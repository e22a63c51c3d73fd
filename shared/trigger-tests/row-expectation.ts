import { UserFacingError } from '../messages/message.ts'
import { getSkillDocument } from '../skill/document.ts'
import type { Skill, SkillId } from '../skill/skill.ts'
import type { PromptEntry } from './skill-prompt.ts'
import type { Expectation } from './test-outcome.ts'

/** One row of a queries file. */
export interface QueryRow {
  readonly query: string
  readonly shouldTrigger?: boolean
  /** Null means no skill at all. If absent, the caller supplies the skill. */
  readonly skill?: string | null
  /** The skill that should handle the request. In a negative row, it handles it instead of `skill`. */
  readonly expectedSkill?: string
  readonly alsoAcceptable?: readonly string[]
}

export type FindSkills = (name: string) => SkillId[]

/** A name entered by the user may have full-width letters or a trailing period. */
const normalizeName = (name: string) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[.。]$/, '')

/** Returns a case-insensitive lookup by front matter name, listed name or directory name. */
export function createSkillFinder(skills: readonly Skill[], entries: readonly PromptEntry[] = []): FindSkills {
  const createNameIndex = (namedEntries: readonly Pick<PromptEntry, 'name' | 'skillId'>[]) =>
    Map.groupBy(namedEntries, ({ name }) => normalizeName(name))
  const indexes = [
    createNameIndex(skills.map((skill) => ({ name: getSkillDocument(skill).name, skillId: skill.id }))),
    createNameIndex(entries),
    createNameIndex(skills.map((skill) => ({ name: skill.directoryName, skillId: skill.id }))),
  ]
  return (name) =>
    indexes
      .map((nameIndex) => nameIndex.get(normalizeName(name))?.flatMap(({ skillId }) => skillId ?? []) ?? [])
      .find((ids) => ids.length > 0) ?? []
}

/**
 * Returns `expectedSkill` if it alone determines the row: `shouldTrigger` is absent, or true with no `skill` to apply
 * to.
 */
export function getWinnerName({ shouldTrigger, skill, expectedSkill }: QueryRow): string | undefined {
  return shouldTrigger === undefined || (shouldTrigger && !skill) ? expectedSkill : undefined
}

/** A row with no skill and no `defaultSkill` applies to all skills: either some skill should trigger, or none. */
export function getRowExpectation(row: QueryRow, findSkills: FindSkills, defaultSkill?: string): Expectation {
  const winnerName = getWinnerName(row)
  if (winnerName) return getRowExpectation({ ...row, skill: winnerName, shouldTrigger: true }, findSkills)
  const shouldTrigger = row.shouldTrigger ?? row.skill !== null
  if (row.skill === null && !shouldTrigger) return { forbiddenSkills: 'any' }
  const name = row.skill ?? defaultSkill
  // A competitor that is not installed cannot handle the request, so the row then only forbids this skill.
  const competitorIds = findSkills(row.expectedSkill ?? '')
  const acceptableIds = (row.alsoAcceptable ?? []).flatMap(findSkills)
  const expectedSkills = competitorIds.length > 0 ? [...competitorIds, ...acceptableIds] : undefined
  if (name === undefined)
    return expectedSkills ? { expectedSkills } : shouldTrigger ? { expectedSkills: 'any' } : { forbiddenSkills: 'any' }
  const skillIds = findSkills(name)
  if (skillIds.length === 0) throw new UserFacingError('test.noSuchSkill', { name })
  return shouldTrigger
    ? { expectedSkills: [...skillIds, ...acceptableIds] }
    : { expectedSkills, forbiddenSkills: skillIds }
}
