import { isDeepStrictEqual } from 'node:util'
import { POLICY_FILE, readCodexFiles } from '../../../shared/agents/codex-files.ts'
import { isTruthyFlag } from '../../../shared/agents/loaders/claude-code.ts'
import { MANUAL_ONLY_FIELD } from '../../../shared/agents/traits.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import type { LibraryState } from '../../library/state.ts'

/** A hook can block a tool call, so it restricts the skill as `disallowed-tools` does. */
const RESTRICTION_FIELDS = ['disallowed-tools', 'hooks']

export const hasManualOnlyField = (skill: Skill) => isTruthyFlag(getSkillDocument(skill).fields[MANUAL_ONLY_FIELD])

/** Also true for an entry in `skillOverrides`, which applies to one skill name and so to no other skill. */
export const isManualOnlyInClaudeCode = ({ listings }: LibraryState, skill: Skill) =>
  hasManualOnlyField(skill) ||
  listings.some(
    ({ agent, omitted }) =>
      agent === 'claude-code' &&
      omitted.some(({ skillId, reason }) => skillId === skill.id && reason === 'manual-only'),
  )

/** Returns the name of a setting that makes `skill` manual-only and that `other` lacks. */
export function findManualOnlySetting(state: LibraryState, skill: Skill, other: Skill): string | undefined {
  const settings: [name: string, isSet: (candidate: Skill) => boolean | undefined][] = [
    [MANUAL_ONLY_FIELD, hasManualOnlyField],
    [POLICY_FILE, (candidate) => readCodexFiles(candidate, state.checkContext.files).isManual],
    ['skillOverrides', (candidate) => isManualOnlyInClaudeCode(state, candidate)],
  ]
  return settings.find(([, isSet]) => isSet(skill) && !isSet(other))?.[0]
}

/** Throws `UserFacingError` if the instructions of `absorbed` would have fewer restrictions inside `retained`. */
export function assertRestrictionsRetained(state: LibraryState, retained: Skill, absorbed: Skill): void {
  const [retainedDoc, absorbedDoc] = [getSkillDocument(retained), getSkillDocument(absorbed)]
  const names = { retained: retainedDoc.name, absorbed: absorbedDoc.name }
  const setting = findManualOnlySetting(state, absorbed, retained)
  if (setting) throw new UserFacingError('merge.manualOnly', { ...names, setting })
  const lostField = RESTRICTION_FIELDS.find(
    (field) => absorbedDoc.fields[field] && !isDeepStrictEqual(absorbedDoc.fields[field], retainedDoc.fields[field]),
  )
  if (lostField) throw new UserFacingError('merge.disallowedTools', { ...names, setting: lostField })
}
