import { useState } from 'react'
import type { ChangePreview } from '../../shared/changes/change.ts'
import type { Message } from '../../shared/messages/message.ts'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { Banner } from '../components/status.tsx'
import { useT } from '../translate.ts'
import { ChangeDiff } from './change-diff.tsx'
import { DiffLayoutSwitch } from './diff-layout.tsx'
import type { ReviewOptions } from './review-change.tsx'
import { tryApplyChange } from './try-apply-change.ts'

interface ReviewDialogProps {
  preview: ChangePreview
  options: ReviewOptions
  onClose(isApplied: boolean): void
}

export function ReviewDialog({ preview, options, onClose }: ReviewDialogProps) {
  const t = useT()
  const [failure, setFailure] = useState<Message>()
  const hasEdits =
    !options.isBulk && preview.files.some((file) => file.status === 'changed' && file.before !== file.after)
  const isDeletion = preview.reason === 'delete'

  async function handleApply() {
    const result = await tryApplyChange(preview, options)
    if (result.kind === 'applied') onClose(true)
    else setFailure(result.message)
  }

  const footer = (
    <>
      {hasEdits && <DiffLayoutSwitch />}
      <span className="grow small muted">
        {preview.notKept.length === 0 && !preview.blockingError && t('change.canUndo')}
      </span>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button
        variant={isDeletion ? 'danger' : 'primary'}
        autoFocus={!isDeletion}
        isDisabled={preview.blockingError !== undefined}
        onPress={handleApply}
      >
        {t(options.confirmLabel ?? (isDeletion ? 'change.delete' : 'change.apply'))}
      </Button>
    </>
  )
  return (
    <Dialog title={t(preview.title)} size={hasEdits ? 'wide' : 'medium'} footer={footer}>
      {failure && (
        <div className="diff-failure">
          <Banner tone="error">{t(failure)}</Banner>
        </div>
      )}
      {options.intro && <p>{t(options.intro)}</p>}
      <ChangeDiff preview={preview} isBulk={options.isBulk} />
    </Dialog>
  )
}
