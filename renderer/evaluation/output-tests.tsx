import { CheckCheck, Download, Play, Plus, RefreshCw, Sparkles, Square } from 'lucide-react'
import { useEffect, useState } from 'react'
import { createVerdictMessage } from '../../shared/evaluation/report.ts'
import type { OutputResultView, OutputTestsView } from '../../shared/ipc/evaluation.ts'
import type { JobState } from '../../shared/ipc/jobs.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Select } from '../components/fields.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { ActionMenu } from '../components/menu.tsx'
import { Banner, Progress } from '../components/status.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { VerdictStatus } from '../components/verdict-status.tsx'
import { Timestamp } from '../history/timestamp.tsx'
import { startImprovement } from '../improvement/actions.ts'
import { invokeRequest, subscribeToEvent } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { draftCases, exportOutputTests, startOutputTests } from './actions.tsx'
import { openCaseDialog } from './case-dialog.tsx'
import { CaseRow } from './case-row.tsx'
import './evaluation.css'

const NO_BASELINE = 'none'
const PAGE_SIZE = 50

export function OutputTests({ skillId }: { skillId: SkillId }) {
  const query = useIpcQuery(
    'getOutputTests',
    { skillId },
    { refreshOn: ['libraryChanged', 'historyChanged', 'draftsChanged', 'skillDraftsChanged', 'outputTestsChanged'] },
  )
  return <QueryResultView query={query}>{(view) => <OutputSuite skillId={skillId} view={view} />}</QueryResultView>
}

function OutputSuite({ skillId, view }: { skillId: SkillId; view: OutputTestsView }) {
  const t = useT()
  const { cases, shippedError, isDraft, result, job } = view
  const [visibleCases, showMoreButton] = usePagination(cases, PAGE_SIZE)
  const caseButtons = (
    <div className="row wrap">
      <Button icon={Plus} onPress={() => openCaseDialog(skillId)}>
        {t('evaluation.addCase')}
      </Button>
      <Button icon={Sparkles} onPress={() => draftCases(skillId)}>
        {t('evaluation.draft.start')}
      </Button>
    </div>
  )
  return (
    <div className="pane stack output-tests">
      {cases.length > 0 && <Toolbar skillId={skillId} view={view} />}
      {shippedError && <Banner tone="error">{t(shippedError)}</Banner>}
      {isDraft && <Banner tone="info">{t('evaluation.isDraft')}</Banner>}
      {job ? (
        <RunningTest initialJob={job} />
      ) : (
        result && <ResultCard skillId={skillId} result={result} canImprove={view.isPublished} />
      )}
      {!job && !result && (
        <div className="card stack">
          <div>
            <h2>{t('evaluation.kind.output')}</h2>
            <p className="muted">{t('evaluation.intro')}</p>
          </div>
          {cases.length === 0 && caseButtons}
        </div>
      )}
      {cases.length > 0 && (
        <>
          <ul className="rows" aria-label={t('evaluation.cases')}>
            {visibleCases.map((testCase) => (
              <CaseRow key={testCase.id} skillId={skillId} testCase={testCase} result={job ? undefined : result} />
            ))}
          </ul>
          {showMoreButton}
          {caseButtons}
        </>
      )}
    </div>
  )
}

function Toolbar({ skillId, view }: { skillId: SkillId; view: OutputTestsView }) {
  const t = useT()
  const { cases, baselineVersions, result, job } = view
  const [selectedId, setSelectedId] = useState(result?.baselineVersionId)
  const baselineVersionId = baselineVersions.find(({ id }) => id === selectedId)?.id
  const hasEnabledCase = cases.some(({ isDisabled }) => !isDisabled)
  const isRunDisabled = job !== undefined || !hasEnabledCase
  const runTests = (isFresh: boolean) => startOutputTests({ skillId, baselineVersionId, isFresh })
  const setAllDisabled = (isDisabled: boolean) =>
    invokeRequest('setOutputCasesDisabled', { skillId, caseIds: cases.map(({ id }) => id), isDisabled })
  return (
    <div className="row output-toolbar">
      <Select
        label={t('evaluation.compareWith')}
        options={[
          { value: NO_BASELINE, label: t('evaluation.side.none') },
          ...baselineVersions.map(({ id, title, label }) => ({
            value: id,
            label: `${t('history.version', { id })} · ${label?.name ?? t(title)}`,
          })),
        ]}
        value={baselineVersionId ?? NO_BASELINE}
        onChange={setSelectedId}
      />
      <span className="grow" />
      <Button variant="primary" icon={Play} isDisabled={isRunDisabled} onPress={() => runTests(false)}>
        {t('evaluation.run')}
      </Button>
      <ActionMenu
        label={t('tests.more')}
        actions={[
          { label: t('evaluation.runFresh'), icon: RefreshCw, isDisabled: isRunDisabled, run: () => runTests(true) },
          { label: t('evaluation.selectAll'), icon: CheckCheck, run: () => setAllDisabled(false) },
          { label: t('evaluation.selectNone'), icon: Square, run: () => setAllDisabled(true) },
          {
            label: t('evaluation.export'),
            icon: Download,
            isDisabled: !hasEnabledCase,
            run: () => exportOutputTests(skillId),
          },
        ]}
      />
    </div>
  )
}

function RunningTest({ initialJob }: { initialJob: JobState }) {
  const t = useT()
  const [{ completedCount: done, totalCount: total }, setJob] = useState(initialJob)
  useEffect(() => subscribeToEvent('jobChanged', (state) => state.id === 'output-test' && setJob(state)), [])
  return (
    <div className="card stack">
      <div className="row">
        <div className="grow">
          <strong>{t('evaluation.running')}</strong>
          <p className="small muted">{t('evaluation.progress', { done, total })}</p>
        </div>
        <Button onPress={() => invokeRequest('cancelJob', { id: 'output-test' })}>{t('tests.stop')}</Button>
      </div>
      <Progress label={t('evaluation.running')} completed={done} total={total} />
    </div>
  )
}

function ResultCard({
  skillId,
  result,
  canImprove,
}: {
  skillId: SkillId
  result: OutputResultView
  canImprove: boolean
}) {
  const t = useT()
  const { summary, baselineVersionId, isStale, hasPendingRuns } = result
  const resumeButton = (
    <Button onPress={() => startOutputTests({ skillId, baselineVersionId })}>{t('tests.resume')}</Button>
  )
  return (
    <>
      {isStale && <Banner tone="warning">{t('evaluation.stale')}</Banner>}
      {hasPendingRuns && !isStale && (
        <Banner tone="info" actions={resumeButton}>
          {t('evaluation.pending')}
        </Banner>
      )}
      <section className="card stack tight" aria-label={t('evaluation.result')}>
        <VerdictStatus verdict={summary.verdict} />
        <h2>{t(createVerdictMessage(summary, baselineVersionId))}</h2>
        {result.notes.length > 0 && (
          <ul className="output-notes muted">
            {result.notes.map((note) => (
              <li key={note.id}>{t(note)}</li>
            ))}
          </ul>
        )}
        <p className="small muted">
          {summary.verdict === 'pasted' ? t('relay.source') : result.modelLabel} · <Timestamp time={result.time} />
        </p>
        {canImprove && !isStale && (summary.passRate ?? 1) < 1 && (
          <div className="row">
            <Button icon={Sparkles} onPress={() => startImprovement(skillId)}>
              {t('improvement.title')}
            </Button>
          </div>
        )}
      </section>
    </>
  )
}
