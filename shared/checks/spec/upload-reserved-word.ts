import { getFieldValueSpan } from '../fields.ts'
import type { SkillRule } from '../rule.ts'

export const uploadReservedWord: SkillRule = {
  id: 'upload-reserved-word',
  severity: 'tip',
  needs: 'fields',
  description: "The name holds `claude` or `anthropic`, which Claude's upload refuses.",
  check({ doc }) {
    const word = /claude|anthropic/i.exec(doc.name)?.[0]
    return word ? { values: { word }, range: getFieldValueSpan(doc, 'name') } : undefined
  },
}
