import { CircleCheck, Wrench } from 'lucide-react'
import { useMemo } from 'react'
import type { Finding } from '../../shared/checks/finding.ts'
import { countInboxCards } from '../../shared/checks/inbox-policy.ts'
import { Button } from '../components/button.tsx'
import { Details, EmptyState, QueryResultView, Page, Section } from '../components/layout.tsx'
import { DiagnosisEntrance } from '../diagnosis/entrance.tsx'
import { useLibrary } from '../library.ts'
import { InboxOverlaps, useOverlapCardCount } from '../overlaps/overlap-cards.tsx'
import { ReviewBanner } from '../overlaps/review-button.tsx'
import { navigateTo } from '../navigation.ts'
import { EmptyLibrary } from '../onboarding/empty-library.tsx'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { fixAllFindings } from './finding-action.ts'
import { FindingCard } from './finding-card.tsx'
import { FindingList } from './finding-list.tsx'
import { PendingUploads } from '../chat-apps/upload-status.tsx'
import { isUploadNeeded } from '../../shared/agents/chat-apps.ts'

const MAX_LISTED_AGENTS = 5

export function useInboxCount(): number {
  return useLibrary((view) => countInboxCards(view.inbox.values())) + useOverlapCardCount()
}

/**
 * Library-wide findings sort first, then those with an automatic fix. `compareFindings` breaks ties by `key` for a
 * stable order.
 */
const getSortRank = ({ skillIds, fix }: Finding) => (skillIds.length === 0 ? 0 : fix === 'automatic' ? 1 : 2)
const compareFindings = (a: Finding, b: Finding) => getSortRank(a) - getSortRank(b) || (a.key < b.key ? -1 : 1)

function DismissedFindings() {
  return (
    <QueryResultView query={useIpcQuery('listDismissedFindings', {})}>
      {(findings) => (
        <ul className="rows findings">
          {findings.map((finding) => (
            <FindingCard key={finding.key} finding={finding} isDismissed />
          ))}
        </ul>
      )}
    </QueryResultView>
  )
}

export function InboxScreen() {
  const t = useT()
  const { inbox, skills, agents, dismissedCount } = useLibrary()
  const isEmpty = useInboxCount() === 0
  const findings = useMemo(() => [...inbox.values()].sort(compareFindings), [inbox])
  if (skills.size === 0) return <EmptyLibrary />

  const hasPendingUpload = skills.values().some(({ uploads }) => uploads?.some(isUploadNeeded))
  const fixableCount = findings.filter(({ fix }) => fix === 'automatic').length
  const agentNames =
    agents.length > MAX_LISTED_AGENTS ? t('inbox.agentCount', { count: agents.length }) : agents.map(({ name }) => name)
  const subtitle = t(agents.length > 0 ? 'inbox.found' : 'inbox.foundAlone', {
    skills: t('skills.count', { count: skills.size }),
    agents: agentNames,
  })
  const actions = fixableCount > 0 && (
    <Button variant="primary" icon={Wrench} onPress={fixAllFindings}>
      {t('inbox.fixAll', { count: fixableCount })}
    </Button>
  )

  function renderSection(severity: 'error' | 'warning') {
    const sectionFindings = findings.filter((finding) => finding.severity === severity)
    if (sectionFindings.length === 0) return null
    return (
      <Section
        title={t(`inbox.${severity}`, { count: countInboxCards(sectionFindings) })}
        subtitle={t(`inbox.${severity}Hint`)}
      >
        <FindingList findings={sectionFindings} />
      </Section>
    )
  }

  return (
    <Page title={t('screen.inbox')} subtitle={subtitle} actions={actions}>
      <DiagnosisEntrance />
      <PendingUploads />
      <ReviewBanner />
      {isEmpty && !hasPendingUpload && (
        <EmptyState
          icon={CircleCheck}
          title={t('inbox.empty')}
          actions={<Button onPress={() => navigateTo({ screen: 'tests' })}>{t('screen.try')}</Button>}
        >
          {t('inbox.emptyHint')}
        </EmptyState>
      )}
      {renderSection('error')}
      <InboxOverlaps />
      {renderSection('warning')}
      {dismissedCount > 0 && (
        <Details label={t('inbox.dismissed', { count: dismissedCount })}>
          <DismissedFindings />
        </Details>
      )}
    </Page>
  )
}
