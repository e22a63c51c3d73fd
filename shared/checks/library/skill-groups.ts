import type { AgentId } from '../../agents/agent.ts'
import type { Listing } from '../../agents/listing.ts'
import { memoize } from '../../memoize.ts'
import { areBytesEqual } from '../../bytes-equal.ts'
import { getSkillDocument, type SkillDocument } from '../../skill/document.ts'
import { isReadOnly, type Skill, type SkillFiles, type SkillId } from '../../skill/skill.ts'
import type { LibraryCheckContext } from '../finding.ts'
import type { Fix } from '../rule.ts'
import { getSkillFileName, isSkillPartReadable } from '../rule-context.ts'
import { createTrashFix } from '../trash-fix.ts'
import { isArchiveOrSampleLocation, findOriginalSkill } from './backups.ts'

/** Skills that compete for the same requests. `listing` is absent for a directory that no agent reads. */
export interface SkillGroup {
  readonly listing?: Listing
  /** Maps the id of each candidate skill to its name, including skills shadowed by another of the same name. */
  readonly names: ReadonlyMap<SkillId, string>
}

export const getSkillGroups = memoize(({ listings, skills }: LibraryCheckContext): SkillGroup[] => {
  const listingGroups = listings.map((listing) => {
    const candidates = [...listing.entries, ...listing.omitted.filter(({ reason }) => reason === 'shadowed')]
    return { listing, names: new Map(candidates.map(({ skillId, name }) => [skillId, name])) }
  })
  const skillsWithoutReaders = skills.flatMap((skill) =>
    skill.source.kind === 'file'
      ? skill.locations
          .filter(({ root }) => root.readers.length === 0 && root.kind !== 'parked')
          .map(({ root }) => ({ root, skill }))
      : [],
  )
  const rootGroups = [...Map.groupBy(skillsWithoutReaders, ({ root }) => root).values()].map((rootSkills) => ({
    names: new Map(rootSkills.map(({ skill }) => [skill.id, getSkillDocument(skill).name])),
  }))
  return [...listingGroups, ...rootGroups]
})

export const getGroupAgents = (groups: readonly SkillGroup[]): AgentId[] => [
  ...new Set(groups.flatMap(({ listing }) => listing?.agent ?? [])),
]

/** Returns the skills that can be compared: readable, and not backups, which `backup-loads` covers. */
export const getComparableSkills = memoize(({ skills }: LibraryCheckContext) =>
  skills.filter(
    (skill) =>
      isSkillPartReadable(skill, 'fields') &&
      !findOriginalSkill(skill, skills) &&
      !skill.locations.every(isArchiveOrSampleLocation),
  ),
)

const normalizeBody = (text: string) => (text.includes('\r') ? text.replaceAll('\r\n', '\n') : text).trim()

function areDocumentsEquivalent(left: SkillDocument, right: SkillDocument): boolean {
  const serializeFields = ({ fields }: SkillDocument) => JSON.stringify({ ...fields, name: '' })
  return (
    left.description === right.description &&
    normalizeBody(left.body) === normalizeBody(right.body) &&
    serializeFields(left) === serializeFields(right)
  )
}

/**
 * Compares all files except SKILL.md. An unreadable file counts as different, because the user is offered to trash a
 * copy.
 */
export function haveSameFiles(a: Skill, b: Skill, files: SkillFiles): boolean {
  const listSupportingFiles = (skill: Skill) =>
    skill.files.filter((file) => file !== getSkillFileName(skill) && !file.endsWith('.DS_Store'))
  const isSameFile = (file: string) => {
    const [left, right] = [files.readBytes(a, file), files.readBytes(b, file)]
    if (left && right) return areBytesEqual(left, right)
    const digest =
      files.getStats(a, file)?.size === files.getStats(b, file)?.size ? files.getDigest(a, file) : undefined
    return digest !== undefined && digest === files.getDigest(b, file)
  }
  return (
    a.filesComplete &&
    b.filesComplete &&
    listSupportingFiles(a).join('\n') === listSupportingFiles(b).join('\n') &&
    listSupportingFiles(a).every(isSameFile)
  )
}

const getComparisonCache = memoize((_skill: Skill) => new WeakMap<Skill, boolean>())

/**
 * Whether two skills have the same contents and files, ignoring their names and the line endings of their instructions.
 */
export function areCopies(a: Skill, b: Skill, files: SkillFiles): boolean {
  const isCopy =
    getComparisonCache(a).get(b) ??
    (areDocumentsEquivalent(getSkillDocument(a), getSkillDocument(b)) && haveSameFiles(a, b, files))
  getComparisonCache(a).set(b, isCopy)
  return isCopy
}

/** Returns the groups of two or more `skills` that share a key and include at least one writable skill. */
export function groupDuplicatesByKey(
  skills: readonly Skill[],
  getKey: (skill: Skill) => string | undefined,
): Skill[][] {
  return [...Map.groupBy(skills, getKey)].flatMap(([key, group]) =>
    key && group.length > 1 && !group.every(isReadOnly) ? [group] : [],
  )
}

/** Returns a move-to-trash fix for each of the first four removable `skills`. */
export const createTrashChoices = (skills: readonly Skill[]): Fix[] =>
  skills
    .filter((skill) => !isReadOnly(skill) && skill.locations.every(({ segments }) => segments.length > 0))
    .slice(0, 4)
    .map(createTrashFix)
