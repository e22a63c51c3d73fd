import { Archive, ArchiveRestore, FileText } from 'lucide-react'
import { AgentListings } from '../agents/agent-listings.tsx'
import { openBackupDialog, restoreBackup } from '../backup/actions.ts'
import { SegmentedControl } from '../components/fields.tsx'
import { QueryResultView, Page } from '../components/layout.tsx'
import { ActionMenu } from '../components/menu.tsx'
import { GridPane } from '../enablement/grid-pane.tsx'
import { SetsPane } from '../enablement/sets-pane.tsx'
import { saveReport } from '../export/actions.ts'
import { useLibrary } from '../library.ts'
import { navigateTo, useNavigation, type AgentsView } from '../navigation.ts'
import { EmptyLibrary } from '../onboarding/empty-library.tsx'
import { getSkillMenuActions } from '../skills/skill-menu.tsx'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import '../enablement/enablement.css'

const VIEWS: readonly AgentsView[] = ['grid', 'listing', 'sets']

function AgentsGrid() {
  const isEmpty = useLibrary((view) => view.skills.size === 0)
  const gridQuery = useIpcQuery('getEnablementGrid', {}, { refreshOn: ['libraryChanged', 'labelsChanged'] })
  if (isEmpty) return <EmptyLibrary />
  return (
    <QueryResultView query={gridQuery}>
      {(view) => <GridPane getSkillMenuActions={getSkillMenuActions} view={view} />}
    </QueryResultView>
  )
}

/** Composes views of the `enablement`, `agents` and `skills` layers, which is why it is in `shell`. */
export function AgentsScreen() {
  const t = useT()
  const agentsView = useNavigation((navigation) => navigation.agentsView)
  const menuActions = [
    { label: t('report.save'), icon: FileText, run: saveReport },
    { label: t('backup.open'), icon: Archive, run: openBackupDialog },
    { label: t('backup.restore.open'), icon: ArchiveRestore, run: restoreBackup },
  ]
  const actions = (
    <>
      <SegmentedControl
        label={t('sharing.view')}
        options={VIEWS.map((value) => ({ value, label: t(`sharing.view.${value}`) }))}
        value={agentsView}
        onChange={(selectedView) => navigateTo({ agentsView: selectedView })}
      />
      <ActionMenu label={t('sharing.more')} actions={menuActions} />
    </>
  )
  return (
    <Page fill title={t('screen.agents')} actions={actions}>
      {agentsView === 'grid' && <AgentsGrid />}
      {agentsView === 'listing' && <AgentListings />}
      {agentsView === 'sets' && <SetsPane onShowGrid={() => navigateTo({ agentsView: 'grid' })} />}
    </Page>
  )
}
