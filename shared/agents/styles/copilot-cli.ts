import { compareByCodeUnit } from '../../name-order.ts'
import {
  compareByRootRank,
  createSourceComparator,
  createEscaper,
  createNameOnlyAllocation,
  createFullAllocation,
  type ListingItem,
  type ListingStyle,
} from './style.ts'

const BUDGET_CHARACTERS = 15_000
/** The budget for names in the final line, which is limited to 5,000 characters including its prefix. */
const NAME_BUDGET_CHARACTERS = 4_954

const escapeText = createEscaper(/[&<>"']/g)

function formatEntry({ name, description, root, kind }: ListingItem): string {
  const location = root?.kind ?? (kind === 'command' ? 'project' : 'builtin')
  return `<skill>\n  <name>${escapeText(name)}</name>\n  <description>${escapeText(description)}</description>\n  <location>${location}</location>\n</skill>`
}

export const copilotCliStyle: ListingStyle = {
  unit: 'characters',
  activation: { by: 'tool', tool: 'skill', parameter: 'skill', isEnum: false },
  builtIns: [
    ['customize-cloud-agent', 329, 'Sets up the environment in which the Copilot cloud agent runs.'],
    ['github-pr-media', 216, 'Attaches pictures or video to a pull request or comment on GitHub.'],
  ],
  getLimit: ({ budgetLimit }) => budgetLimit ?? BUDGET_CHARACTERS,
  compareItems: createSourceComparator(
    ['built-in', 'command'],
    (a, b) => compareByRootRank(a, b) || compareByCodeUnit(a.name, b.name),
  ),
  escapeText,

  /** Lists full entries until one exceeds `limit`, then names only until `NAME_BUDGET_CHARACTERS` is exhausted. */
  allocateBudget(items, limit) {
    let remainingBudget = limit
    let remainingNameBudget = NAME_BUDGET_CHARACTERS
    return items.map((item) => {
      const cost = formatEntry(item).length + 1
      if ((remainingBudget -= cost) >= 0) return createFullAllocation(item, cost)
      return (remainingNameBudget -= item.name.length + 2) >= -2 ? createNameOnlyAllocation(0, cost) : undefined
    })
  },
  formatRows(rows, omittedCount) {
    const names = rows.filter((row) => row.shown === 'name-only').map((row) => row.name)
    return [
      '<available_skills>',
      ...rows
        .filter((row) => row.shown === 'full')
        .map((row) => formatEntry({ ...row, description: row.shownDescription })),
      ...(names.length > 0
        ? [`More skills, by name: ${names.join(', ')}${omittedCount > 0 ? ` (+${omittedCount})` : ''}`]
        : []),
      '</available_skills>',
    ].join('\n')
  },
}
