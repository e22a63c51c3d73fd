import { Download, RefreshCw } from 'lucide-react'
import { create } from 'zustand'
import type { RequestInput } from '../../shared/ipc/contract.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { subscribeToEvent } from '../ipc-client.ts'
import { navigateTo, useNavigation } from '../navigation.ts'
import { useT } from '../translate.ts'

export type SourceInput = RequestInput<'openSource'>['from']

/**
 * `pendingSource` is the source that the dialog opens next, because a drop can occur while the dialog is already open.
 */
export const useAddDialogStore = create<{ isOpen: boolean; pendingSource?: SourceInput }>(() => ({ isOpen: false }))

export function openAddDialog(pendingSource?: SourceInput): void {
  const { isOpen } = useAddDialogStore.getState()
  useAddDialogStore.setState({ isOpen: true, pendingSource })
  if (isOpen) return
  void import('./add-dialog.tsx')
    .then(({ showAddDialog }) => showAddDialog())
    .finally(() => useAddDialogStore.setState({ isOpen: false, pendingSource: undefined }))
}

export function openUpdatesDialog(skillId?: SkillId): void {
  void import('./updates-dialog.tsx').then(({ showUpdatesDialog }) => showUpdatesDialog(skillId))
}

export const openLinkSourceDialog = async (skillIds: SkillId[]) =>
  (await import('./link-source-dialog.tsx')).showLinkSourceDialog(skillIds)

export function subscribeToInstallEvents(): void {
  subscribeToEvent('filesReceived', (id) => openAddDialog({ kind: 'arrived', id }))
  subscribeToEvent('skillsAdded', ([skillId]) => {
    // Do not navigate away while the user is editing a skill.
    const { screen, tab } = useNavigation.getState()
    if (screen !== 'skills' || tab === 'overview') navigateTo({ screen: 'skills', skillId, tab: 'overview' })
  })
}

export function AddSkillsButton({ isPrimary }: { isPrimary?: boolean }) {
  const t = useT()
  return (
    <Button variant={isPrimary ? 'primary' : 'secondary'} icon={Download} onPress={() => openAddDialog()}>
      {t('add.open')}
    </Button>
  )
}

export function CheckUpdatesButton() {
  const t = useT()
  return (
    <Button variant="quiet" icon={RefreshCw} onPress={() => openUpdatesDialog()}>
      {t('sources.checkUpdates')}
    </Button>
  )
}
