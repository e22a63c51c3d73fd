import { useEffect, useState } from 'react'
import type { RequestInput } from '../../shared/ipc/contract.ts'
import type { Message } from '../../shared/messages/message.ts'
import { formatModelLabel } from '../../shared/trigger-tests/providers.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { confirmModelRun } from '../llm/confirm-model-run.tsx'
import { PasteDialog } from '../llm/paste-dialog.tsx'
import { useModelStatus } from '../llm/use-model.ts'
import { JobProgress } from '../overlaps/job-progress.tsx'
import { translateMessage, useT } from '../translate.ts'

type Scope = RequestInput<'reviewClashes'>

const cancelReview = () => invokeRequest('cancelJob', { id: 'clash-review' })

async function showPasteDialog(scope: Scope): Promise<void> {
  const prompts = await invokeRequest('issueClashPrompts', scope)
  if (prompts.length === 0) return
  await showDialog((close) => (
    <PasteDialog
      title={translateMessage('clash.review')}
      prompts={prompts}
      onSubmit={(promptId, reply) => invokeRequest('submitClashReply', { promptId, reply })}
      onComplete={() => close()}
    >
      {translateMessage('clash.contents')}
    </PasteDialog>
  ))
}

function ClashDialog({ scope, onClose }: { scope: Scope; onClose(): void }) {
  const t = useT()
  const model = useModelStatus()?.model
  const [isRunning, setRunning] = useState(false)
  const [error, setError] = useState<Message>()
  // Closing the dialog cancels the review, so that no model call continues unobserved.
  useEffect(() => () => void cancelReview(), [])

  async function reviewWithModel() {
    if (
      !(await confirmModelRun(() => invokeRequest('estimateClashReviewCost', scope), { sentContent: 'clash.contents' }))
    )
      return
    setError(undefined)
    setRunning(true)
    const [firstError] = await invokeRequest('reviewClashes', scope).finally(() => setRunning(false))
    if (firstError) setError(firstError)
    else onClose()
  }

  function reviewByPaste() {
    onClose()
    void showPasteDialog(scope)
  }

  const footer = isRunning ? (
    <Button onPress={cancelReview}>{t('review.stop')}</Button>
  ) : (
    <>
      <Button variant={model ? 'secondary' : 'primary'} onPress={reviewByPaste}>
        {t('review.byPaste')}
      </Button>
      <Button variant={model ? 'primary' : 'secondary'} onPress={reviewWithModel}>
        {model ? t('review.byModel', { model: formatModelLabel(model) }) : t('review.connect')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('clash.review')} size="medium" footer={footer}>
      <p>{t('clash.purpose')}</p>
      <p>
        <strong>{t('clash.contents')}</strong>
      </p>
      <p className="muted">{t('review.routes')}</p>
      {isRunning && <JobProgress jobId="clash-review" label={t('review.running')} />}
      {error && <Banner tone="warning">{t(error)}</Banner>}
    </Dialog>
  )
}

export async function showClashDialog(scope: Scope): Promise<void> {
  await showDialog((close) => <ClashDialog scope={scope} onClose={() => close()} />)
}
