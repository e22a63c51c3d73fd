import { isSpecName } from '../../skill/limits.ts'
import { formatQuote } from '../excerpt.ts'
import { getFieldValueSpan } from '../fields.ts'
import { findRejectingAgents } from '../loading/agent-impact.ts'
import type { SkillRule } from '../rule.ts'
import { NAME_REJECTION_CAUSES } from './name-refused.ts'
import { createRenameChoices } from './names.ts'

export const nameFormat: SkillRule = {
  id: 'name-format',
  severity: 'tip',
  needs: 'fields',
  description: 'The name is not 1 to 64 lower-case letters, digits and single hyphens, as the spec and uploads ask.',
  check(ruleContext) {
    const { doc } = ruleContext
    if (isSpecName(doc.name) || findRejectingAgents(ruleContext, NAME_REJECTION_CAUSES).length > 0) return undefined
    return {
      values: { name: formatQuote(doc.name) },
      range: getFieldValueSpan(doc, 'name'),
      choices: createRenameChoices(ruleContext),
    }
  },
}
