import { ChevronRight, FileDiff as FileChanged, FileMinus, FilePlus, History } from 'lucide-react'
import { useState } from 'react'
import { Button as AriaButton } from 'react-aria-components'
import type { FileDiff } from '../../shared/changes/file-diff.ts'
import type { Hunk } from '../../shared/changes/hunks.ts'
import { escapeBidiControls } from '../../shared/escape-invisible.ts'
import { Button } from '../components/button.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { Status } from '../components/status.tsx'
import { useT } from '../translate.ts'
import type { DiffLayout } from './diff-layout.tsx'
import { DiffView } from './diff-view.tsx'

/** Files at this index or later start collapsed. */
const MAX_INITIALLY_OPEN_FILES = 6

const STATUS_PROPS = {
  added: { tone: 'success', icon: FilePlus },
  removed: { tone: 'error', icon: FileMinus },
  changed: { tone: 'info', icon: FileChanged },
} as const

interface FileDiffsProps {
  files: readonly FileDiff[]
  layout?: DiffLayout
  /** If set, adds buttons that restore a file, or one hunk of it, to its `before` content. */
  onRestore?(diff: FileDiff, hunk?: Hunk): unknown
}

function FileDiffCard({
  diff,
  isInitiallyOpen,
  layout,
  onRestore,
}: Omit<FileDiffsProps, 'files'> & { diff: FileDiff; isInitiallyOpen: boolean }) {
  const t = useT()
  const [isOpen, setOpen] = useState(isInitiallyOpen)
  return (
    <div className="diff-file" role="group" aria-label={diff.file}>
      <div className="diff-file-header row">
        <AriaButton className="diff-file-toggle row grow" aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
          <ChevronRight aria-hidden />
          <span className="truncate">
            {diff.owner && <span className="muted">{escapeBidiControls(diff.owner)} / </span>}
            <strong>{escapeBidiControls(diff.file)}</strong>
          </span>
          <Status {...STATUS_PROPS[diff.status]}>{t(`diff.status.${diff.movedFrom ? 'moved' : diff.status}`)}</Status>
        </AriaButton>
        {onRestore && (
          <Button variant="quiet" icon={History} onPress={() => onRestore(diff)}>
            {t(diff.status === 'added' ? 'diff.removeFile' : 'diff.restoreFile')}
          </Button>
        )}
      </div>
      {isOpen && (
        <DiffView
          diff={diff}
          layout={layout}
          onRestoreHunk={onRestore && diff.status === 'changed' ? (hunk) => onRestore(diff, hunk) : undefined}
        />
      )}
    </div>
  )
}

export function FileDiffs({ files, ...rest }: FileDiffsProps) {
  const [visibleFiles, showMoreButton] = usePagination(files)
  return (
    <>
      {visibleFiles.map((diff, index) => (
        <FileDiffCard
          key={`${index} ${diff.file}`}
          diff={diff}
          isInitiallyOpen={index < MAX_INITIALLY_OPEN_FILES && (diff.status === 'changed' || files.length <= 2)}
          {...rest}
        />
      ))}
      {showMoreButton}
    </>
  )
}
