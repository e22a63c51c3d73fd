import { isSpecName, MAX_NAME_CHARACTERS } from '../../skill/limits.ts'
import { formatQuote } from '../excerpt.ts'
import { getFieldValueSpan } from '../fields.ts'
import { findRejectingAgents } from '../loading/agent-impact.ts'
import type { SkillRule } from '../rule.ts'
import { createRenameChoices } from './names.ts'

export const NAME_REJECTION_CAUSES = ['name-too-long', 'name-characters', 'name-differs-from-folder']

export const nameRefused: SkillRule = {
  id: 'name-refused',
  severity: 'error',
  needs: 'fields',
  description: 'An agent refuses the name: over 64 characters, not in Latin letters, or different from the folder.',
  check(ruleContext) {
    const { skill, doc } = ruleContext
    const agents =
      isSpecName(doc.name) && doc.name === skill.directoryName
        ? []
        : findRejectingAgents(ruleContext, NAME_REJECTION_CAUSES)
    if (agents.length === 0) return undefined
    const isTooLong = [...doc.name].length > MAX_NAME_CHARACTERS
    return {
      agents,
      message: isTooLong ? 'check.name-refused.long' : isSpecName(doc.name) ? 'check.name-refused.folder' : undefined,
      values: { name: formatQuote(doc.name), folder: skill.directoryName },
      range: getFieldValueSpan(doc, 'name'),
      choices: createRenameChoices(ruleContext),
    }
  },
}
