import { Info, Undo2, UnfoldVertical } from 'lucide-react'
import { Fragment, useMemo, useState } from 'react'
import { Button as AriaButton } from 'react-aria-components'
import { computeDiffBlocks, type DiffBlock } from '../../shared/changes/diff-blocks.ts'
import type { FileDiff } from '../../shared/changes/file-diff.ts'
import { computeHunks, splitLines, type Hunk } from '../../shared/changes/hunks.ts'
import { createMessage, type Message } from '../../shared/messages/message.ts'
import { Button } from '../components/button.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { useT } from '../translate.ts'
import { useDiffLayout, type DiffLayout } from './diff-layout.tsx'
import { DiffLines } from './diff-lines.tsx'
import './diff.css'

/**
 * The number of lines rendered initially, so a fully rewritten file opens as fast as a small edit. Each "Show more"
 * multiplies the limit by `LIMIT_GROWTH_FACTOR`.
 */
const INITIAL_LINE_LIMIT = 75
const LIMIT_GROWTH_FACTOR = 4

const getBlockLineCount = ({ kind, beforeFrom, beforeTo, afterFrom, afterTo }: DiffBlock) =>
  kind === 'folded' ? 1 : Math.max(beforeTo - beforeFrom, afterTo - afterFrom)

export function DiffNotes({ notes }: { notes: readonly Message[] }) {
  const t = useT()
  const [visibleNotes, showMoreButton] = usePagination(notes)
  if (notes.length === 0) return null
  return (
    <ul className="diff-notes">
      {visibleNotes.map((note, index) => (
        <li key={index}>
          <Info aria-hidden className="muted" />
          <span className="grow">{t(note)}</span>
        </li>
      ))}
      {showMoreButton && <li>{showMoreButton}</li>}
    </ul>
  )
}

interface DiffViewProps {
  /** From a preview, or from `createFileDiff`. */
  diff: FileDiff
  /** Defaults to the layout selected in `DiffLayoutSwitch`. */
  layout?: DiffLayout
  onRestoreHunk?(hunk: Hunk): unknown
}

export function DiffView({ diff, layout, onRestoreHunk }: DiffViewProps) {
  const t = useT()
  const preferredLayout = useDiffLayout()
  const isSplit = (layout ?? preferredLayout) === 'split' && diff.status === 'changed'
  const [expandedBlockStarts, setExpandedBlockStarts] = useState<ReadonlySet<number>>(new Set())
  const [lineLimit, setLineLimit] = useState(INITIAL_LINE_LIMIT)
  const before = useMemo(() => splitLines(diff.before), [diff.before])
  const after = useMemo(() => splitLines(diff.after), [diff.after])
  const hunks = useMemo(() => computeHunks(before, after), [before, after])
  const blocks = useMemo(
    () => (hunks.length > 0 ? computeDiffBlocks(hunks, before.length, expandedBlockStarts) : []),
    [hunks, before, expandedBlockStarts],
  )

  const visibleBlocks: DiffBlock[] = []
  for (let lineCount = 0; lineCount < lineLimit && visibleBlocks.length < blocks.length;) {
    visibleBlocks.push(blocks[visibleBlocks.length] as DiffBlock)
    lineCount += getBlockLineCount(visibleBlocks.at(-1) as DiffBlock)
  }
  const notes = [...(diff.movedFrom ? [createMessage('diff.movedFrom', { file: diff.movedFrom })] : []), ...diff.notes]
  const emptyDiffNote = createMessage(diff.status === 'changed' ? 'diff.sameText' : 'diff.emptyFile')

  return (
    <div className="diff">
      <DiffNotes notes={notes.length + blocks.length > 0 ? notes : [emptyDiffNote]} />
      {visibleBlocks.map((block) => {
        const { kind, hunk, beforeFrom, beforeTo, afterFrom } = block
        return (
          <Fragment key={`${kind} ${beforeFrom} ${afterFrom}`}>
            {hunk && onRestoreHunk && (
              <div className="diff-hunk-actions">
                <Button variant="link" icon={Undo2} onPress={() => onRestoreHunk(hunk)}>
                  {t('diff.restoreHunk')}
                </Button>
              </div>
            )}
            {kind === 'folded' ? (
              <AriaButton
                className="diff-fold"
                onPress={() => setExpandedBlockStarts(new Set([...expandedBlockStarts, beforeFrom]))}
              >
                <UnfoldVertical aria-hidden />
                {t('diff.unchanged', { count: beforeTo - beforeFrom })}
              </AriaButton>
            ) : (
              <DiffLines block={block} before={before} after={after} isSplit={isSplit} />
            )}
          </Fragment>
        )
      })}
      {visibleBlocks.length < blocks.length && (
        <AriaButton className="diff-fold" onPress={() => setLineLimit(lineLimit * LIMIT_GROWTH_FACTOR)}>
          <UnfoldVertical aria-hidden />
          {t('diff.more')}
        </AriaButton>
      )}
    </div>
  )
}
