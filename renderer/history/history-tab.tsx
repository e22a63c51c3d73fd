import { History, Lock, Tag } from 'lucide-react'
import { useState } from 'react'
import type { SkillHistory } from '../../shared/changes/version.ts'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { DiffLayoutSwitch } from '../changes/diff-layout.tsx'
import { Button } from '../components/button.tsx'
import { EmptyState, QueryResultView } from '../components/layout.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { Banner } from '../components/status.tsx'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { showNameVersionDialog } from './name-version-dialog.tsx'
import { VersionRow } from './version-row.tsx'
import './history.css'

function VersionTimeline({ skill, history }: { skill: SkillSummary; history: SkillHistory }) {
  const t = useT()
  const { versions, damaged, currentId } = history
  const [expandedVersionId, setExpandedVersionId] = useState<string>()
  const [visibleVersions, showMoreButton] = usePagination(versions, 50)
  const outputResults = useIpcQuery(
    'listVersionOutputResults',
    { skillId: skill.id },
    { refreshOn: ['historyChanged', 'outputTestsChanged'] },
  ).data
  const currentVersion = versions.find(({ id }) => id === currentId)
  return (
    <div className="pane stack history">
      <div className="row wrap">
        <p className="grow muted">{t('history.count', { count: versions.length })}</p>
        {expandedVersionId && <DiffLayoutSwitch />}
        <Button
          icon={Tag}
          isDisabled={!currentVersion}
          onPress={() => void (currentVersion && showNameVersionDialog(skill, history, currentVersion))}
        >
          {t('history.nameCurrent')}
        </Button>
      </div>
      {history.snapshotError && <Banner tone="warning">{t(history.snapshotError)}</Banner>}
      {damaged.length > 0 && <Banner tone="warning">{t('history.someDamaged', { count: damaged.length })}</Banner>}
      <ol className="rows versions" aria-label={t('tab.history')}>
        {visibleVersions.map((version) => (
          <VersionRow
            key={version.id}
            skill={skill}
            history={history}
            version={version}
            outputResult={outputResults?.find(({ versionId }) => versionId === version.id)}
            isOpen={version.id === expandedVersionId}
            onToggle={() => setExpandedVersionId(version.id === expandedVersionId ? undefined : version.id)}
          />
        ))}
      </ol>
      {showMoreButton}
      {versions.length === 1 && <p className="muted">{t('history.willGrow')}</p>}
    </div>
  )
}

export function HistoryTab({ skill }: { skill: SkillSummary }) {
  const t = useT()
  const query = useIpcQuery('listVersions', { skillId: skill.id }, { refreshOn: ['historyChanged'] })
  if (skill.readOnly) {
    return (
      <EmptyState icon={Lock} title={t('history.none')}>
        {t('history.managed')}
      </EmptyState>
    )
  }
  return (
    <QueryResultView query={query}>
      {(history) =>
        history.versions.length + history.damaged.length > 0 ? (
          <VersionTimeline skill={skill} history={history} />
        ) : (
          <EmptyState icon={History} title={t('history.none')}>
            {t(history.snapshotError ?? 'history.nothingToKeep')}
          </EmptyState>
        )
      }
    </QueryResultView>
  )
}
