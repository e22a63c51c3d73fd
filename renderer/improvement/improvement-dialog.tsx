import { useEffect, useState } from 'react'
import { createPriceMessage } from '../../shared/evaluation/prices.ts'
import type { ImprovementOutcome } from '../../shared/ipc/improvement.ts'
import { createMessage, toErrorMessage } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { Banner, Progress } from '../components/status.tsx'
import { invokeRequest, subscribeToEvent } from '../ipc-client.ts'
import { confirmModelRun } from '../llm/confirm-model-run.tsx'
import { useT } from '../translate.ts'

const JOB_ID = 'instruction-improvement'

function ImprovementDialog({
  pendingOutcome,
  onClose,
}: {
  pendingOutcome: Promise<ImprovementOutcome>
  onClose(): void
}) {
  const t = useT()
  const [outcome, setOutcome] = useState<ImprovementOutcome>()
  const [{ completedCount, totalCount }, setProgress] = useState({ completedCount: 0, totalCount: 0 })
  useEffect(() => void pendingOutcome.then(setOutcome), [pendingOutcome])
  useEffect(() => subscribeToEvent('jobChanged', (state) => state.id === JOB_ID && setProgress(state)), [])
  const preview = outcome?.preview
  const stage = t(totalCount > 0 ? 'improvement.measuring' : 'improvement.rewriting')
  const footer = (
    <>
      <Button slot="close">{t(preview ? 'common.cancel' : outcome ? 'improvement.keep' : 'review.stop')}</Button>
      {preview && (
        <Button variant="primary" onPress={async () => (await reviewChange(preview)) && onClose()}>
          {t('restructuring.preview')}
        </Button>
      )}
    </>
  )
  return (
    <Dialog title={t('improvement.title')} size="medium" footer={footer}>
      {!outcome && <p role="status">{stage}</p>}
      {!outcome && <Progress label={stage} completed={completedCount} total={totalCount} />}
      {outcome && <Banner tone={preview ? 'success' : 'info'}>{t(outcome.conclusion)}</Banner>}
      {outcome?.evidence && <p>{t(outcome.evidence)}</p>}
      {outcome && <p className="muted">{t('improvement.unchanged')}</p>}
    </Dialog>
  )
}

export async function showImprovementDialog(skillId: SkillId): Promise<void> {
  let allowsScripts = false
  const isConfirmed = await confirmModelRun(() => invokeRequest('estimateInstructionImprovement', { skillId }), {
    onScriptsAllowed: () => (allowsScripts = true),
    sentContent: 'evaluation.sends.test',
    describePrice: createPriceMessage,
  })
  if (!isConfirmed) return
  const pendingOutcome = invokeRequest('improveInstructions', { skillId, allowsScripts }).catch((error: unknown) => ({
    conclusion: createMessage('improvement.notMeasured', { cause: toErrorMessage(error) }),
  }))
  await showDialog((close) => <ImprovementDialog pendingOutcome={pendingOutcome} onClose={() => close()} />)
  // Closing the dialog cancels the job, so that no model call continues unobserved.
  await invokeRequest('cancelJob', { id: JOB_ID })
}
