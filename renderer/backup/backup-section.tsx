import { Archive, ArchiveRestore, FileText } from 'lucide-react'
import { Button } from '../components/button.tsx'
import { Section } from '../components/layout.tsx'
import { useT } from '../translate.ts'
import { openBackupDialog, restoreBackup } from './actions.ts'
import { saveReport } from '../export/actions.ts'

export function BackupSection() {
  const t = useT()
  return (
    <Section title={t('backup.section')}>
      <div className="rows">
        <div className="stack">
          <p>{t('backup.about')}</p>
          <div className="row wrap">
            <Button icon={Archive} onPress={openBackupDialog}>
              {t('backup.open')}
            </Button>
            <Button icon={ArchiveRestore} onPress={restoreBackup}>
              {t('backup.restore.open')}
            </Button>
          </div>
        </div>
        <div className="row">
          <p className="grow">{t('report.about')}</p>
          <Button icon={FileText} onPress={saveReport}>
            {t('report.save')}
          </Button>
        </div>
      </div>
    </Section>
  )
}
