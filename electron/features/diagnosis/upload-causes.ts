import { CHAT_SERVICE_NAMES, type ChatAppId, type UploadStatus } from '../../../shared/agents/chat-apps.ts'
import type { CauseFinding, Diagnosis } from '../../../shared/diagnosis/diagnosis.ts'
import { createMessage } from '../../../shared/messages/message.ts'

/** Returns why a chat app lacks the current version of a skill, if that is so. */
export function findUploadCause({ appId, state }: UploadStatus): CauseFinding | undefined {
  if (state === 'current' || state === 'unconfirmed') return undefined
  const message = createMessage(`chat.why.${state}`, { app: CHAT_SERVICE_NAMES[appId] })
  if (state === 'off') return { cause: 'disabled', evidence: 'files', message, cure: 'enable-in-app' }
  return { cause: state === 'not-sent' ? 'not-sent' : 'out-of-date', evidence: 'files', message, cure: 'send' }
}

/** The message of an estimate otherwise says that the model sees the skill, which nothing shows for an unconfirmed upload. */
export function markUploadUnconfirmed(diagnosis: Diagnosis, appId: ChatAppId, name: string): Diagnosis {
  const values = { app: CHAT_SERVICE_NAMES[appId], name, rival: diagnosis.rival?.name ?? '' }
  const { cause, evidence } = diagnosis
  const notes = [...diagnosis.notes, createMessage('chat.why.unconfirmed', values)]
  const isEstimated = cause === 'none' || cause === 'outranked' || cause === 'description-mismatch'
  if (!isEstimated || evidence !== 'estimate') return { ...diagnosis, notes }
  const title = cause === 'none' ? createMessage('chat.unconfirmed.title', values) : diagnosis.title
  return { ...diagnosis, title, message: createMessage(`chat.unconfirmed.${cause}`, values), notes }
}
