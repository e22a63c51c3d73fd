import { useState } from 'react'
import type { ColumnAnswer, ColumnQuestion } from '../../shared/trigger-tests/column-question.ts'
import { Button } from '../components/button.tsx'
import { RadioList } from '../components/radio-list.tsx'
import { Dialog } from '../components/dialog.tsx'
import { SegmentedControl } from '../components/fields.tsx'
import { useT } from '../translate.ts'

interface ColumnDialogProps {
  question: ColumnQuestion
  onAnswer(answer: ColumnAnswer): void
}

/** No value has a preselected case kind, so that accepting the defaults cannot invert a row's expectation. */
export function ColumnDialog({
  question: { column, values, hasMoreValues, isSheetName },
  onAnswer,
}: ColumnDialogProps) {
  const t = useT()
  const kinds = hasMoreValues ? (['skill', 'ignore'] as const) : (['values', 'skill', 'ignore'] as const)
  const [kind, setKind] = useState<ColumnAnswer['kind']>(kinds[0])
  const [caseKinds, setCaseKinds] = useState<readonly string[]>([])
  const listValues = (caseKind: string) =>
    values.filter((_, index) => caseKinds[index] === caseKind).map(({ value }) => value)
  const [triggerValues, avoidValues] = [listValues('trigger'), listValues('avoid')]
  const isComplete = kind !== 'values' || triggerValues.length + avoidValues.length === values.length
  const handleSubmit = () =>
    onAnswer(kind === 'values' ? { column, kind, use: triggerValues, avoid: avoidValues } : { column, kind })
  return (
    <Dialog
      title={isSheetName ? t('queries.question.sheetTitle') : t('queries.question.title', { column })}
      size="medium"
      footer={
        <>
          <Button slot="close">{t('common.cancel')}</Button>
          <Button variant="primary" isDisabled={!isComplete} onPress={handleSubmit}>
            {t('queries.question.import')}
          </Button>
        </>
      }
    >
      {!isSheetName && (
        <RadioList<ColumnAnswer['kind']>
          label={t('queries.question.title', { column })}
          options={kinds.map((value) => ({ value, label: t(`queries.question.${value}`) }))}
          value={kind}
          onChange={setKind}
        />
      )}
      <ul className="rows case-list">
        {values.map(({ value, exampleQuery }, index) => (
          <li key={value} className="case-row">
            <div className="grow">
              <p className="test-query">{value || t('queries.question.empty')}</p>
              <p className="small muted">{t('queries.question.example', { query: exampleQuery })}</p>
            </div>
            {kind === 'values' && (
              <SegmentedControl<string>
                label={value || t('queries.question.empty')}
                options={(['trigger', 'avoid'] as const).map((option) => ({
                  value: option,
                  label: t(`tests.kind.${option}`),
                }))}
                value={caseKinds[index] ?? ''}
                onChange={(caseKind) =>
                  setCaseKinds(values.map((_, i) => (i === index ? caseKind : (caseKinds[i] ?? ''))))
                }
              />
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  )
}
