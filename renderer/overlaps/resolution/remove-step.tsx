import { ArrowLeft } from 'lucide-react'
import { applyChange } from '../../changes/apply-change.ts'
import { ChangeDiff } from '../../changes/change-diff.tsx'
import { Button } from '../../components/button.tsx'
import { Dialog } from '../../components/dialog.tsx'
import { Details } from '../../components/layout.tsx'
import { Banner } from '../../components/status.tsx'
import { useT } from '../../translate.ts'
import { ResolutionNote } from './prediction-card.tsx'
import type { ResolutionStep, StepProps } from './steps.ts'

/** Shows the per-agent effects of disabling a skill or keeping only one copy. */
export function RemoveStep({
  action,
  side,
  removal: { preview, effects },
  onStepChange,
  onAnswer,
}: StepProps & Extract<ResolutionStep, { kind: 'remove' }>) {
  const t = useT()
  async function applyRemoval() {
    if (preview && (await applyChange(preview)).kind === 'applied') onAnswer()
  }
  const footer = (
    <>
      <Button variant="quiet" icon={ArrowLeft} onPress={() => onStepChange({ kind: 'choose' })}>
        {t('settle.back')}
      </Button>
      <span className="grow" />
      <Button
        variant="primary"
        autoFocus
        isDisabled={!preview || Boolean(preview.blockingError)}
        onPress={applyRemoval}
      >
        {t(`settle.${action}.confirm`)}
      </Button>
    </>
  )
  return (
    <Dialog size="medium" title={t(`settle.${action}.title`, { name: side.name })} footer={footer}>
      {preview?.blockingError && <Banner tone="error">{t(preview.blockingError)}</Banner>}
      {effects.map(({ isWarning, text }, i) => (
        <ResolutionNote key={i} tone={isWarning ? 'warning' : 'info'}>
          {t(text)}
        </ResolutionNote>
      ))}
      {preview && !preview.blockingError && (
        <Details>
          <ChangeDiff preview={preview} />
        </Details>
      )}
    </Dialog>
  )
}
