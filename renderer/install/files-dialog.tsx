import type { SourceView } from '../../shared/ipc/install.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { DiffLayoutSwitch } from '../changes/diff-layout.tsx'
import { FileDiffs } from '../changes/file-diffs.tsx'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

function PackageFilesDialog({
  source,
  index,
  baseSkillId,
}: {
  source: SourceView
  index: number
  baseSkillId?: SkillId
}) {
  const t = useT()
  const filesQuery = useIpcQuery('getPackageFiles', { sourceId: source.id, index, against: baseSkillId })
  const name = source.skills[index]?.name ?? ''
  const footer = (
    <>
      {baseSkillId && <DiffLayoutSwitch />}
      <span className="grow" />
      <Button slot="close">{t('common.close')}</Button>
    </>
  )
  return (
    <Dialog title={t(baseSkillId ? 'add.compareTitle' : 'add.filesTitle', { name })} size="wide" footer={footer}>
      {baseSkillId && <p className="muted">{t('add.compareHint')}</p>}
      <QueryResultView query={filesQuery}>{(files) => <FileDiffs files={files} />}</QueryResultView>
    </Dialog>
  )
}

export function showPackageFilesDialog(source: SourceView, index: number, baseSkillId?: SkillId): Promise<unknown> {
  return showDialog(() => <PackageFilesDialog source={source} index={index} baseSkillId={baseSkillId} />)
}
