import type { AgentId } from '../../agents/agent.ts'
import { getAgentTraits } from '../../agents/traits.ts'
import type { LoadResult } from '../../agents/load-result.ts'
import { createMessage } from '../../messages/message.ts'
import type { SkillDocument } from '../../skill/document.ts'
import { computeQuoteEdits } from '../../skill/quote.ts'
import { createReplacement, type TextEdit } from '../../skill/text-edit.ts'
import { getFieldValueSpan } from '../fields.ts'
import type { SkillRule } from '../rule.ts'
import { TESTED_AGENT_IDS } from '../rule-context.ts'
import { computeAgentImpact, simulateRepairs } from './agent-impact.ts'

const BOOLEAN_PATTERNS = { true: /^["']?(?:true|yes|on|1)["']?$/i, false: /^["']?(?:false|no|off|0)["']?$/i }

/** `argument-hint: [file]` is intended as a string, and `user-invocable: "no"` as a boolean. */
function computeTypeFixEdits(doc: SkillDocument, field: string): TextEdit[] {
  const span = getFieldValueSpan(doc, field)
  const rawValue = span ? doc.text.slice(span.from, span.to) : ''
  if (!span || rawValue === '' || rawValue.includes('\n')) return []
  if (field === 'argument-hint') return computeQuoteEdits(doc.text, span)
  const intendedValue = Object.entries(BOOLEAN_PATTERNS).find(([, pattern]) => pattern.test(rawValue))?.[0]
  return intendedValue && /-invoca(?:tion|ble)$/.test(field) ? [createReplacement(span, intendedValue)] : []
}

export const fieldWrongType: SkillRule = {
  id: 'field-wrong-type',
  severity: 'error',
  needs: 'fields',
  description: 'A field holds another kind of value than an agent insists on, such as a list as `argument-hint`.',
  check(ruleContext) {
    const { doc, agents } = ruleContext
    // A non-string `name` or `description` is covered by other rules.
    const supportsAnyField = (agent: AgentId) => getAgentTraits(agent).fields.some((key) => key in doc.fields)
    const readers = [...agents, ...TESTED_AGENT_IDS].filter(supportsAnyField)
    if (readers.length === 0) return undefined
    const getAgentResult = simulateRepairs(ruleContext, doc.problems)
    const getMistypedField = (loadResult: LoadResult) =>
      !loadResult.loads && loadResult.cause === 'wrong-type' ? loadResult.field : undefined
    const fields = readers.map((agent) => getMistypedField(getAgentResult(agent)))
    const field = fields.find((key) => key !== undefined && key !== 'name' && key !== 'description')
    if (!field) return undefined
    const impact = computeAgentImpact(agents, getAgentResult, (loadResult) => getMistypedField(loadResult) === field)
    const automaticFix = { label: createMessage('check.fix.retype', { field }), edits: computeTypeFixEdits(doc, field) }
    return {
      ...impact,
      values: { ...impact.values, field },
      about: field,
      range: getFieldValueSpan(doc, field),
      automaticFix,
    }
  },
}
