import type { Hunk } from './hunks.ts'

const CONTEXT_LINES = 2
/** A long hunk is rendered and word-diffed in blocks of this many lines. */
const LINES_PER_BLOCK = 25

/** A range of lines of a diff, rendered as one unit. */
export interface DiffBlock extends Hunk {
  readonly kind: 'same' | 'folded' | 'changed'
  /** The complete hunk. Set only on its first block. */
  readonly hunk?: Hunk
}

function splitIntoBlocks(kind: DiffBlock['kind'], range: Hunk): DiffBlock[] {
  const { beforeFrom, beforeTo, afterFrom, afterTo } = range
  const blockCount = Math.ceil(Math.max(beforeTo - beforeFrom, afterTo - afterFrom) / LINES_PER_BLOCK)
  return Array.from({ length: blockCount }, (_, i) => ({
    kind,
    beforeFrom: Math.min(beforeTo, beforeFrom + i * LINES_PER_BLOCK),
    beforeTo: Math.min(beforeTo, beforeFrom + (i + 1) * LINES_PER_BLOCK),
    afterFrom: Math.min(afterTo, afterFrom + i * LINES_PER_BLOCK),
    afterTo: Math.min(afterTo, afterFrom + (i + 1) * LINES_PER_BLOCK),
    hunk: kind === 'changed' && i === 0 ? range : undefined,
  }))
}

/** `unfoldedStarts` contains the `beforeFrom` of each folded block that the user expanded. */
export function computeDiffBlocks(
  hunks: readonly Hunk[],
  beforeLength: number,
  unfoldedStarts: ReadonlySet<number>,
): DiffBlock[] {
  return [...hunks, undefined].flatMap((hunk, index) => {
    const previous = hunks[index - 1]
    const shift = previous ? previous.afterTo - previous.beforeTo : 0
    const createRange = (from: number, to: number) => ({
      beforeFrom: from,
      beforeTo: to,
      afterFrom: from + shift,
      afterTo: to + shift,
    })
    const [from, to] = [previous?.beforeTo ?? 0, hunk?.beforeFrom ?? beforeLength]
    const [foldFrom, foldTo] = [previous ? from + CONTEXT_LINES : from, hunk ? to - CONTEXT_LINES : to]
    const contextBlocks: DiffBlock[] =
      foldTo - foldFrom <= CONTEXT_LINES || unfoldedStarts.has(foldFrom)
        ? splitIntoBlocks('same', createRange(from, to))
        : [
            ...splitIntoBlocks('same', createRange(from, foldFrom)),
            { kind: 'folded', ...createRange(foldFrom, foldTo) },
            ...splitIntoBlocks('same', createRange(foldTo, to)),
          ]
    return hunk ? [...contextBlocks, ...splitIntoBlocks('changed', hunk)] : contextBlocks
  })
}
