import type { ChangePreview } from '../../shared/changes/change.ts'
import { Banner } from '../components/status.tsx'
import { useT } from '../translate.ts'
import { ChangeSummary } from './change-summary.tsx'
import type { DiffLayout } from './diff-layout.tsx'
import { DiffNotes } from './diff-view.tsx'
import { FileDiffs } from './file-diffs.tsx'

/** Renders the warnings, notes and file diffs of `preview`, for embedding in a dialog or screen. */
export function ChangeDiff({
  preview,
  layout,
  isBulk,
}: {
  preview: ChangePreview
  layout?: DiffLayout
  isBulk?: boolean
}) {
  const t = useT()
  const { files, notes, notKept, blockingError, warnings = [] } = preview
  if (blockingError) return <Banner tone="error">{t(blockingError)}</Banner>
  const isEmpty = files.length + notes.length === 0
  const details = (
    <>
      <DiffNotes notes={notes} />
      <FileDiffs files={files} layout={layout} />
    </>
  )
  return (
    <div className="stack">
      {warnings.length > 0 && (
        <Banner tone="warning">
          <div className="stack tight">
            {warnings.map((warning, index) => (
              <p key={index}>{t(warning)}</p>
            ))}
          </div>
        </Banner>
      )}
      {notKept.length > 0 && <Banner tone="warning">{t('change.notKept', { files: notKept })}</Banner>}
      {isEmpty && <p className="muted">{t('change.nothing')}</p>}
      {isBulk && !isEmpty ? (
        <ChangeSummary notes={notes} files={files}>
          {details}
        </ChangeSummary>
      ) : (
        details
      )}
    </div>
  )
}
