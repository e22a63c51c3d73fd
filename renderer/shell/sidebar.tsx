import { Bot, FlaskConical, Inbox, Library, Search, Settings, Trash2, Waypoints, type LucideIcon } from 'lucide-react'
import { Button } from 'react-aria-components'
import { COMMANDS } from '../../shared/commands.ts'
import { useInboxCount } from '../checks/inbox-screen.tsx'
import { useLibrary } from '../library.ts'
import { navigateTo, useNavigation, type Screen } from '../navigation.ts'
import { useT } from '../translate.ts'
import { runCommand } from './commands.ts'
import { formatShortcut } from './shortcut.ts'

function SidebarItem({ screen, icon: Icon, count }: { screen: Screen; icon: LucideIcon; count?: number }) {
  const t = useT()
  const isCurrent = useNavigation((navigation) => navigation.screen === screen)
  return (
    <Button
      className="sidebar-item"
      aria-current={isCurrent ? 'page' : undefined}
      onPress={() => navigateTo({ screen })}
    >
      <Icon aria-hidden />
      <span className="grow truncate">{t(COMMANDS[screen].label)}</span>
      {count ? <span className="small">{count}</span> : null}
    </Button>
  )
}

export function Sidebar() {
  const t = useT()
  const inboxCount = useInboxCount()
  const skillCount = useLibrary((view) => view.skills.size)
  const isShowingCache = useLibrary(({ stage, failure }) => stage === 'remembered' && !failure)
  return (
    <nav className="sidebar" aria-label={t('shell.screens')}>
      <strong className="sidebar-title">Skill Desk</strong>
      <Button className="sidebar-item sidebar-search" onPress={() => runCommand('palette')}>
        <Search aria-hidden />
        <span className="grow truncate">{t('palette.open')}</span>
        <kbd>{formatShortcut(COMMANDS.palette.key)}</kbd>
      </Button>
      <SidebarItem screen="inbox" icon={Inbox} count={inboxCount} />
      <SidebarItem screen="skills" icon={Library} count={skillCount} />
      <SidebarItem screen="map" icon={Waypoints} />
      <SidebarItem screen="tests" icon={FlaskConical} />
      <SidebarItem screen="agents" icon={Bot} />
      <span className="grow" />
      {isShowingCache && <p className="sidebar-busy small muted">{t('shell.comparing')}</p>}
      <SidebarItem screen="deleted" icon={Trash2} />
      <SidebarItem screen="settings" icon={Settings} />
    </nav>
  )
}
