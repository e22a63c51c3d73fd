import { useId, useState, type ReactNode } from 'react'
import type { ChangePreview } from '../../shared/changes/change.ts'
import { toErrorMessage, type Message } from '../../shared/messages/message.ts'
import { tryApplyChange } from './try-apply-change.ts'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { Banner } from '../components/status.tsx'
import { useT } from '../translate.ts'

interface ChangeFormProps {
  title: string
  confirmLabel: string
  canSubmit: boolean
  previewChange(): Promise<ChangePreview>
  onApplied(): void
  children: ReactNode
}

/**
 * A dialog form that applies one change on submit. If the change fails, the dialog stays open, shows the error and
 * retains the input.
 */
export function ChangeForm({ title, confirmLabel, canSubmit, previewChange, onApplied, children }: ChangeFormProps) {
  const t = useT()
  const formId = useId()
  const [failure, setFailure] = useState<Message>()
  const [isBusy, setBusy] = useState(false)

  async function submitForm() {
    if (!canSubmit || isBusy) return
    setBusy(true)
    try {
      const result = await tryApplyChange(await previewChange())
      if (result.kind === 'applied') onApplied()
      else setFailure(result.message)
    } catch (error) {
      setFailure(toErrorMessage(error))
    } finally {
      setBusy(false)
    }
  }

  const footer = (
    <>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button type="submit" form={formId} variant="primary" isDisabled={!canSubmit} isPending={isBusy}>
        {confirmLabel}
      </Button>
    </>
  )
  return (
    <Dialog title={title} footer={footer}>
      {failure && <Banner tone="error">{t(failure)}</Banner>}
      <form
        id={formId}
        className="stack"
        onInput={() => setFailure(undefined)}
        onSubmit={(event) => {
          event.preventDefault()
          void submitForm()
        }}
      >
        {children}
      </form>
    </Dialog>
  )
}
