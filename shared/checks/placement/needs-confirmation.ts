import { SKILL_FILE_NAME, type SkillLocation, type Skill } from '../../skill/skill.ts'
import { isArchiveOrSampleLocation } from '../library/backups.ts'
import type { Fix } from '../rule.ts'

const SAMPLE_DIRECTORY =
  /^[._]*(?:tests?|test-?data|(?:test[_-])?fixtures?|snapshots|templates?|examples?|samples?)_*$/i
const TEMPLATE_NAME = /^_?(?:skill[_-])?template(?:[_-]skill)?$/i

/** A repository's fixtures and templates are intentionally invalid or incomplete. */
function isSampleLocation(location: SkillLocation): boolean {
  const { root, segments } = location
  const isInSamples = segments.slice(0, -1).some((name) => SAMPLE_DIRECTORY.test(name))
  // A repository's `.claude/skills` is hidden, but is not an archive directory.
  const segmentsWithoutDot = segments.map((name) => name.replace(/^\./, ''))
  return (
    isArchiveOrSampleLocation({ ...location, segments: segmentsWithoutDot }) ||
    (root.kind === 'custom' && (isInSamples || TEMPLATE_NAME.test(segments.at(-1) ?? '')))
  )
}

/** Whether `fix`, although unambiguous, would modify a file that may not belong to a real skill. */
export function needsConfirmation({ locations, source }: Skill, fix: Fix): boolean {
  const editsText = fix.edits !== undefined || fix.decodedText !== undefined
  const linkedName = source.kind === 'file' ? source.linkedName : undefined
  return (editsText && linkedName !== undefined && linkedName !== SKILL_FILE_NAME) || locations.every(isSampleLocation)
}
