import { getFieldValueSpan } from '../fields.ts'
import type { SkillRule } from '../rule.ts'

export const uploadAngleBrackets: SkillRule = {
  id: 'upload-angle-brackets',
  severity: 'tip',
  needs: 'fields',
  description: "The description holds `<` or `>`, which Claude's packaging check refuses.",
  check: ({ doc }) => (/[<>]/.test(doc.description) ? { range: getFieldValueSpan(doc, 'description') } : undefined),
}
