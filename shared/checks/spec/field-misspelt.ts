import { getAgentTraits } from '../../agents/traits.ts'
import { createMessage } from '../../messages/message.ts'
import { createReplacement } from '../../skill/text-edit.ts'
import { findEntriesByKey } from '../fields.ts'
import type { Report, SkillRule } from '../rule.ts'
import { findIntendedField } from './known-fields.ts'

/** The fields that control whether a model selects the skill. */
const SELECTION_FIELDS = new Set(['when_to_use', 'disable-model-invocation', 'paths'])

export const fieldMisspelt: SkillRule = {
  id: 'field-misspelt',
  severity: 'warning',
  impact: 'selection',
  needs: 'fields',
  description: 'A field is a near miss of one that an agent acts on, such as `allowed_tools` for `allowed-tools`.',
  check: ({ doc, agents: targetAgents }) =>
    Object.keys(doc.fields).flatMap((key): Report[] => {
      const intendedKey = findIntendedField(key)
      const entry = intendedKey && !(intendedKey in doc.fields) ? findEntriesByKey(doc, key)[0] : undefined
      // Another spelling is correct if every agent that reads the skill acts on it.
      if (!intendedKey || !entry || targetAgents.every((agent) => getAgentTraits(agent).fields.includes(key))) return []
      const from = doc.text.indexOf(key, entry.from)
      const range = { from, to: from + key.length }
      const agents = targetAgents.filter((agent) => getAgentTraits(agent).fields.includes(intendedKey))
      // Not automatic, because correcting the key changes the skill's behavior or what it may do without approval.
      const choices = [{ label: createMessage('check.fix.label'), edits: [createReplacement(range, intendedKey)] }]
      return [
        {
          agents,
          severity: agents.length > 0 ? undefined : 'tip',
          impact: SELECTION_FIELDS.has(intendedKey) ? undefined : 'none',
          cause: key,
          values: { key, meant: intendedKey },
          about: key,
          range,
          choices,
        },
      ]
    }),
}
