import { FolderInput, Layers, Share } from 'lucide-react'
import type { SkillId } from '../../shared/skill/skill.ts'
import { showStepsIfAppControlled } from '../chat-apps/actions.ts'
import type { MenuAction } from '../components/menu.tsx'
import { exportSkills } from '../export/actions.ts'
import { useLibrary } from '../library.ts'
import { translateMessage } from '../translate.ts'

// The menus that use these actions are part of the first paint, so each dialog module is imported lazily.
const importLabelDialogs = () => import('./label-dialogs.tsx')
const importEnablementDialogs = () => import('./enablement-dialogs.tsx')

const editSets = async (skillIds: SkillId[]) => (await importLabelDialogs()).showSetsDialog(skillIds)
export const renameSet = async (name: string) => (await importLabelDialogs()).showRenameSetDialog(name)

export async function openEnablementDialog(skillIds: SkillId[], isEnabled: boolean): Promise<void> {
  if (!(await showStepsIfAppControlled(skillIds, isEnabled)))
    await (await importEnablementDialogs()).showEnablementDialog(skillIds, isEnabled)
}

export const openGroupSwitchDialog = async (title: string, skillIds: SkillId[], pluginName?: string) =>
  (await import('./group-switch-dialog.tsx')).showGroupSwitchDialog(title, skillIds, pluginName)

/** A chat app has no project directory. */
function isMovable(skillId: SkillId): boolean {
  const skill = useLibrary.getState().skills.get(skillId)
  return skill?.readOnly === false && skill.uploads?.length !== skill.agents.length
}

/** Returns the actions that apply to a selection of any size. */
export function getSelectionActions(skillIds: SkillId[]): MenuAction[] {
  const canMove = skillIds.some(isMovable)
  const moveSkills = async () => (await importEnablementDialogs()).showMoveDialog(skillIds)
  return [
    { label: translateMessage('sets.edit'), icon: Layers, run: () => editSets(skillIds) },
    ...(canMove ? [{ label: translateMessage('sharing.move'), icon: FolderInput, run: moveSkills }] : []),
    { label: translateMessage('export.open'), icon: Share, run: () => exportSkills(skillIds) },
  ]
}
