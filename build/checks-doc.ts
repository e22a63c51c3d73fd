import fs from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { Rule } from '../shared/checks/rule.ts'
import { RULES } from '../shared/checks/rules.ts'
import { loadTranslator } from '../shared/messages/load-translator.ts'

const HEADINGS: Record<keyof typeof RULES, string> = {
  loading: 'Loading',
  placement: 'Where the skill lies',
  spec: 'The open spec and uploads',
  description: 'Description and name',
  library: 'The library',
  contents: 'Contents',
  scripts: 'Scripts',
  danger: 'Danger',
}

const t = await loadTranslator('en')
const escapeTableCell = (text: string) => text.replaceAll('|', '\\|')

function formatRuleRow({ id, severity, description }: Rule): string {
  const advice = t(`check.${id}.advice`, { names: 'that skill' })
  return `| \`${id}\` | ${severity} | ${escapeTableCell(description)} | ${escapeTableCell(advice)} |`
}

export function renderChecksDoc(): string {
  const sections = Object.entries(HEADINGS).flatMap(([category, heading]) => [
    `## ${heading}`,
    '',
    '| Rule | At worst | Reported when | What to do |',
    '|---|---|---|---|',
    ...RULES[category as keyof typeof RULES].map(formatRuleRow),
    '',
  ])
  return [
    '# Checks',
    '',
    `All ${Object.values(RULES).flat().length} rules. \`npm run docs:checks\` writes this page from \`shared/checks/\`.`,
    '[Health](health.md) explains severities and fixes. A loading problem that every agent reading the folder copes with is a tip.',
    '',
    ...sections,
  ].join('\n')
}

if (process.argv[1] === fileURLToPath(import.meta.url)) fs.writeFileSync('docs/checks.md', renderChecksDoc())
