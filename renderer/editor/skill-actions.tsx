import { Plus } from 'lucide-react'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { makeSkillEditable } from '../chat-apps/actions.ts'
import { Button } from '../components/button.tsx'
import { useLibrary } from '../library.ts'
import { openSkill, type SkillTab } from '../navigation.ts'
import { openSkillDraft } from '../skill-draft-request.ts'
import { useT } from '../translate.ts'

const importSkillDialogs = () => import('./skill-dialogs.tsx')

export const openNewSkillDialog = () => openSkillDraft()

export async function openRenameSkillDialog(skillId: SkillId): Promise<void> {
  const skill = useLibrary.getState().skills.get(skillId)
  if (!skill) throw new UserFacingError('error.skillGone')
  await (await importSkillDialogs()).showRenameSkillDialog(skill)
}

export function NewSkillButton() {
  const t = useT()
  return (
    <Button icon={Plus} onPress={openNewSkillDialog}>
      {t('editor.new')}
    </Button>
  )
}

/** A chat app's copy of an upload needs no dialog, because its editable copy keeps the name. */
export async function openCopySkillDialog(skill: SkillSummary, tab: SkillTab = 'edit'): Promise<void> {
  if (!skill.isAccountCopy) return (await importSkillDialogs()).showCopySkillDialog(skill)
  const editableId = await makeSkillEditable(skill.id)
  if (editableId) openSkill(editableId, tab)
}

export const openAgentAccessDialog = async (skill: SkillSummary) =>
  (await import('./access-dialog.tsx')).showAgentAccessDialog(skill)
