import { isHiddenFromUser } from '../../agents/eligibility.ts'
import { getLoadResult } from '../../agents/load-result.ts'
import { createMessage } from '../../messages/message.ts'
import { computeSetFieldEdits, getFieldValueSpan } from '../fields.ts'
import type { SkillRule } from '../rule.ts'

export const noInvoker: SkillRule = {
  id: 'no-invoker',
  severity: 'warning',
  impact: 'selection',
  needs: 'fields',
  description: '`disable-model-invocation` hides the skill from the model, and `user-invocable: false` from the user.',
  check({ skill, doc, agents }) {
    const affectedAgents = agents.filter((agent) => {
      if (!isHiddenFromUser(agent, skill)) return false
      const loadResult = getLoadResult(agent, skill)
      return loadResult.loads && loadResult.hidden === 'manual-only'
    })
    if (affectedAgents.length === 0) return undefined
    return {
      agents: affectedAgents,
      range: getFieldValueSpan(doc, 'user-invocable'),
      choices: [
        { label: createMessage('check.fix.allowUser'), edits: computeSetFieldEdits(doc, 'user-invocable', true) },
        {
          label: createMessage('check.fix.allowModel'),
          edits: computeSetFieldEdits(doc, 'disable-model-invocation', undefined),
        },
      ],
    }
  },
}
