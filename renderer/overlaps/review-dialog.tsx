import { useEffect, useState } from 'react'
import type { ReviewOutcome } from '../../shared/ipc/review.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { formatModelLabel } from '../../shared/trigger-tests/providers.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { Banner } from '../components/status.tsx'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { confirmModelRun } from '../llm/confirm-model-run.tsx'
import { PasteDialog } from '../llm/paste-dialog.tsx'
import { useModelStatus } from '../llm/use-model.ts'
import { translateMessage, useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { showConfirmationDialog } from './confirmation-dialog.tsx'
import { JobProgress } from './job-progress.tsx'

const JOB_ID = 'library-review'

function showOutcomeToast({ isComplete, conflicts, unreviewedCount }: ReviewOutcome, hasModel: boolean): void {
  const action = { label: createMessage('confirmation.title'), run: showConfirmationDialog }
  showToast(
    isComplete
      ? createMessage('review.found', { count: conflicts.length })
      : createMessage('review.unreviewed', { count: unreviewedCount }),
    hasModel && conflicts.length > 0 ? { action } : {},
  )
}

async function showPasteDialog(isFresh: boolean, hasModel: boolean): Promise<void> {
  const prompts = await invokeRequest('issueReviewPrompts', { isFresh })
  if (prompts.length === 0) return
  let outcome: ReviewOutcome | undefined
  async function submitReply(promptId: string, reply: string) {
    outcome = await invokeRequest('submitReviewReply', { promptId, reply })
    return outcome.errors[0] ?? null
  }
  const isCompleted = await showDialog<boolean>((close) => (
    <PasteDialog
      title={translateMessage('review.title')}
      prompts={prompts}
      onSubmit={submitReply}
      onComplete={() => close(true)}
    >
      {translateMessage('review.contents')}
    </PasteDialog>
  ))
  if (isCompleted && outcome) showOutcomeToast(outcome, hasModel)
}

function ReviewDialog({ onClose }: { onClose(): void }) {
  const t = useT()
  const model = useModelStatus()?.model
  const status = useIpcQuery('getReviewStatus', {}, { refreshOn: ['reviewSaved', 'overlapsChanged'] }).data
  const [isRunning, setRunning] = useState(false)
  const [outcome, setOutcome] = useState<ReviewOutcome>()
  const isFresh = status?.unreviewedCount === 0
  const error = outcome?.errors.find(Boolean)

  // Closing the dialog cancels the review, so that no model call continues unobserved.
  useEffect(() => () => void invokeRequest('cancelJob', { id: JOB_ID }), [])

  async function reviewWithModel() {
    if (!(await confirmModelRun(() => invokeRequest('estimateReviewCost', { isFresh })))) return
    setOutcome(undefined)
    setRunning(true)
    const result = await invokeRequest('reviewLibrary', { isFresh }).finally(() => setRunning(false))
    setOutcome(result)
    if (result.errors.some(Boolean)) return
    onClose()
    showOutcomeToast(result, true)
  }

  function reviewByPaste() {
    onClose()
    void showPasteDialog(isFresh, model !== undefined)
  }

  const footer = isRunning ? (
    <Button onPress={() => invokeRequest('cancelJob', { id: JOB_ID })}>{t('review.stop')}</Button>
  ) : (
    <>
      <Button variant={model ? 'secondary' : 'primary'} isDisabled={!status?.skillCount} onPress={reviewByPaste}>
        {t('review.byPaste')}
      </Button>
      <Button variant={model ? 'primary' : 'secondary'} isDisabled={!status?.skillCount} onPress={reviewWithModel}>
        {model ? t('review.byModel', { model: formatModelLabel(model) }) : t('review.connect')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('review.title')} size="medium" footer={footer}>
      <p>{t('review.purpose')}</p>
      <p className="muted">{t('review.routes')}</p>
      {status && (
        <p>
          <strong>
            {status.skillCount === 0
              ? t('review.nothingToCompare')
              : t(isFresh ? 'review.upToDate' : 'review.unreviewed', { count: status.unreviewedCount })}
          </strong>
        </p>
      )}
      {isRunning && <JobProgress jobId={JOB_ID} label={t('review.running')} />}
      {error && <Banner tone="warning">{t(error)}</Banner>}
    </Dialog>
  )
}

export async function showReviewDialog(): Promise<void> {
  await showDialog((close) => <ReviewDialog onClose={() => close()} />)
}
