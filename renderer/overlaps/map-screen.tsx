import { Download, SearchX, Waypoints } from 'lucide-react'
import { useDeferredValue, useState } from 'react'
import { EVIDENCE_LEVELS } from '../../shared/overlaps/pair.ts'
import { Button } from '../components/button.tsx'
import { showDialog } from '../components/dialog.tsx'
import { SearchField, SegmentedControl, Select } from '../components/fields.tsx'
import { EmptyState, LoadingIndicator, Page } from '../components/layout.tsx'
import { ActionMenu } from '../components/menu.tsx'
import { useLibrary } from '../library.ts'
import { EmptyLibrary } from '../onboarding/empty-library.tsx'
import { useT } from '../translate.ts'
import { getStrokeAttributes } from './drawing.tsx'
import { exportMapImage } from './export-image.tsx'
import { MapCanvas } from './map-canvas.tsx'
import { AcceptedOverlapsDialog, IsolatedSkillsDialog, MapList } from './map-list.tsx'
import { MatcherNotice } from './matcher-notice.tsx'
import { ReviewButton } from './review-button.tsx'
import { useMapViewModel, type MapViewModel } from './use-map.ts'
import './map.css'

const ALL_AGENTS = 'all'

function MapFooter({ content, hasLegend }: { content: MapViewModel; hasLegend: boolean }) {
  const t = useT()
  const { isolatedSkills, acceptedPairs } = content
  return (
    <footer className="map-footer small muted">
      {hasLegend &&
        EVIDENCE_LEVELS.map((kind) => (
          <span className="row" key={kind}>
            <svg aria-hidden width={24} height={6}>
              <line x1={2} x2={22} y1={3} y2={3} {...getStrokeAttributes(kind, 'currentColor')} />
            </svg>
            {t(`evidence.${kind}`)}
          </span>
        ))}
      {hasLegend && content.hasCrossClusterPairs && <span>{t('map.legend.elsewhere')}</span>}
      <div className="row wrap map-footer-actions">
        {acceptedPairs.length > 0 && (
          <Button variant="link" onPress={() => void showDialog(() => <AcceptedOverlapsDialog />)}>
            {t('map.accepted', { count: acceptedPairs.length })}
          </Button>
        )}
        {isolatedSkills.length > 0 && (
          <Button
            variant="link"
            onPress={() => void showDialog((close) => <IsolatedSkillsDialog skills={isolatedSkills} onClose={close} />)}
          >
            {t('map.alone', { count: isolatedSkills.length })}
          </Button>
        )}
        <ReviewButton />
      </div>
    </footer>
  )
}

export function MapScreen() {
  const t = useT()
  const agents = useLibrary((view) => view.agents)
  const hasSkills = useLibrary((view) => view.skills.size > 0)
  const [viewMode, setViewMode] = useState<'picture' | 'list'>('picture')
  const [selectedAgent, setSelectedAgent] = useState(ALL_AGENTS)
  const [searchInput, setSearchInput] = useState('')
  const agent = agents.some(({ id }) => id === selectedAgent) ? selectedAgent : ALL_AGENTS
  const search = useDeferredValue(searchInput).trim()
  const content = useMapViewModel(agent === ALL_AGENTS ? undefined : agent, search)
  const { counts, pairs, isLoaded } = content
  const isEmpty = pairs.length === 0
  if (!hasSkills) return <EmptyLibrary />

  const actions = (
    <>
      <div className="map-search row">
        <SearchField label={t('skills.search')} value={searchInput} onChange={setSearchInput} />
      </div>
      {agents.length > 1 && (
        <div className="map-agent">
          <Select
            label={t('map.agent')}
            hideLabel
            value={agent}
            onChange={setSelectedAgent}
            options={[
              { value: ALL_AGENTS, label: t('map.allAgents') },
              ...agents.map(({ id, name }) => ({ value: id, label: name })),
            ]}
          />
        </div>
      )}
      <SegmentedControl<typeof viewMode>
        label={t('map.form')}
        value={viewMode}
        onChange={setViewMode}
        options={(['picture', 'list'] as const).map((value) => ({ value, label: t(`map.form.${value}`) }))}
      />
      <ActionMenu
        label={t('map.export')}
        actions={(['png', 'svg'] as const).map((format) => ({
          label: t(`map.export.${format}`),
          run: () => exportMapImage(content, format),
        }))}
      >
        <Button icon={Download} aria-label={t('map.export')} isDisabled={isEmpty} />
      </ActionMenu>
    </>
  )

  function renderBody() {
    if (!isLoaded) return <LoadingIndicator label={t('map.comparing')} />
    if (!isEmpty)
      return viewMode === 'list' ? <MapList content={content} /> : <MapCanvas key={agent + search} content={content} />
    if (search) return <EmptyState icon={SearchX} title={t('map.noMatch')} />
    return (
      <EmptyState icon={Waypoints} title={t('map.none')}>
        {t('map.noneHint')}
      </EmptyState>
    )
  }

  const summary = (['cards', 'findings', 'related'] as const)
    .filter((category) => counts[category] > 0)
    .map((category) => t(`map.count.${category}`, { count: counts[category] }))
    .join(' · ')
  return (
    <Page fill title={t('screen.map')} subtitle={isEmpty ? t('map.purpose') : summary} actions={actions}>
      <div className="map-body">
        <div className="map-notice">
          <MatcherNotice />
        </div>
        {renderBody()}
        {isLoaded && <MapFooter content={content} hasLegend={viewMode === 'picture' && !isEmpty} />}
      </div>
    </Page>
  )
}
