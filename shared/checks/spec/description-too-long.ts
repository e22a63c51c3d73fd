import type { LoadResult } from '../../agents/load-result.ts'
import { MAX_DESCRIPTION_CHARACTERS } from '../../skill/limits.ts'
import { getFieldValueSpan } from '../fields.ts'
import { computeAgentImpact, simulateRepairs } from '../loading/agent-impact.ts'
import type { SkillRule } from '../rule.ts'

export const descriptionTooLong: SkillRule = {
  id: 'description-too-long',
  severity: 'error',
  needs: 'fields',
  description: 'The description is over 1,024 characters. An error where an agent refuses that, and otherwise a tip.',
  check(ruleContext) {
    const { doc } = ruleContext
    const { length } = String(doc.fields.description)
    if (length <= MAX_DESCRIPTION_CHARACTERS) return undefined
    const isRejected = (loadResult: LoadResult) => !loadResult.loads && loadResult.cause === 'description-too-long'
    const impact = computeAgentImpact(ruleContext.agents, simulateRepairs(ruleContext, doc.problems), isRejected)
    const values = { ...impact.values, length, limit: MAX_DESCRIPTION_CHARACTERS }
    return { ...impact, values, range: getFieldValueSpan(doc, 'description') }
  },
}
