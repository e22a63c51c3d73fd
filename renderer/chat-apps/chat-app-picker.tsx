import { CHAT_APP_IDS } from '../../shared/agents/chat-apps.ts'
import { getAgentName } from '../../shared/agents/catalog.ts'
import { Checkbox } from '../components/fields.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'

/** An app that was found on this computer cannot be deselected. */
export function ChatAppPicker() {
  const t = useT()
  const agents = useLibrary((view) => view.agents)
  return (
    <div className="stack" role="group" aria-label={t('chat.whichApps')}>
      {CHAT_APP_IDS.map((appId) => {
        const agent = agents.find(({ id }) => id === appId)
        const isDetected = agent !== undefined && !agent.isSelectedOnly
        return (
          <Checkbox
            key={appId}
            isSelected={agent !== undefined}
            isDisabled={isDetected}
            onChange={(isSelected) => void invokeRequest('setChatAppSelected', { appId, isSelected })}
          >
            {isDetected ? t('chat.detected', { app: getAgentName(appId) }) : getAgentName(appId)}
          </Checkbox>
        )
      })}
    </div>
  )
}
