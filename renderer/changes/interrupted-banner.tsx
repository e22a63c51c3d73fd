import { RECOVERY_CHOICES, type RecoveryChoice } from '../../shared/changes/change.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { Button } from '../components/button.tsx'
import { Banner } from '../components/status.tsx'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

const MAX_LISTED_NAMES = 3

async function recoverChange(changeId: string, choice: RecoveryChoice) {
  const result = await invokeRequest('recoverChange', { changeId, choice })
  if (result.kind === 'applied') showToast(createMessage(`recovery.done.${choice}`))
  else showToast(result.message, { isError: true })
}

/** Shows the recovery actions for the most recent change that a crash interrupted. */
export function InterruptedChangeBanner() {
  const t = useT()
  const change = useIpcQuery('listInterruptedChanges', {}, { refreshOn: ['historyChanged', 'workerRestarted'] })
    .data?.[0]
  if (!change) return null
  const actions = RECOVERY_CHOICES.map((choice) => (
    <Button
      key={choice}
      variant={choice === 'leave' ? 'quiet' : 'secondary'}
      onPress={() => recoverChange(change.id, choice)}
    >
      {t(`recovery.choice.${choice}`)}
    </Button>
  ))
  return (
    <Banner tone="warning" actions={actions}>
      <strong>{t('recovery.interrupted', { title: change.title })}</strong>
      <p className="small">
        {t('recovery.explanation', {
          names:
            change.names.length > MAX_LISTED_NAMES
              ? createMessage('skills.count', { count: change.names.length })
              : change.names,
        })}
      </p>
    </Banner>
  )
}
