import { useState } from 'react'
import type { ChangePreview } from '../../shared/changes/change.ts'
import { applyChange } from '../changes/apply-change.ts'
import { ChangeDiff } from '../changes/change-diff.tsx'
import { reviewChange } from '../changes/review-change.tsx'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { RadioList } from '../components/radio-list.tsx'
import { useT } from '../translate.ts'

function ChooseFixDialog({
  previews,
  onClose,
}: {
  previews: readonly ChangePreview[]
  onClose(selectedPreview?: ChangePreview): void
}) {
  const t = useT()
  const [selectedId, setSelectedId] = useState(previews[0]?.id ?? '')
  const selectedPreview = previews.find(({ id }) => id === selectedId)
  const footer = (
    <>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button
        variant="primary"
        isDisabled={Boolean(selectedPreview?.blockingError)}
        onPress={() => onClose(selectedPreview)}
      >
        {t('finding.applyChosen')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('finding.choose')} size="wide" footer={footer}>
      <RadioList
        label={t('finding.choose')}
        options={previews.map(({ id, title }) => ({ value: id, label: t(title) }))}
        value={selectedId}
        onChange={setSelectedId}
      />
      {selectedPreview && <ChangeDiff key={selectedPreview.id} preview={selectedPreview} />}
    </Dialog>
  )
}

export async function chooseAndApplyFix(previews: readonly ChangePreview[]): Promise<void> {
  const [firstPreview, ...otherPreviews] = previews
  if (firstPreview && otherPreviews.length === 0) {
    await reviewChange(firstPreview)
    return
  }
  const selectedPreview = await showDialog<ChangePreview>((close) => (
    <ChooseFixDialog previews={previews} onClose={close} />
  ))
  if (selectedPreview) await applyChange(selectedPreview)
}
