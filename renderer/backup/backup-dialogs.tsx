import { useEffect, useState } from 'react'
import { formatSize } from '../../shared/changes/file-diff.ts'
import type { BackupSummary } from '../../shared/backup/backup.ts'
import { Button } from '../components/button.tsx'
import { RadioList } from '../components/radio-list.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { TextField } from '../components/fields.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { showSavedToast } from '../export/saved-toast.ts'
import { BackupOmissions } from './backup-omissions.tsx'
import { BackupProgress } from './backup-progress.tsx'
import './backup.css'

export { showRestoreDialog } from './backup-restore-dialogs.tsx'

function BackupContents({ summary: { omissions, bytes, ...counts } }: { summary: BackupSummary }) {
  const t = useT()
  return (
    <>
      <dl className="backup-counts card">
        {(['skills', 'versions', 'tests', 'sets'] as const).map((part) => (
          <div key={part}>
            <dt className="small muted">{t(`backup.part.${part}`)}</dt>
            <dd>{counts[part]}</dd>
          </div>
        ))}
      </dl>
      <p className="muted">{t('backup.notIncluded', { size: formatSize(bytes) })}</p>
      <BackupOmissions omissions={omissions} />
    </>
  )
}

function BackupDialog({ onClose }: { onClose(): void }) {
  const t = useT()
  const previewQuery = useIpcQuery('previewBackup', {}, { refreshOn: [] })
  const { id, withheld = [] } = previewQuery.data ?? {}
  useEffect(() => () => void (id && invokeRequest('closeBackup', { id })), [id])
  const [passwordMode, setPasswordMode] = useState('use')
  const [password, setPassword] = useState('')
  const [confirmation, setConfirmation] = useState('')
  const isEncrypted = withheld.length > 0 && passwordMode === 'use'
  const isMismatch = !password.startsWith(confirmation)
  const handleSave = async () =>
    id &&
    showSavedToast(await invokeRequest('saveBackup', { id, password: isEncrypted ? password : undefined })) &&
    onClose()
  const footer = (
    <>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button
        variant="primary"
        isDisabled={!id || (isEncrypted && (!password || password !== confirmation))}
        onPress={handleSave}
      >
        {t('sharing.saveAs')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('backup.title')} size="medium" footer={footer}>
      <p>{t('backup.about')}</p>
      <BackupProgress id="backup" label={t('backup.title')} />
      <QueryResultView query={previewQuery}>{(summary) => <BackupContents summary={summary} />}</QueryResultView>
      {withheld.length > 0 && (
        <>
          <p>{t('backup.password.about')}</p>
          <RadioList
            label={t('backup.password.choice')}
            options={(['use', 'skip'] as const).map((value) => ({ value, label: t(`backup.password.${value}`) }))}
            value={passwordMode}
            onChange={setPasswordMode}
          />
          {isEncrypted ? (
            <>
              <TextField
                type="password"
                label={t('backup.password.label')}
                hint={t('backup.password.hint')}
                value={password}
                onChange={setPassword}
              />
              <TextField
                type="password"
                label={t('backup.password.repeat')}
                error={isMismatch ? t('backup.password.mismatch') : undefined}
                value={confirmation}
                onChange={setConfirmation}
              />
            </>
          ) : (
            <BackupOmissions omissions={withheld} />
          )}
        </>
      )}
    </Dialog>
  )
}

export const showBackupDialog = () => showDialog((close) => <BackupDialog onClose={close} />)
