import { useState } from 'react'
import { Button as AriaButton } from 'react-aria-components'
import type { ModelStatus } from '../../shared/ipc/trigger-tests.ts'
import { PROVIDER_IDS, PROVIDERS, type Provider, type ProviderId } from '../../shared/trigger-tests/providers.ts'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { ConnectForm, getProviderName } from './connect-form.tsx'
import './models.css'

const PROVIDER_GROUPS: readonly { id: 'agent' | 'hosted' | 'local'; kinds: readonly Provider['kind'][] }[] = [
  { id: 'agent', kinds: ['agent'] },
  { id: 'hosted', kinds: ['hosted'] },
  { id: 'local', kinds: ['local', 'custom'] },
]

/** Resolves to whether a model was connected. */
export const setUpModel = async () => (await selectModelRoute(false)) === 'model'

/** Resolves to undefined if the user cancels. */
export async function selectModelRoute(canPaste: boolean): Promise<'model' | 'paste' | undefined> {
  const status = await invokeRequest('getModelStatus', {})
  const route = await showDialog<'model' | 'paste'>((close) => (
    <ModelSetupDialog
      status={status}
      onConnected={() => close('model')}
      onPaste={canPaste && !status.model ? () => close('paste') : undefined}
    />
  ))
  if (route !== 'model') await invokeRequest('cancelConnection', {})
  return route
}

function ModelSetupDialog({
  status: { model, installedAgents },
  onConnected,
  onPaste,
}: {
  status: ModelStatus
  onConnected(): void
  onPaste?: () => void
}) {
  const t = useT()
  const [provider, setProvider] = useState<ProviderId | undefined>(model?.key === 'lost' ? model.provider : undefined)
  if (provider) {
    const currentModel = model?.provider === provider ? model : undefined
    return (
      <ConnectForm
        provider={provider}
        currentModel={currentModel}
        onBack={() => setProvider(undefined)}
        onConnected={onConnected}
      />
    )
  }
  return (
    <Dialog title={t('setUp.title')} size="medium">
      <p className="muted">{t('setUp.about')}</p>
      {onPaste && (
        <section className="stack tight" aria-label={t('relay.group')}>
          <p>
            <strong>{t('relay.group')}</strong> <span className="small muted">{t('relay.group.hint')}</span>
          </p>
          <div className="provider-grid">
            <AriaButton className="provider" onPress={onPaste}>
              {t('relay.start')}
            </AriaButton>
          </div>
        </section>
      )}
      {PROVIDER_GROUPS.map(({ id, kinds }) => (
        <section key={id} className="stack tight" aria-label={t(`setUp.group.${id}`)}>
          <p>
            <strong>{t(`setUp.group.${id}`)}</strong> <span className="small muted">{t(`setUp.group.${id}.hint`)}</span>
          </p>
          <div className="provider-grid">
            {PROVIDER_IDS.filter((providerId) => kinds.includes(PROVIDERS[providerId].kind)).map((providerId) => {
              const isMissing = id === 'agent' && !installedAgents.includes(providerId)
              return (
                <AriaButton
                  key={providerId}
                  className="provider"
                  isDisabled={isMissing}
                  onPress={() => setProvider(providerId)}
                >
                  {getProviderName(providerId, t)}
                  {isMissing && <span className="small">{t('setUp.notInstalled')}</span>}
                </AriaButton>
              )
            })}
          </div>
        </section>
      ))}
    </Dialog>
  )
}
