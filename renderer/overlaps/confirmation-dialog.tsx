import { useEffect, useEffectEvent, useState } from 'react'
import type { ConfirmationOutcome } from '../../shared/ipc/review.ts'
import { toErrorMessage } from '../../shared/messages/message.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { confirmModelRun } from '../llm/confirm-model-run.tsx'
import { useT } from '../translate.ts'
import { JobProgress } from './job-progress.tsx'

const JOB_ID = 'conflict-confirmation'

const cancelConfirmation = () => invokeRequest('cancelJob', { id: JOB_ID })

function ConfirmationDialog() {
  const t = useT()
  const [outcome, setOutcome] = useState<Partial<ConfirmationOutcome>>()
  const error = outcome?.error
  const startConfirmation = useEffectEvent(() =>
    invokeRequest('confirmConflicts', {}).then(setOutcome, (cause) => setOutcome({ error: toErrorMessage(cause) })),
  )
  // Closing the dialog cancels the tests, so that no model call continues unobserved.
  useEffect(() => {
    void startConfirmation()
    return () => void cancelConfirmation()
  }, [])

  const footer = outcome ? (
    <Button key="done" slot="close" variant="primary" autoFocus>
      {t('settle.done')}
    </Button>
  ) : (
    <Button onPress={cancelConfirmation}>{t('review.stop')}</Button>
  )
  return (
    <Dialog title={t('confirmation.title')} size="medium" footer={footer}>
      <p className="muted">{t('confirmation.method')}</p>
      {!outcome && <JobProgress jobId={JOB_ID} label={t('confirmation.running')} />}
      {(['confirmedCount', 'unconfirmedCount', 'notMeasuredCount'] as const).map(
        (key) => Boolean(outcome?.[key]) && <p key={key}>{t(`confirmation.${key}`, { count: outcome?.[key] ?? 0 })}</p>,
      )}
      {outcome?.opinions?.map((opinion, index) => (
        <p key={index}>{t(opinion)}</p>
      ))}
      {Boolean(outcome?.opinions?.length) && <Banner tone="info">{t('relay.confirmation.note')}</Banner>}
      {outcome &&
        !error &&
        !outcome.opinions?.length &&
        !outcome.confirmedCount &&
        !outcome.unconfirmedCount &&
        !outcome.notMeasuredCount && <p>{t('confirmation.nothingToTest')}</p>}
      {error && <Banner tone="warning">{t(error)}</Banner>}
    </Dialog>
  )
}

export async function showConfirmationDialog(): Promise<void> {
  if (await confirmModelRun(() => invokeRequest('estimateConfirmationCost', {}), { canPaste: true }))
    await showDialog(() => <ConfirmationDialog />)
}
