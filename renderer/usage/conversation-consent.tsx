import { ShieldCheck } from 'lucide-react'
import { getAgentName } from '../../shared/agents/catalog.ts'
import type { ConversationAccess } from '../../shared/ipc/conversations.ts'
import { Button } from '../components/button.tsx'
import { Switch } from '../components/fields.tsx'
import { Section } from '../components/layout.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

export const useConversationAccess = () =>
  useIpcQuery('getConversationAccess', {}, { refreshOn: ['conversationConsentChanged'] })

export const setConversationConsent = (isGranted: boolean) => invokeRequest('setConversationConsent', { isGranted })

/** Render it instead of any conversation text while `access.isGranted` is false. */
export function ConversationConsentCard({ access }: { access: ConversationAccess }) {
  const t = useT()
  return (
    <div className="card stack">
      <h3>{t('conversations.ask', { agents: access.agents.map(getAgentName) })}</h3>
      <p className="muted">
        {t('conversations.promise')} {t('conversations.revocable')}
      </p>
      <div className="row">
        <Button variant="primary" icon={ShieldCheck} onPress={() => setConversationConsent(true)}>
          {t('conversations.allow')}
        </Button>
      </div>
    </div>
  )
}

export function ConversationsSection() {
  const t = useT()
  const access = useConversationAccess().data
  return (
    <Section title={t('conversations.title')}>
      <div className="rows">
        <div className="row">
          <div className="grow">
            {t('conversations.setting')}
            <p className="small muted">{t('conversations.promise')}</p>
          </div>
          <Switch
            aria-label={t('conversations.setting')}
            isDisabled={!access}
            isSelected={access?.isGranted ?? false}
            onChange={(isGranted) => void setConversationConsent(isGranted)}
          />
        </div>
      </div>
    </Section>
  )
}
