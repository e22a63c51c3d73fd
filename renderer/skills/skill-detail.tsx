import { Lock } from 'lucide-react'
import type { ComponentType } from 'react'
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import { ErrorBoundary } from '../components/error-boundary.tsx'
import { createLazyComponent, preloadComponents } from '../components/lazy-component.tsx'
import { Badge } from '../components/status.tsx'
import { SkillActions } from './skill-menu.tsx'
import { navigateTo, useNavigation, type SkillTab } from '../navigation.ts'
import { useT } from '../translate.ts'
import { OverviewTab } from './overview-tab.tsx'
import { SkillStatus } from './skill-status.tsx'

const TABS: Record<SkillTab, ComponentType<{ skill: SkillSummary }>> = {
  overview: OverviewTab,
  edit: createLazyComponent(async () => (await import('../editor/edit-tab.tsx')).EditTab),
  files: createLazyComponent(async () => (await import('../editor/files-tab.tsx')).FilesTab),
  tests: createLazyComponent(async () => (await import('../evaluation/tests-tab.tsx')).TestsTab),
  history: createLazyComponent(async () => (await import('../history/history-tab.tsx')).HistoryTab),
}

export const preloadTabs = () => preloadComponents(Object.values(TABS))

export function SkillDetail({ skill }: { skill: SkillSummary }) {
  const t = useT()
  const tab = useNavigation((navigation) => navigation.tab)
  const CurrentTab = TABS[tab]
  return (
    <Tabs className="skill-detail" selectedKey={tab} onSelectionChange={(key) => navigateTo({ tab: key as SkillTab })}>
      <header className="skill-header row">
        <h1 className="truncate">{formatSkillLabel(skill)}</h1>
        <SkillStatus skill={skill} />
        {skill.readOnly && <Badge icon={Lock}>{t('skill.readOnly')}</Badge>}
        <span className="grow" />
        <SkillActions skill={skill} />
      </header>
      <TabList className="skill-tabs" aria-label={skill.name}>
        {(Object.keys(TABS) as SkillTab[]).map((id) => (
          <Tab key={id} id={id}>
            {t(`tab.${id}`)}
          </Tab>
        ))}
      </TabList>
      <TabPanel key={tab} id={tab} className="skill-panel">
        <ErrorBoundary key={skill.id}>
          <CurrentTab skill={skill} />
        </ErrorBoundary>
      </TabPanel>
    </Tabs>
  )
}
