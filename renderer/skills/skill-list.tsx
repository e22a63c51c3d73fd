import { CircleOff, Lock, SearchX } from 'lucide-react'
import { useEffect, useRef } from 'react'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import { SkillDraftList } from '../authoring/draft-list.tsx'
import { Button } from '../components/button.tsx'
import { SearchField, Select } from '../components/fields.tsx'
import { EmptyState } from '../components/layout.tsx'
import { VirtualList } from '../components/virtual-list.tsx'
import { Badge } from '../components/status.tsx'
import { DraftBadge } from '../editor/draft-badges.tsx'
import { NewSkillButton } from '../editor/skill-actions.tsx'
import { getSkillMenuActions } from './skill-menu.tsx'
import { AddSkillsButton, CheckUpdatesButton } from '../install/entry.tsx'
import { OverwrittenSkillsLink } from '../install/overwrite-banner.tsx'
import { navigateTo, useNavigation } from '../navigation.ts'
import { DisabledPluginsLink } from '../enablement/disabled-plugins-link.tsx'
import { useT } from '../translate.ts'
import { DEFAULT_FILTER, useSkillFilter, useFilteredSkills } from '../skill-filter.ts'
import { useSourceSections } from './use-source-sections.tsx'
import { SkillStatus } from './skill-status.tsx'

const ROW_HEIGHT_PX = 54

function SkillRow({ skill }: { skill: SkillSummary }) {
  const t = useT()
  return (
    <>
      <div className="row">
        <strong className="truncate grow" title={skill.qualifier && formatSkillLabel(skill)}>
          {formatSkillLabel(skill)}
        </strong>
        {skill.readOnly && <Lock aria-label={t('skill.readOnly')} className="muted skill-row-lock" />}
      </div>
      <div className="row">
        <SkillStatus skill={skill} hidesRoutine />
        <span className="truncate grow small muted">{skill.description.slice(0, 200) || t('skill.noDescription')}</span>
        <DraftBadge skillId={skill.id} />
        {skill.origin === 'parked' && <Badge icon={CircleOff}>{t('grid.state.off')}</Badge>}
      </div>
    </>
  )
}

export function SkillList() {
  const t = useT()
  const { search, shouldFocus } = useSkillFilter()
  const selectedId = useNavigation((navigation) => navigation.skillId)
  const { matches, options, filterId } = useFilteredSkills()
  const { items, headers } = useSourceSections(matches, search.trim() === '', selectedId)
  const searchFieldRef = useRef<HTMLInputElement>(null)
  useEffect(() => {
    if (!shouldFocus) return
    searchFieldRef.current?.focus()
    searchFieldRef.current?.select()
    useSkillFilter.setState({ shouldFocus: false })
  }, [shouldFocus])
  const showAllButton = <Button onPress={() => useSkillFilter.setState(DEFAULT_FILTER)}>{t('skills.showAll')}</Button>

  return (
    <section className="list-pane" aria-label={t('screen.skills')}>
      <div className="skill-filters">
        <div className="row wrap skill-list-actions">
          <AddSkillsButton isPrimary />
          <NewSkillButton />
        </div>
        <SearchField
          ref={searchFieldRef}
          label={t('skills.search')}
          value={search}
          onChange={(search) => useSkillFilter.setState({ search })}
        />
        <Select
          label={t('skills.show')}
          hideLabel
          options={options}
          value={filterId}
          onChange={(filterId) => useSkillFilter.setState({ filterId })}
        />
      </div>
      <SkillDraftList />
      {matches.length === 0 ? (
        <EmptyState icon={SearchX} title={t('skills.noMatch')} actions={showAllButton} />
      ) : (
        <VirtualList
          label={t('screen.skills')}
          items={items}
          headers={headers}
          selectedId={selectedId}
          onSelect={(skillId) => navigateTo({ skillId })}
          getMenuActions={getSkillMenuActions}
          rowHeight={ROW_HEIGHT_PX}
        >
          {(skill) => <SkillRow skill={skill} />}
        </VirtualList>
      )}
      <OverwrittenSkillsLink />
      <DisabledPluginsLink />
      <div className="row skill-list-footer small">
        <output className="skill-count grow truncate muted">{t('skills.count', { count: matches.length })}</output>
        <CheckUpdatesButton />
      </div>
    </section>
  )
}
