import {
  compareAlphabetically,
  computeSum,
  createEscaper,
  createFullAllocation,
  createNameOnlyAllocation,
  isBuiltIn,
  type ListingItem,
  type ListingStyle,
} from './style.ts'

/** A threshold rather than a limit: the listing may still exceed it after shortening. */
const BUDGET_CHARACTERS = 8_000

const escapeText = createEscaper(/[&<>"']/g)

function formatEntry(item: ListingItem, description?: string): string {
  const level = isBuiltIn(item) ? 'bundled' : item.root?.kind === 'plugin' ? 'extension' : item.root?.kind
  const details =
    description === undefined
      ? ''
      : `<description>\n${escapeText(description)}${isBuiltIn(item) ? '' : ` (${level})`}\n</description>\n<location>\n${level}\n</location>\n`
  return `<skill>\n<name>\n${escapeText(item.name)}\n</name>\n${details}</skill>`
}

const computeCost = (item: ListingItem, description?: string) => formatEntry(item, description).length + 1

export const qwenCodeStyle: ListingStyle = {
  unit: 'characters',
  activation: { by: 'tool', tool: 'skill', parameter: 'skill', isEnum: false },
  builtIns: [
    ['agent-delegation', 126, 'Explains how to brief a subagent.'],
    ['batch', 144, 'Applies one operation to many files at once.'],
    ['dataviz', 273, 'Advises on the design of charts and dashboards.'],
    ['extension-creator', 87, 'Builds an extension for Qwen Code.'],
    ['goal-draft', 99, 'Helps to word a goal that can be verified.'],
    ['loop', 248, 'Repeats a prompt on a schedule.'],
    ['qc-helper', 94, 'Answers questions about Qwen Code from its manual.'],
    ['review', 210, 'Reviews changed code or a pull request.'],
    ['simplify', 79, 'Tidies recently changed code.'],
    ['stuck', 74, 'Finds out why a Qwen Code session hangs.'],
    ['workflow-authoring', 105, 'Explains how to write a workflow script.'],
    ['workflow-creator', 91, 'Makes and saves reusable workflows.'],
  ],
  getLimit: ({ budgetLimit }) => budgetLimit ?? BUDGET_CHARACTERS,
  isNamesOnly: ({ showsDescriptions }) => showsDescriptions === false,
  compareItems: (a, b) => compareAlphabetically(a.name, b.name),
  escapeText,

  /** Past `limit`, each of the user's skills keeps the first line of its description, and loses `when_to_use`. */
  allocateBudget(items, limit, { showsDescriptions }) {
    const fullCosts = items.map((item) => computeCost(item, item.description))
    const isOverBudget = computeSum(fullCosts) - 1 > limit
    return items.map((item, index) => {
      const fullCost = fullCosts[index] ?? 0
      if (showsDescriptions === false) return createNameOnlyAllocation(computeCost(item), fullCost)
      if (!isOverBudget || isBuiltIn(item)) return createFullAllocation(item, fullCost)
      const description = item.description.slice(0, item.description.length - (item.suffixLength ?? 0))
      const shownDescription = description.split('\n', 1)[0]?.trim() ?? ''
      const shown = shownDescription === item.description.trim() ? 'full' : shownDescription ? 'shortened' : 'name-only'
      return { shown, shownDescription, cost: computeCost(item, shownDescription), fullCost }
    })
  },
  formatRows: (rows) =>
    [
      '<available_skills>',
      ...rows.map((row) => formatEntry(row, row.shown === 'name-only' ? undefined : row.shownDescription)),
      '</available_skills>',
    ].join('\n'),
}
