import { History, Tag } from 'lucide-react'
import { useState } from 'react'
import type { FileDiff } from '../../shared/changes/file-diff.ts'
import type { Hunk } from '../../shared/changes/hunks.ts'
import type { Version } from '../../shared/changes/version.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { FileDiffs } from '../changes/file-diffs.tsx'
import { applyChange } from '../changes/apply-change.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { Button, IconButton } from '../components/button.tsx'
import { Select } from '../components/fields.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { showNameVersionDialog } from './name-version-dialog.tsx'
import type { VersionProps } from './version-props.ts'

const EMPTY_VERSION_OPTION = 'nothing'
const CURRENT_VERSION_OPTION = 'now'
const RESTORE_OPTIONS = {
  confirmLabel: createMessage('history.restoreConfirm'),
  successMessage: createMessage('history.restoredToast'),
}

function VersionDiff({ skill, history, from, to }: Omit<VersionProps, 'version'> & { from?: string; to: string }) {
  const t = useT()
  const query = useIpcQuery('compareVersions', { key: history.key, from, to }, { refreshOn: [] })
  // Files and hunks can be restored only if `to` is the version on disk.
  const versionId = to === history.currentId ? from : undefined
  async function restoreFileOrHunk(sourceVersionId: string, { file, movedFrom }: FileDiff, hunk?: Hunk) {
    const source = { skillId: skill.id, versionId: sourceVersionId }
    if (hunk)
      return applyChange(
        await invokeRequest('previewRestoreHunk', { ...source, currentId: to, file, hunk }),
        RESTORE_OPTIONS,
      )
    return reviewChange(
      await invokeRequest('previewRestore', { ...source, files: movedFrom ? [file, movedFrom] : [file] }),
      RESTORE_OPTIONS,
    )
  }
  return (
    <QueryResultView query={query}>
      {(files) => (
        <>
          {from && files.length > 0 && (
            <p className="small muted">{t(versionId ? 'history.direction' : 'history.directionOnly', { from, to })}</p>
          )}
          {files.length === 0 && <p className="muted">{t('history.sameFiles')}</p>}
          <FileDiffs
            files={files}
            onRestore={versionId ? (diff, hunk) => restoreFileOrHunk(versionId, diff, hunk) : undefined}
          />
        </>
      )}
    </QueryResultView>
  )
}

export function VersionDetail({ skill, history, version }: VersionProps) {
  const t = useT()
  const { versions, currentId } = history
  const previousVersion = versions.find(({ id, reason }) => Number(id) < Number(version.id) && reason !== 'unsaved')
  const [selectedOption, setSelectedOption] = useState(previousVersion?.id ?? CURRENT_VERSION_OPTION)
  // `CURRENT_VERSION_OPTION` tracks the version on disk, so the user can restore several hunks in sequence.
  const comparedVersionId =
    selectedOption !== CURRENT_VERSION_OPTION
      ? selectedOption
      : version.id === currentId
        ? EMPTY_VERSION_OPTION
        : (currentId ?? EMPTY_VERSION_OPTION)
  const toSelectOption = ({ id, label, title }: Version) => ({
    value: id,
    label:
      id === currentId
        ? t('history.against.current')
        : id === previousVersion?.id
          ? t('history.against.previous')
          : t('history.against.version', { id, title: label?.name ?? title }),
  })
  const options = [
    ...versions.filter(({ id }) => id !== version.id).map(toSelectOption),
    { value: EMPTY_VERSION_OPTION, label: t('history.against.nothing') },
  ]
  const isComparedVersionNewer =
    comparedVersionId === currentId ? true : version.id !== currentId && Number(comparedVersionId) > Number(version.id)
  const [from, to] = isComparedVersionNewer
    ? [version.id, comparedVersionId]
    : [comparedVersionId === EMPTY_VERSION_OPTION ? undefined : comparedVersionId, version.id]
  const restoreVersion = async () =>
    void reviewChange(
      await invokeRequest('previewRestore', { skillId: skill.id, versionId: version.id }),
      RESTORE_OPTIONS,
    )

  return (
    <div className="version-detail stack">
      {version.label?.note && <p className="version-note">{version.label.note}</p>}
      <div className="row wrap">
        <div className="grow version-against">
          <Select
            label={t('history.against')}
            hideLabel
            options={options}
            value={comparedVersionId}
            onChange={(id) => setSelectedOption(id === currentId ? CURRENT_VERSION_OPTION : id)}
          />
        </div>
        <IconButton
          icon={Tag}
          label={t(version.label ? 'history.editName' : 'history.name')}
          onPress={() => void showNameVersionDialog(skill, history, version)}
        />
        {version.id !== currentId && (
          <Button icon={History} onPress={restoreVersion}>
            {t('history.restore')}
          </Button>
        )}
      </div>
      {version.notKept.length > 0 && <Banner tone="info">{t('history.notKept', { files: version.notKept })}</Banner>}
      <VersionDiff key={`${from} ${to}`} skill={skill} history={history} from={from} to={to} />
    </div>
  )
}
