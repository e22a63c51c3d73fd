import { computeSum } from './style.ts'

const ELLIPSIS = '…'
/** The width of the `: ` between a name and its description. */
export const SEPARATOR_WIDTH = 2
/** Below this width, Claude Code lists whole descriptions or none. */
const MIN_TRUNCATION_WIDTH = 4

const WIDE_CHARACTERS =
  /[\u1100-\u115F\u2E80-\u303E\u3041-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFE30-\uFE6F\uFF01-\uFF60\uFFE0-\uFFE6]/g

/** Claude Code measures in terminal columns, so a Chinese character counts as two and a line break as none. */
export const getDisplayWidth = (text: string) =>
  text.length + (text.match(WIDE_CHARACTERS)?.length ?? 0) - (text.match(/\n/g)?.length ?? 0)

/**
 * Returns the largest width to which all of `widths` can be capped within `budget`. Returns undefined if they fit
 * uncapped, or if that width is below `MIN_TRUNCATION_WIDTH`.
 */
export function computeTruncationWidth(widths: readonly number[], budget: number): number | undefined {
  let remainingBudget = budget - SEPARATOR_WIDTH * widths.length
  if (computeSum(widths) <= remainingBudget) return undefined
  for (const [index, width] of widths.toSorted((a, b) => a - b).entries()) {
    const equalShare = Math.floor(remainingBudget / (widths.length - index))
    if (width > equalShare) return equalShare >= MIN_TRUNCATION_WIDTH ? equalShare : undefined
    remainingBudget -= width
  }
  return undefined
}

/** Truncates a wider `text` to `maxWidth` including the ellipsis, at the last whitespace if that is in the result's second half. */
export function truncateToWidth(text: string, maxWidth: number): string {
  let remainingWidth = maxWidth
  const characters = [...text]
  const fittingCount = characters.findIndex((character) => (remainingWidth -= getDisplayWidth(character)) < 0)
  // The ellipsis replaces the last character that fits.
  const prefix = characters.slice(0, fittingCount - 1).join('')
  const whitespaceIndex = prefix.search(/\s\S*$/)
  const isAtWordBoundary = whitespaceIndex > (prefix.length + ELLIPSIS.length) / 2
  return (isAtWordBoundary ? prefix.slice(0, whitespaceIndex).trimEnd() : prefix) + ELLIPSIS
}
