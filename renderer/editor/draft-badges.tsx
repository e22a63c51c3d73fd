import { PencilLine } from 'lucide-react'
import { create } from 'zustand'
import type { DraftSummary } from '../../shared/ipc/editor.ts'
import { SKILL_FILE_NAME, type SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Badge, Banner } from '../components/status.tsx'
import { invokeRequest, subscribeToEvent } from '../ipc-client.ts'
import { navigateTo, openSkill, useNavigation } from '../navigation.ts'
import { useT } from '../translate.ts'

const useDrafts = create<readonly DraftSummary[]>(() => [])

/** Keeps the draft badges up to date, and selects a skill that was just created or renamed. */
export function subscribeToEditorEvents(): void {
  const reloadDrafts = () => void invokeRequest('listDrafts', {}).then((drafts) => useDrafts.setState(drafts, true))
  // A draft's `skillId` changes only when a skill is added, removed or moved.
  const reloadDraftsIfAny = () => useDrafts.getState().length > 0 && reloadDrafts()
  subscribeToEvent('draftsChanged', reloadDrafts)
  subscribeToEvent('libraryChanged', ({ isFirst }) => (isFirst ? reloadDrafts() : reloadDraftsIfAny()))
  subscribeToEvent('historyChanged', reloadDraftsIfAny)
  subscribeToEvent('skillCreated', (skillId) => openSkill(skillId, 'edit'))
  subscribeToEvent(
    'skillMoved',
    ({ from, to }) => useNavigation.getState().skillId === from && navigateTo({ skillId: to }),
  )
}

/** If `file` is undefined, matches a draft of any file in the skill. */
const useHasDraft = (skillId: SkillId, file?: string) =>
  useDrafts((drafts) => drafts.some((draft) => draft.skillId === skillId && (file ?? draft.file) === draft.file))

export function DraftBadge({ skillId, file }: { skillId: SkillId; file?: string }) {
  const t = useT()
  return useHasDraft(skillId, file) && <Badge icon={PencilLine}>{t('editor.draft.mark')}</Badge>
}

/** A banner for a draft whose skill no longer exists. */
export function OrphanedDraftBanner() {
  const t = useT()
  const draft = useDrafts((drafts) => drafts.find(({ skillId }) => !skillId))
  if (!draft) return null
  const { skillName, file } = draft
  const handleShow = async () => (await import('./orphaned-draft.tsx')).showOrphanedDraftDialog(draft)
  return (
    <Banner tone="info" actions={<Button onPress={handleShow}>{t('editor.draft.show')}</Button>}>
      {t('editor.draft.stranded', { name: file === SKILL_FILE_NAME ? skillName : `${skillName}/${file}` })}
    </Banner>
  )
}
