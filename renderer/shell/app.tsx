import { useEffect, type ComponentType } from 'react'
import { I18nProvider } from 'react-aria-components'
import { InterruptedChangeBanner } from '../changes/interrupted-banner.tsx'
import { ErrorBoundary } from '../components/error-boundary.tsx'
import { DialogStack } from '../components/dialog.tsx'
import { LoadingIndicator } from '../components/layout.tsx'
import { createLazyComponent, preloadComponents } from '../components/lazy-component.tsx'
import { Banner } from '../components/status.tsx'
import { Toasts } from '../components/toast.tsx'
import { OrphanedDraftBanner } from '../editor/draft-badges.tsx'
import { InboxScreen } from '../checks/inbox-screen.tsx'
import { DropHint } from '../install/drop-hint.tsx'
import { useLibrary } from '../library.ts'
import { useNavigation, type Screen } from '../navigation.ts'
import { useLanguage, useT } from '../translate.ts'
import { Notices } from './notices.tsx'
import { Sidebar } from './sidebar.tsx'
import { SystemNotifications } from './system-notifications.ts'
import './shell.css'

const SCREENS: Record<Screen, ComponentType> = {
  inbox: InboxScreen,
  skills: createLazyComponent(async () => (await import('../skills/skills-screen.tsx')).SkillsScreen),
  map: createLazyComponent(async () => (await import('../overlaps/map-screen.tsx')).MapScreen),
  tests: createLazyComponent(async () => (await import('../trigger-tests/tests-screen.tsx')).TestsScreen),
  agents: createLazyComponent(async () => (await import('./agents-screen.tsx')).AgentsScreen),
  deleted: createLazyComponent(async () => (await import('../history/deleted-screen.tsx')).DeletedScreen),
  settings: createLazyComponent(async () => (await import('../settings/settings-screen.tsx')).SettingsScreen),
}

/** Delays preloading so that the initial library scan runs first. */
const PRELOAD_DELAY_MS = 2_000

export function App() {
  const t = useT()
  const locale = useLanguage() === 'zh' ? 'zh-CN' : 'en'
  const theme = useLibrary((view) => view.settings.theme)
  const hasSystemNotificationsEnabled = useLibrary((view) => view.settings.systemNotices)
  const stage = useLibrary((view) => view.stage)
  const isLoaded = stage !== 'empty'
  const failure = useLibrary((view) => view.failure)
  const screen = useNavigation((navigation) => navigation.screen)
  const CurrentScreen = SCREENS[screen]

  useEffect(() => preloadComponents(Object.values(SCREENS), PRELOAD_DELAY_MS), [])
  useEffect(() => {
    document.documentElement.lang = locale
    document.documentElement.style.colorScheme = theme === 'system' ? '' : theme
  }, [locale, theme])

  return (
    <I18nProvider locale={locale}>
      <div className="shell">
        {isLoaded && <Sidebar />}
        <main className="shell-main" aria-busy={stage !== 'current' && !failure}>
          <div className="shell-banners">
            {failure && <Banner tone="error">{t(failure)}</Banner>}
            <Notices />
            <InterruptedChangeBanner />
            <OrphanedDraftBanner />
          </div>
          <ErrorBoundary key={screen}>
            {isLoaded ? <CurrentScreen /> : !failure && <LoadingIndicator label={t('shell.looking')} />}
          </ErrorBoundary>
        </main>
      </div>
      <DialogStack />
      <DropHint />
      <Toasts />
      {hasSystemNotificationsEnabled && stage === 'current' && <SystemNotifications />}
    </I18nProvider>
  )
}
