import type { Finding } from '../../shared/checks/finding.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'

const setFindingsDismissed = (findings: readonly Finding[], dismissed: boolean) =>
  invokeRequest('setFindingsDismissed', { keys: findings.map(({ key }) => key), dismissed })

export const undismissFindings = (findings: readonly Finding[]) => setFindingsDismissed(findings, false)

export async function dismissFindings(findings: readonly Finding[]): Promise<void> {
  await setFindingsDismissed(findings, true)
  showToast(createMessage('finding.dismissed', { count: findings.length }), {
    action: { label: createMessage('common.undo'), run: () => undismissFindings(findings) },
  })
}
