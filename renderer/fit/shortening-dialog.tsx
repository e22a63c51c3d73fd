import { useEffect, useState } from 'react'
import type { AgentScope } from '../../shared/ipc/agents.ts'
import type { ShorteningCandidate, ShorteningRequest } from '../../shared/ipc/fit.ts'
import type { JobState } from '../../shared/ipc/jobs.ts'
import { createMessage, type Message } from '../../shared/messages/message.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { Checkbox } from '../components/fields.tsx'
import { Banner, Progress } from '../components/status.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { invokeRequest, subscribeToEvent } from '../ipc-client.ts'
import { confirmModelRun } from '../llm/confirm-model-run.tsx'
import { useT } from '../translate.ts'
import { ShorteningRow, type ShorteningRowState } from './shortening-row.tsx'
import './fit.css'

const JOB_ID = 'description-shortening'
const ROWS_PER_PAGE = 25

const cancelJob = () => void invokeRequest('cancelJob', { id: JOB_ID })
const toDraft = ({ skillId, before, after }: ShorteningRowState) => ({ skillId, before, after: after.trim() })

interface ShorteningDialogProps {
  scope: AgentScope
  candidates: readonly ShorteningCandidate[]
  onApplied(): void
}

export function ShorteningDialog({ scope, candidates, onApplied }: ShorteningDialogProps) {
  const t = useT()
  const [rows, setRows] = useState<readonly ShorteningRowState[]>(() =>
    candidates.map((candidate) => ({ ...candidate, isSelected: true })),
  )
  const [isRunning, setRunning] = useState(false)
  const [job, setJob] = useState<JobState>()
  const [error, setError] = useState<Message>()
  const [visibleRows, showMoreButton] = usePagination(rows, ROWS_PER_PAGE)
  useEffect(() => subscribeToEvent('jobChanged', (state) => state.id === JOB_ID && setJob(state)), [])
  // Closing the dialog cancels the job, so that no model call continues unobserved.
  useEffect(() => cancelJob, [])

  const selectedRows = rows.filter(({ isSelected }) => isSelected)
  const changedRows = selectedRows.filter(({ before, after }) => after.trim() !== '' && after.trim() !== before.trim())
  const savedCount = changedRows.reduce((total, { before, after }) => total + before.length - after.length, 0)
  const updateRows = (getChanges: (row: ShorteningRowState) => Partial<ShorteningRowState> | undefined) =>
    setRows((currentRows) => currentRows.map((row) => ({ ...row, ...getChanges(row) })))

  async function runTask(task: ShorteningRequest['task']) {
    const request = { ...scope, task, drafts: (task === 'rewrite' ? selectedRows : changedRows).map(toDraft) }
    if (!(await confirmModelRun(() => invokeRequest('estimateShorteningCost', request), { canPaste: true }))) return
    setError(undefined)
    setRunning(true)
    const outcome = await invokeRequest('runShorteningTask', request).finally(() => setRunning(false))
    const resultsById = new Map(outcome.results.map((result) => [result.skillId, result]))
    setError(outcome.error)
    updateRows(({ skillId }) => {
      const { after, check } = resultsById.get(skillId) ?? {}
      return after === undefined ? undefined : { after, check, isSelected: check?.status !== 'regressed' }
    })
  }

  async function handlePreview() {
    const preview = await invokeRequest('previewShorterDescriptions', { drafts: changedRows.map(toDraft) })
    const count = changedRows.filter(({ check }) => check?.status !== 'passed' || check.isPasted).length
    const intro =
      count > 0 ? createMessage('shorten.preview.untested', { count }) : createMessage('shorten.preview.passed')
    if (await reviewChange(preview, { intro })) onApplied()
  }

  const footer = isRunning ? (
    <>
      <div className="grow">
        <Progress label={t('shorten.running')} completed={job?.completedCount ?? 0} total={job?.totalCount ?? 0} />
      </div>
      <Button onPress={cancelJob}>{t('shorten.stop')}</Button>
    </>
  ) : (
    <>
      <Button isDisabled={selectedRows.length === 0} onPress={() => runTask('rewrite')}>
        {t('shorten.rewrite')}
      </Button>
      <Button isDisabled={!changedRows.some(({ hasTests }) => hasTests)} onPress={() => runTask('check')}>
        {t('shorten.check')}
      </Button>
      <span className="grow" />
      <Button slot="close">{t('common.cancel')}</Button>
      <Button variant="primary" isDisabled={changedRows.length === 0} onPress={handlePreview}>
        {t('shorten.preview', { count: changedRows.length })}
      </Button>
    </>
  )
  return (
    <Dialog title={t('shorten.title')} size="wide" footer={footer}>
      {error && <Banner tone="warning">{t(error)}</Banner>}
      <p>{t(rows.length > 0 ? 'shorten.intro' : 'shorten.none')}</p>
      {rows.length > 0 && (
        <>
          <div className="row">
            <Checkbox
              isSelected={selectedRows.length === rows.length}
              isDisabled={isRunning}
              onChange={(isSelected) => updateRows(() => ({ isSelected }))}
            >
              {t('shorten.all', { count: rows.length })}
            </Checkbox>
            <span className="small muted">{t('shorten.saved', { number: savedCount.toLocaleString('en') })}</span>
          </div>
          <ul className="rows shortening-rows">
            {visibleRows.map((row) => (
              <ShorteningRow
                key={row.skillId}
                row={row}
                isDisabled={isRunning}
                onChange={(changes) => updateRows(({ skillId }) => (skillId === row.skillId ? changes : undefined))}
              />
            ))}
          </ul>
          {showMoreButton}
        </>
      )}
    </Dialog>
  )
}
