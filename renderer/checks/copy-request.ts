import { createMessage } from '../../shared/messages/message.ts'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'

/** Copies a prompt for the user to paste into an agent. */
export async function copyAgentRequest(text: string): Promise<void> {
  await invokeRequest('copyText', { text })
  showToast(createMessage('finding.requestCopied'))
}
