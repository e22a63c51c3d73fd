import { getAgentName } from '../../shared/agents/catalog.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { Timestamp } from '../history/timestamp.tsx'
import { useT } from '../translate.ts'
import { ConversationConsentCard, useConversationAccess } from '../usage/conversation-consent.tsx'
import { useIpcQuery } from '../use-ipc-query.ts'

interface PickerProps {
  onPick(conversationId: string): void
}

function ConversationList({ onPick }: PickerProps) {
  const t = useT()
  const query = useIpcQuery('listDraftConversations', {}, { refreshOn: [] })
  return (
    <QueryResultView query={query}>
      {(conversations) =>
        conversations.length === 0 ? (
          <p>{t('authoring.conversation.none')}</p>
        ) : (
          <ul className="rows">
            {conversations.map(({ id, agent, title, time }) => (
              <li key={id} className="row">
                <div className="grow">
                  <p className="truncate">{title}</p>
                  <p className="small muted">
                    {getAgentName(agent)} · <Timestamp time={time} />
                  </p>
                </div>
                <Button aria-label={t('authoring.conversation.useNamed', { title })} onPress={() => onPick(id)}>
                  {t('authoring.conversation.use')}
                </Button>
              </li>
            ))}
          </ul>
        )
      }
    </QueryResultView>
  )
}

function ConversationPicker({ onPick }: PickerProps) {
  const t = useT()
  return (
    <Dialog title={t('authoring.conversation.title')} size="medium">
      <p className="muted">{t('authoring.conversation.hint')}</p>
      <QueryResultView query={useConversationAccess()}>
        {(access) =>
          access.agents.length === 0 ? (
            <p>{t('authoring.conversation.none')}</p>
          ) : access.isGranted ? (
            <ConversationList onPick={onPick} />
          ) : (
            <ConversationConsentCard access={access} />
          )
        }
      </QueryResultView>
    </Dialog>
  )
}

/** Resolves to the id of the selected conversation. */
export const pickConversation = () => showDialog<string>((close) => <ConversationPicker onPick={close} />)
