import { MessageCircleQuestionMark } from 'lucide-react'
import { getAgentName } from '../../shared/agents/catalog.ts'
import { Button } from '../components/button.tsx'
import { useT } from '../translate.ts'
import { setConversationConsent, useConversationAccess } from '../usage/conversation-consent.tsx'
import './entrance.css'

export const openDiagnosisDialog = async (startsWithPaste = false) =>
  (await import('./diagnosis-dialog.tsx')).showDiagnosisDialog(startsWithPaste)

async function allowAndOpenDialog(): Promise<void> {
  await setConversationConsent(true)
  void openDiagnosisDialog()
}

/** Asks for consent to read conversations itself, which saves a step in the dialog. */
export function DiagnosisEntrance() {
  const t = useT()
  const { data: access, error } = useConversationAccess()
  const needsConsent = access !== undefined && !access.isGranted && access.agents.length > 0
  return (
    <section className="card row diagnosis-entrance" aria-label={t('diagnosis.entrance')}>
      <MessageCircleQuestionMark aria-hidden />
      <div className="grow stack tight">
        <h2>{t('diagnosis.entrance')}</h2>
        <p className="muted">{t('diagnosis.entranceHint')}</p>
        {needsConsent && (
          <p className="small muted">
            {t('conversations.ask', { agents: access.agents.map(getAgentName) })} {t('conversations.promise')}{' '}
            {t('conversations.revocable')}
          </p>
        )}
      </div>
      {needsConsent ? (
        <div className="stack tight">
          <Button onPress={allowAndOpenDialog}>{t('diagnosis.allowAndStart')}</Button>
          <Button variant="quiet" onPress={() => void openDiagnosisDialog(true)}>
            {t('diagnosis.pasteInstead')}
          </Button>
        </div>
      ) : (
        (access || error) && <Button onPress={() => void openDiagnosisDialog()}>{t('diagnosis.start')}</Button>
      )}
    </section>
  )
}
