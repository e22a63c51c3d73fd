import { UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { isReadOnly, type Skill } from '../../../shared/skill/skill.ts'
import type { DraftStore } from './draft-store.ts'

/** Throws `UserFacingError` unless code other than the editor can rewrite `skill` without losing text. */
export function requireRewritableSkill(skill: Skill, drafts: DraftStore): Skill {
  const { name, encoding, frontMatterSpan } = getSkillDocument(skill)
  if (isReadOnly(skill)) throw new UserFacingError('restructuring.readOnly', { name })
  if (skill.isStandaloneFile || encoding !== 'utf-8' || !frontMatterSpan)
    throw new UserFacingError('restructuring.needsFix', { name })
  if (drafts.listSkillDrafts(skill).length > 0) throw new UserFacingError('restructuring.unsaved', { name })
  return skill
}
