import { createProblemRule } from './problem-rule.ts'

export const descriptionCutAtHash = createProblemRule({
  id: 'description-cut-at-hash',
  description: 'An unquoted description holds ` #`, where every agent cuts it off.',
  fixLabel: 'check.fix.quote',
})
