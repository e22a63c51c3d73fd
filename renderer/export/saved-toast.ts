import { createMessage } from '../../shared/messages/message.ts'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'

/** `file` is null if the user cancelled the save dialog. Returns whether a file was saved. */
export function showSavedToast(file: string | null): boolean {
  const action = { label: createMessage('sharing.show'), run: () => invokeRequest('revealSavedFile', {}) }
  if (file !== null) showToast(createMessage('sharing.saved', { file }), { action })
  return file !== null
}
