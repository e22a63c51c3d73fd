import {
  compareAlphabetically,
  createFullAllocation,
  createSourceComparator,
  type ListingItem,
  type ListingStyle,
} from './style.ts'

const HEADINGS: Readonly<Record<string, string>> = { project: 'Project', 'built-in': 'Built-in' }

function formatEntry({ name, root }: ListingItem, description: string): string {
  return `- ${name}: ${description}${root?.project ? `\n  Workspace: ${root.project}` : ''}`
}

export const kimiCodeStyle: ListingStyle = {
  unit: 'characters',
  activation: { by: 'tool', tool: 'Skill', parameter: 'skill', isEnum: false },
  builtIns: [
    ['check-kimi-code-docs', 250, 'Looks up how Kimi Code works in its manual.'],
    ['update-config', 250, 'Reads or changes the settings of Kimi Code.'],
    ['write-goal', 250, 'Helps to word an objective for goal mode.'],
  ],
  compareItems: createSourceComparator(['project', 'user', 'built-in'], (a, b) =>
    compareAlphabetically(a.name, b.name),
  ),
  allocateBudget: (items) =>
    items.map((item) => createFullAllocation(item, formatEntry(item, item.description).length + 1)),
  formatRows: (rows) =>
    [...Map.groupBy(rows, ({ root, kind }) => HEADINGS[root?.kind ?? kind] ?? 'User')]
      .flatMap(([heading, group]) => [`### ${heading}`, ...group.map((row) => formatEntry(row, row.shownDescription))])
      .join('\n'),
}
