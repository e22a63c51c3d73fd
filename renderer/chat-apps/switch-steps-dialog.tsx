import { CHAT_SERVICE_NAMES, type ChatAppId } from '../../shared/agents/chat-apps.ts'
import { formatTruncatedList } from '../../shared/checks/excerpt.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { useT } from '../translate.ts'
import './chat-apps.css'

function SwitchStepsDialog({ appId, names, isEnabled }: { appId: ChatAppId; names: string[]; isEnabled: boolean }) {
  const t = useT()
  const values = { app: CHAT_SERVICE_NAMES[appId], names: formatTruncatedList(names) }
  const action = isEnabled ? 'enable' : 'disable'
  const footer = (
    <Button variant="primary" slot="close" autoFocus>
      {t('chat.close')}
    </Button>
  )
  return (
    <Dialog title={t(`chat.${action}.title`, values)} footer={footer}>
      <p>{t('chat.switch.intro', values)}</p>
      <ol className="chat-app-steps">
        <li>{t(`chat.steps.open.${appId}`)}</li>
        <li>{t(`chat.${action}.step`, values)}</li>
      </ol>
      <p className="small muted">{t('chat.switch.note', values)}</p>
    </Dialog>
  )
}

export const showSwitchStepsDialog = (appId: ChatAppId, names: string[], isEnabled: boolean) =>
  showDialog(() => <SwitchStepsDialog appId={appId} names={names} isEnabled={isEnabled} />)
