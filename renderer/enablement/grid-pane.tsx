import { ChevronDown, CircleCheck, CircleOff, SearchX, Trash2 } from 'lucide-react'
import { useEffect, useMemo, useState } from 'react'
import type { GridView } from '../../shared/ipc/enablement.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { Button } from '../components/button.tsx'
import { SearchField, Select } from '../components/fields.tsx'
import { EmptyState } from '../components/layout.tsx'
import { ActionMenu } from '../components/menu.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest, subscribeToEvent } from '../ipc-client.ts'
import { DEFAULT_FILTER, useSkillFilter, useFilteredSkills } from '../skill-filter.ts'
import { useT } from '../translate.ts'
import { openEnablementDialog, getSelectionActions } from './actions.ts'
import { Grid, type GridSlots } from './grid.tsx'
import { useLibrary } from '../library.ts'

function BulkActions({ skillIds, hasAgents }: { skillIds: SkillId[]; hasAgents: boolean }) {
  const t = useT()
  const areAllReadOnly = useLibrary(({ skills }) => skillIds.every((id) => skills.get(id)?.readOnly))
  const deleteSkills = async () =>
    reviewChange(await invokeRequest('previewBulkDelete', { skillIds }), { isBulk: skillIds.length > 1 })
  const actions = [
    {
      label: t('grid.turnOn'),
      icon: CircleCheck,
      isDisabled: !hasAgents,
      run: () => openEnablementDialog(skillIds, true),
    },
    {
      label: t('grid.turnOff'),
      icon: CircleOff,
      isDisabled: !hasAgents,
      run: () => openEnablementDialog(skillIds, false),
    },
    ...getSelectionActions(skillIds),
    { label: t('editor.delete'), icon: Trash2, isDisabled: areAllReadOnly, run: deleteSkills },
  ]
  if (skillIds.length === 0) return <span className="small muted truncate">{t('grid.selectHint')}</span>
  const label = t('grid.selected', { count: skillIds.length })
  return (
    <ActionMenu label={label} actions={actions}>
      <Button variant="primary">
        {label}
        <ChevronDown aria-hidden />
      </Button>
    </ActionMenu>
  )
}

export function GridPane({ view, ...slots }: { view: GridView } & GridSlots) {
  const t = useT()
  const search = useSkillFilter((filter) => filter.search)
  const { matches, options, filterId } = useFilteredSkills()
  const skills = useMemo(() => matches.filter(({ id }) => id in view.cells), [matches, view])
  const [checkedIds, setCheckedIds] = useState<ReadonlySet<SkillId>>(new Set())
  // Excludes skills that the filter hides, so that a bulk action never affects them.
  const selectedIds = useMemo(
    () => new Set(skills.map(({ id }) => id).filter((id) => checkedIds.has(id))),
    [skills, checkedIds],
  )
  useEffect(
    () =>
      subscribeToEvent('skillMoved', ({ from, to }) =>
        setCheckedIds((ids) => (ids.has(from) ? new Set(ids).add(to) : ids)),
      ),
    [],
  )
  const showAllButton = <Button onPress={() => useSkillFilter.setState(DEFAULT_FILTER)}>{t('skills.showAll')}</Button>

  return (
    <div className="enablement-pane">
      <div className="enablement-toolbar row">
        <SearchField
          label={t('skills.search')}
          value={search}
          onChange={(search) => useSkillFilter.setState({ search })}
        />
        <Select
          label={t('skills.show')}
          hideLabel
          options={options}
          value={filterId}
          onChange={(show) => useSkillFilter.setState({ filterId: show })}
        />
        <span className="grow" />
        <BulkActions skillIds={[...selectedIds]} hasAgents={view.agents.length > 0} />
      </div>
      {view.agents.length === 0 && <Banner tone="info">{t('grid.noAgents')}</Banner>}
      {matches.length === 0 ? (
        <EmptyState icon={SearchX} title={t('skills.noMatch')} actions={showAllButton} />
      ) : (
        <Grid {...slots} view={view} skills={skills} selectedIds={selectedIds} onSelect={setCheckedIds} />
      )}
    </div>
  )
}
