import { FolderOpen } from 'lucide-react'
import { formatSize } from '../../shared/changes/file-diff.ts'
import {
  DAILY_RETENTION_DAYS,
  RETAINED_LATEST_COUNT,
  FULL_RETENTION_DAYS,
  MAX_RETAINED_FILE_BYTES,
} from '../../shared/changes/retention.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { Button } from '../components/button.tsx'
import { Details, Section } from '../components/layout.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

export function StorageSection() {
  const t = useT()
  const { data: size, error } = useIpcQuery('getHistorySize', {}, { refreshOn: ['historyChanged'] })
  return (
    <Section title={t('storage.title')} subtitle={t('storage.subtitle')}>
      <div className="card stack">
        <div className="row">
          <p className="grow">
            {size
              ? t('storage.size', {
                  size: formatSize(size.bytes),
                  versions: createMessage('history.count', { count: size.versions }),
                  skills: createMessage('skills.count', { count: size.skills }),
                })
              : t(error ?? 'common.loading')}
          </p>
          <Button icon={FolderOpen} onPress={() => invokeRequest('revealHistory', {})}>
            {t('storage.reveal')}
          </Button>
        </div>
        <Details label={t('storage.whatIsKept')}>
          <p>
            {t('storage.rule', {
              latest: RETAINED_LATEST_COUNT,
              wholeDays: FULL_RETENTION_DAYS,
              dailyDays: DAILY_RETENTION_DAYS,
            })}
          </p>
          <p>{t('storage.limits', { size: formatSize(MAX_RETAINED_FILE_BYTES) })}</p>
        </Details>
      </div>
    </Section>
  )
}
