import type { AgentSettings } from '../agent.ts'
import { isVersionAtLeast } from '../version.ts'
import { computeTruncationWidth, getDisplayWidth, SEPARATOR_WIDTH, truncateToWidth } from './claude-code-truncation.ts'
import {
  compareAlphabetically,
  compareByRootRank,
  createSourceComparator,
  createEscaper,
  formatItemLabel,
  createNameOnlyAllocation,
  computeSum,
  createFullAllocation,
  type BudgetAllocation,
  type ListingItem,
  type ListingStyle,
} from './style.ts'

export const SMALL_CONTEXT_TOKENS = 200_000
const LARGE_CONTEXT_TOKENS = 1_000_000
const BUDGET_FRACTION = 0.01
/** Up to Opus 4.6, Sonnet 4.6 and Haiku 4.5, a token counts as four characters; for later models, as three. */
const LEGACY_MODEL_PATTERN = /claude-(3-|sonnet-4-20|(opus|sonnet|haiku)-4-[56]\b)/

const BUDGETED_BUILT_INS = ['init', 'security-review']

/** The first version that truncates descriptions to one width when the listing exceeds its budget. */
export const FIRST_TRUNCATING_VERSION = '2.1.359'

const escapeText = createEscaper(/[<>]/g)

function formatLine(item: ListingItem, description: string): string {
  return escapeText(`- ${formatItemLabel(item)}${description ? `: ${description}` : ''}`)
}

function getContextTokens({ model = '', contextTokens }: AgentSettings): number {
  const isSmall = LEGACY_MODEL_PATTERN.test(model) && !model.endsWith('[1m]')
  return contextTokens ?? (isSmall ? SMALL_CONTEXT_TOKENS : LARGE_CONTEXT_TOKENS)
}

/** A small `contextTokens` that is not the configured model's own stands for a legacy model. */
export function getCharactersPerToken(settings: AgentSettings, contextTokens: number): number {
  const isOtherModel = contextTokens <= SMALL_CONTEXT_TOKENS && contextTokens !== getContextTokens(settings)
  return isOtherModel || LEGACY_MODEL_PATTERN.test(settings.model ?? '') ? 4 : 3
}

/** The width applies to the escaped text, so an entity can be split. */
function createTruncatedAllocation(item: ListingItem, nameOnly: BudgetAllocation, width: number): BudgetAllocation {
  const text = truncateToWidth(escapeText(item.description), width)
  return {
    shown: 'shortened',
    shownDescription: text.replaceAll('&lt;', '<').replaceAll('&gt;', '>'),
    cost: nameOnly.cost + SEPARATOR_WIDTH + getDisplayWidth(text),
    fullCost: nameOnly.fullCost,
  }
}

export const claudeCodeStyle: ListingStyle = {
  unit: 'characters',
  activation: { by: 'tool', tool: 'Skill', parameter: 'skill', isEnum: false },
  builtIns: [
    ['dataviz', 1436, 'Design guidance to read before making a chart, plot or dashboard.'],
    ['update-config', 690, 'Changes the settings, hooks and permissions of Claude Code.'],
    ['keybindings-help', 228, 'Changes the keyboard shortcuts of Claude Code.'],
    ['code-review', 1060, 'Looks for bugs in a diff, branch or pull request.'],
    ['simplify', 176, 'Tidies recently changed code without looking for bugs.'],
    ['fewer-permission-prompts', 163, 'Allows frequent read-only commands, so that Claude Code asks less often.'],
    ['loop', 336, 'Repeats a prompt or command at an interval.'],
    ['claude-api', 1170, 'Reference for programming against the Claude API and its SDKs.'],
    ['workflow-authoring', 230, 'Reference for writing scripts for the Workflow tool.'],
    ['run', 361, 'Starts the app of the current project to see a change working.'],
    ['plugin-authoring', 255, 'Builds themes, panels and hooks that modify Claude Code itself.', '2.1.359'],
    ['init', 59, 'Writes a first CLAUDE.md for a code base.'],
    ['security-review', 71, 'Checks the changes on the current branch for security faults.'],
  ],
  getContextTokens,
  getLimit: (settings, tokens) =>
    settings.budgetLimit ??
    Math.floor(tokens * getCharactersPerToken(settings, tokens) * (settings.budgetFraction ?? BUDGET_FRACTION)),
  compareItems: createSourceComparator(
    ['managed', 'user', 'project', 'command', 'plugin-command', 'plugin', 'desktop', 'built-in'],
    (a, b) => (a.kind === 'built-in' ? 0 : compareByRootRank(a, b) || compareAlphabetically(a.name, b.name)),
  ),
  escapeText,

  /**
   * Every name is listed, and most built-in skills keep their description. Other items, most used first, get a full
   * description or none. From `FIRST_TRUNCATING_VERSION`, the items left after the used ones are truncated instead.
   */
  allocateBudget(items, limit, { mostUsedNames = [], version }) {
    const allocations = items.map((item) => {
      const fullCost = getDisplayWidth(formatLine(item, item.description)) + 1
      return item.kind === 'built-in' && !item.nameOnlyBySwitch && !BUDGETED_BUILT_INS.includes(item.name)
        ? createFullAllocation(item, fullCost)
        : createNameOnlyAllocation(getDisplayWidth(formatLine(item, '')) + 1, fullCost)
    })
    // The last line has no trailing newline.
    let remainingBudget = limit + 1 - computeSum(allocations.map((allocation) => allocation.cost))
    const usageRanks = new Map(mostUsedNames.map((name, rank) => [name, rank]))
    const getUsageRank = ({ name }: ListingItem) => usageRanks.get(name) ?? usageRanks.size
    const candidates = items
      .map((item, index) => ({ item, index, nameOnly: allocations[index] as BudgetAllocation }))
      .filter(({ item, nameOnly }) => nameOnly.shown === 'name-only' && !item.nameOnlyBySwitch)
      .sort((a, b) => getUsageRank(a.item) - getUsageRank(b.item))
    const allocateIfFits = ({ item, index, nameOnly: { cost, fullCost } }: (typeof candidates)[number]) => {
      if (fullCost - cost > remainingBudget) return false
      remainingBudget -= fullCost - cost
      allocations[index] = createFullAllocation(item, fullCost)
      return true
    }
    const remainingCandidates = candidates.filter(
      (candidate) => !(usageRanks.has(candidate.item.name) && allocateIfFits(candidate)),
    )
    const widths = remainingCandidates.map(({ nameOnly }) => nameOnly.fullCost - nameOnly.cost - SEPARATOR_WIDTH)
    const isTruncating = isVersionAtLeast(version, FIRST_TRUNCATING_VERSION)
    const maxWidth = isTruncating ? computeTruncationWidth(widths, remainingBudget) : undefined
    for (const [candidateIndex, candidate] of remainingCandidates.entries()) {
      const { item, index, nameOnly } = candidate
      if (maxWidth === undefined) allocateIfFits(candidate)
      else if ((widths[candidateIndex] ?? 0) <= maxWidth)
        allocations[index] = createFullAllocation(item, nameOnly.fullCost)
      else allocations[index] = createTruncatedAllocation(item, nameOnly, maxWidth)
    }
    return allocations
  },
  formatRows: (rows) => rows.map((row) => formatLine(row, row.shownDescription)).join('\n'),
}
