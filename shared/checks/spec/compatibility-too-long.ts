import { getStringField, getFieldValueSpan } from '../fields.ts'
import type { SkillRule } from '../rule.ts'

const MAX_COMPATIBILITY_CHARACTERS = 500

export const compatibilityTooLong: SkillRule = {
  id: 'compatibility-too-long',
  severity: 'tip',
  needs: 'fields',
  description: '`compatibility` is over 500 characters.',
  check({ doc }) {
    const text = getStringField(doc, 'compatibility')
    if (text.length <= MAX_COMPATIBILITY_CHARACTERS || [...text].length <= MAX_COMPATIBILITY_CHARACTERS)
      return undefined
    return { values: { limit: MAX_COMPATIBILITY_CHARACTERS }, range: getFieldValueSpan(doc, 'compatibility') }
  },
}
