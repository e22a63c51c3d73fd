import { compareByCodeUnit } from '../../name-order.ts'
import { createFullAllocation, type ListingItem, type ListingStyle } from './style.ts'

/** The category is the path above the skill's directory, or the directory itself for a skill directly in a root. */
export const getHermesCategory = (segments: readonly string[]) =>
  segments.length > 1 ? segments.slice(0, -1).join('/') : (segments[0] ?? 'general')

const getItemCategory = ({ file, root }: ListingItem) =>
  getHermesCategory(file.slice(root?.path.length).split(/[\\/]/).slice(1, -1))

const formatEntry = (name: string, description: string) => `    - ${name}${description && `: ${description}`}`

/** Hermes copies its bundled skills into the user's directory, so they are ordinary skills. */
export const hermesStyle: ListingStyle = {
  unit: 'characters',
  activation: { by: 'tool', tool: 'skill_view', parameter: 'name', isEnum: false },
  builtIns: [],
  compareItems: (a, b) =>
    compareByCodeUnit(getItemCategory(a), getItemCategory(b)) || compareByCodeUnit(a.name, b.name),
  allocateBudget: (items) =>
    items.map((item) => createFullAllocation(item, formatEntry(item.name, item.description).length + 1)),
  formatRows: (rows) =>
    [
      '<available_skills>',
      ...[...Map.groupBy(rows, getItemCategory)].flatMap(([category, group]) => [
        `  ${category}:`,
        ...group.map((row) => formatEntry(row.name, row.shownDescription)),
      ]),
      '</available_skills>',
    ].join('\n'),
}
