import { getLoadResult } from '../../agents/load-result.ts'
import { formatQuote } from '../excerpt.ts'
import { getFieldValueSpan } from '../fields.ts'
import { findRejectingAgents } from '../loading/agent-impact.ts'
import type { SkillRule } from '../rule.ts'
import { hasTriggerPhrase } from './wording.ts'

export const descriptionCut: SkillRule = {
  id: 'description-cut',
  severity: 'warning',
  impact: 'selection',
  needs: 'fields',
  description:
    "The part of the description that says when to use the skill, or when not to, falls past an agent's cut.",
  check(ruleContext) {
    const { skill, doc, agents: targetAgents } = ruleContext
    const truncations = targetAgents.flatMap((agent) => {
      const loadResult = getLoadResult(agent, skill)
      if (!loadResult.loads || loadResult.description === loadResult.fullDescription) return []
      const { description: truncatedText, fullDescription } = loadResult
      const omittedText = fullDescription.slice(truncatedText.length - 3)
      const isSignificant =
        (!hasTriggerPhrase(truncatedText) && hasTriggerPhrase(fullDescription)) ||
        /\b(?:not for|do not use|don't use)\b|不适用|不要用/i.test(omittedText)
      return isSignificant ? [{ agent, lost: omittedText, length: truncatedText.length }] : []
    })
    const [firstTruncation] = truncations
    // If the description is too long to load at all, `description-too-long` already asks for a shorter one.
    if (!firstTruncation || findRejectingAgents(ruleContext, ['description-too-long']).length > 0) return undefined
    const values = { length: firstTruncation.length, lost: formatQuote(firstTruncation.lost) }
    return { agents: truncations.map(({ agent }) => agent), values, range: getFieldValueSpan(doc, 'description') }
  },
}
