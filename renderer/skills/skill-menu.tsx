import { Copy, FolderOpen, Link2, Pencil, Trash2 } from 'lucide-react'
import { isUploadNeeded } from '../../shared/agents/chat-apps.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { getSendActions } from '../chat-apps/actions.ts'
import { SendButton } from '../chat-apps/upload-status.tsx'
import { Button } from '../components/button.tsx'
import { ActionMenu, type MenuAction } from '../components/menu.tsx'
import { openAgentAccessDialog, openCopySkillDialog, openRenameSkillDialog } from '../editor/skill-actions.tsx'
import { getSelectionActions } from '../enablement/actions.ts'
import { invokeRequest } from '../ipc-client.ts'
import { translateMessage, useT } from '../translate.ts'

export function getSkillMenuActions(skill: SkillSummary): MenuAction[] {
  const t = translateMessage
  const skillId = skill.id
  const deleteSkill = async () => reviewChange(await invokeRequest('previewSkillDelete', { skillId }))
  const revealAction: MenuAction = {
    label: t('editor.reveal'),
    icon: FolderOpen,
    run: () => invokeRequest('revealSkill', { skillId }),
  }
  const selectionActions = getSelectionActions([skillId])
  if (skill.readOnly) return [...selectionActions, revealAction]
  return [
    { label: t('editor.rename'), icon: Pencil, isDisabled: !skill.hasFile, run: () => openRenameSkillDialog(skillId) },
    { label: t('editor.duplicate'), icon: Copy, isDisabled: !skill.hasFile, run: () => openCopySkillDialog(skill) },
    { label: t('editor.access'), icon: Link2, run: () => openAgentAccessDialog(skill) },
    ...getSendActions(skill),
    ...selectionActions,
    revealAction,
    { label: t('editor.delete'), icon: Trash2, run: deleteSkill },
  ]
}

export function SkillActions({ skill }: { skill: SkillSummary }) {
  const t = useT()
  // An error is fixed first.
  const pendingUpload = skill.status === 'error' ? undefined : skill.uploads?.find(isUploadNeeded)
  return (
    <>
      {skill.readOnly && skill.hasFile && (
        <Button icon={Copy} onPress={() => void openCopySkillDialog(skill)}>
          {t(skill.isAccountCopy ? 'chat.makeEditable' : 'editor.ownCopy')}
        </Button>
      )}
      {pendingUpload && <SendButton appId={pendingUpload.appId} skillIds={[skill.id]} isPrimary />}
      <ActionMenu label={t('editor.actions')} actions={getSkillMenuActions(skill)} />
    </>
  )
}
