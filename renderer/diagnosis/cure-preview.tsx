import type { ChangePreview } from '../../shared/changes/change.ts'
import type { DiagnosisView } from '../../shared/ipc/diagnosis.ts'
import { ChangeDiff } from '../changes/change-diff.tsx'
import { Details } from '../components/layout.tsx'
import { RadioList } from '../components/radio-list.tsx'
import { useT } from '../translate.ts'

interface CurePreviewProps {
  diagnosis: DiagnosisView
  preview: ChangePreview
  onSelect(index: number): void
}

export function CurePreview({ diagnosis: { cure, previews }, preview, onSelect }: CurePreviewProps) {
  const t = useT()
  // A warning is never collapsed, because the next click applies the change.
  const needsReview = cure === 'fix' || preview.notKept.length > 0 || Boolean(preview.warnings?.length)
  const diff = <ChangeDiff key={preview.id} preview={preview} />
  return (
    <>
      {previews.length > 1 && (
        <RadioList
          label={t('finding.choose')}
          options={previews.map(({ title }, index) => ({ value: String(index), label: t(title) }))}
          value={String(previews.indexOf(preview))}
          onChange={(value) => onSelect(Number(value))}
        />
      )}
      {needsReview ? diff : <Details label={t('diagnosis.whatChanges')}>{diff}</Details>}
    </>
  )
}
