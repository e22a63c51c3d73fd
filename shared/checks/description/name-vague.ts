import { formatQuote } from '../excerpt.ts'
import { getFieldValueSpan } from '../fields.ts'
import type { SkillRule } from '../rule.ts'
import { isInSupportedLanguage, countSpecificWords } from './wording.ts'

export const nameVague: SkillRule = {
  id: 'name-vague',
  severity: 'warning',
  impact: 'selection',
  needs: 'fields',
  description: 'An agent shows its model names only, and the name says nothing, such as `helper` or `my-skill-2`.',
  check({ doc, context, agents: targetAgents }) {
    if (countSpecificWords(doc.name) > 0 || !isInSupportedLanguage(doc.name)) return undefined
    const agents = targetAgents.filter((agent) => context.namesOnly.includes(agent))
    return agents.length > 0
      ? { agents, values: { name: formatQuote(doc.name) }, range: getFieldValueSpan(doc, 'name') }
      : undefined
  },
}
