import { memo, useState } from 'react'
import { Button } from 'react-aria-components'
import type { DiffBlock } from '../../shared/changes/diff-blocks.ts'
import { splitSegmentsByLine, diffWords, type DiffSegment } from '../../shared/changes/word-diff.ts'
import { useT } from '../translate.ts'

/** Twice the maximum description length. */
const MAX_SEGMENT_CHARACTERS = 2_048
const INVISIBLE_CHARACTER_PATTERN =
  /([\0-\x08\x0B-\x1F\x7F-\x9F\u00AD\u200B\u200E\u200F\u202A-\u202E\u2060-\u2069\uFEFF\u{E0000}-\u{E007F}])/u

type LineKind = 'same' | 'removed' | 'added'

const LINE_PREFIXES: Record<LineKind, string> = { same: '', removed: '−', added: '+' }

/** Renders invisible characters as code points. Otherwise two different lines could look identical. */
function EscapedText({ text }: { text: string }) {
  return text.split(INVISIBLE_CHARACTER_PATTERN).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="diff-hidden">
        U+{part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}
      </span>
    ),
  )
}

/**
 * Collapses the middle of a text longer than `MAX_SEGMENT_CHARACTERS` until the user expands it, because rendering a
 * large single-line file blocks the renderer.
 */
function TextSegment({ text }: { text: string }) {
  const t = useT()
  const [isExpanded, setExpanded] = useState(false)
  if (isExpanded || text.length <= MAX_SEGMENT_CHARACTERS) return <EscapedText text={text} />
  const edgeLength = MAX_SEGMENT_CHARACTERS / 4
  return (
    <>
      <EscapedText text={text.slice(0, edgeLength)} />
      <Button className="diff-rest" onPress={() => setExpanded(true)}>
        {t('diff.moreCharacters', { count: text.length - 2 * edgeLength })}
      </Button>
      <EscapedText text={text.slice(-edgeLength)} />
    </>
  )
}

function DiffLine({
  lineKind,
  lineNumber,
  pieces,
}: {
  lineKind: LineKind
  lineNumber: number
  pieces?: readonly DiffSegment[]
}) {
  if (!pieces) return <div className="diff-line diff-absent" />
  const TextTag = lineKind === 'same' ? 'span' : lineKind === 'added' ? 'ins' : 'del'

  return (
    <div className={`diff-line diff-${lineKind}`}>
      <span className="diff-number" aria-hidden>
        {lineNumber}
      </span>
      <span className="diff-sign">{LINE_PREFIXES[lineKind]}</span>
      <TextTag className="diff-text">
        {pieces.map(({ text, isChanged }, index) =>
          isChanged ? (
            <mark key={index}>
              <TextSegment text={text} />
            </mark>
          ) : (
            <TextSegment key={index} text={text} />
          ),
        )}
      </TextTag>
    </div>
  )
}

function computeLineSegments(
  kind: DiffBlock['kind'],
  before: readonly string[],
  after: readonly string[],
): [DiffSegment[][], DiffSegment[][]] {
  const toUnchangedSegments = (lines: readonly string[]) => lines.map((text) => [{ text, isChanged: false }])
  if (kind !== 'changed' || before.length === 0 || after.length === 0)
    return [toUnchangedSegments(before), toUnchangedSegments(after)]
  const wordDiff = diffWords(before.join('\n'), after.join('\n'))
  return [splitSegmentsByLine(wordDiff.before), splitSegmentsByLine(wordDiff.after)]
}

interface DiffLinesProps {
  block: DiffBlock
  before: readonly string[]
  after: readonly string[]
  isSplit: boolean
}

export const DiffLines = memo(function DiffLines({ block, before, after, isSplit }: DiffLinesProps) {
  const { kind, beforeFrom, beforeTo, afterFrom, afterTo } = block
  const [left, right] = computeLineSegments(kind, before.slice(beforeFrom, beforeTo), after.slice(afterFrom, afterTo))
  const isUnchanged = kind === 'same'
  const renderLeftLine = (i: number) => (
    <DiffLine
      key={`-${i}`}
      lineKind={isUnchanged ? 'same' : 'removed'}
      lineNumber={beforeFrom + i + 1}
      pieces={left[i]}
    />
  )
  const renderRightLine = (i: number) => (
    <DiffLine
      key={`+${i}`}
      lineKind={isUnchanged ? 'same' : 'added'}
      lineNumber={afterFrom + i + 1}
      pieces={right[i]}
    />
  )
  if (!isSplit)
    return [...(isUnchanged ? [] : left.map((_, i) => renderLeftLine(i))), ...right.map((_, i) => renderRightLine(i))]
  const rows = left.length > right.length ? left : right
  return <div className="diff-split">{rows.flatMap((_, i) => [renderLeftLine(i), renderRightLine(i)])}</div>
})
