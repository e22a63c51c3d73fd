import { formatLabel } from '../../../shared/authoring/draft-secrets.ts'
import { MAX_SOURCE_CHARACTERS, type DraftSource } from '../../../shared/authoring/source.ts'
import { createMessage } from '../../../shared/messages/message.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import type { Conversation, ConversationSummary } from '../../transcripts/conversation-reader.ts'

/** The introduction makes the transcript usable as instructions when no model rewrites it. */
export function toConversationSource({ messages, isTruncated }: Conversation, t: Translate): DraftSource {
  const turns = messages.map(({ role, text }, index) =>
    role === messages[index - 1]?.role ? text : `## ${t(`authoring.conversation.${role}`)}\n\n${text}`,
  )
  const text = [t('authoring.conversation.introduction'), ...turns].join('\n\n')
  const omissions = [createMessage('authoring.omitted.toolCalls')]
  if (isTruncated || text.length > MAX_SOURCE_CHARACTERS) omissions.push(createMessage('authoring.omitted.end'))
  return { title: '', text: text.slice(0, MAX_SOURCE_CHARACTERS).toWellFormed(), omissions }
}

export function toConversationOption({ id, agent, title, timeMs }: ConversationSummary) {
  return { id, agent, title: formatLabel(title), time: new Date(timeMs).toISOString() }
}
