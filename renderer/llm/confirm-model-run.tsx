import { Globe, Laptop } from 'lucide-react'
import { useState } from 'react'
import type { PricedEstimate } from '../../shared/evaluation/prices.ts'
import type { ModelStatus } from '../../shared/ipc/trigger-tests.ts'
import type { Message, MessageId } from '../../shared/messages/message.ts'
import { isLoopback, formatModelLabel, PROVIDERS } from '../../shared/trigger-tests/providers.ts'
import { createCostMessage } from '../../shared/skill/tokens.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { Checkbox } from '../components/fields.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import './models.css'
import { enablePasteRelay } from './paste-relay.tsx'
import { selectModelRoute } from './set-up-dialog.tsx'

const LARGE_RUN_TOKENS = 1_000_000

type Model = NonNullable<ModelStatus['model']>

interface RunOptions<Cost> {
  readonly isCostShown?: boolean
  /** Offers the copy-and-paste route. The caller must mark the results that come from it. */
  readonly canPaste?: boolean
  /** States what this run sends beyond a trigger test. It is shown before every remote run. */
  readonly sentContent?: MessageId
  readonly describePrice?: (cost: Cost) => Message
  /** Called if the estimate has a `consentNotice`, and the user accepts it. */
  readonly onScriptsAllowed?: () => void
}

/**
 * Call before every use of the model. Opens setup if no model is configured, discloses what is sent to which host
 * before the first remote run, and shows the cost estimate. A caller that already displays the cost sets `isCostShown`.
 */
export async function confirmModelRun<Cost extends PricedEstimate>(
  estimateCost: () => Promise<Cost>,
  { isCostShown = false, canPaste = false, sentContent, describePrice, onScriptsAllowed }: RunOptions<Cost> = {},
): Promise<boolean> {
  const status = await invokeRequest('getModelStatus', {})
  const needsSetup = !status.model || status.model.key === 'lost'
  const route = needsSetup ? await selectModelRoute(canPaste) : 'model'
  if (route === 'paste') await enablePasteRelay()
  if (route !== 'model') return route === 'paste'
  const { model } = needsSetup ? await invokeRequest('getModelStatus', {}) : status
  if (!model) return false
  const cost = await estimateCost()
  if (model.isAllowed && (cost.calls === 0 || (isCostShown && !needsSetup && !cost.consentNotice))) return true
  const isConfirmed = await showDialog<boolean>((close) => (
    <RunConfirmationDialog
      model={model}
      cost={cost}
      price={describePrice?.(cost)}
      sentContent={sentContent}
      onConfirm={() => close(true)}
    />
  ))
  if (isConfirmed) await recordTransferConsent(model)
  if (isConfirmed && cost.consentNotice) onScriptsAllowed?.()
  return isConfirmed === true
}

/** Call only after the user has confirmed a `RunDisclosure` of `model`. */
export async function recordTransferConsent({ sentTo, isAllowed }: Model): Promise<void> {
  if (sentTo && !isAllowed) await invokeRequest('allowDataTransfer', { sentTo })
}

export function DataDestination({ model: { sentTo } }: { model: Model }) {
  const t = useT()
  return (
    <span className="row small muted">
      {sentTo ? <Globe aria-hidden /> : <Laptop aria-hidden />}
      {sentTo ? t('models.sentTo', { host: sentTo }) : t('models.staysHere')}
    </span>
  )
}

interface RunDisclosureProps {
  model: Model
  cost: PricedEstimate
  price?: Message
  sentContent?: MessageId
}

/** Shows the cost and destination of a run and, until the user has agreed, what is sent. */
export function RunDisclosure({ model, cost, price, sentContent }: RunDisclosureProps) {
  const t = useT()
  const { kind, name } = PROVIDERS[model.provider]
  const host = model.sentTo ?? ''
  return (
    <>
      {!model.isAllowed && (
        <>
          <p>{t('run.sends', { model: formatModelLabel(model), host })}</p>
          <ul className="sent-list">
            <li>{t('run.sends.listing')}</li>
            <li>{t('run.sends.requests')}</li>
            <li>{t('run.sends.instructions')}</li>
            <li>{t('run.sends.draft')}</li>
            {kind === 'agent' && <li>{t('run.sends.agent', { agent: name })}</li>}
          </ul>
          <p className="muted">{t(sentContent ?? 'run.sends.nothingElse')}</p>
          {model.address.startsWith('http:') && !isLoopback(model.address) && (
            <Banner tone="warning">{t('run.notEncrypted')}</Banner>
          )}
        </>
      )}
      <div className="card stack tight">
        <strong>{t(createCostMessage(cost))}</strong>
        {price && model.sentTo && <span>{t(price)}</span>}
        {sentContent && model.sentTo && model.isAllowed && <span className="small muted">{t(sentContent)}</span>}
        {kind === 'agent' && <span className="small muted">{t('run.subscription', { agent: name })}</span>}
        <DataDestination model={model} />
      </div>
      {model.sentTo && cost.tokens > LARGE_RUN_TOKENS && <Banner tone="warning">{t('run.large')}</Banner>}
    </>
  )
}

function RunConfirmationDialog({ onConfirm, ...props }: RunDisclosureProps & { onConfirm(): void }) {
  const t = useT()
  const { model, cost } = props
  const { consentNotice } = cost
  const [allowsScripts, setAllowsScripts] = useState(false)
  const host = model.sentTo ?? ''
  return (
    <Dialog
      title={model.isAllowed ? t('run.title', { model: formatModelLabel(model) }) : t('run.firstTitle', { host })}
      footer={
        <>
          <Button slot="close">{t('common.cancel')}</Button>
          <Button
            variant="primary"
            autoFocus={model.isAllowed && !consentNotice}
            isDisabled={consentNotice && !allowsScripts}
            onPress={onConfirm}
          >
            {t(model.isAllowed ? 'run.start' : 'run.agree')}
          </Button>
        </>
      }
    >
      <RunDisclosure {...props} />
      {consentNotice && (
        <div className="card stack tight">
          <p>{t(consentNotice)}</p>
          <Checkbox isSelected={allowsScripts} onChange={setAllowsScripts}>
            {t('sandbox.consent.allow')}
          </Checkbox>
        </div>
      )}
    </Dialog>
  )
}
