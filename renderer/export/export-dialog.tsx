import { useState } from 'react'
import {
  EXPORT_FORMATS,
  EXPORT_RECIPIENTS,
  type ExportFormat,
  type ExportRecipient,
} from '../../shared/export/export.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { RadioList } from '../components/radio-list.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { Checkbox } from '../components/fields.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { showSavedToast } from './saved-toast.ts'
import { ExportList } from './export-list.tsx'
import { usePreviewCleanup } from './use-preview-cleanup.ts'

interface ExportOptions {
  readonly recipient: ExportRecipient
  readonly allowsAutomatic: boolean
}

function ExportDialog({ skillIds, name, onClose }: { skillIds: SkillId[]; name?: string; onClose(): void }) {
  const t = useT()
  const [options, setOptions] = useState<ExportOptions>({ recipient: 'colleague', allowsAutomatic: false })
  const [format, setFormat] = useState<ExportFormat>('zip')
  const previewQuery = useIpcQuery(
    'previewExport',
    { skillIds, ...options },
    { refreshOn: [], keepsPreviousData: true },
  )
  const skillCount = skillIds.length
  const skills = previewQuery.data?.skills ?? []
  const isCombined = options.recipient === 'colleague' && skillCount > 1
  const manualOnlyCount = skills.filter(({ isManualOnly }) => isManualOnly).length
  // The previous preview stays on screen while the next one loads, and must not be saved under the new options.
  const previewId =
    !previewQuery.isPreviousData && skills.some(({ blockingError }) => !blockingError)
      ? previewQuery.data?.id
      : undefined
  usePreviewCleanup(previewQuery.data?.id)
  const saveExport = async () =>
    previewId &&
    showSavedToast(
      await invokeRequest('saveExport', { id: previewId, format: isCombined ? 'together' : format, name }),
    ) &&
    onClose()
  const footer = (
    <>
      <span className="grow small muted">{t('export.untouched')}</span>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button variant="primary" isDisabled={!previewId} onPress={saveExport}>
        {t('sharing.saveAs')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('export.title', { count: skillIds.length })} size="medium" footer={footer}>
      <div className="stack tight">
        <strong>{t('export.recipient')}</strong>
        <RadioList
          label={t('export.recipient')}
          options={EXPORT_RECIPIENTS.map((value) => ({
            value,
            label: t(`export.recipient.${value}`, { count: skillCount }),
          }))}
          value={options.recipient}
          onChange={(recipient) => setOptions({ recipient, allowsAutomatic: false })}
        />
      </div>
      {!isCombined && (
        <div className="stack tight">
          <strong>{t('export.format')}</strong>
          <RadioList
            label={t('export.format')}
            options={EXPORT_FORMATS.toReversed().map((value) => ({
              value,
              label: t(`export.format.${value}`, { count: skillCount }),
            }))}
            value={format}
            onChange={(selectedFormat) => setFormat(selectedFormat)}
          />
        </div>
      )}
      {manualOnlyCount > 0 && (
        <Checkbox
          isSelected={options.allowsAutomatic}
          onChange={(allowsAutomatic) => setOptions({ ...options, allowsAutomatic })}
        >
          {t('export.allowAutomatic', { count: manualOnlyCount })}
        </Checkbox>
      )}
      <QueryResultView query={previewQuery}>{() => <ExportList skills={skills} />}</QueryResultView>
    </Dialog>
  )
}

export const showExportDialog = (skillIds: SkillId[], name?: string) =>
  showDialog((close) => <ExportDialog skillIds={skillIds} name={name} onClose={close} />)
