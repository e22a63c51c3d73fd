import { memoize } from '../../memoize.ts'
import { getSkillDocument } from '../../skill/document.ts'
import type { SkillLocation, Skill } from '../../skill/skill.ts'
import { resolveAncestorPath } from '../rule-context.ts'

const BACKUP_WORDS = 'backup|bak|old|orig|original|copy|副本|拷贝|备份|旧版?'
const BACKUP_AFFIXES = new RegExp(
  `^[._]+|^(?:copy of |(?:backup|old)[-_ ])|(?:[-_. ]{1,3}(?:${BACKUP_WORDS})|的?(?:副本|备份))[-_ \\d]{0,20}$| ?[(（]\\d{1,3}[)）]$| \\d$|~$`,
  'gi',
)
const ARCHIVE_DIRECTORY = /^\.|^_*(?:archived?|backups?|old|disabled|trash|unused|deprecated|备份|停用)$/i
const SAMPLE_DIRECTORY = /^(?:examples?|samples?|templates?|assets|tests?|fixtures|evals?|references)$/i

/**
 * Whether a skill's ancestor directories mark it as not meant to load: an archive, or a sample inside another skill.
 */
export function isArchiveOrSampleLocation({ segments, insideSkill }: SkillLocation): boolean {
  return segments
    .slice(0, -1)
    .some((name) => ARCHIVE_DIRECTORY.test(name) || (insideSkill && SAMPLE_DIRECTORY.test(name)))
}

const stripBackupAffixes = memoize(({ directoryName }: Skill) =>
  directoryName.replace(BACKUP_AFFIXES, '').toLowerCase(),
)

const indexSkillsByPath = memoize(
  (skills: readonly Skill[]) => new Map(skills.map((skill) => [skill.path.toLowerCase(), skill])),
)

/** Returns the sibling of which `skill` is a backup, such as `notes` for `notes copy` or `.notes-backup`. */
export function findOriginalSkill(skill: Skill, skills: readonly Skill[]): Skill | undefined {
  const name = stripBackupAffixes(skill)
  if (name === skill.directoryName.toLowerCase()) return undefined
  const originalSkill = indexSkillsByPath(skills).get(resolveAncestorPath(skill, 1, name).toLowerCase())
  if (!originalSkill) return undefined
  // `database-backup` next to `database` is a distinct skill if it has its own name and description.
  const [skillDocument, originalDocument] = [getSkillDocument(skill), getSkillDocument(originalSkill)]
  const isDistinctSkill =
    skillDocument.name === skill.directoryName &&
    skillDocument.description !== originalDocument.description &&
    /^[\w-]+$/.test(skillDocument.name)
  return isDistinctSkill && !/[-_](?:old|bak|orig)$/i.test(skillDocument.name) ? undefined : originalSkill
}
