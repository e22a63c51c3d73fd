import { ChevronRight, Link, ToggleRight } from 'lucide-react'
import { Button as AriaButton } from 'react-aria-components'
import { Button } from '../components/button.tsx'
import { ActionMenu } from '../components/menu.tsx'
import { getSelectionActions, openGroupSwitchDialog } from '../enablement/actions.ts'
import { openLinkSourceDialog } from '../install/entry.tsx'
import { useT } from '../translate.ts'
import type { SourceGroup } from './source-groups.ts'

interface SourceHeaderProps {
  group: SourceGroup
  isCollapsed: boolean
  onToggle(): void
}

export function SourceHeader({ group: { title, project, skills }, isCollapsed, onToggle }: SourceHeaderProps) {
  const t = useT()
  const sourceName = typeof title === 'string' ? title : t(title)
  const name = project ? t('sources.group.inProject', { source: sourceName, project }) : sourceName
  const skillIds = skills.map(({ id }) => id)
  const pluginName = skills[0]?.origin === 'plugin' ? skills[0].originName : undefined
  const linkableIds = skills
    .filter(({ readOnly, source }) => !readOnly && (!source || source.kind === 'collection'))
    .map(({ id }) => id)
  const actions = [
    ...(linkableIds.length > 0
      ? [{ label: t('sources.link.open'), icon: Link, run: () => openLinkSourceDialog(linkableIds) }]
      : []),
    ...getSelectionActions(skillIds),
  ]
  return (
    <div className="source-header" role="group" aria-label={name}>
      <AriaButton className="source-toggle" aria-expanded={!isCollapsed} onPress={onToggle}>
        <ChevronRight aria-hidden />
        <strong className="truncate" title={name}>
          {project ? t('sources.group.project', { name: project.split(/[\\/]/).at(-1) ?? '' }) : sourceName}
        </strong>
        <span className="small muted">{skills.length}</span>
      </AriaButton>
      <div className="row">
        <span className="grow truncate small muted">{project && sourceName}</span>
        <Button variant="quiet" icon={ToggleRight} onPress={() => openGroupSwitchDialog(name, skillIds, pluginName)}>
          {t('sources.switch.open')}
        </Button>
        <ActionMenu label={t('sets.actions', { set: name })} actions={actions} />
      </div>
    </div>
  )
}
