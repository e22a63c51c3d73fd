import { formatTruncatedList } from '../excerpt.ts'
import { findEntriesByKey } from '../fields.ts'
import type { SkillRule } from '../rule.ts'
import { findIntendedField, KNOWN_FIELDS } from './known-fields.ts'

export const fieldUnknown: SkillRule = {
  id: 'field-unknown',
  severity: 'tip',
  needs: 'fields',
  description:
    'A field is neither in the spec, nor read by an agent, nor a common extra such as `version` or `inputs`.',
  check({ doc }) {
    const keys = Object.keys(doc.fields).filter((key) => !KNOWN_FIELDS.has(key) && !findIntendedField(key))
    const [firstKey] = keys
    return firstKey === undefined
      ? undefined
      : { values: { fields: formatTruncatedList(keys) }, range: findEntriesByKey(doc, firstKey)[0]?.keyLine }
  },
}
