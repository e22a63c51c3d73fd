import type { PastedCheckResult } from '../../shared/diagnosis/check-prompt.ts'
import type { DiagnosisQuery } from '../../shared/ipc/diagnosis.ts'
import { createMessage, toErrorMessage, type Message } from '../../shared/messages/message.ts'
import { showDialog } from '../components/dialog.tsx'
import type { Tone } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { PasteDialog } from '../llm/paste-dialog.tsx'
import { translateMessage } from '../translate.ts'

export interface CheckStatus {
  readonly tone: Tone
  readonly message: Message
}

/** Resolves to undefined if the user cancels. */
export async function runPastedCheck(query: DiagnosisQuery): Promise<CheckStatus | undefined> {
  const prompt = await invokeRequest('createCureCheckPrompt', query)
  let result: PastedCheckResult | undefined
  async function submitReply(_promptId: string, reply: string): Promise<Message | null> {
    try {
      result = await invokeRequest('submitCureCheckReply', { ...query, reply })
      return null
    } catch (error) {
      return toErrorMessage(error)
    }
  }
  await showDialog((close) => (
    <PasteDialog
      title={translateMessage('diagnosis.check.paste')}
      prompts={[prompt]}
      onSubmit={submitReply}
      onComplete={close}
    >
      {translateMessage('diagnosis.check.about')}
    </PasteDialog>
  ))
  if (!result) return undefined
  const message = createMessage(`diagnosis.check.${result.outcome}`, {
    name: useLibrary.getState().skills.get(query.skillId)?.name ?? '',
    selected: result.selectedName ?? createMessage('trial.noSkill'),
  })
  return { tone: result.outcome === 'pass' ? 'success' : 'warning', message }
}
