import { compareByCodeUnit } from '../../name-order.ts'
import { findAgentModel } from '../models.ts'
import {
  createNameOnlyAllocation,
  computeSum,
  createFullAllocation,
  type BudgetAllocation,
  type ListingItem,
  type ListingStyle,
} from './style.ts'

const CONTEXT_TOKENS = 272_000
const BUDGET_FRACTION = 0.02
export const MAX_BUDGET_TOKENS = 10_000
const BUILT_IN_ROOT = '~/.codex/skills/.system'

const utf8Encoder = new TextEncoder()
const getByteLength = (text: string) => (/^[\0-\x7F]*$/.test(text) ? text.length : utf8Encoder.encode(text).length)
const toTokenCount = (bytes: number) => Math.ceil(bytes / 4)
const toPosixPath = (path: string) => path.replaceAll('\\', '/')
const getRootPath = (item: ListingItem) => item.root?.path ?? BUILT_IN_ROOT

/** User skills and plugin skills share the last rank. */
const getScopeRank = ({ root }: ListingItem) => -['project', 'managed', 'built-in'].indexOf(root?.kind ?? 'built-in')

/** Codex lists each root once, under an alias such as `r0`. */
function createShortPaths(items: readonly ListingItem[]) {
  const roots = [...new Set(items.map(getRootPath))].sort((a, b) => +a.endsWith('.system') - +b.endsWith('.system'))
  const getShortPath = (item: ListingItem) =>
    `r${roots.indexOf(getRootPath(item))}${item.root ? toPosixPath(item.file.slice(item.root.path.length)) : `/${item.name}/SKILL.md`}`
  return { roots, getShortPath }
}

const formatLine = (name: string, description: string, path: string) =>
  `- ${name}: ${description ? `${description} ` : ''}(file: ${path})`

interface DescriptionShare {
  readonly item: ListingItem
  readonly characters: readonly string[]
  allocatedCount: number
  bytes: number
}

/**
 * Allocates `remainingBudget` one character per skill per round, so long descriptions are truncated to about the same
 * length.
 */
function allocateRoundRobin(shares: readonly DescriptionShare[], remainingBudget: number): void {
  let pendingShares = shares
  while (pendingShares.length > 0) {
    pendingShares = pendingShares.filter((share) => {
      const nextCharacter = share.characters[share.allocatedCount]
      if (nextCharacter === undefined) return false
      const bytes = share.bytes + getByteLength(nextCharacter) + (share.allocatedCount === 0 ? 1 : 0)
      const tokenCost = toTokenCount(bytes) - toTokenCount(share.bytes)
      if (tokenCost > remainingBudget) return false
      remainingBudget -= tokenCost
      share.bytes = bytes
      share.allocatedCount++
      return true
    })
  }
}

export const codexStyle: ListingStyle = {
  unit: 'tokens',
  activation: { by: 'reading-file' },
  builtIns: [
    ['imagegen', 570, 'Makes or edits bitmap images.'],
    ['openai-docs', 624, 'Answers questions about Codex and first steps with the OpenAI API.'],
    ['skill-creator', 106, 'Writes or revises a skill for Codex.'],
    ['skill-installer', 225, 'Installs skills for Codex from a list or from GitHub.'],
  ],
  getContextTokens: (settings) =>
    settings.contextTokens ?? findAgentModel('codex', settings.model)?.contextTokens ?? CONTEXT_TOKENS,
  getLimit: ({ budgetLimit }, tokens) =>
    budgetLimit ? Math.min(budgetLimit, MAX_BUDGET_TOKENS) : Math.max(1, Math.floor(tokens * BUDGET_FRACTION)),
  isNamesOnly: (settings) => !settings.showsDescriptions,
  compareItems: (a, b) =>
    getScopeRank(a) - getScopeRank(b) || compareByCodeUnit(a.name, b.name) || compareByCodeUnit(a.file, b.file),

  allocateBudget(items, limit, { showsDescriptions }) {
    const { getShortPath } = createShortPaths(items)
    const lines = items.map((item) => {
      const bytes = getByteLength(formatLine(item.name, '', getShortPath(item))) + 1
      const cost = toTokenCount(bytes)
      return {
        item,
        bytes,
        cost,
        fullCost: showsDescriptions ? toTokenCount(bytes + 1 + getByteLength(item.description)) : cost,
      }
    })
    let remainingBudget = limit - computeSum(lines.map((line) => line.cost))
    if (remainingBudget < 0 || !showsDescriptions) {
      remainingBudget = limit
      return lines.map(({ cost, fullCost }) => {
        if (cost > remainingBudget) return undefined
        remainingBudget -= cost
        return createNameOnlyAllocation(cost, fullCost)
      })
    }
    const shares = lines.map(({ item, bytes, fullCost }) => ({
      item,
      bytes,
      fullCost,
      characters: [...item.description],
      allocatedCount: 0,
    }))
    allocateRoundRobin(shares, remainingBudget)
    return shares.map(({ item, characters, allocatedCount: taken, bytes, fullCost }): BudgetAllocation => {
      if (taken === characters.length) return createFullAllocation(item, fullCost)
      const shownDescription = characters.slice(0, taken).join('')
      return { shown: taken > 0 ? 'shortened' : 'name-only', shownDescription, cost: toTokenCount(bytes), fullCost }
    })
  },
  formatRows(rows) {
    const { roots, getShortPath } = createShortPaths(rows)
    return [
      '### Skill roots',
      ...roots.map((root, index) => `- \`r${index}\` = \`${toPosixPath(root)}\``),
      '### Available skills',
      ...rows.map((row) => formatLine(row.name, row.shownDescription, getShortPath(row))),
    ].join('\n')
  },
}
