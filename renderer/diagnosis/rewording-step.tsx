import { useState, type ReactNode } from 'react'
import type { DiagnosisView } from '../../shared/ipc/diagnosis.ts'
import { toErrorMessage, type Message } from '../../shared/messages/message.ts'
import { MAX_INTENT_CHARACTERS } from '../../shared/overlaps/sentence-templates.ts'
import { formatModelLabel } from '../../shared/trigger-tests/providers.ts'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { TextField } from '../components/fields.tsx'
import { LoadingIndicator } from '../components/layout.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { recordTransferConsent, RunDisclosure } from '../llm/confirm-model-run.tsx'
import { useModelStatus } from '../llm/use-model.ts'
import { resolveOverlap } from '../overlaps/resolve-overlap.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { RewordingList } from './cause-card.tsx'

/** The footer's button is always visible, so the disclosure that it confirms must be too. */
const revealElement = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' })

interface RewordingStepProps {
  diagnosis: DiagnosisView
  rewording: NonNullable<DiagnosisView['rewording']>
  /** Undefined until the user or a model has written one. */
  intent?: string
  isProvisional: boolean
  secondaryActions: ReactNode
  children: ReactNode
  onIntentChange(intent: string): void
  onSave(shouldVerify: boolean): Promise<unknown>
  onClose(): void
}

/**
 * Offers the new descriptions below the cause, which is `children`. A configured model drafts them first, and verifies them
 * once saved. Each of the two buttons is disabled until the step shows what that run sends and costs.
 */
export function RewordingStep(props: RewordingStepProps) {
  const { diagnosis, rewording, intent, isProvisional, secondaryActions, children, onIntentChange, onSave, onClose } =
    props
  const { decision, rewordings, warnings } = rewording
  const t = useT()
  const status = useModelStatus()
  const [isModelDeclined, setModelDeclined] = useState(false)
  const [failure, setFailure] = useState<Message>()
  const model = isModelDeclined || status?.model?.key === 'lost' ? undefined : status?.model
  const needsDraft = model !== undefined && intent === undefined && !failure
  const hasPreview = diagnosis.previews.length > 0
  const costQuery = useIpcQuery(
    needsDraft ? 'estimateRewordingCost' : 'estimateDraftVerificationCost',
    needsDraft ? { decision } : { decision, rewordings: [...rewordings] },
    { refreshOn: ['modelChanged'], keepsPreviousData: true },
  )
  const isDisabled = isProvisional || !status || (model && (!costQuery.data || costQuery.isPreviousData))

  async function draftIntent() {
    try {
      if (model) await recordTransferConsent(model)
      onIntentChange(await invokeRequest('generateIntent', { decision }))
    } catch (error) {
      setFailure(toErrorMessage(error))
    }
  }
  async function openEditor() {
    onClose()
    await resolveOverlap([diagnosis.skillId, ...decision.losers], decision)
  }

  const footer = (
    <>
      {secondaryActions}
      {needsDraft ? (
        <Button key="draft" variant="primary" isDisabled={isDisabled} onPress={draftIntent}>
          {t(model.isAllowed ? 'diagnosis.draft' : 'diagnosis.agreeAndDraft')}
        </Button>
      ) : (
        <Button
          key="save"
          variant="primary"
          isDisabled={isDisabled || !hasPreview}
          onPress={() => onSave(Boolean(model))}
        >
          {t(model ? 'diagnosis.saveAndCheck' : 'diagnosis.cure.reword')}
        </Button>
      )}
    </>
  )
  const error = failure ?? (model && costQuery.error)
  return (
    <Dialog size="medium" title={t('diagnosis.entrance')} footer={footer}>
      {children}
      {error && <Banner tone="error">{t(error)}</Banner>}
      {!status && <LoadingIndicator />}
      {status && !needsDraft && (
        <>
          <TextField
            label={t('diagnosis.intent')}
            hint={t('diagnosis.intentHint')}
            autoFocus={!hasPreview}
            maxLength={MAX_INTENT_CHARACTERS}
            value={intent ?? rewording.intent ?? ''}
            onChange={onIntentChange}
          />
          {hasPreview && <RewordingList rewordings={rewordings} />}
          <p className="small muted">
            {warnings.filter(({ id }) => id !== 'resolve.noIntent').map((warning) => `${t(warning)} `)}
            {t('diagnosis.rewordNote')}{' '}
            <Button variant="link" onPress={openEditor}>
              {t('diagnosis.editWording')}
            </Button>
          </p>
        </>
      )}
      {model && (
        <p className="small">
          {t(needsDraft ? 'diagnosis.draftSends' : 'diagnosis.checkSends', { model: formatModelLabel(model) })}{' '}
          <Button variant="link" onPress={() => setModelDeclined(true)}>
            {t('diagnosis.withoutModel')}
          </Button>
        </p>
      )}
      {model && costQuery.data && (
        <div className="stack" ref={needsDraft ? revealElement : undefined}>
          <RunDisclosure model={model} cost={costQuery.data} />
        </div>
      )}
    </Dialog>
  )
}
