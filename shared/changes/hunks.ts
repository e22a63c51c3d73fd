import { diffArrays } from 'diff'

/** Items `beforeFrom` up to `beforeTo` were replaced by items `afterFrom` up to `afterTo`. */
export interface Hunk {
  readonly beforeFrom: number
  readonly beforeTo: number
  readonly afterFrom: number
  readonly afterTo: number
}

/**
 * The diff takes quadratic time in the edit count. Above this limit, only items that occur once on each side are
 * matched.
 */
const MAX_EDITS = 600

/**
 * Returns the indices of the `items` that also occur in `getNonSkillItems`. Only those can match, and usually few of them
 * differ.
 */
function findSharedIndices(items: readonly string[], otherItems: readonly string[]): number[] {
  const otherItemSet = new Set(otherItems)
  return [...items.keys()].filter((index) => otherItemSet.has(items[index] as string))
}

function findMatches(before: readonly string[], after: readonly string[]): [number, number][] {
  const [left, right] = [findSharedIndices(before, after), findSharedIndices(after, before)]
  const parts = diffArrays(
    left.map((index) => before[index]),
    right.map((index) => after[index]),
    { maxEditLength: MAX_EDITS },
  )
  if (!parts) return findUniqueMatches(before, after)
  const matches: [number, number][] = []
  let [i, j] = [0, 0]
  for (const { added, removed, count } of parts) {
    for (let n = 0; n < count && !added && !removed; n++) matches.push([left[i + n] as number, right[j + n] as number])
    if (!added) i += count
    if (!removed) j += count
  }
  return matches
}

/** A single-pass approximation: matches the items that occur once on each side, where their order agrees. */
function findUniqueMatches(before: readonly string[], after: readonly string[]): [number, number][] {
  const indexUniqueItems = (items: readonly string[]) => {
    const indexByItem = new Map<string, number>()
    for (const [index, item] of items.entries()) indexByItem.set(item, indexByItem.has(item) ? -1 : index)
    return indexByItem
  }
  const afterIndexByItem = indexUniqueItems(after)
  const matches: [number, number][] = []
  for (const [item, i] of indexUniqueItems(before)) {
    const j = afterIndexByItem.get(item) ?? -1
    if (i >= 0 && j > (matches.at(-1)?.[1] ?? -1)) matches.push([i, j])
  }
  return matches
}

function trimEqualEnds(before: readonly string[], after: readonly string[], hunk: Hunk): Hunk {
  let { beforeFrom, beforeTo, afterFrom, afterTo } = hunk
  const areBothNonEmpty = () => beforeFrom < beforeTo && afterFrom < afterTo
  for (; areBothNonEmpty() && before[beforeFrom] === after[afterFrom]; beforeFrom++) afterFrom++
  for (; areBothNonEmpty() && before[beforeTo - 1] === after[afterTo - 1]; beforeTo--) afterTo--
  return { beforeFrom, beforeTo, afterFrom, afterTo }
}

/** Returns the differences between two lists of lines or words, in order. */
export function computeHunks(before: readonly string[], after: readonly string[]): Hunk[] {
  const fullRange = { beforeFrom: 0, beforeTo: before.length, afterFrom: 0, afterTo: after.length }
  const { beforeFrom: start, beforeTo, afterTo } = trimEqualEnds(before, after, fullRange)
  const matches = findMatches(before.slice(start, beforeTo), after.slice(start, afterTo))
  const hunks: Hunk[] = []
  let [beforeFrom, afterFrom] = [start, start]
  for (const [i, j] of [...matches, [beforeTo - start, afterTo - start] as const]) {
    const hunk = trimEqualEnds(before, after, { beforeFrom, beforeTo: start + i, afterFrom, afterTo: start + j })
    if (hunk.beforeFrom < hunk.beforeTo || hunk.afterFrom < hunk.afterTo) hunks.push(hunk)
    ;[beforeFrom, afterFrom] = [start + i + 1, start + j + 1]
  }
  return hunks
}

/** Splits a `FileDiff` text into lines, without line endings. */
export function splitLines(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n')
}
