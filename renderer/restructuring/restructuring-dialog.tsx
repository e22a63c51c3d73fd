import { Sparkles } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import type { ChangePreview } from '../../shared/changes/change.ts'
import { toErrorMessage, type Message } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { Status } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { confirmModelRun } from '../llm/confirm-model-run.tsx'
import { useT } from '../translate.ts'
import './restructuring.css'

interface RestructuringDialogProps {
  title: string
  /** The skills that a suggestion sends to the model. */
  skillIds: SkillId[]
  isDisabled?: boolean
  requestSuggestion(): Promise<void>
  previewChange(): Promise<ChangePreview>
  onApplied(): void
  children: ReactNode
}

/** The frame of the split and merge dialogs. A failure is shown beside the buttons, and the input is retained. */
export function RestructuringDialog({ title, skillIds, isDisabled, children, ...props }: RestructuringDialogProps) {
  const t = useT()
  const [error, setError] = useState<Message>()
  useEffect(() => () => void invokeRequest('cancelJob', { id: 'restructuring-suggestion' }), [])

  function runAction(action: () => Promise<void>) {
    setError(undefined)
    return action().catch((cause: unknown) => setError(toErrorMessage(cause)))
  }
  async function handleSuggest() {
    if (
      await confirmModelRun(() => invokeRequest('estimateRestructuringCost', { skillIds }), {
        canPaste: true,
        sentContent: 'restructuring.sends',
      })
    )
      await props.requestSuggestion()
  }
  async function handlePreview() {
    if (await reviewChange(await props.previewChange())) props.onApplied()
  }

  const footer = (
    <>
      {error && (
        <p className="restructuring-error" role="alert">
          <Status tone="error">{t(error)}</Status>
        </p>
      )}
      <Button icon={Sparkles} isDisabled={isDisabled} onPress={() => runAction(handleSuggest)}>
        {t('restructuring.suggest')}
      </Button>
      <span className="grow" />
      <Button slot="close">{t('common.cancel')}</Button>
      <Button variant="primary" isDisabled={isDisabled} onPress={() => runAction(handlePreview)}>
        {t('restructuring.preview')}
      </Button>
    </>
  )
  return (
    <Dialog title={title} size="medium" footer={footer}>
      {children}
    </Dialog>
  )
}
