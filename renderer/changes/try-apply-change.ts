import type { ApplyResult, ChangePreview } from '../../shared/changes/change.ts'
import { createMessage, type Message } from '../../shared/messages/message.ts'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'

export interface ApplyOptions {
  /** The text of the success toast. Defaults to a message that contains the change's title. */
  readonly successMessage?: Message
  /** Called after the toast's Undo action succeeds. */
  onUndone?(): unknown
}

/** Undoes the change and shows the result in a toast. Resolves to true if the change was undone. */
export async function undoChange({ id, title }: Pick<ChangePreview, 'id' | 'title'>): Promise<boolean> {
  const result = await invokeRequest('undoChange', { changeId: id })
  if (result.kind === 'applied') showToast(createMessage('change.undid', { title }))
  else showToast(result.message, { isError: true })
  return result.kind === 'applied'
}

/** Applies the change and, on success, shows a toast with Undo. A failure is returned for the caller to display. */
export async function tryApplyChange(
  preview: ChangePreview,
  { successMessage, onUndone }: ApplyOptions = {},
): Promise<ApplyResult> {
  const result = await invokeRequest('applyChange', { changeId: preview.id })
  if (result.kind !== 'applied') return result
  const handleUndo = async () => (await undoChange(preview)) && onUndone?.()
  showToast(successMessage ?? createMessage('change.done', { title: preview.title }), {
    action: { label: createMessage('common.undo'), run: handleUndo },
  })
  return result
}
