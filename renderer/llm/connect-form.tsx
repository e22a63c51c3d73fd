import { ArrowLeft } from 'lucide-react'
import { useState } from 'react'
import { Form } from 'react-aria-components'
import type { ModelStatus } from '../../shared/ipc/trigger-tests.ts'
import { toErrorMessage, type Message } from '../../shared/messages/message.ts'
import type { Translate } from '../../shared/messages/translator.ts'
import { PROVIDERS, type ProviderId } from '../../shared/trigger-tests/providers.ts'
import { Button } from '../components/button.tsx'
import { useDialogDraft } from '../components/dialog-draft.ts'
import { Dialog } from '../components/dialog.tsx'
import { TextField } from '../components/fields.tsx'
import { Details } from '../components/layout.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { SuggestField } from './suggest-field.tsx'

export const getProviderName = (id: ProviderId, t: Translate) =>
  PROVIDERS[id].kind === 'custom' ? t('setUp.compatible') : PROVIDERS[id].name

interface ConnectFormProps {
  provider: ProviderId
  currentModel?: ModelStatus['model']
  onBack(): void
  onConnected(): void
}

export function ConnectForm({ provider, currentModel, onBack, onConnected }: ConnectFormProps) {
  const t = useT()
  const { kind, name, address: defaultAddress, regionalAddresses = [], keyPageUrl } = PROVIDERS[provider]
  const draftKey = ['connect', provider, currentModel?.address, currentModel?.model]
  const [address, setAddress] = useDialogDraft([...draftKey, 'address'], currentModel?.address ?? defaultAddress)
  const [apiKey, setApiKey] = useDialogDraft([...draftKey, 'key'], '')
  const [model, setModel] = useDialogDraft([...draftKey, 'model'], currentModel?.model ?? '')
  const [modelList, setModelList] = useState<{ cacheKey: string; names: readonly string[]; problem?: Message }>()
  const [failure, setFailure] = useState<Message>()
  const [isConnecting, setConnecting] = useState(false)
  const hasStoredKey =
    currentModel?.address === address && (currentModel.key === 'saved' || currentModel.key === 'session')
  const isKeyMissing = kind === 'hosted' && !apiKey.trim() && !hasStoredKey

  /** Called only when the model field gains focus, so that the API key is never sent to a partially typed address. */
  async function loadModels() {
    const cacheKey = `${address} ${apiKey}`
    if (isKeyMissing || !address.trim() || (modelList?.cacheKey === cacheKey && !modelList.problem)) return
    try {
      const names = await invokeRequest('listModels', { provider, address, key: apiKey })
      setModelList({ cacheKey, names })
      if (names.length === 1) setModel((currentValue) => currentValue || names.join())
    } catch (error) {
      setModelList({ cacheKey, names: [], problem: toErrorMessage(error) })
    }
  }

  async function connectModel() {
    if (isConnecting) return
    setFailure(undefined)
    setConnecting(true)
    try {
      await invokeRequest('connectModel', { provider, address, key: apiKey, model })
      onConnected()
    } catch (error) {
      setFailure(toErrorMessage(error))
      setConnecting(false)
    }
  }

  const addressField = (
    <SuggestField
      label={t('setUp.address')}
      value={address}
      onChange={setAddress}
      suggestions={regionalAddresses.length > 0 ? [defaultAddress, ...regionalAddresses] : []}
      placeholder="http://localhost:8000/v1"
      autoFocus={kind === 'custom'}
    />
  )
  const keyField = (
    <TextField
      label={t(kind === 'hosted' ? 'setUp.key' : 'setUp.keyOptional')}
      type="password"
      value={apiKey}
      onChange={setApiKey}
      autoFocus={kind === 'hosted'}
      placeholder={hasStoredKey ? t('setUp.keyKept') : undefined}
      hint={t('setUp.keyHint')}
    />
  )
  const listHint = modelList?.problem ? t('setUp.noList', { cause: modelList.problem }) : t('setUp.modelHint')
  return (
    <Dialog
      title={t('setUp.connectTo', { name: getProviderName(provider, t) })}
      footer={
        <>
          <Button variant="quiet" icon={ArrowLeft} onPress={onBack} isDisabled={isConnecting}>
            {t('setUp.back')}
          </Button>
          <span className="grow" />
          <Button
            variant="primary"
            type="submit"
            form="connect"
            isPending={isConnecting}
            isDisabled={kind !== 'agent' && (isKeyMissing || !model.trim())}
          >
            {t(isConnecting ? 'setUp.checking' : 'setUp.connect')}
          </Button>
        </>
      }
    >
      <Form
        id="connect"
        className="stack"
        onSubmit={(event) => {
          event.preventDefault()
          void connectModel()
        }}
      >
        {currentModel?.key === 'lost' && <Banner tone="info">{t('model.keyLost')}</Banner>}
        {kind === 'agent' && <p>{t('setUp.agentAbout', { agent: name })}</p>}
        {kind === 'custom' && addressField}
        {(kind === 'hosted' || kind === 'custom') && keyField}
        {keyPageUrl && (
          <div>
            <Button variant="link" onPress={() => invokeRequest('openWebLink', { url: keyPageUrl })}>
              {t('setUp.getKey', { name })}
            </Button>
          </div>
        )}
        <SuggestField
          label={t(kind === 'agent' ? 'setUp.modelOptional' : 'setUp.model')}
          value={model}
          onChange={setModel}
          suggestions={modelList?.names ?? []}
          onFocus={kind === 'agent' ? undefined : () => void loadModels()}
          hint={kind === 'agent' ? t('setUp.agentModelHint', { agent: name }) : listHint}
          autoFocus={kind === 'agent'}
        />
        {regionalAddresses.length > 0 && <p className="small muted">{t('setUp.regions')}</p>}
        {(kind === 'hosted' || kind === 'local') && (
          <Details label={t('common.advanced')}>
            {addressField}
            {kind === 'local' && keyField}
          </Details>
        )}
        {failure ? <Banner tone="error">{t(failure)}</Banner> : <p className="small muted">{t('setUp.checkHint')}</p>}
      </Form>
    </Dialog>
  )
}
