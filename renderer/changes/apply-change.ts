import type { ApplyResult, ChangePreview } from '../../shared/changes/change.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { showToast } from '../components/toast.tsx'
import { reviewChange } from './review-change.tsx'
import { tryApplyChange, type ApplyOptions } from './try-apply-change.ts'

/**
 * Applies the change immediately and shows a toast with Undo or with the error. If the preview has warnings, or files
 * that history cannot store, the review dialog opens first.
 */
export async function applyChange(preview: ChangePreview, options: ApplyOptions = {}): Promise<ApplyResult> {
  if (preview.notKept.length > 0 || preview.warnings?.length) {
    return (await reviewChange(preview, options))
      ? { kind: 'applied' }
      : { kind: 'failed', message: createMessage('change.cancelled') }
  }
  const result = await tryApplyChange(preview, options)
  if (result.kind === 'failed' || result.kind === 'changed-on-disk') {
    showToast(result.message, { isError: true })
  }
  return result
}
