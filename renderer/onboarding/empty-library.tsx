import { ArchiveRestore, FolderPlus, Sparkles } from 'lucide-react'
import { restoreBackup } from '../backup/actions.ts'
import { ChatAppPicker } from '../chat-apps/chat-app-picker.tsx'
import { Button } from '../components/button.tsx'
import { EmptyState } from '../components/layout.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { NewSkillButton } from '../editor/skill-actions.tsx'
import { AddSkillsButton } from '../install/entry.tsx'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'

export function EmptyLibrary() {
  const t = useT()
  const agents = useLibrary((view) => view.agents)
    .filter((agent) => !agent.isSelectedOnly)
    .map((agent) => agent.name)
  const actions = (
    <>
      <div className="card stack empty-state-question">
        <h3>{t('chat.whichApps')}</h3>
        <ChatAppPicker />
        <p className="small muted">{t('chat.whichAppsHint')}</p>
      </div>
      <Button variant="primary" icon={Sparkles} onPress={() => invokeRequest('setPreferences', { showExamples: true })}>
        {t('welcome.examples')}
      </Button>
      <AddSkillsButton />
      <Button icon={FolderPlus} onPress={() => invokeRequest('addDirectory', { kind: 'custom' })}>
        {t('folders.add.custom')}
      </Button>
      <NewSkillButton />
      <Button icon={ArchiveRestore} onPress={restoreBackup}>
        {t('backup.restore.open')}
      </Button>
    </>
  )
  return (
    <EmptyState icon={Sparkles} title={t('welcome.title')} actions={actions}>
      {agents.length > 0 ? t('welcome.agentsFound', { agents }) : t('welcome.noAgents')}
    </EmptyState>
  )
}
