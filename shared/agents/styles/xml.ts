import {
  compareAlphabetically,
  createSourceComparator,
  createEscaper,
  createFullAllocation,
  type ListingItem,
  type ListingStyle,
} from './style.ts'

type XmlStyleOptions = Omit<ListingStyle, 'unit' | 'allocateBudget' | 'formatRows'>

/** The open spec's `<available_skills>` list, with no budget. */
function createXmlStyle(options: XmlStyleOptions): ListingStyle {
  const { escapeText = (text) => text } = options
  const formatEntry = ({ name, file }: ListingItem, description: string) =>
    `  <skill>\n    <name>${escapeText(name)}</name>\n    <description>${escapeText(description)}</description>\n    <location>${escapeText(file) || 'built-in'}</location>\n  </skill>`
  return {
    ...options,
    unit: 'characters',
    allocateBudget: (items) =>
      items.map((item) => createFullAllocation(item, formatEntry(item, item.description).length + 1)),
    formatRows: (rows) =>
      ['<available_skills>', ...rows.map((row) => formatEntry(row, row.shownDescription)), '</available_skills>'].join(
        '\n',
      ),
  }
}

export const geminiCliStyle = createXmlStyle({
  activation: { by: 'tool', tool: 'activate_skill', parameter: 'name', isEnum: true },
  builtIns: [
    ['skill-creator', 230, 'Explains how to write or revise a skill for Gemini CLI.'],
    ['antigravity-support', 273, 'Helps with installing or moving to Antigravity CLI.'],
  ],
  compareItems: createSourceComparator(['built-in', 'plugin', 'user', 'project'], (a, b) =>
    compareAlphabetically(b.file, a.file),
  ),
})

export const openCodeStyle = createXmlStyle({
  activation: { by: 'tool', tool: 'skill', parameter: 'name', isEnum: false },
  builtIns: [['customize-opencode', 386, 'Edits the configuration of OpenCode itself, and nothing else.']],
  compareItems: (a, b) => compareAlphabetically(a.name, b.name),
})

export const createOpenSpecStyle = (tool = 'load_skill', parameter = 'name') =>
  createXmlStyle({
    activation: { by: 'tool', tool, parameter, isEnum: false },
    builtIns: [],
    escapeText: createEscaper(/[&<>]/g),
  })
