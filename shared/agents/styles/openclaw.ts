import { getOpenClawBuiltInFile, OPENCLAW_BUILT_INS } from './openclaw-built-ins.ts'
import {
  compareAlphabetically,
  computeSum,
  createEscaper,
  findLowerBound,
  type BudgetAllocation,
  type ListingItem,
  type ListingStyle,
} from './style.ts'

export const DEFAULT_COUNT_LIMIT = 150
export const DEFAULT_ROOT_LIMIT = 200
const BUDGET_CHARACTERS = 18_000
const DEFAULT_CONTEXT_TOKENS = 200_000
const CONTEXT_TOKENS_PER_CHARACTER = 5
const MAX_SHORTENED_WIDTH = 220
const MIN_SHORTENED_WIDTH = 4
/** The second shortening, which fits the listing to the model's context, stops at this width. */
const MIN_CONTEXT_WIDTH = 64

/** For each format, the length of the instructions with the enclosing tags, and of the notice that precedes them. */
const OVERHEADS = {
  full: { frame: 370, notice: 0, truncationNotice: 74 },
  shortened: { frame: 378, notice: 103, truncationNotice: 115 },
  'name-only': { frame: 363, notice: 101, truncationNotice: 113 },
}

/** Returns the size past which descriptions are shortened, whatever the configured budget. */
export const getContextLimit = (contextTokens: number) => Math.floor(contextTokens / CONTEXT_TOKENS_PER_CHARACTER)

const escapeText = createEscaper(/[&<>"']/g)

function formatEntry({ name, file }: ListingItem, description: string): string {
  const descriptionLine = description && `    <description>${escapeText(description)}</description>\n`
  return `  <skill>\n    <name>${escapeText(name)}</name>\n${descriptionLine}    <location>${escapeText(file)}</location>\n  </skill>`
}

const computeCost = (item: ListingItem, description: string) => formatEntry(item, description).length + 1
const collapseWhitespace = (text: string) => text.replace(/\s+/g, ' ').trim()

/** A `width` of Infinity keeps the description as written, and 0 removes it. */
function shortenDescription(description: string, width: number): string {
  if (width === Infinity) return description
  const text = width > 0 ? collapseWhitespace(description) : ''
  if (text.length <= width) return text
  return `${text
    .slice(0, width - 3)
    .replace(/[\uD800-\uDBFF]$/, '')
    .trimEnd()}...`
}

/** Returns the largest integer in [`low`, `high`] that satisfies `predicate`, or `low` if none does. */
const findUpperBound = (low: number, high: number, predicate: (value: number) => boolean) =>
  findLowerBound(low, high, (value) => !predicate(value + 1))

function computePromptLength(items: readonly ListingItem[], count: number, width: number, shownWidth = width): number {
  const { frame, notice, truncationNotice } =
    OVERHEADS[width === Infinity ? 'full' : width > 0 ? 'shortened' : 'name-only']
  const noticeLength = count < items.length ? truncationNotice + `${count}${items.length}`.length : notice
  const costs = items.slice(0, count).map((item) => computeCost(item, shortenDescription(item.description, shownWidth)))
  return noticeLength + frame + computeSum(costs)
}

export const openClawStyle: ListingStyle = {
  unit: 'characters',
  activation: { by: 'reading-file' },
  builtIns: OPENCLAW_BUILT_INS,
  getBuiltInFile: getOpenClawBuiltInFile,
  getContextTokens: ({ contextTokens }) => contextTokens ?? DEFAULT_CONTEXT_TOKENS,
  getLimit: ({ budgetLimit = BUDGET_CHARACTERS }, contextTokens) =>
    Math.min(budgetLimit, getContextLimit(contextTokens)),
  // A project's skills follow all others.
  compareItems: (a, b) =>
    Number(a.root?.kind === 'project') - Number(b.root?.kind === 'project') || compareAlphabetically(a.name, b.name),
  escapeText,

  /** Keeps as many names as the configured limits allow, and then cuts all descriptions to the widest width that fits. */
  allocateBudget(items, limit, { budgetLimit = BUDGET_CHARACTERS, countLimit = DEFAULT_COUNT_LIMIT }) {
    const fitsBudget = (count: number, width: number) => computePromptLength(items, count, width) <= budgetLimit
    const maxCount = Math.min(items.length, countLimit)
    const isComplete = fitsBudget(maxCount, Infinity)
    const count = isComplete ? maxCount : findUpperBound(0, maxCount, (candidate) => fitsBudget(candidate, 0))
    const budgetWidth = isComplete
      ? Infinity
      : fitsBudget(count, MIN_SHORTENED_WIDTH)
        ? findUpperBound(MIN_SHORTENED_WIDTH, MAX_SHORTENED_WIDTH, (candidate) => fitsBudget(count, candidate))
        : 0
    const fitsContext = (width: number) => computePromptLength(items, count, budgetWidth, width) <= limit
    const width = fitsContext(budgetWidth)
      ? budgetWidth
      : Math.min(budgetWidth, findUpperBound(MIN_CONTEXT_WIDTH, MAX_SHORTENED_WIDTH, fitsContext))
    return items.map((item, index): BudgetAllocation | undefined => {
      if (index >= count) return undefined
      const shownDescription = shortenDescription(item.description, width)
      const isFull = width === Infinity || shownDescription === collapseWhitespace(item.description)
      return {
        shown: isFull ? 'full' : shownDescription ? 'shortened' : 'name-only',
        shownDescription,
        cost: computeCost(item, shownDescription),
        fullCost: computeCost(item, item.description),
      }
    })
  },
  formatRows: (rows) =>
    ['<available_skills>', ...rows.map((row) => formatEntry(row, row.shownDescription)), '</available_skills>'].join(
      '\n',
    ),
}
