import {
  ChevronRight,
  Download,
  Eye,
  FileClock,
  FolderPen,
  GitCompareArrows,
  History,
  MonitorCog,
  Pencil,
  Plus,
  RefreshCw,
  Sparkles,
  Tag,
  ToggleRight,
  Trash2,
  Undo2,
  Wrench,
  type LucideIcon,
} from 'lucide-react'
import { Button as AriaButton } from 'react-aria-components'
import type { VersionReason } from '../../shared/changes/version.ts'
import type { VersionOutputResult } from '../../shared/ipc/evaluation.ts'
import { Badge } from '../components/status.tsx'
import { useT } from '../translate.ts'
import { VersionDetail } from './version-detail.tsx'
import type { VersionProps } from './version-props.ts'
import { VersionResult } from './version-result.tsx'
import { Timestamp } from './timestamp.tsx'

const MAX_LISTED_FILES = 2

const ICONS: Record<VersionReason, LucideIcon> = {
  first: Eye,
  outside: MonitorCog,
  unsaved: FileClock,
  edit: Pencil,
  fix: Wrench,
  settle: GitCompareArrows,
  improve: Sparkles,
  switch: ToggleRight,
  create: Plus,
  add: Download,
  update: RefreshCw,
  rename: FolderPen,
  delete: Trash2,
  restore: History,
  undo: Undo2,
  named: Tag,
}

export function VersionRow({
  isOpen,
  onToggle,
  outputResult,
  ...props
}: VersionProps & { outputResult?: VersionOutputResult; isOpen: boolean; onToggle(): void }) {
  const t = useT()
  const { id, time, reason, title, label, changed } = props.version
  // A later release may have stored a `reason` that has no entry in `ICONS`.
  const Icon = label ? Tag : (ICONS[reason] ?? Pencil)
  return (
    <li className="version">
      <AriaButton className="version-toggle" aria-expanded={isOpen} onPress={onToggle}>
        <span className={label ? 'version-icon version-named' : 'version-icon'}>
          <Icon aria-hidden />
        </span>
        <span className="grow">
          <strong className="truncate">{label?.name ?? t(title)}</strong>
          <span className="small muted truncate">
            {t('history.version', { id })} · <Timestamp time={time} />
            {label && reason !== 'named' && ` · ${t(title)}`}
            {changed.length > 0 &&
              ` · ${changed.length > MAX_LISTED_FILES ? t('history.files', { count: changed.length }) : changed.join(', ')}`}
          </span>
        </span>
        {outputResult && <VersionResult result={outputResult} />}
        {id === props.history.currentId && <Badge>{t('history.current')}</Badge>}
        <ChevronRight aria-hidden className="muted" />
      </AriaButton>
      {isOpen && <VersionDetail {...props} />}
    </li>
  )
}
