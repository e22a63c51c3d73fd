import type { ChangePreview } from '../../shared/changes/change.ts'
import type { Message } from '../../shared/messages/message.ts'
import { showDialog } from '../components/dialog.tsx'
import type { ApplyOptions } from './try-apply-change.ts'

export interface ReviewOptions extends ApplyOptions {
  /** A sentence displayed above the diff. */
  readonly intro?: Message
  /** Shows a summary, and collapses the notes and diffs. */
  readonly isBulk?: boolean
  /** The primary button's label. */
  readonly confirmLabel?: Message
}

/**
 * Shows the diff in a dialog, applies the change on confirmation and shows a toast with Undo. Resolves to true if the
 * change was applied.
 */
export async function reviewChange(preview: ChangePreview, options: ReviewOptions = {}): Promise<boolean> {
  const { ReviewDialog } = await import('./review-dialog.tsx')
  return (
    (await showDialog<boolean>((close) => <ReviewDialog preview={preview} options={options} onClose={close} />)) ??
    false
  )
}
